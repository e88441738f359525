/* A group's eight warps lie four along axis 0 and two along axis 1. In a warp, the lanes form eight
   quads; ops.def says which elements each holds. */
#include "codegen/schedule/blocking/matrices.h"

#include "codegen/schedule/blocking/blocking.h"

#include <assert.h>

enum { WARPS_ALONG_0 = 4, WARPS_ALONG_1 = 2, QUAD = 4, MOST_COPIES = 8 };

/* The digit of the thread's number that counts in `unit`s up to `count`. */
static struct air_value *digit(struct jam *jam, unsigned unit, unsigned count)
{
    struct air_value *rest =
        air_binary_constant(&jam->builder, AIR_LSHR, jam->thread, __builtin_ctz(unit));
    return air_binary_constant(&jam->builder, AIR_AND, rest, count - 1);
}

static struct air_value *place_in_warp(struct jam *jam, unsigned axis, struct air_value *within)
{
    unsigned warps = axis == 0 ? WARPS_ALONG_0 : WARPS_ALONG_1;
    struct air_value *warp = digit(jam, axis == 0 ? WARP : WARP * WARPS_ALONG_0, warps);
    return air_binary(&jam->builder, AIR_ADD, within,
                      air_binary_constant(&jam->builder, AIR_MUL, warp,
                                          blocking_tile(jam->blocking, axis) / warps));
}

struct air_value *matrices_place(struct jam *jam, unsigned axis)
{
    return place_in_warp(jam, axis,
                         axis == 0
                             ? air_binary_constant(&jam->builder, AIR_SHL, digit(jam, 1, QUAD), 1)
                             : digit(jam, QUAD, MMA_SIDE));
}

static bool may_fuse(const struct air_value *value)
{
    return value->type == AIR_F64 && (value->flags & AIR_IS_CONTRACT);
}

static bool has_operands(const struct air_value *value, const struct air_value *one,
                         const struct air_value *other)
{
    return (air_operand(value, 0) == one && air_operand(value, 1) == other) ||
           (air_has(value, AIR_COMMUTES) && air_operand(value, 0) == other &&
            air_operand(value, 1) == one);
}

static const struct air_value *sum_of(const struct panels *panels)
{
    return air_operand(panels->loop->body.first->last, 0);
}

bool matrices_can_multiply(const struct jam *jam, const struct panels *panels)
{
    const struct air_value *loop = panels->loop;
    if (jam->blocking->kind != BLOCK_MATRICES || loop->operand_count != 2 ||
        (loop->flags & AIR_IS_SEQ) || panels->count != 2 ||
        panels->items[0].axis == panels->items[1].axis)
        return false;
    AIR_EACH_VALUE(value, loop->body.first)
        if (value->op == AIR_LOOP || value->op == AIR_STORE)
            return false;
    const struct air_value *sum = sum_of(panels), *total = air_loop_carried(loop, 0);
    if (!air_is_float_sum(sum) || !may_fuse(sum))
        return false;
    const struct air_value *product = air_operand(sum, air_operand(sum, 0) == total);
    return has_operands(sum, total, product) && product->op == AIR_FMUL && may_fuse(product) &&
           has_operands(product, panels->items[0].value, panels->items[1].value);
}

static void multiply_blocks(struct jam *jam, struct air_value *const *rows,
                            struct air_value *const *columns, struct air_value **totals)
{
    unsigned across = jam->blocking->copies[0];
    for (unsigned row = 0; row < jam->blocking->copies[1]; row += 2)
        for (unsigned column = 0; column < across; column += 2) {
            struct air_value **upper = &totals[row * across + column], **lower = upper + across;
            struct air_value **parts[] = {upper, upper + 1, lower, lower + 1};
            struct air_value *operands[] = {rows[row], rows[row + 1], columns[column / 2],
                                            *parts[0], *parts[1],     *parts[2],
                                            *parts[3]};
            struct air_value *mma = air_add(&jam->builder, AIR_MMA, AIR_VOID, 7, operands);
            for (unsigned i = 0; i < 4; i++) {
                *parts[i] = air_add(&jam->builder, AIR_PART, AIR_F64, 1, &mma);
                (*parts[i])->number = i;
            }
        }
}

air_values matrices_multiply(struct jam *jam, const struct panels *panels, struct air_value *half,
                             air_values totals)
{
    air_values results = {0};
    VECTOR_EACH(total, totals)
        VECTOR_PUSH(jam->function, results, *total);
    assert(results.items);
    for (unsigned step = 0; step < panels->depth; step += MMA_DEPTH) {
        struct air_value *factors[2][MOST_COPIES] = {0};
        for (const struct panel *panel = panels->items; panel < panels->items + 2; panel++) {
            unsigned axis = panel->axis;
            struct air_value *offset =
                panel_offset(jam, panels, panel, half, digit(jam, 1, QUAD),
                             place_in_warp(jam, axis, digit(jam, QUAD, MMA_SIDE)));
            for (unsigned i = 0; i < jam->blocking->copies[axis] / jam->blocking->run[axis]; i++) {
                factors[axis][i] = panel_load(jam, panel, offset, step, i * MMA_SIDE);
                if (axis == 0 && sum_of(panels)->op == AIR_FSUB)
                    factors[axis][i] = air_unary(&jam->builder, AIR_FNEG, factors[axis][i]);
            }
        }
        multiply_blocks(jam, factors[1], factors[0], results.items);
    }
    return results;
}
