/* In `c[i][j] += a[i][k] * b[k][j]`, the loop over k need not touch `c`, nor load `a[i]` again. */
#include "codegen/schedule/registers.h"

#include "codegen/air/vector.h"
#include "codegen/passes/passes.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/nest.h"
#include "codegen/target/params.h"

/* Each takes a register for the whole loop. */
enum { MOST_HOISTED = 16 };
/* Each goes over the whole kernel. */
enum { MOST_FOLDINGS = 16 };

bool loop_surely_runs(const struct draft *draft, const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    if (count->op == AIR_TRUNC && (loop->flags & AIR_IS_NARROW))
        count = air_operand(count, 0);
    if (count->op != AIR_PARAM)
        return count->op == AIR_CONST && count->number > 0;
    const struct kernel_argument *argument = &draft->kernel->arguments[count->number];
    return argument->kind == KERNEL_SCALAR && draft->variant->has_no_empty_loop &&
           nest_is_count(draft->plan->function, argument->index);
}

/* Each iteration starts with its first block, up to any inner loop, which might not end. */
static bool hoist_loads(struct air_value *loop)
{
    unsigned hoisted = 0;
    AIR_EACH_VALUE(value, loop->body.first) {
        bool is_load = value->op == AIR_LOAD && (value->flags & AIR_IS_READONLY);
        bool is_pure = air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED);
        if (value->op == AIR_LOOP || hoisted == MOST_HOISTED)
            break;
        if ((is_load || is_pure) && is_invariant_in(value, loop)) {
            air_place(value, loop->block, loop);
            hoisted += is_load;
        }
    }
    return hoisted > 0;
}

static bool is_plain(const struct air_value *access)
{
    return !(access->flags & (AIR_IS_ATOMIC | AIR_IS_ADDS)) && access->number >= sizeof(uint32_t);
}

/* Whether the loop reaches nothing else of the store's region, and no other thread's doings. */
static bool has_one_element(const struct air_value *loop, const struct air_value *store)
{
    if (store->op != AIR_STORE || air_is_inside(air_operand(store, 1), loop))
        return false;
    AIR_EACH_NESTED(access, &loop->body) {
        if (access->op == AIR_BARRIER || (access->flags & AIR_IS_ORDERED))
            return false;
        if (air_is_access(access) && air_operand(access, 0) == air_operand(store, 0) &&
            !(access->block == loop->body.first && is_plain(access) &&
              air_operand(access, 1) == air_operand(store, 1) && access->number == store->number &&
              accessed_type(access) == accessed_type(store)))
            return false;
    }
    return true;
}

/* Returns the element's value at the end of an iteration, and whether the first was used. */
static struct air_value *forward(struct air_value *loop, const struct air_value *region,
                                 struct air_value *element, bool *is_read)
{
    struct air_value *first = element;
    AIR_EACH_VALUE(access, loop->body.first) {
        if (!air_is_access(access) || air_operand(access, 0) != region)
            continue;
        if (access->op == AIR_LOAD) {
            *is_read |= element == first;
            air_replace(access, element);
        } else {
            element = air_operand(access, 2);
            air_remove(access);
        }
    }
    return element;
}

static struct air_value *load_before(struct air_function *function, struct air_value *loop,
                                     const struct air_value *store, struct air_value *runs,
                                     struct air_value *zero)
{
    struct air_builder builder = air_before(function, loop);
    struct air_value *guard = loop_if(&builder, runs, 1, &zero);
    builder = air_at_end(function, guard->body.first);
    struct air_value *load = air_load(&builder, zero->type, (unsigned)store->number,
                                      air_operand(store, 0), air_operand(store, 1));
    load->text = store->text;
    air_add(&builder, AIR_NEXT, AIR_VOID, 1, &load);
    return air_loop_result(function, guard, 0);
}

static void store_after(struct air_function *function, struct air_value *store,
                        struct air_value *runs, struct air_value *result)
{
    struct air_value *after = result;
    while (after->op == AIR_RESULT)
        after = after->next;
    struct air_builder builder = air_before(function, after);
    struct air_block *guarded = loop_if(&builder, runs, 0, NULL)->body.first;
    store->operands[2] = result;
    air_place(store, guarded, NULL);
    builder = air_at_end(function, guarded);
    air_add(&builder, AIR_NEXT, AIR_VOID, 0, NULL);
}

static void carry(struct draft *draft, struct air_value *loop, struct air_value *store)
{
    struct air_function *function = draft->function;
    struct air_builder builder = air_before(function, loop);
    struct air_value *zero = air_constant(function, accessed_type(store), 0);
    struct air_value *runs = loop_surely_runs(draft, loop)
                                 ? air_constant(function, AIR_I1, 1)
                                 : air_binary_constant(&builder, AIR_NE, air_operand(loop, 0), 0);
    bool is_read = false;
    struct air_value *element = air_add_argument(function, loop->body.first, zero->type);
    struct air_value *last = forward(loop, air_operand(store, 0), element, &is_read);
    AIR_EACH_BLOCK(block, &loop->body)
        if (!air_target_count(block))
            air_append_operand(function, block->last, last);
    air_append_operand(function, loop,
                       is_read ? load_before(function, loop, store, runs, zero) : zero);
    store_after(function, store, runs, air_loop_result(function, loop, loop->operand_count - 2));
}

static struct air_value *find_element(const struct air_value *loop)
{
    AIR_EACH_VALUE(store, loop->body.first)
        if (has_one_element(loop, store))
            return store;
    return NULL;
}

/* Inner loops come first, so that what leaves them may leave the next one too. */
void step_keep_in_registers(struct draft *draft)
{
    air_values loops = {0};
    unsigned foldings = 0;
    AIR_EACH_NESTED(loop, &draft->function->body)
        if (loop->op == AIR_LOOP)
            VECTOR_PUSH(draft->function, loops, loop);
    for (unsigned i = loops.count; i-- > 0 && !draft->variant->arrays_overlap;) {
        struct air_value *loop = loops.items[i];
        if (loop_surely_runs(draft, loop) && hoist_loads(loop) && foldings++ < MOST_FOLDINGS)
            pass_fold(draft->function);
        for (struct air_value *store;
             !(loop->flags & AIR_IS_DISTINCT) && (store = find_element(loop));)
            carry(draft, loop, store);
    }
    loops_dissolve_ifs(draft->function);
}
