#include "codegen/schedule/blocking/slopes.h"

#include "codegen/air/evaluate.h"
#include "codegen/schedule/blocking/offsets.h"
#include "codegen/schedule/nest.h"

#include <sys/param.h>

enum { MOST_STEPS = 32 };

static bool is_index_of(const struct air_value *value, unsigned level)
{
    const struct air_value *loop = air_enclosing_loop(value);
    return loop && nest_is_level_loop(loop, level) && value == air_loop_index(loop);
}

static bool is_from_host(const struct air_value *value)
{
    return value->op == AIR_CONST || !air_enclosing_loop(value);
}

static struct slopes find_slopes(const struct air_value *value, struct levels levels,
                                 unsigned *steps_left)
{
    bool is_row = is_index_of(value, levels.row), is_column = is_index_of(value, levels.column);
    if (is_from_host(value) || is_row || is_column)
        return (struct slopes){is_from_host(value) || value->type == AIR_I64, is_row, is_column};
    if (*steps_left == 0 || !offsets_is_exact(value))
        return (struct slopes){0};
    --*steps_left;
    if (value->op == AIR_SEXT || value->op == AIR_TRUNC)
        return find_slopes(air_operand(value, 0), levels, steps_left);
    bool scales = value->op == AIR_MUL && air_operand(value, 1)->op == AIR_CONST;
    if (value->op != AIR_ADD && value->op != AIR_SUB && !scales)
        return (struct slopes){0};
    struct slopes left = find_slopes(air_operand(value, 0), levels, steps_left);
    if (scales) {
        uint64_t factor = (uint64_t)air_signed(value->type, air_operand(value, 1)->number);
        return (struct slopes){left.are_known, left.row * factor, left.column * factor};
    }
    struct slopes right = find_slopes(air_operand(value, 1), levels, steps_left);
    uint64_t sign = value->op == AIR_ADD ? 1 : UINT64_MAX;
    return (struct slopes){left.are_known && right.are_known, left.row + sign * right.row,
                           left.column + sign * right.column};
}

struct slopes slopes_of(const struct air_value *value, struct levels levels)
{
    return find_slopes(value, levels, &(unsigned){MOST_STEPS});
}

uint64_t slopes_evaluate(const struct plan *plan, const struct air_value *value, uint64_t row)
{
    if (is_from_host(value))
        return value->op == AIR_CONST ? value->number : plan->values[value->id];
    if (value->op == AIR_ARG)
        return row;
    uint64_t operands[AIR_MOST_EVALUATED_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = slopes_evaluate(plan, air_operand(value, i), row);
    return air_evaluate(value, operands, &(bool){false});
}

bool slopes_are_steady(const struct plan *plan, const struct air_value *value, struct levels levels,
                       uint64_t brink)
{
    struct slopes slopes = slopes_of(value, levels);
    if (value->type != AIR_I64 || !slopes.are_known || slopes.row + 1 > 2)
        return false;
    uint64_t rows = plan->counts[levels.row];
    uint64_t first = slopes_evaluate(plan, value, 0) - brink,
             last = slopes_evaluate(plan, value, rows - 1) - brink;
    return MAX(first, last) - MIN(first, last) < rows;
}

struct air_value *slopes_rebuild(struct air_builder *builder, struct air_value *value,
                                 struct air_value *row, struct air_value *column,
                                 struct levels levels)
{
    if (is_from_host(value))
        return value;
    if (value->op == AIR_ARG)
        return is_index_of(value, levels.row) ? row : column;
    struct air_value *operands[2];
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = slopes_rebuild(builder, air_operand(value, i), row, column, levels);
    return air_compute(builder, value->op, value->type, value->flags, value->operand_count,
                       operands);
}
