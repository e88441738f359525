/* Kernels need no structured control flow. A loop has the shape that walk.c gives it:

       before   go to done if the count is 0
       head     phis for the index and the carried values; then the body
       latch    phis for what each `next` gives; back to head while the index is below the count
       done     phis for the results

   Every way into a block is known by the time that it is written, but for the one from a latch. */
#include "codegen/target/spirv/flow.h"

#include "codegen/target/spirv/memory.h"
#include "codegen/target/spirv/operations.h"

struct arrival {
    SpvId from;
    const SpvId *values;
};

struct place {
    SpvId label; /* 0 until something needs it */
    VECTOR(struct arrival) arrivals;
};

struct loop {
    const struct air_value *value, *index;
    unsigned carried_count;
    struct place latch, done;
};

struct flow {
    struct module *module;
    struct place *places;  /* by block id */
    const SpvId **results; /* by the id of a loop */
    SpvId current;
};

static void write_body(struct flow *flow, const struct air_body *body, struct loop *loop);

static void emit(struct flow *flow, SpvOp op, struct words operands)
{
    module_emit(flow->module, SECTION_CODE, op, operands);
}

static SpvId label_of(struct flow *flow, struct place *place)
{
    if (!place->label)
        place->label = module_new_id(flow->module);
    return place->label;
}

static SpvId *new_ids(struct flow *flow, unsigned count)
{
    SpvId *ids = air_allocate(flow->module->arena, count + 1, sizeof *ids);
    for (unsigned i = 0; i < count; i++)
        ids[i] = module_new_id(flow->module);
    return ids;
}

static SpvId *operands_of(struct flow *flow, const struct air_value *sender)
{
    SpvId *ids = air_allocate(flow->module->arena, sender->operand_count + 1, sizeof *ids);
    for (unsigned i = 0; i < sender->operand_count; i++)
        ids[i] = module_value(flow->module, air_operand(sender, i));
    return ids;
}

/* Notes a way from the current block, and returns the place's label. */
static SpvId arrive(struct flow *flow, struct place *place, const SpvId *values)
{
    VECTOR_PUSH(flow->module->arena, place->arrivals, ((struct arrival){flow->current, values}));
    return label_of(flow, place);
}

/* Starts a block, and defines `ids` as its arguments, which have the types of `first` and those
   after it. */
static void open_place(struct flow *flow, struct place *place, const struct air_value *first,
                       unsigned count, const SpvId *ids)
{
    flow->current = label_of(flow, place);
    emit(flow, SpvOpLabel, WORDS(flow->current));
    for (unsigned i = 0; i < count; i++, first = first->next) {
        word_list phi = {0};
        VECTOR_PUSH(flow->module->arena, phi, module_type(flow->module, first->type));
        VECTOR_PUSH(flow->module->arena, phi, ids[i]);
        VECTOR_EACH(arrival, place->arrivals) {
            VECTOR_PUSH(flow->module->arena, phi, arrival->values[i]);
            VECTOR_PUSH(flow->module->arena, phi, arrival->from);
        }
        emit(flow, place->arrivals.count ? SpvOpPhi : SpvOpUndef,
             (struct words){phi.count, phi.items});
    }
}

static void open_block(struct flow *flow, const struct air_block *block)
{
    unsigned count = air_argument_count(block);
    const SpvId *ids = new_ids(flow, count);
    open_place(flow, &flow->places[block->id], block->first, count, ids);
    const struct air_value *argument = block->first;
    for (unsigned i = 0; i < count; i++, argument = argument->next)
        flow->module->ids[argument->id] = ids[i];
}

/* ---- Loops ---- */

static bool repeats(const struct air_value *loop)
{
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_NEXT)
            return true;
    return false;
}

static void enter_loop(struct flow *flow, struct loop *loop, struct place *head)
{
    struct module *module = flow->module;
    const struct air_value *count = air_operand(loop->value, 0);
    SpvId zero = module_constant(module, count->type, 0);
    SpvId *initial = operands_of(flow, loop->value), limit = initial[0];
    initial[0] = zero;
    if (count->op == AIR_CONST && count->number != 0) {
        emit(flow, SpvOpBranch, WORDS(arrive(flow, head, initial)));
        return;
    }
    SpvId is_empty =
        module_compute(module, SpvOpIEqual, module_type(module, AIR_I1), WORDS(limit, zero));
    SpvId done = arrive(flow, &loop->done, initial + 1);
    emit(flow, SpvOpBranchConditional, WORDS(is_empty, done, arrive(flow, head, initial)));
}

/* `next` has the index, and then the carried values. */
static void write_latch(struct flow *flow, struct loop *loop, SpvId head, const SpvId *next)
{
    struct module *module = flow->module;
    const struct air_value *index = loop->index;
    open_place(flow, &loop->latch, index->next, loop->carried_count, next + 1);
    emit(flow, SpvOpIAdd,
         WORDS(module_type(module, index->type), next[0], module->ids[index->id],
               module_constant(module, index->type, 1)));
    if (!air_loop_is_counted(loop->value)) {
        emit(flow, SpvOpBranch, WORDS(head));
        return;
    }
    SpvId goes_on =
        module_compute(module, SpvOpULessThan, module_type(module, AIR_I1),
                       WORDS(next[0], module_value(module, air_operand(loop->value, 0))));
    emit(flow, SpvOpBranchConditional, WORDS(goes_on, head, arrive(flow, &loop->done, next + 1)));
}

static void write_loop(struct flow *flow, const struct air_value *value)
{
    struct loop loop = {value, air_loop_index(value), .carried_count = value->operand_count - 1};
    struct place *head = &flow->places[value->body.first->id];
    const SpvId *next = repeats(value) ? new_ids(flow, value->operand_count) : NULL;
    enter_loop(flow, &loop, head);
    if (next)
        VECTOR_PUSH(flow->module->arena, head->arrivals,
                    ((struct arrival){label_of(flow, &loop.latch), next}));
    write_body(flow, &value->body, &loop);
    if (next)
        write_latch(flow, &loop, head->label, next);
    flow->results[value->id] = new_ids(flow, loop.carried_count);
    open_place(flow, &loop.done, loop.index->next, loop.carried_count, flow->results[value->id]);
}

/* ---- Blocks ---- */

static void jump(struct flow *flow, const struct air_value *sender, struct place *place)
{
    emit(flow, SpvOpBranch, WORDS(arrive(flow, place, operands_of(flow, sender))));
}

static void write_branch(struct flow *flow, const struct air_value *branch)
{
    SpvId if_true = label_of(flow, &flow->places[branch->targets[0]->id]);
    SpvId if_false = label_of(flow, &flow->places[branch->targets[1]->id]);
    emit(flow, SpvOpBranchConditional,
         WORDS(module_value(flow->module, air_operand(branch, 0)), if_true, if_false));
}

static void write_value(struct flow *flow, const struct air_value *value, struct loop *loop)
{
    SpvId *id = &flow->module->ids[value->id];
    // clang-format off
    switch (value->op) {
    case AIR_PARAM: case AIR_PRIVATE: case AIR_LOCAL: break;
    case AIR_LOOP: write_loop(flow, value); break;
    case AIR_RESULT: *id = flow->results[air_operand(value, 0)->id][value->number]; break;
    case AIR_NEXT: jump(flow, value, &loop->latch); break;
    case AIR_BREAK: jump(flow, value, &loop->done); break;
    case AIR_JUMP: jump(flow, value, &flow->places[value->targets[0]->id]); break;
    case AIR_BRANCH: write_branch(flow, value); break;
    case AIR_RETURN: emit(flow, SpvOpReturn, (struct words){0}); break;
    default: *id = write_operation(flow->module, value);
    }
    // clang-format on
}

static void write_body(struct flow *flow, const struct air_body *body, struct loop *loop)
{
    AIR_EACH_BLOCK(block, body) {
        open_block(flow, block);
        if (block == flow->module->kernel->body.first)
            write_regions(flow->module);
        for (struct air_value *value = air_after_arguments(block); value; value = value->next)
            write_value(flow, value, loop);
    }
}

void write_blocks(struct module *module)
{
    const struct air_function *kernel = module->kernel;
    struct flow flow = {
        module, air_allocate(module->arena, kernel->block_count, sizeof *flow.places),
        .results = air_allocate(module->arena, kernel->value_count, sizeof *flow.results)};
    write_body(&flow, &kernel->body, &(struct loop){0});
}
