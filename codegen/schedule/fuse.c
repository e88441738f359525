/* An fma costs what an add does, so every sum takes in a product if it can. The product itself
   goes once all its users have done so. */
#include "codegen/air/graph.h"
#include "codegen/schedule/steps.h"

/* A product from outside the sum's loop is cheaper to keep than its two factors. */
static bool can_fuse(const struct air_value *sum, const struct air_value *product)
{
    return product->op == AIR_FMUL && (product->flags & AIR_IS_CONTRACT) &&
           air_enclosing_loop(product) == air_enclosing_loop(sum);
}

/* Sums of the same two products agree on one, so that it is no longer needed. */
static bool is_likelier_to_go(const air_values *users, const struct air_value *one,
                              const struct air_value *other)
{
    unsigned uses = users[one->id].count, other_uses = users[other->id].count;
    return uses < other_uses || (uses == other_uses && one->id < other->id);
}

static void fuse(struct air_function *function, struct air_value *sum, unsigned side)
{
    struct air_builder builder = air_before(function, sum);
    struct air_value *product = air_operand(sum, side);
    struct air_value *operands[] = {air_operand(product, 0), air_operand(product, 1),
                                    air_operand(sum, !side)};
    if (sum->op == AIR_FSUB) {
        struct air_value **subtracted = &operands[side == 0 ? 2 : 0];
        *subtracted = air_unary(&builder, AIR_FNEG, *subtracted);
    }
    air_replace(sum, air_add(&builder, AIR_FMA, sum->type, 3, operands));
}

void step_fuse(struct air_function *function)
{
    const air_values *users = air_find_users(function);
    AIR_EACH_NESTED(sum, &function->body) {
        if (!air_is_float_sum(sum) || !(sum->flags & AIR_IS_CONTRACT))
            continue;
        const struct air_value *left = air_operand(sum, 0), *right = air_operand(sum, 1);
        if (can_fuse(sum, right) && (!can_fuse(sum, left) || is_likelier_to_go(users, right, left)))
            fuse(function, sum, 1);
        else if (can_fuse(sum, left))
            fuse(function, sum, 0);
    }
}
