/* Sorts the loop's accesses by region, reading each offset as a polynomial. */
#include "codegen/analysis/model.h"
#include "codegen/analysis/regions.h"
#include "codegen/analysis/rows.h"
#include "codegen/analysis/starts.h"

static void mark_address(struct model *model, const struct air_value *value)
{
    if (!is_variant(model->analysis, value) || model->values[value->id].shapes_addresses)
        return;
    model->values[value->id].shapes_addresses = true;
    bool is_merge = value->op == AIR_ARG || value->op == AIR_RESULT;
    air_values sources = is_merge ? sources_of(model->analysis, value) : (air_values){0};
    VECTOR_EACH(source, sources)
        mark_address(model, *source);
    for (unsigned i = 0; air_has(value, AIR_PURE) && !is_merge && i < value->operand_count; i++)
        mark_address(model, air_operand(value, i));
}

static bool is_shared_access(const struct air_value *value)
{
    bool is_access = air_is_access(value) || value->op == AIR_ALIAS;
    return is_access && air_operand(value, 0)->op != AIR_PRIVATE;
}

struct array *array_of(struct analysis *analysis, const struct air_value *access)
{
    struct air_value *region = air_operand(access, 0);
    VECTOR_EACH(array, analysis->arrays)
        if (array->region == region)
            return array;
    struct array array = {region, region->text ? region->text : access->text,
                          .proved = air_constant(analysis->function, AIR_I64, 0)};
    VECTOR_PUSH(analysis->function, analysis->arrays, array);
    return &analysis->arrays.items[analysis->arrays.count - 1];
}

static bool is_repeat(const struct access *one, const struct access *other)
{
    return one->context == other->context && one->pointer == other->pointer &&
           one->writes == other->writes && one->value->number == other->value->number &&
           one->value->flags == other->value->flags && poly_equal(&one->offset, &other->offset);
}

struct access access_of(struct analysis *analysis, struct air_value *value)
{
    struct poly offset = linear_offset(analysis->model, value);
    struct air_value *pointer = take_row(&offset);
    return (struct access){value,
                           linear_rejoined(analysis->model, value, offset),
                           pointer,
                           context_of(analysis->model, value->block),
                           .writes = value->op != AIR_LOAD,
                           .held = !is_variant(analysis, value)};
}

bool follows_indexes(const struct access *access)
{
    for (unsigned i = 0; i < access->offset.count; i++) {
        const struct air_value *atom = access->offset.terms[i].atom;
        if (atom && atom != air_loop_index(air_enclosing_loop(atom)))
            return false;
    }
    return true;
}

void array_add_access(struct analysis *analysis, struct array *array, struct air_value *value)
{
    struct access access = access_of(analysis, value);
    VECTOR_EACH(earlier, array->accesses)
        if (is_repeat(earlier, &access))
            return;
    array->is_written |= access.writes;
    array->has_atomics |= value->flags & AIR_IS_ATOMIC;
    array->is_read |= !access.writes || array->has_atomics;
    VECTOR_PUSH(analysis->function, array->accesses, access);
}

bool collect_accesses(struct analysis *analysis)
{
    air_values found = {0};
    AIR_EACH_NESTED(value, &analysis->function->body) {
        if (value->op == AIR_LOOP)
            mark_address(analysis->model, air_operand(value, 0));
        if (air_has(value, AIR_TRAPS) && (value->flags & AIR_IS_SKIPPED))
            mark_address(analysis->model, air_operand(value, 1));
        if (!is_shared_access(value))
            continue;
        mark_address(analysis->model, air_operand(value, 1));
        VECTOR_PUSH(analysis->function, found, value);
    }
    find_tiles(analysis->model);
    VECTOR_EACH(value, found)
        array_add_access(analysis, array_of(analysis, *value), *value);
    return true;
}
