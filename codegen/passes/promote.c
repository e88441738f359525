/* Builds SSA form. A private region whose accesses are all at constant offsets falls into pieces.
   For one piece at a time, each load looks backward for the value that reaches it, adding block
   arguments and carried values only where it needs them. */
#include "codegen/passes/passes.h"

#include "codegen/air/build.h"
#include "codegen/passes/arguments.h"

struct piece {
    uint64_t offset, bytes;
    enum air_type type;
    air_values accesses; /* in program order */
};

typedef VECTOR(struct piece) pieces;

/* What is known of the current piece in one block. */
struct block_state {
    const struct piece *piece;
    struct air_value *at_start, *at_end;
    bool loop_writes; /* the block holds a loop that writes the piece */
};

struct promotion {
    struct air_function *function;
    const struct air_block_facts *flow;
    struct block_state *states;
    const struct piece *piece;
    air_values unfinished_loops; /* whose `next` and `break` lack the piece so far */
};

static struct block_state *state_of(struct promotion *promotion, const struct air_block *block)
{
    struct block_state *state = &promotion->states[block->id];
    if (state->piece != promotion->piece)
        *state = (struct block_state){.piece = promotion->piece};
    return state;
}

/* C leaves an unset variable's value open. */
static struct air_value *unset_value(const struct promotion *promotion)
{
    return air_constant(promotion->function, promotion->piece->type, 0);
}

static struct air_value *value_at_start(struct promotion *promotion, struct air_block *block);

static struct air_value *value_at_end(struct promotion *promotion, struct air_block *block)
{
    struct block_state *state = state_of(promotion, block);
    if (!state->at_end && state->loop_writes) {
        struct air_value *loop = block->first;
        value_at_start(promotion, loop->body.first);
        state->at_end = air_loop_result(promotion->function, loop, loop->operand_count - 2);
    }
    return state->at_end ? state->at_end : value_at_start(promotion, block);
}

static struct air_value *value_entering_body(struct promotion *promotion, struct air_value *loop)
{
    struct air_value *initial = value_at_start(promotion, loop->block);
    if (!state_of(promotion, loop->block)->loop_writes)
        return initial;
    air_append_operand(promotion->function, loop, initial);
    VECTOR_PUSH(promotion->function, promotion->unfinished_loops, loop);
    return air_add_argument(promotion->function, loop->body.first, initial->type);
}

static struct air_value *value_at_merge(struct promotion *promotion, struct air_block *block)
{
    air_blocks predecessors = promotion->flow[block->id].predecessors;
    struct air_value *first = value_at_end(promotion, predecessors.items[0]);
    bool differ = false;
    for (unsigned i = 1; i < predecessors.count; i++)
        differ |= value_at_end(promotion, predecessors.items[i]) != first;
    if (!differ)
        return first;
    VECTOR_EACH(from, predecessors)
        air_append_operand(promotion->function, (*from)->last, value_at_end(promotion, *from));
    return air_add_argument(promotion->function, block, first->type);
}

static struct air_value *value_at_start(struct promotion *promotion, struct air_block *block)
{
    struct block_state *state = state_of(promotion, block);
    if (state->at_start)
        return state->at_start;
    if (promotion->flow[block->id].predecessors.count)
        state->at_start = value_at_merge(promotion, block);
    else if (block->body->loop)
        state->at_start = value_entering_body(promotion, block->body->loop);
    else
        state->at_start = unset_value(promotion);
    return state->at_start;
}

static void finish_loops(struct promotion *promotion)
{
    for (unsigned i = 0; i < promotion->unfinished_loops.count; i++) {
        air_values endings =
            loop_endings(promotion->function, promotion->unfinished_loops.items[i]);
        VECTOR_EACH(ending, endings)
            air_append_operand(promotion->function, *ending,
                               value_at_end(promotion, (*ending)->block));
    }
    promotion->unfinished_loops.count = 0;
}

static void note_write(struct promotion *promotion, struct air_value *write)
{
    struct air_builder builder = air_before(promotion->function, write);
    struct air_value *value = unset_value(promotion);
    if (write->op == AIR_STORE)
        value = air_convert(&builder, AIR_BITCAST, value->type, air_operand(write, 2));
    state_of(promotion, write->block)->at_end = value;
    for (struct air_value *loop = air_enclosing_loop(write); loop; loop = air_enclosing_loop(loop))
        state_of(promotion, loop->block)->loop_writes = true;
}

static void replace_load(struct promotion *promotion, struct air_value *load,
                         struct air_value *value)
{
    struct air_builder builder = air_before(promotion->function, load);
    value = air_current(value);
    if (load->number < 4)
        value = air_wrap(&builder, false, 8 * (unsigned)load->number, value);
    air_replace(load, air_convert(&builder, AIR_BITCAST, load->type, value));
}

static void promote_piece(struct promotion *promotion, const struct piece *piece)
{
    promotion->piece = piece;
    VECTOR_EACH(access, piece->accesses) {
        struct air_value *written = state_of(promotion, (*access)->block)->at_end;
        if ((*access)->op != AIR_LOAD)
            note_write(promotion, *access);
        else if (written)
            replace_load(promotion, *access, written);
    }
    VECTOR_EACH(access, piece->accesses)
        if ((*access)->op == AIR_LOAD && (*access)->block)
            replace_load(promotion, *access, value_at_start(promotion, (*access)->block));
    finish_loops(promotion);
}

static bool is_plain_access(const struct air_value *user, const struct air_value *region)
{
    if (!air_is_access(user))
        return false;
    bool escapes = user->op == AIR_STORE && air_operand(user, 2) == region;
    bool is_atomic = user->op == AIR_STORE && user->type != AIR_VOID;
    return !escapes && !is_atomic && air_operand(user, 1)->op == AIR_CONST;
}

/* Fails if the access straddles pieces. */
static bool add_piece(struct air_function *function, pieces *found, const struct air_value *access)
{
    uint64_t offset = air_operand(access, 1)->number, bytes = access->number;
    VECTOR_EACH(piece, *found)
        if (offset < piece->offset + piece->bytes && piece->offset < offset + bytes)
            return offset == piece->offset && bytes == piece->bytes;
    enum air_type type = access->op == AIR_LOAD ? access->type : air_operand(access, 2)->type;
    VECTOR_PUSH(function, *found, ((struct piece){offset, bytes, type, {0}}));
    return true;
}

static bool split_region(struct air_function *function, const struct air_value *region,
                         air_values users, pieces *found)
{
    VECTOR_EACH(user, users)
        if ((*user)->op != AIR_FORGET &&
            !(is_plain_access(*user, region) && add_piece(function, found, *user)))
            return false;
    VECTOR_EACH(piece, *found)
        VECTOR_EACH(user, users)
            if ((*user)->op == AIR_FORGET || air_operand(*user, 1)->number == piece->offset)
                VECTOR_PUSH(function, piece->accesses, *user);
    return true;
}

static void split_with_jump(struct air_function *function, struct air_value *value)
{
    struct air_builder builder = air_at_end(function, value->block);
    air_jump(&builder, air_block_split(function, value), 0, NULL);
}

/* Gives each loop a block to itself, and each edge of a branch a jump that can pass arguments. */
static void make_room(struct air_function *function)
{
    air_values controls = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_LOOP || value->op == AIR_BRANCH)
            VECTOR_PUSH(function, controls, value);
    VECTOR_EACH(item, controls) {
        struct air_value *control = *item, *after = control->next;
        for (unsigned i = 0; control->op == AIR_BRANCH && i < 2; i++) {
            struct air_builder edge =
                air_at_end(function, air_block_new(function, control->block->body, control->block));
            air_jump(&edge, control->targets[i], 0, NULL);
            control->targets[i] = edge.block;
        }
        if (control->op != AIR_LOOP)
            continue;
        while (after->op == AIR_RESULT)
            after = after->next;
        split_with_jump(function, after);
        split_with_jump(function, control);
    }
}

bool pass_promote(struct air_function *function)
{
    air_values *users = air_find_users(function), doomed = {0};
    pieces all = {0};
    AIR_EACH_NESTED(region, &function->body) {
        pieces found = {0};
        if (region->op != AIR_PRIVATE || !split_region(function, region, users[region->id], &found))
            continue;
        VECTOR_EACH(piece, found)
            VECTOR_PUSH(function, all, *piece);
        VECTOR_EACH(user, users[region->id])
            VECTOR_PUSH(function, doomed, *user);
        VECTOR_PUSH(function, doomed, region);
    }
    if (!doomed.count)
        return false;
    make_room(function);
    struct promotion promotion = {
        function, air_find_flow(function, function),
        .states = air_allocate(function, function->block_count, sizeof *promotion.states)};
    VECTOR_EACH(piece, all)
        promote_piece(&promotion, piece);
    VECTOR_EACH(value, doomed)
        air_remove(*value);
    return true;
}
