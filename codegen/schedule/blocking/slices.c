#include "codegen/schedule/blocking/slices.h"

/* Outside the loop, it has been written already. */
static bool is_common(const struct jam *jam, const struct air_value *value,
                      const struct air_value *loop)
{
    return value->op == AIR_CONST || value->op == AIR_PARAM ||
           (!(jam->variation[value->id] & VARIES_BOTH) && air_enclosing_loop(value) != loop);
}

const bool *slices_find(struct jam *jam, const struct air_value *loop)
{
    bool *is_slice = air_allocate(jam->function, jam->value_count, sizeof *is_slice);
    AIR_EACH_NESTED(value, &jam->kernel->body) {
        bool follows = value->op == AIR_UNKNOWN || value == air_loop_index(loop) ||
                       (air_has(value, AIR_PURE | AIR_READS) && !air_has(value, AIR_PINNED) &&
                        !(jam->variation[value->id] & IS_OWNERS));
        for (unsigned i = 0; i < value->operand_count; i++)
            follows &=
                is_common(jam, air_operand(value, i), loop) || is_slice[air_operand(value, i)->id];
        is_slice[value->id] = follows;
    }
    return is_slice;
}

static struct air_value *evaluate(struct jam *jam, struct air_value *value,
                                  const struct point *point, struct air_value **found)
{
    if (value->op == AIR_UNKNOWN)
        return found[value->id] = point->positions[value->number];
    if (found[value->id])
        return found[value->id];
    if (is_common(jam, value, point->loop))
        return found[value->id] = jam_copy_of(jam, value, 0);
    for (unsigned i = 0; i < value->operand_count; i++)
        evaluate(jam, air_operand(value, i), point, found);
    bool is_load = value->op == AIR_LOAD;
    struct air_value *offset =
        is_load && !(value->flags & AIR_IS_SPECULATIVE)
            ? offsets_relate(&jam->known, &jam->builder, air_operand(value, 0),
                             found[air_operand(value, 1)->id])
            : NULL;
    struct air_value *copy = air_copy(&jam->builder, value, found);
    if (offset)
        copy->operands[1] = offset;
    if (is_load && point->index)
        copy->flags = (copy->flags & ~(unsigned)AIR_IS_READONLY) | AIR_IS_ORDERED;
    return found[value->id];
}

struct air_value *slices_evaluate(struct jam *jam, struct air_value *value, struct point point)
{
    struct air_value **found = air_allocate(jam->function, jam->value_count, sizeof *found);
    found[air_loop_index(point.loop)->id] = point.index;
    return evaluate(jam, value, &point, found);
}

struct air_value *slices_position(struct jam *jam, unsigned axis, struct air_value *place)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *first = air_binary(builder, AIR_ADD, jam->origins[axis], place);
    return air_resize(builder, AIR_I64, false, first);
}
