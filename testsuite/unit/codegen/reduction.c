/* Every kind of reduction against the loop that it stands for, over all short sequences of awkward
   values: merged as a device does, in every order, and as host chunks do, cut in every way. */
#include "codegen/air/evaluate.h"
#include "codegen/plan/reduction.h"
#include "testsuite/unit/unit.h"

#include <math.h>

/* The last choice stands for an iteration that leaves the variable alone. */
enum { LENGTH = 3, CHOICES = 7, SKIP = CHOICES - 1, CASES = SKIP * CHOICES * CHOICES * CHOICES };

struct sequence {
    struct reduction reduction;
    uint64_t first, values[LENGTH];
    bool skipped[LENGTH];
};

static uint64_t awkward(enum air_type type, unsigned choice)
{
    const double numbers[CHOICES] = {0.0, -0.0, 2, INFINITY, -INFINITY, NAN};
    uint64_t top = UINT64_C(1) << (air_type_bits(type) - 1);
    const uint64_t integers[CHOICES] = {0, 1, 6, UINT64_MAX, top, top - 1};
    return air_type_is_float(type) ? air_from_double(type, numbers[choice])
                                   : air_truncate(type, integers[choice]);
}

static double update_float(enum reduction_kind kind, double kept, double x)
{
    // clang-format off
    switch (kind) {
    case REDUCE_ADD: return kept + x;
    case REDUCE_MUL: return kept * x;
    case REDUCE_FMIN: return fmin(kept, x);
    case REDUCE_FMAX: return fmax(kept, x);
    case REDUCE_LESS: return x < kept ? x : kept;
    case REDUCE_LESS_EQUAL: return x <= kept ? x : kept;
    case REDUCE_GREATER: return x > kept ? x : kept;
    case REDUCE_GREATER_EQUAL: return x >= kept ? x : kept;
    case REDUCE_NOT_LESS: return x < kept ? kept : x;
    case REDUCE_NOT_LESS_EQUAL: return x <= kept ? kept : x;
    case REDUCE_NOT_GREATER: return x > kept ? kept : x;
    case REDUCE_NOT_GREATER_EQUAL: return x >= kept ? kept : x;
    default: return x;
    }
    // clang-format on
}

static uint64_t update_integer(const struct reduction *reduction, uint64_t kept, uint64_t x)
{
    bool is_less = air_signed(reduction->type, x) < air_signed(reduction->type, kept);
    // clang-format off
    switch (reduction->kind) {
    case REDUCE_ADD: return kept + x;
    case REDUCE_MUL: return kept * x;
    case REDUCE_AND: return kept & x;
    case REDUCE_OR: return kept | x;
    case REDUCE_XOR: return kept ^ x;
    case REDUCE_WHILE_ZERO: return kept == 0 ? x : kept;
    case REDUCE_WHILE_NONZERO: return kept != 0 ? x : kept;
    case REDUCE_WHILE_MINUS_ONE: return air_signed(reduction->type, kept) == -1 ? x : kept;
    case REDUCE_WHILE_NEGATIVE: return air_signed(reduction->type, kept) < 0 ? x : kept;
    case REDUCE_LESS: case REDUCE_LESS_EQUAL:
    case REDUCE_SMIN: return is_less ? x : kept;
    case REDUCE_GREATER: case REDUCE_GREATER_EQUAL:
    case REDUCE_SMAX: return is_less ? kept : x;
    case REDUCE_BELOW: case REDUCE_BELOW_EQUAL:
    case REDUCE_UMIN: return x < kept ? x : kept;
    case REDUCE_ABOVE: case REDUCE_ABOVE_EQUAL:
    case REDUCE_UMAX: return x < kept ? kept : x;
    default: return x;
    }
    // clang-format on
}

static uint64_t iterate(const struct sequence *sequence, unsigned index, uint64_t kept)
{
    enum air_type type = sequence->reduction.type;
    uint64_t x = sequence->values[index];
    if (sequence->skipped[index])
        return kept;
    if (!air_type_is_float(type))
        return air_truncate(type, update_integer(&sequence->reduction, kept, x));
    return air_from_double(type, update_float(sequence->reduction.kind, air_to_double(type, kept),
                                              air_to_double(type, x)));
}

static bool is_nan(const struct sequence *sequence, uint64_t bits)
{
    enum air_type type = sequence->reduction.type;
    return air_type_is_float(type) && isnan(air_to_double(type, bits));
}

/* C leaves open which zero fmin and fmax return. */
static bool is_right(const struct sequence *sequence, uint64_t found)
{
    const struct reduction *reduction = &sequence->reduction;
    uint64_t expected = sequence->first;
    for (unsigned i = 0; i < LENGTH; i++)
        expected = iterate(sequence, i, expected);
    if (is_nan(sequence, expected))
        return is_nan(sequence, found);
    if (reduction->kind == REDUCE_FMIN || reduction->kind == REDUCE_FMAX)
        return air_to_double(reduction->type, found) == air_to_double(reduction->type, expected);
    return air_truncate(reduction->type, found) == expected;
}

/* The builder folds constants, so the code for a merge comes out as its result. */
static struct partial merge_by_code(const struct reduction *reduction, struct partial one,
                                    struct partial other)
{
    struct air_function *function = air_function_new("");
    struct air_builder builder = air_at_end(function, function->body.first);
    struct partial_code codes[2];
    for (unsigned i = 0; i < 2; i++)
        codes[i] =
            (struct partial_code){air_constant(function, reduction->type, (i ? other : one).value),
                                  air_constant(function, AIR_I64, (i ? other : one).stamp)};
    struct partial_code code = reduction_build_merge(&builder, reduction, codes[0], codes[1]);
    struct partial merged = {code.value->number, code.stamp->number};
    air_function_free(function);
    return merged;
}

static bool needs_order(const struct sequence *sequence)
{
    bool has_nan = is_nan(sequence, sequence->first);
    for (unsigned i = 0; i < LENGTH; i++)
        has_nan |= !sequence->skipped[i] && is_nan(sequence, sequence->values[i]);
    return has_nan && reduction_restarts_at_nan(sequence->reduction.kind);
}

static bool merges_in_any_order(const struct sequence *sequence)
{
    static const unsigned orders[][LENGTH] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                              {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const struct reduction *reduction = &sequence->reduction;
    uint64_t start =
        reduction_starts_from_first(reduction) ? sequence->first : reduction_identity(reduction);
    bool right = true;
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        struct partial total = {reduction_identity(reduction), 0};
        for (const unsigned *index = orders[i]; index < orders[i] + LENGTH; index++) {
            bool is_empty = reduction->has_assigned && sequence->skipped[*index];
            struct partial one = {iterate(sequence, *index, start), is_empty ? 0 : *index + 1};
            total = *index % 2 ? merge_by_code(reduction, total, one)
                               : reduction_merge(reduction, one, total);
        }
        uint64_t slots[2] = {sequence->first};
        if (reduction_finish(reduction, &total, 1, 1, slots))
            right &= !needs_order(sequence) && is_right(sequence, slots[0]);
        else
            right &= needs_order(sequence) && slots[0] == sequence->first;
    }
    return right;
}

static void run_chunk(const struct sequence *sequence, unsigned begin, unsigned end,
                      uint64_t *slots)
{
    const struct reduction *reduction = &sequence->reduction;
    uint64_t chunk[2] = {sequence->first};
    reduction_start_chunk(reduction, chunk);
    for (unsigned i = begin; i < end; i++) {
        chunk[0] = iterate(sequence, i, chunk[0]);
        if (!sequence->skipped[i])
            chunk[1] |= reduction->has_assigned || is_nan(sequence, chunk[0]);
    }
    if (reduction->type == AIR_I32)
        chunk[0] = (uint64_t)air_signed(AIR_I32, chunk[0]);
    reduction_add_chunk(reduction, chunk, slots);
}

/* Bit i of `cuts` ends a chunk after iteration i. */
static bool merges_in_any_chunks(const struct sequence *sequence)
{
    bool right = true;
    for (unsigned cuts = 1 << (LENGTH - 1); cuts < 1 << LENGTH; cuts++) {
        uint64_t slots[2] = {sequence->first};
        for (unsigned begin = 0, i = 0; i < LENGTH; i++)
            if (cuts & 1U << i) {
                run_chunk(sequence, begin, i + 1, slots);
                begin = i + 1;
            }
        right &= is_right(sequence, slots[0]);
    }
    return right;
}

static struct sequence make_sequence(enum reduction_kind kind, enum air_type type, unsigned number)
{
    bool has_assigned =
        kind == REDUCE_LAST || kind == REDUCE_WHILE_NONZERO || kind == REDUCE_WHILE_NEGATIVE;
    struct sequence sequence = {
        .reduction = {.kind = kind, .type = type, .has_assigned = has_assigned}};
    for (unsigned i = 0; i < LENGTH; i++, number /= CHOICES) {
        sequence.values[i] = awkward(type, number % CHOICES);
        sequence.skipped[i] = number % CHOICES == SKIP;
    }
    sequence.first = awkward(type, number);
    return sequence;
}

static bool has_type(enum reduction_kind kind, enum air_type type)
{
    return kind <= REDUCE_MUL || (kind >= REDUCE_LAST && kind <= REDUCE_GREATER_EQUAL) ||
           air_type_is_float(type) == (kind >= REDUCE_FMIN && kind < REDUCE_BELOW);
}

static void check_every_sequence(bool (*check)(const struct sequence *))
{
    for (enum reduction_kind kind = 0; kind < REDUCE_COMPANION; kind++)
        for (enum air_type type = AIR_I32; type <= AIR_F64; type++) {
            unsigned wrong = 0;
            for (unsigned number = 0; number < CASES && has_type(kind, type); number++) {
                struct sequence sequence = make_sequence(kind, type, number);
                wrong += !check(&sequence);
            }
            if (wrong)
                fprintf(stderr, "kind %d on %s: %u wrong\n", kind, air_type_spellings[type], wrong);
            CU_ASSERT_EQUAL(wrong, 0);
        }
}

UNIT_TEST(partials_merge_in_any_order)
{
    check_every_sequence(merges_in_any_order);
}

UNIT_TEST(chunks_merge_however_they_are_cut)
{
    check_every_sequence(merges_in_any_chunks);
}
