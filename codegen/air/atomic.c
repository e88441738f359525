#include "codegen/air/atomic.h"

struct air_value *air_atomic(struct air_builder *builder, unsigned bytes, struct air_value *region,
                             struct air_value *offset, struct atomic_change change)
{
    struct air_value *operands[] = {region, offset, change.operand,
                                    air_constant(builder->function, AIR_I32, change.kind),
                                    change.expected};
    struct air_value *atomic =
        air_add(builder, AIR_STORE, change.operand->type, change.expected ? 5 : 4, operands);
    atomic->number = bytes;
    atomic->flags = AIR_IS_ATOMIC;
    return atomic;
}

struct air_value *air_atomic_like(struct air_builder *builder, const struct air_value *access,
                                  struct atomic_change change)
{
    struct air_value *atomic = air_atomic(builder, (unsigned)access->number, air_operand(access, 0),
                                          air_operand(access, 1), change);
    atomic->flags |= access->flags & AIR_IS_ORDERED;
    atomic->text = access->text;
    atomic->position = access->position;
    return atomic;
}

bool air_is_atomic(const struct air_value *value)
{
    return value->op == AIR_STORE && (value->flags & AIR_IS_ATOMIC);
}

bool air_is_atomic_of(const struct air_value *value, enum atomic_kind kind)
{
    return air_is_atomic(value) && air_atomic_change(value).kind == kind;
}

bool air_is_wide_atomic(const struct air_value *value)
{
    return value->op == AIR_STORE && (value->flags & (AIR_IS_ATOMIC | AIR_IS_ADDS)) &&
           value->number == 8;
}

struct atomic_change air_atomic_change(const struct air_value *atomic)
{
    return (struct atomic_change){(enum atomic_kind)air_operand(atomic, 3)->number,
                                  air_operand(atomic, 2),
                                  atomic->operand_count > 4 ? air_operand(atomic, 4) : NULL};
}

struct air_value *air_atomic_outcome(struct air_builder *builder, struct atomic_change change,
                                     struct air_value *old)
{
    switch (change.kind) {
    case ATOMIC_LOAD:
        return old;
    case ATOMIC_EXCHANGE:
        return change.operand;
    case ATOMIC_COMPARE:
        return air_select(builder, air_binary(builder, AIR_EQ, old, change.expected),
                          change.operand, old);
    case ATOMIC_ADD:
        return air_binary(builder, air_type_is_float(old->type) ? AIR_FADD : AIR_ADD, old,
                          change.operand);
    case ATOMIC_AND:
        return air_binary(builder, AIR_AND, old, change.operand);
    case ATOMIC_OR:
        return air_binary(builder, AIR_OR, old, change.operand);
    case ATOMIC_XOR:
        return air_binary(builder, AIR_XOR, old, change.operand);
    default:
        return air_binary_constant(builder, AIR_XOR,
                                   air_binary(builder, AIR_AND, old, change.operand), -1);
    }
}

void air_make_plain(struct air_function *function, struct air_value *atomic)
{
    struct air_builder builder = air_before(function, atomic);
    struct air_value *region = air_operand(atomic, 0), *offset = air_operand(atomic, 1);
    unsigned bytes = (unsigned)atomic->number;
    builder.position = atomic->position;
    struct air_value *old = air_load(&builder, atomic->type, bytes, region, offset);
    struct air_value *outcome = air_atomic_outcome(&builder, air_atomic_change(atomic), old);
    old->text = atomic->text;
    if (outcome != old)
        air_store(&builder, bytes, region, offset, outcome)->text = atomic->text;
    air_replace(atomic, old);
}

static bool commutes_on_its_region(const struct air_function *function,
                                   const struct air_value *atomic)
{
    enum atomic_kind kind = air_atomic_change(atomic).kind;
    AIR_EACH_NESTED(other, &function->body)
        if (air_is_atomic(other) && air_operand(other, 0) == air_operand(atomic, 0) &&
            !air_is_atomic_of(other, kind))
            return false;
    return kind >= ATOMIC_ADD && kind <= ATOMIC_XOR && !air_type_is_float(atomic->type);
}

bool air_shows_order_of_atomics(const struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body) {
        for (unsigned i = 0; i < value->operand_count; i++)
            if (air_is_atomic(air_operand(value, i)))
                return true;
        if (air_is_atomic(value) && !commutes_on_its_region(function, value))
            return true;
    }
    return false;
}
