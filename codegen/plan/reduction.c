/* What each kind of reduction means. Merging is written once, over terms that are either code for
   a device or bits on the host. */
#include "codegen/plan/reduction.h"

#include "codegen/air/evaluate.h"

#include <math.h>

struct rule {
    const char *spelling;
    /* The operation that merges; for an ordered kind, the one that compares. */
    enum air_op on_integers, on_floats;
    bool reversed;  /* the comparison's left side is the earlier value */
    bool negated;   /* the later value is taken unless the comparison holds */
    bool has_bound; /* the earlier value is compared with `bound`, not with the later one */
    int bound;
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
    [REDUCE_LESS] = {"minimum", AIR_SLT, .on_floats = AIR_FLT},
    [REDUCE_LESS_EQUAL] = {"minimum", AIR_SLE, .on_floats = AIR_FLE},
    [REDUCE_GREATER] = {"maximum", AIR_SLT, AIR_FLT, .reversed = true},
    [REDUCE_GREATER_EQUAL] = {"maximum", AIR_SLE, AIR_FLE, .reversed = true},
    [REDUCE_NOT_LESS] = {"maximum", .on_floats = AIR_FLT, .negated = true},
    [REDUCE_NOT_LESS_EQUAL] = {"maximum", .on_floats = AIR_FLE, .negated = true},
    [REDUCE_NOT_GREATER] = {"minimum", .on_floats = AIR_FLT, .reversed = true, .negated = true},
    [REDUCE_NOT_GREATER_EQUAL] = {"minimum", .on_floats = AIR_FLE, .reversed = true,
                                  .negated = true},
    [REDUCE_BELOW] = {"minimum", .on_integers = AIR_ULT},
    [REDUCE_BELOW_EQUAL] = {"minimum", .on_integers = AIR_ULE},
    [REDUCE_ABOVE] = {"maximum", AIR_ULT, .reversed = true},
    [REDUCE_ABOVE_EQUAL] = {"maximum", AIR_ULE, .reversed = true},
    [REDUCE_WHILE_ZERO] = {"first match", AIR_EQ, .has_bound = true},
    [REDUCE_WHILE_NONZERO] = {"first match", AIR_NE, .has_bound = true},
    [REDUCE_WHILE_MINUS_ONE] = {"first match", AIR_EQ, .has_bound = true, .bound = -1},
    [REDUCE_WHILE_NEGATIVE] = {"first match", AIR_SLT, .reversed = true, .has_bound = true},
    [REDUCE_COMPANION] = {.spelling = "companion"},
};

const char *reduction_spelling(enum reduction_kind kind)
{
    return rules[kind].spelling;
}

bool reduction_is_ordered(enum reduction_kind kind)
{
    return kind >= REDUCE_LAST && kind != REDUCE_COMPANION;
}

bool reduction_restarts_at_nan(enum reduction_kind kind)
{
    return rules[kind].negated;
}

const struct reduction *reduction_witness(const struct reduction *reduction)
{
    for (unsigned i = 0; i <= reduction->companion_count; i++)
        if (reduction[i].has_assigned)
            return &reduction[i];
    return NULL;
}

/* From the identity, iterations would work out companions for values that the program rejects. */
bool reduction_starts_from_first(const struct reduction *reduction)
{
    return reduction_is_ordered(reduction->kind) && reduction->kind != REDUCE_LAST &&
           (reduction->companion_count || !air_type_is_float(reduction->type));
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

/* As air_truncate, but without a call. */
static uint64_t significant(enum air_type type, uint64_t bits)
{
    return type == AIR_I1 ? bits & 1 : type == AIR_I32 || type == AIR_F32 ? (uint32_t)bits : bits;
}

static uint64_t evaluate(enum air_op op, enum air_type type, uint64_t left, uint64_t right)
{
    struct air_value operand = {.type = type};
    struct air_value value = {.op = op,
                              .type = air_ops[op].signature[0] == 'b' ? AIR_I1 : type,
                              .operand_count = 2,
                              .operands = (struct air_value *[]){&operand, &operand}};
    bool overflowed = false;
    return air_evaluate(&value, (uint64_t[]){left, right}, &overflowed);
}

/* A launch leaves thousands of partials to merge, and evaluating each step as AIR would take longer
   than most kernels do. */
static uint64_t compute(enum air_op op, enum air_type type, uint64_t left, uint64_t right)
{
    double x = air_to_double(type, left), y = air_to_double(type, right);
    // clang-format off
    switch (op) {
    case AIR_ADD: return significant(type, left + right);
    case AIR_AND: return left & right;
    case AIR_OR: return left | right;
    case AIR_XOR: return left ^ right;
    case AIR_EQ: return left == right;
    case AIR_ULT: return left < right;
    case AIR_SLT: return air_signed(type, left) < air_signed(type, right);
    case AIR_FADD: return air_from_double(type, x + y);
    case AIR_FMIN: return air_from_double(type, fmin(x, y));
    case AIR_FMAX: return air_from_double(type, fmax(x, y));
    case AIR_FEQ: return x == y;
    case AIR_FLT: return x < y;
    default: return evaluate(op, type, left, right);
    }
    // clang-format on
}

/* A binary operation on operands of `type`. */
static union term apply(struct air_builder *builder, enum air_op op, enum air_type type,
                        union term left, union term right)
{
    if (builder)
        return (union term){.code = air_binary(builder, op, left.code, right.code)};
    return (union term){
        .bits = compute(op, type, significant(type, left.bits), significant(type, right.bits))};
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

static enum air_op operation_of(const struct reduction *reduction)
{
    const struct rule *rule = &rules[reduction->kind];
    return air_type_is_float(reduction->type) ? rule->on_floats : rule->on_integers;
}

/* Whether the program would let `later` replace `earlier`. */
static union term replaces(struct air_builder *builder, const struct reduction *reduction,
                           union term earlier, union term later)
{
    const struct rule *rule = &rules[reduction->kind];
    if (reduction->kind == REDUCE_LAST)
        return constant(builder, AIR_I1, 1);
    if (rule->has_bound)
        later = constant(builder, reduction->type, (uint64_t)rule->bound);
    union term holds = apply(builder, operation_of(reduction), reduction->type,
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
    one.value = apply(builder, operation_of(reduction), reduction->type, one.value, other.value);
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

/* Merges into the slot a value that comes after it. Returns whether companions must follow. */
static bool append(const struct reduction *reduction, uint64_t value, uint64_t *slots)
{
    union term earlier = {.bits = slots[reduction->slot]}, later = {.bits = value};
    if (!reduction_is_ordered(reduction->kind))
        later = apply(NULL, operation_of(reduction), reduction->type, earlier, later);
    else if (!replaces(NULL, reduction, earlier, later).bits)
        return false;
    slots[reduction->slot] = later.bits;
    return true;
}

static struct partial merge_in_turn(const struct reduction *reduction, const struct partial *first,
                                    uint64_t count, unsigned stride)
{
    struct partial total = *first;
    for (uint64_t i = 1; i < count; i++)
        total = reduction_merge(reduction, total, first[i * stride]);
    return total;
}

/* With the kind and the type as constants, each step compiles to a few instructions. */
__attribute__((flatten)) static struct partial merge_quickly(const struct reduction *reduction,
                                                             const struct partial *first,
                                                             uint64_t count, unsigned stride)
{
#define AS(KIND, TYPE)                                                                             \
    if (reduction->kind == (KIND) && reduction->type == (TYPE))                                    \
        return merge_in_turn(&(struct reduction){.kind = (KIND), .type = (TYPE)}, first, count,    \
                             stride);
#define AS_FLOATS(KIND) AS(KIND, AIR_F32) AS(KIND, AIR_F64)
    // clang-format off
    AS(REDUCE_ADD, AIR_I32) AS(REDUCE_ADD, AIR_I64) AS_FLOATS(REDUCE_ADD)
    AS_FLOATS(REDUCE_FMIN) AS_FLOATS(REDUCE_FMAX) AS_FLOATS(REDUCE_LESS) AS_FLOATS(REDUCE_GREATER)
    return merge_in_turn(reduction, first, count, stride);
    // clang-format on
}

/* By halves, which keeps the order and loses less to rounding than a running total. */
static struct partial merge_groups(const struct reduction *reduction, const struct partial *first,
                                   uint64_t count, unsigned stride)
{
    enum { FEW = 128 };
    if (count <= FEW)
        return merge_quickly(reduction, first, count, stride);
    uint64_t half = count / 2;
    return reduction_merge(reduction, merge_groups(reduction, first, half, stride),
                           merge_groups(reduction, first + half * stride, count - half, stride));
}

bool reduction_finish(const struct reduction *reduction, const struct partial *partials,
                      uint64_t count, unsigned stride, uint64_t *slots)
{
    if (reduction->kind == REDUCE_COMPANION)
        return true;
    struct partial total = merge_groups(reduction, partials, count, stride);
    /* A first value of NaN stays only if nothing was compared, which the total cannot tell. */
    if (rules[reduction->kind].negated &&
        isunordered(air_to_double(reduction->type, total.value),
                    air_to_double(reduction->type, slots[reduction->slot])))
        return false;
    bool is_empty = reduction_is_ordered(reduction->kind) && total.stamp == 0;
    if (is_empty || !append(reduction, total.value, slots))
        return true;
    for (unsigned i = 1; i <= reduction->companion_count; i++) {
        while (partials->stamp != total.stamp)
            partials += stride;
        slots[reduction[i].slot] = partials[i].value;
    }
    return true;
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
    bool needs_identity = kind == REDUCE_ADD || kind == REDUCE_MUL || kind == REDUCE_XOR ||
                          (kind > REDUCE_LAST && !reduction_starts_from_first(reduction));
    if (rules[kind].negated)
        chunk_slots[reduction->slot] = nothing_compared(reduction);
    else if (needs_identity)
        chunk_slots[reduction->slot] = reduction_identity(reduction);
}

static bool is_flagged(const struct reduction *reduction, const uint64_t *chunk_slots)
{
    return (uint32_t)chunk_slots[reduction->slot + 1] != 0;
}

void reduction_add_chunk(const struct reduction *reduction, const uint64_t *chunk_slots,
                         uint64_t *slots)
{
    const struct reduction *witness = reduction_witness(reduction);
    uint64_t value = air_truncate(reduction->type, chunk_slots[reduction->slot]);
    bool restarts = rules[reduction->kind].negated;
    if (reduction->kind == REDUCE_COMPANION || (witness && !is_flagged(witness, chunk_slots)))
        return;
    if (restarts && is_flagged(reduction, chunk_slots))
        slots[reduction->slot] = value;
    else if ((restarts && value == nothing_compared(reduction)) || !append(reduction, value, slots))
        return;
    for (unsigned i = 1; i <= reduction->companion_count; i++)
        slots[reduction[i].slot] = chunk_slots[reduction[i].slot];
}
