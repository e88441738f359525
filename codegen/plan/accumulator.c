/* What the copies of an accumulator hold, and how they merge. */
#include "codegen/plan/accumulator.h"

#include "codegen/air/evaluate.h"

#include <math.h>
#include <sys/param.h>

static enum air_type element_type(const struct air_value *region)
{
    if (region->flags & AIR_IS_FLOAT)
        return region->number == sizeof(double) ? AIR_F64 : AIR_F32;
    return region->number == sizeof(uint64_t) ? AIR_I64 : AIR_I32;
}

struct accumulator accumulator_read(const struct air_value *region, unsigned array)
{
    return (struct accumulator){
        .region = region,
        .array = array,
        .operation = {.name = region->text,
                      .kind = (enum reduction_kind)air_operand(region, 1)->number,
                      .type = element_type(region)},
        .is_logical = air_operand(region, 2)->number,
        .bytes = (unsigned)region->number};
}

const char *accumulator_spelling(const struct accumulator *accumulator)
{
    return accumulator_is_flag(accumulator) ? "flag"
                                            : reduction_spelling(accumulator->operation.kind);
}

void accumulator_cover(struct accumulator *accumulator, uint64_t begin, uint64_t end)
{
    begin = roundup(begin, accumulator->bytes);
    end -= end % accumulator->bytes;
    if (begin >= end)
        return;
    accumulator->begin = accumulator->end ? MIN(accumulator->begin, begin) : begin;
    accumulator->end = MAX(accumulator->end, end);
}

bool accumulator_is_shared(const struct accumulator *accumulator, unsigned levels)
{
    return accumulator->meets & ((1U << levels) - 1);
}

bool accumulator_is_flag(const struct accumulator *accumulator)
{
    return accumulator->operation.kind == REDUCE_LAST;
}

bool accumulator_is_integer_sum(const struct accumulator *accumulator)
{
    return accumulator->operation.kind == REDUCE_ADD &&
           !air_type_is_float(accumulator->operation.type) &&
           accumulator->bytes >= sizeof(uint32_t);
}

bool accumulator_is_ordered(const struct accumulator *accumulator)
{
    return reduction_is_ordered(accumulator->operation.kind) && !accumulator_is_flag(accumulator);
}

enum marking accumulator_marking(const struct accumulator *accumulator)
{
    if (accumulator->is_logical)
        return MARKS_STORES;
    return reduction_restarts_at_nan(accumulator->operation.kind) ? MARKS_NANS : MARKS_NOTHING;
}

uint64_t accumulator_copy_bytes(const struct accumulator *accumulator)
{
    uint64_t width = accumulator->end - accumulator->begin;
    return accumulator_marking(accumulator) == MARKS_NOTHING ? width : 2 * width;
}

uint64_t accumulator_identity(const struct accumulator *accumulator)
{
    const struct reduction *operation = &accumulator->operation;
    if (accumulator->is_logical)
        return operation->kind == REDUCE_AND;
    /* Whatever is compared with it takes its place. */
    if (accumulator_marking(accumulator) == MARKS_NANS)
        return air_from_double(operation->type, NAN);
    if (accumulator->region->flags & AIR_IS_FITS)
        return air_from_double(operation->type,
                               operation->kind == REDUCE_FMIN ? INFINITY : -INFINITY);
    /* All else is a pattern of leading bits, which a narrow element has fewer of. */
    unsigned spare_bits = air_type_bits(operation->type) - 8 * accumulator->bytes;
    return reduction_identity(operation) >> (operation->kind == REDUCE_MUL ? 0 : spare_bits);
}

struct air_value *accumulator_build_is_used(struct air_builder *builder,
                                            const struct accumulator *accumulator,
                                            struct air_value *value, struct air_value *is_marked)
{
    enum air_type type = air_type_bits(value->type) == 64 ? AIR_I64 : AIR_I32;
    struct air_value *differs =
        air_binary_constant(builder, AIR_NE, air_convert(builder, AIR_BITCAST, type, value),
                            (int64_t)accumulator_identity(accumulator));
    return air_binary(builder, AIR_OR, differs, is_marked);
}

/* An element as its operator sees it. */
static struct air_value *as_operand(struct air_builder *builder,
                                    const struct accumulator *accumulator, struct air_value *value)
{
    enum reduction_kind kind = accumulator->operation.kind;
    if (accumulator->is_logical)
        return air_convert(builder, AIR_ZEXT, value->type,
                           air_binary_constant(builder, AIR_NE, value, 0));
    if (kind == REDUCE_SMIN || kind == REDUCE_SMAX)
        return air_wrap(builder, true, 8 * accumulator->bytes, value);
    return value;
}

struct air_value *accumulator_build_merge(struct air_builder *builder,
                                          const struct accumulator *accumulator,
                                          struct air_value *earlier, struct air_value *later,
                                          struct air_value *is_marked)
{
    struct partial_code first = {.value = as_operand(builder, accumulator, earlier),
                                 .stamp = air_constant(builder->function, AIR_I64, 1)};
    struct partial_code second = {.value = as_operand(builder, accumulator, later),
                                  .stamp = air_constant(builder->function, AIR_I64, 2)};
    struct air_value *merged =
        reduction_build_merge(builder, &accumulator->operation, first, second).value;
    if (accumulator_marking(accumulator) != MARKS_NANS)
        return merged;
    struct air_value *follows_nan = air_binary(builder, AIR_FNE, earlier, earlier);
    return air_select(builder, air_binary(builder, AIR_OR, is_marked, follows_nan), later, merged);
}
