/* What each kind of reduction means. Merging is written once, over terms that are either code for
   a device or bits on the host. */
#include "codegen/plan/reduction.h"

#include "codegen/air/evaluate.h"

#include <math.h>

struct rule {
    const char *spelling;
    /* The operation that merges; for an ordered kind, the one that compares. */
    enum air_op on_integers, on_floats;
    bool reversed; /* the comparison's left side is the earlier value */
    bool negated;  /* the later value is taken unless the comparison holds */
};

static const struct rule rules[REDUCE_KIND_COUNT] = {
    [REDUCE_ADD] = {"sum", .on_integers = AIR_ADD, .on_floats = AIR_FADD},
    [REDUCE_MUL] = {"product", .on_integers = AIR_MUL, .on_floats = AIR_FMUL},
    [REDUCE_AND] = {"and", .on_integers = AIR_AND},
    [REDUCE_OR] = {"or", .on_integers = AIR_OR},
    [REDUCE_XOR] = {"xor", .on_integers = AIR_XOR},
    [REDUCE_SMIN] = {"minimum", .on_integers = AIR_SMIN},
    [REDUCE_SMAX] = {"maximum", .on_integers = AIR_SMAX},
    [REDUCE_UMIN] = {"minimum", .on_integers = AIR_UMIN},
    [REDUCE_UMAX] = {"maximum", .on_integers = AIR_UMAX},
    [REDUCE_FMIN] = {"minimum", .on_floats = AIR_FMIN},
    [REDUCE_FMAX] = {"maximum", .on_floats = AIR_FMAX},
    [REDUCE_LAST] = {.spelling = "last value"},
    [REDUCE_LESS] = {"minimum", .on_floats = AIR_FLT},
    [REDUCE_LESS_EQUAL] = {"minimum", .on_floats = AIR_FLE},
    [REDUCE_GREATER] = {"maximum", .on_floats = AIR_FLT, .reversed = true},
    [REDUCE_GREATER_EQUAL] = {"maximum", .on_floats = AIR_FLE, .reversed = true},
    [REDUCE_NOT_LESS] = {"maximum", .on_floats = AIR_FLT, .negated = true},
    [REDUCE_NOT_LESS_EQUAL] = {"maximum", .on_floats = AIR_FLE, .negated = true},
    [REDUCE_NOT_GREATER] = {"minimum", .on_floats = AIR_FLT, .reversed = true, .negated = true},
    [REDUCE_NOT_GREATER_EQUAL] = {"minimum", .on_floats = AIR_FLE, .reversed = true,
                                  .negated = true},
};

const char *reduction_spelling(enum reduction_kind kind)
{
    return rules[kind].spelling;
}

bool reduction_is_ordered(enum reduction_kind kind)
{
    return kind >= REDUCE_LAST;
}

static double float_identity(enum reduction_kind kind)
{
    if (reduction_is_ordered(kind))
        return rules[kind].reversed == rules[kind].negated ? INFINITY : -INFINITY;
    return kind == REDUCE_ADD ? -0.0 : kind == REDUCE_MUL ? 1.0 : NAN;
}

uint64_t reduction_identity(const struct reduction *reduction)
{
    if (air_type_is_float(reduction->type))
        return air_from_double(reduction->type, float_identity(reduction->kind));
    uint64_t ones = air_truncate(reduction->type, UINT64_MAX);
    switch (reduction->kind) {
    case REDUCE_MUL:
        return 1;
    case REDUCE_AND:
    case REDUCE_UMIN:
        return ones;
    case REDUCE_SMIN:
        return ones >> 1;
    case REDUCE_SMAX:
        return (ones >> 1) + 1;
    default:
        return 0;
    }
}

/* Code where there is a builder, and otherwise bits. */
union term {
    struct air_value *code;
    uint64_t bits;
};

struct stamped {
    union term value, stamp;
};

static union term constant(struct air_builder *builder, enum air_type type, uint64_t bits)
{
    if (builder)
        return (union term){.code = air_constant(builder->function, type, bits)};
    return (union term){.bits = bits};
}

/* A binary operation on operands of `type`. */
static union term apply(struct air_builder *builder, enum air_op op, enum air_type type,
                        union term left, union term right)
{
    if (builder)
        return (union term){.code = air_binary(builder, op, left.code, right.code)};
    struct air_value operand = {.type = type};
    struct air_value value = {.op = op,
                              .type = air_ops[op].signature[0] == 'b' ? AIR_I1 : type,
                              .operand_count = 2,
                              .operands = (struct air_value *[]){&operand, &operand}};
    uint64_t bits[] = {air_truncate(type, left.bits), air_truncate(type, right.bits)};
    bool overflowed = false;
    return (union term){.bits = air_evaluate(&value, bits, &overflowed)};
}

static struct stamped choose(struct air_builder *builder, union term condition,
                             struct stamped if_true, struct stamped if_false)
{
    if (!builder)
        return condition.bits ? if_true : if_false;
    if_true.value.code =
        air_select(builder, condition.code, if_true.value.code, if_false.value.code);
    if_true.stamp.code =
        air_select(builder, condition.code, if_true.stamp.code, if_false.stamp.code);
    return if_true;
}

/* Whether the program would let `later` replace `earlier`. */
static union term replaces(struct air_builder *builder, const struct reduction *reduction,
                           union term earlier, union term later)
{
    const struct rule *rule = &rules[reduction->kind];
    if (reduction->kind == REDUCE_LAST)
        return constant(builder, AIR_I1, 1);
    union term holds = apply(builder, rule->on_floats, reduction->type,
                             rule->reversed ? earlier : later, rule->reversed ? later : earlier);
    return apply(builder, AIR_XOR, AIR_I1, holds, constant(builder, AIR_I1, rule->negated));
}

static struct stamped merge_ordered(struct air_builder *builder, const struct reduction *reduction,
                                    struct stamped one, struct stamped other)
{
    union term in_order = apply(builder, AIR_ULT, AIR_I64, one.stamp, other.stamp);
    struct stamped earlier = choose(builder, in_order, one, other);
    struct stamped later = choose(builder, in_order, other, one);
    union term later_wins = replaces(builder, reduction, earlier.value, later.value);
    if (rules[reduction->kind].negated) {
        /* A NaN survives every merge, so that the total shows that there was one. */
        union term is_number =
            apply(builder, AIR_FEQ, reduction->type, earlier.value, earlier.value);
        later_wins = apply(builder, AIR_AND, AIR_I1, later_wins, is_number);
    }
    union term is_empty =
        apply(builder, AIR_EQ, AIR_I64, earlier.stamp, constant(builder, AIR_I64, 0));
    return choose(builder, apply(builder, AIR_OR, AIR_I1, later_wins, is_empty), later, earlier);
}

static struct stamped merge(struct air_builder *builder, const struct reduction *reduction,
                            struct stamped one, struct stamped other)
{
    if (reduction_is_ordered(reduction->kind))
        return merge_ordered(builder, reduction, one, other);
    const struct rule *rule = &rules[reduction->kind];
    enum air_op op = air_type_is_float(reduction->type) ? rule->on_floats : rule->on_integers;
    one.value = apply(builder, op, reduction->type, one.value, other.value);
    return one;
}

struct partial_code reduction_build_merge(struct air_builder *builder,
                                          const struct reduction *reduction,
                                          struct partial_code one, struct partial_code other)
{
    struct stamped merged =
        merge(builder, reduction, (struct stamped){{.code = one.value}, {.code = one.stamp}},
              (struct stamped){{.code = other.value}, {.code = other.stamp}});
    return (struct partial_code){merged.value.code, merged.stamp.code};
}

struct partial reduction_merge(const struct reduction *reduction, struct partial one,
                               struct partial other)
{
    struct stamped merged =
        merge(NULL, reduction, (struct stamped){{.bits = one.value}, {.bits = one.stamp}},
              (struct stamped){{.bits = other.value}, {.bits = other.stamp}});
    return (struct partial){merged.value.bits, merged.stamp.bits};
}

/* Merges into the slot a value that comes after it. */
static void append(const struct reduction *reduction, uint64_t value, uint64_t *slots)
{
    union term earlier = {.bits = slots[reduction->slot]}, later = {.bits = value};
    if (!reduction_is_ordered(reduction->kind))
        slots[reduction->slot] = reduction_merge(reduction, (struct partial){earlier.bits, 0},
                                                 (struct partial){value, 0})
                                     .value;
    else if (replaces(NULL, reduction, earlier, later).bits)
        slots[reduction->slot] = value;
    if (reduction->kind == REDUCE_LAST)
        slots[reduction->slot + 1] = 1;
}

bool reduction_finish(const struct reduction *reduction, struct partial total, uint64_t *slots)
{
    if (reduction_is_ordered(reduction->kind) && total.stamp == 0)
        return true;
    /* A first value of NaN stays only if nothing was compared, which the total cannot tell. */
    if (rules[reduction->kind].negated &&
        isunordered(air_to_double(reduction->type, total.value),
                    air_to_double(reduction->type, slots[reduction->slot])))
        return false;
    append(reduction, total.value, slots);
    return true;
}

/* Whether a chunk uses the next slot, to say that its value overrides all that came before. */
static bool has_flag(const struct reduction *reduction)
{
    return reduction->kind == REDUCE_LAST || rules[reduction->kind].negated;
}

/* The first comparison replaces it, as it would any NaN. No arithmetic gives these bits. */
static uint64_t nothing_compared(const struct reduction *reduction)
{
    return reduction->type == AIR_F32 ? 0x7fcacce1 : UINT64_C(0x7ff80000000acce1);
}

void reduction_start_chunk(const struct reduction *reduction, uint64_t *chunk_slots)
{
    /* Where merging the first value twice does no harm, a chunk starts from it, since the identity
       may not fit the variable's own type. */
    enum reduction_kind kind = reduction->kind;
    if (rules[kind].negated)
        chunk_slots[reduction->slot] = nothing_compared(reduction);
    else if (kind == REDUCE_ADD || kind == REDUCE_MUL || kind == REDUCE_XOR || kind > REDUCE_LAST)
        chunk_slots[reduction->slot] = reduction_identity(reduction);
    if (has_flag(reduction))
        chunk_slots[reduction->slot + 1] = 0;
}

void reduction_add_chunk(const struct reduction *reduction, const uint64_t *chunk_slots,
                         uint64_t *slots)
{
    uint64_t value = air_truncate(reduction->type, chunk_slots[reduction->slot]);
    if (has_flag(reduction) && (uint32_t)chunk_slots[reduction->slot + 1]) {
        slots[reduction->slot] = value;
        slots[reduction->slot + 1] = 1;
        return;
    }
    bool left_alone = reduction->kind == REDUCE_LAST ||
                      (rules[reduction->kind].negated && value == nothing_compared(reduction));
    if (!left_alone)
        append(reduction, value, slots);
}
