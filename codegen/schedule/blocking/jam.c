#include "codegen/schedule/blocking/jam.h"

#include "codegen/schedule/blocking/triangles.h"
#include "codegen/schedule/strides.h"
#include "codegen/schedule/grid.h"
#include "codegen/schedule/loops.h"

unsigned jam_distance(const struct jam *jam, unsigned axis, unsigned index)
{
    const struct blocking *blocking = jam->blocking;
    unsigned run = blocking->run[axis];
    unsigned threads = blocking->kind == BLOCK_MATRICES ? MMA_SIDE / run : blocking->threads[axis];
    return index / run * threads * run + index % run;
}

unsigned jam_distance_of_copy(const struct jam *jam, unsigned axis, unsigned copy)
{
    unsigned across = jam->blocking->copies[0];
    return jam_distance(jam, axis, axis == 0 ? copy % across : copy / across);
}

unsigned jam_source(const struct jam *jam, const struct air_value *value, unsigned copy)
{
    unsigned across = jam->blocking->copies[0];
    unsigned bits = value->op == AIR_CONST ? 0 : jam->variation[value->id];
    return (bits & VARIES_0 ? copy % across : 0) + (bits & VARIES_1 ? copy - copy % across : 0);
}

struct air_value *jam_copy_of(const struct jam *jam, struct air_value *value, unsigned copy)
{
    return value->op == AIR_CONST || value->op == AIR_PARAM ? value : jam->copies[copy][value->id];
}

void jam_set(struct jam *jam, const struct air_value *value, unsigned copy,
             struct air_value *written)
{
    for (unsigned other = copy; other < jam->copy_count; other++)
        if (jam_source(jam, value, other) == copy)
            jam->copies[other][value->id] = written;
}

/* ---- Values that are taken whole ---- */

/* The values that an instruction gives: itself, or a loop's results. */
static air_values list_products(struct air_function *function, struct air_value *value)
{
    air_values products = {0};
    if (value->type != AIR_VOID)
        VECTOR_PUSH(function, products, value);
    for (struct air_value *result = value->next; result->op == AIR_RESULT; result = result->next)
        VECTOR_PUSH(function, products, result);
    return products;
}

static void write_plainly(struct air_builder *builder, const struct air_value *value,
                          struct air_value **copies, struct air_value *offset)
{
    struct air_value *written = air_copy(builder, value, copies);
    if (offset)
        written->operands[1] = offset;
    for (const struct air_value *result = value->next; result->op == AIR_RESULT;
         result = result->next)
        air_copy(builder, result, copies);
}

unsigned jam_lane_pitch(const struct jam *jam)
{
    return jam->blocking->lanes_are_apart ? jam->blocking->threads[0] : 1;
}

struct air_value *jam_lane(struct jam *jam)
{
    struct air_value *rest = air_binary_constant(&jam->builder, AIR_LSHR, jam->thread,
                                                 __builtin_ctz(jam_lane_pitch(jam)));
    return air_binary_constant(&jam->builder, AIR_AND, rest, jam->blocking->lanes - 1);
}

struct air_value *jam_is_own(struct jam *jam, unsigned copy)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *holds = air_binary_constant(builder, AIR_EQ, jam_lane(jam), 0);
    struct air_value *places[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        places[axis] = air_binary_constant(builder, AIR_ADD, jam->places[axis],
                                           jam_distance_of_copy(jam, axis, copy));
        holds = air_binary(builder, AIR_AND, holds,
                           air_binary(builder, AIR_ULE, jam->borrowed[axis], places[axis]));
    }
    if (!jam->blocking->triangle.level)
        return holds;
    for (unsigned axis = 0; axis < 2; axis++)
        places[axis] = air_binary(builder, AIR_ADD, jam->origins[axis], places[axis]);
    return air_binary(builder, AIR_AND, holds, triangle_has(jam->draft, builder, places));
}

static void write_guarded(struct jam *jam, struct air_value *value, air_values products,
                          unsigned copy, struct air_value *offset)
{
    struct air_value **copies = jam->copies[copy];
    air_values carried = {0};
    VECTOR_EACH(product, products)
        VECTOR_PUSH(jam->function, carried, air_constant(jam->function, (*product)->type, 0));
    struct air_value *guard =
        loop_if(&jam->builder, jam_is_own(jam, copy), carried.count, carried.items);
    struct air_builder inside = air_at_end(jam->function, guard->body.first);
    write_plainly(&inside, value, copies, offset);
    for (unsigned i = 0; i < products.count; i++) {
        carried.items[i] = copies[products.items[i]->id];
        copies[products.items[i]->id] = air_loop_result(jam->function, guard, i);
    }
    air_add(&inside, AIR_NEXT, AIR_VOID, carried.count, carried.items);
}

/* Null unless it is an access whose offset can be related to others. */
static struct air_value *relate_offset(struct jam *jam, const struct air_value *value,
                                       unsigned copy)
{
    if (!air_is_access(value) || (value->flags & AIR_IS_SPECULATIVE))
        return NULL;
    struct air_value *offset = air_operand(value, 1);
    if (offset->op == AIR_CONST)
        return NULL;
    bool is_owners = jam->variation[offset->id] & IS_OWNERS;
    if (is_owners && !jam->blocking->triangle.level)
        return NULL;
    return (is_owners ? offsets_relate_doubtful : offsets_relate)(
        &jam->known, &jam->builder, air_operand(value, 0), jam_copy_of(jam, offset, copy));
}

static void write_whole(struct jam *jam, struct air_value *value)
{
    air_values products = list_products(jam->function, value);
    for (unsigned copy = 0; copy < jam->copy_count; copy++) {
        unsigned source = jam_source(jam, value, copy);
        if (source < copy) {
            VECTOR_EACH(product, products)
                jam->copies[copy][(*product)->id] = jam->copies[source][(*product)->id];
        } else if (jam->variation[value->id] & IS_GUARDED) {
            write_guarded(jam, value, products, copy, relate_offset(jam, value, copy));
        } else {
            write_plainly(&jam->builder, value, jam->copies[copy], relate_offset(jam, value, copy));
        }
    }
}

void jam_value(struct jam *jam, struct air_value *value)
{
    if (value->op == AIR_ARG || value->op == AIR_RESULT || value->op == AIR_UNKNOWN ||
        value->op == AIR_NEXT || (jam->write_specially && jam->write_specially(jam, value)))
        return;
    if (!(jam->variation[value->id] & IS_ENTERED)) {
        write_whole(jam, value);
        return;
    }
    struct air_value *count = jam_copy_of(jam, air_operand(value, 0), 0);
    jam_set_results(jam, value,
                    jam_range(jam, value, air_constant(jam->function, count->type, 0), count, 1,
                              jam_initial_state(jam, value)));
}

/* ---- Entered loops ---- */

/* What `sender` gives for each carried value, from its operand `first` on. */
static air_values gather_state(struct jam *jam, const struct air_value *loop,
                               const struct air_value *sender, unsigned first)
{
    air_values state = {0};
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        for (unsigned copy = 0; copy < jam->copy_count; copy++)
            if (jam_source(jam, air_loop_carried(loop, i), copy) == copy)
                VECTOR_PUSH(jam->function, state,
                            jam_copy_of(jam, air_operand(sender, first + i), copy));
    return state;
}

static void spread_state(struct jam *jam, const struct air_value *loop, air_values state)
{
    struct air_value **next = state.items;
    for (unsigned i = 0; i + 1 < loop->operand_count; i++) {
        const struct air_value *carried = air_loop_carried(loop, i);
        for (unsigned copy = 0; copy < jam->copy_count; copy++)
            if (jam_source(jam, carried, copy) == copy)
                jam_set(jam, carried, copy, *next++);
    }
}

air_values jam_initial_state(struct jam *jam, const struct air_value *loop)
{
    return gather_state(jam, loop, loop, 1);
}

void jam_set_results(struct jam *jam, const struct air_value *loop, air_values state)
{
    spread_state(jam, loop, state);
    for (const struct air_value *result = loop->next; result->op == AIR_RESULT;
         result = result->next)
        for (unsigned copy = 0; copy < jam->copy_count; copy++)
            jam->copies[copy][result->id] =
                jam->copies[copy][air_loop_carried(loop, (unsigned)result->number)->id];
}

air_values jam_iteration(struct jam *jam, const struct air_value *loop, struct air_value *index,
                         air_values state, const bool *is_given)
{
    jam_set(jam, air_loop_index(loop), 0, index);
    spread_state(jam, loop, state);
    AIR_EACH_VALUE(value, loop->body.first)
        if (!is_given || !is_given[value->id])
            jam_value(jam, value);
    return gather_state(jam, loop, loop->body.first->last, 0);
}

struct jammed_loop jam_open(struct jam *jam, const struct air_value *like, struct air_value *count,
                            air_values state)
{
    struct air_value *loop = air_loop(&jam->builder, count, state.count, state.items);
    struct jammed_loop open = {loop, air_loop_index(loop), .known_count = jam->known.count};
    loop->flags = like->flags & (AIR_IS_NARROW | AIR_IS_SEQ);
    for (struct air_value *carried = open.index->next; carried; carried = carried->next)
        VECTOR_PUSH(jam->function, open.state, carried);
    jam->builder = air_at_end(jam->function, loop->body.first);
    return open;
}

air_values jam_close(struct jam *jam, struct jammed_loop open, air_values state)
{
    air_add(&jam->builder, AIR_NEXT, AIR_VOID, state.count, state.items);
    jam->builder = air_at_end(jam->function, open.loop->block);
    jam->known.count = open.known_count;
    air_values results = {0};
    for (unsigned i = 0; i < state.count; i++)
        VECTOR_PUSH(jam->function, results, air_loop_result(jam->function, open.loop, i));
    return results;
}

air_values jam_range(struct jam *jam, const struct air_value *loop, struct air_value *first,
                     struct air_value *count, unsigned factor, air_values state)
{
    if (air_is_constant(count, 0))
        return state;
    struct jammed_loop open = jam_open(jam, loop, count, state);
    struct air_builder *builder = &jam->builder;
    first = air_binary(builder, AIR_ADD, first,
                       air_binary_constant(builder, AIR_MUL, open.index, factor));
    state = open.state;
    for (unsigned i = 0; i < factor; i++)
        state =
            jam_iteration(jam, loop, air_binary_constant(builder, AIR_ADD, first, i), state, NULL);
    return jam_close(jam, open, state);
}

/* ---- The group ---- */

bool jam_take_local(struct jam *jam, uint64_t bytes)
{
    bool fits = bytes <= jam->local_bytes;
    jam->local_bytes -= fits ? bytes : 0;
    return fits;
}

struct air_value *jam_new_local(struct jam *jam, uint64_t bytes)
{
    return jam_take_local(jam, bytes) ? grid_new_local(jam->function, bytes) : NULL;
}

void jam_barrier(struct jam *jam)
{
    air_add(&jam->builder, AIR_BARRIER, AIR_VOID, 0, NULL);
}

/* Rows lie evenly within their cluster, whichever that is. */
const unsigned *jam_strides(struct jam *jam, const struct air_value *variable)
{
    bool *finds_row = air_allocate(jam->function, jam->function->value_count, sizeof *finds_row);
    AIR_EACH_NESTED(load, &jam->function->body) {
        const struct air_value *region = load->op == AIR_LOAD ? air_operand(load, 0) : NULL;
        finds_row[load->id] =
            region && region->op == AIR_PARAM &&
            jam->draft->kernel->arguments[region->number].kind == KERNEL_ROW_TABLE;
    }
    return strides_find(jam->function, variable, finds_row, jam->function);
}
