/* A device is kept from divisions that trap, and is given all that a speculative load can reach.
   Host threads run the program's own code in its own memory, so the launch checks for them. */
#include "codegen/analysis/skipped.h"

#include "codegen/analysis/model.h"
#include "codegen/analysis/regions.h"
#include "codegen/passes/passes.h"

#include <math.h>

enum { DEEPEST_SOURCE = 8 };

/* Past the point where the sequential loop stops looking, memory may hold anything. The counter of
   `overrun`, if there is one, is then past what the program expects too. */
static bool may_be_junk(const struct air_value *value, const struct air_value *overrun,
                        unsigned depth)
{
    const struct air_value *loop = air_enclosing_loop(value);
    if (!loop)
        return false;
    if (value == air_loop_index(loop))
        return loop == overrun || may_be_junk(air_operand(loop, 0), overrun, depth);
    if (value->op == AIR_LOAD || is_merge(value) || depth == DEEPEST_SOURCE)
        return true;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (may_be_junk(air_operand(value, i), overrun, depth + 1))
            return true;
    return false;
}

/* The most that masks and remainders let an offset be, or infinity. */
static double ceiling_of(const struct air_value *value, unsigned depth)
{
    if (value->op == AIR_CONST)
        return (double)value->number;
    const struct air_value *loop = air_enclosing_loop(value);
    if (loop && value == air_loop_index(loop) && air_loop_is_counted(loop))
        return ceiling_of(air_operand(loop, 0), depth) - 1;
    if (value->operand_count == 0 || depth == DEEPEST_SOURCE)
        return INFINITY;
    const struct air_value *first = air_operand(value, 0),
                           *last = air_operand(value, value->operand_count - 1);
    double left = ceiling_of(first, depth + 1), right = ceiling_of(last, depth + 1);
    switch (value->op) {
    case AIR_ZEXT:
    case AIR_SEXT:
        return left;
    case AIR_AND:
        return fmin(left, right);
    case AIR_SMAX:
        return fmax(left, right);
    case AIR_SREM: /* Junk may be negative. */
        return may_be_junk(first, NULL, 0) ? INFINITY : right - 1;
    case AIR_UREM:
        return right - 1;
    case AIR_ADD:
        return left + right;
    case AIR_MUL:
        return left * right;
    case AIR_SHL:
        return left * exp2(right);
    default:
        return INFINITY;
    }
}

static bool may_stray(const struct analysis *analysis, const struct air_value *load)
{
    const struct air_value *offset = air_operand(load, 1);
    bool is_within = ceiling_of(offset, 0) < (double)air_operand(load, 0)->number;
    return !is_within && may_be_junk(offset, analysis->loop, 0);
}

static void flag_value(const struct analysis *analysis, struct air_value *value)
{
    if (value->op == AIR_LOAD && air_operand(value, 0)->op != AIR_PRIVATE)
        value->flags |= AIR_IS_SKIPPED | AIR_IS_SPECULATIVE;
    else if (value->op == AIR_LOAD ? may_stray(analysis, value) : may_trap(value))
        value->flags |= AIR_IS_SKIPPED;
}

void flag_skipped(struct analysis *analysis)
{
    analysis->flow = air_find_flow(analysis->function, analysis->function);
    analysis->users = air_find_users(analysis->function);
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        air_values guarded = web_find_sway(analysis, i).guarded;
        VECTOR_EACH(value, guarded)
            flag_value(analysis, *value);
    }
}

bool skips_open_loop(const struct web *sway)
{
    VECTOR_EACH(value, sway->guarded)
        if ((*value)->op == AIR_LOOP &&
            (!air_loop_is_counted(*value) || may_be_junk(air_operand(*value, 0), NULL, 0)))
            return true;
    return false;
}

bool check_skipped_local_loads(struct analysis *analysis)
{
    AIR_EACH_NESTED(load, &analysis->loop->body)
        if (load->op == AIR_LOAD && air_operand(load, 0)->op == AIR_PRIVATE &&
            (load->flags & AIR_IS_SKIPPED) && may_stray(analysis, load))
            return refuse(analysis, load->position,
                          "a local array is read at a varying subscript that might be outside it "
                          "where the sequential loop skips this; read it before the test");
    return true;
}

static bool is_skipped_division(const struct air_value *value)
{
    return air_has(value, AIR_TRAPS) && (value->flags & AIR_IS_SKIPPED);
}

static bool is_signed(const struct air_value *division)
{
    return division->op == AIR_SDIV || division->op == AIR_SREM;
}

/* The least number traps when it is divided by -1. */
static struct air_value *may_have_bad_divisor(struct model *model, const struct air_value *division)
{
    struct poly divisor = linear_value(model, air_operand(division, 1));
    struct condition is_bad = equal(model, divisor, poly_constant(0));
    if (is_signed(division))
        is_bad = either(is_bad, equal(model, divisor, poly_constant(-1)));
    is_bad = both(condition_copy(context_of(model, division->block)->when), is_bad);
    return build_test(model,
                      without_atoms(model, with_definitions(model, is_bad, false).set, NULL));
}

static struct air_value *build_overflow_test(struct air_builder *builder,
                                             const struct air_value *division)
{
    if (!is_signed(division))
        return air_constant(builder->function, AIR_I1, 0);
    int64_t least = air_signed(division->type, UINT64_C(1) << (air_type_bits(division->type) - 1));
    return air_binary(builder, AIR_AND,
                      air_binary_constant(builder, AIR_EQ, air_operand(division, 1), -1),
                      air_binary_constant(builder, AIR_EQ, air_operand(division, 0), least));
}

static void forbid_threads_if(struct air_builder *host, struct air_value *condition,
                              const char *cause)
{
    struct air_value *is_safe = air_not(host, condition);
    struct air_value *check = air_add(host, AIR_REQUIRE, AIR_VOID, 1, &is_safe);
    check->flags = AIR_IS_SKIPPED;
    check->text = cause;
}

/* One that has moved to the host is still made in its place by host threads. */
static void check_divisions(struct analysis *analysis)
{
    static const char cause[] =
        "host threads might divide by zero or -1 where the sequential loop skips a division";
    struct air_builder host = host_builder(analysis);
    for (struct air_value *value = analysis->loop->previous; value; value = value->previous)
        if (may_trap(value))
            forbid_threads_if(
                &host,
                air_binary(&host, AIR_OR, build_overflow_test(&host, value),
                           air_binary_constant(&host, AIR_EQ, air_operand(value, 1), 0)),
                cause);
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (is_skipped_division(value))
            forbid_threads_if(&host, may_have_bad_divisor(analysis->model, value), cause);
}

/* Any speculative load counts, since it may have been hoisted or merged with a flagged one. The
   launch probes its range, but cannot tell where a skipped pointer leads. */
static void check_loads(struct analysis *analysis)
{
    struct air_builder host = host_builder(analysis);
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(access, array->accesses) {
            if (access->writes || !(access->value->flags & AIR_IS_SPECULATIVE))
                continue;
            access->value->flags |= AIR_IS_SKIPPED;
            if (access->pointer)
                forbid_threads_if(&host, air_constant(analysis->function, AIR_I1, 1),
                                  "host threads might fault on a pointer that the sequential loop "
                                  "does not follow");
        }
}

bool check_skipped_work(struct analysis *analysis)
{
    if (analysis->skips_work) {
        check_divisions(analysis);
        check_loads(analysis);
    }
    return check_skipped_local_loads(analysis);
}

static struct air_value *build_safe_divisor(struct air_builder *builder,
                                            const struct air_value *division)
{
    struct air_value *divisor = air_binary_constant(builder, AIR_UMAX, air_operand(division, 1), 1);
    return air_select(builder, build_overflow_test(builder, division),
                      air_constant(builder->function, division->type, 1), divisor);
}

bool disarm_skipped_divisions(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_skipped_division(value))
            continue;
        struct air_builder builder = air_before(analysis->function, value);
        value->operands[1] = build_safe_divisor(&builder, value);
    }
    return true;
}
