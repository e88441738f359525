/* Kernels, run in the simulator, against the loops that they come from. */
#include "codegen/air/evaluate.h"
#include "testsuite/unit/codegen/simulate.h"
#include "testsuite/unit/unit.h"

#include <string.h>

enum { CELLS = 4096, SLOTS = 16, GRAINS = 4 };

/* a[((i * nj + j) * nk + k) * nl + l] += 1 + b[i], where k runs to j if `triangle` is set, and
   only odd j have a k loop if `odd` is. */
static const char four_levels[] =
    "air 1\n function \"file.c:12\" {\n entry:\n"
    "%a: ptr = param #0\n %b: ptr = param #1\n %ni: i64 = param #2\n %nj: i64 = param #3\n"
    "%nk: i64 = param #4\n %nl: i64 = param #5\n %shape: i32 = param #6\n"
    "%triangle: i1 = eq %shape, i32 1\n %odd: i1 = eq %shape, i32 2\n"
    "%mj: i64 = umax %nj, i64 1\n %mk: i64 = umax %nk, i64 1\n %ml: i64 = umax %nl, i64 1\n"
    "level %ni #0\n level %mj #1\n level %mk #2\n level %ml #3\n"
    "array %b, i64 0 \"b\"\n array %a, i64 0 \"a\"\n"
    "%loop_i = loop %ni #0 level {\n in_i(%i: i64):\n"
    "  %b_at: i64 = mul %i, i64 4\n %term: i32 = load %b, %b_at #4\n"
    "  %loop_j = loop %nj #1 level narrow {\n in_j(%j: i64):\n"
    "    %bit: i64 = and %j, i64 1\n %even: i1 = eq %bit, i64 0\n %skip: i1 = and %odd, %even\n"
    "    branch %skip -> done, more\n"
    "  more:\n"
    "    %short: i64 = umin %j, %nk\n %count: i64 = select %triangle, %short, %nk\n"
    "    %loop_k = loop %count #2 level narrow {\n in_k(%k: i64):\n"
    "      %loop_l = loop %nl #3 level narrow {\n in_l(%l: i64):\n"
    "        %1: i64 = mul %i, %nj\n %2: i64 = add %1, %j\n %3: i64 = mul %2, %nk\n"
    "        %4: i64 = add %3, %k\n %5: i64 = mul %4, %nl\n %6: i64 = add %5, %l\n"
    "        %at: i64 = mul %6, i64 4\n %old: i32 = load %a, %at #4\n"
    "        %7: i32 = add %old, %term\n %new: i32 = add %7, i32 1\n store %a, %at, %new #4\n"
    "        next\n }\n"
    "      next\n }\n"
    "    jump -> done\n"
    "  done:\n next\n }\n"
    "  next\n }\n"
    "return\n }\n";

/* Over x = a[i][j]: its sum, its first least and last greatest value, the last negative one, and
   the least of its bits. */
static const char five_reductions[] =
    "air 1\n function \"statistics\" {\n entry:\n"
    "%a: ptr = param #0\n %ni: i64 = param #1\n %nj: i64 = param #2\n %sum: f64 = param #3\n"
    "%min: f32 = param #4\n %max: f32 = param #5\n %last: f32 = param #6\n %bits: i32 = param #8\n"
    "%mj: i64 = umax %nj, i64 1\n level %ni #0\n level %mj #1\n array %a, i64 0 \"a\"\n"
    "%outer = loop %ni, %sum, %min, %max, %last, i32 0, %bits #0 level {\n"
    "in_i(%i: i64, %s0: f64, %s1: f32, %s2: f32, %s3: f32, %s4: i32, %s5: i32):\n"
    "  %inner = loop %nj, %s0, %s1, %s2, %s3, %s4, %s5 #1 level narrow {\n"
    "  in_j(%j: i64, %t0: f64, %t1: f32, %t2: f32, %t3: f32, %t4: i32, %t5: i32):\n"
    "    %1: i64 = mul %i, %nj\n %2: i64 = add %1, %j\n %at: i64 = mul %2, i64 4\n"
    "    %x: f32 = load %a, %at #4\n %wide: f64 = fconvert %x\n %u0: f64 = fadd %t0, %wide\n"
    "    %size: f32 = fabs %x\n %3: i1 = flt %size, f32 2\n %y: f32 = select %3, %x, %size\n"
    "    %less: i1 = flt %y, %t1\n %u1: f32 = select %less, %y, %t1\n"
    "    %z: f32 = fneg %y\n %more: i1 = fle %t2, %z\n %u2: f32 = select %more, %z, %t2\n"
    "    %negative: i1 = flt %x, f32 0\n %u3: f32 = select %negative, %x, %t3\n"
    "    %u4: i32 = select %negative, i32 1, %t4\n"
    "    %word: i32 = bitcast %size\n %u5: i32 = umin %t5, %word\n"
    "    next %u0, %u1, %u2, %u3, %u4, %u5\n }\n"
    "  %v0: f64 = result %inner #0\n %v1: f32 = result %inner #1\n %v2: f32 = result %inner #2\n"
    "  %v3: f32 = result %inner #3\n %v4: i32 = result %inner #4\n %v5: i32 = result %inner #5\n"
    "  next %v0, %v1, %v2, %v3, %v4, %v5\n }\n"
    "%r0: f64 = result %outer #0\n %r1: f32 = result %outer #1\n %r2: f32 = result %outer #2\n"
    "%r3: f32 = result %outer #3\n %r4: i32 = result %outer #4\n %r5: i32 = result %outer #5\n"
    "reduce %r0, i32 0 #3 \"sum\"\n reduce %r1, i32 12 #4 \"min\"\n reduce %r2, i32 15 #5 \"max\"\n"
    "reduce %r3, i32 11, %r4 #6 \"last\"\n reduce %r5, i32 7 #8 \"bits\"\n"
    "return\n }\n";

/* last = i */
static const char last_index[] =
    "air 1\n function \"last\" {\n entry:\n"
    "%n: i64 = param #0\n level %n #0\n"
    "%loop = loop %n, i64 0, i32 0 #0 level {\n body(%i: i64, %old: i64, %was: i32):\n"
    "  next %i, i32 1\n }\n"
    "%last: i64 = result %loop #0\n %assigned: i32 = result %loop #1\n"
    "reduce %last, i32 11, %assigned #1 \"last\"\n return\n }\n";

/* out[i] = (float)((x * x - y * y) - x * y), through a private variable */
static const char products[] =
    "air 1\n function \"products\" {\n entry:\n"
    "%out: ptr = param #0\n %in: ptr = param #1\n %n: i64 = param #2\n %y: f64 = param #3\n"
    "%own: ptr = private #8\n level %n #0\n array %out, i64 0 \"out\"\n array %in, i64 0 \"in\"\n"
    "%loop = loop %n #0 level {\n body(%i: i64):\n"
    "  %at: i64 = mul %i, i64 8\n %x: f64 = load %in, %at #8\n %yx: f64 = fadd %y, %x\n"
    "  %xx: f64 = fmul %x, %x contract\n %yy: f64 = fmul %yx, %yx\n"
    "  %xy: f64 = fmul %x, %y contract\n"
    "  %1: f64 = fsub %xx, %yy contract\n %2: f64 = fsub %1, %xy contract\n"
    "  store %own, i64 0, %2 #8\n %3: f64 = load %own, i64 0 #8\n %4: f32 = fconvert %3\n"
    "  %to: i64 = mul %i, i64 4\n store %out, %to, %4 #4\n next\n }\n"
    "return\n }\n";

/* out[i] = in[at - 1] - in[at + 1] + in[(unsigned)at + 2^31 + 2^31], where int at = i + shift */
static const char neighbours[] =
    "air 1\n function \"neighbours\" {\n entry:\n"
    "%out: ptr = param #0\n %in: ptr = param #1\n %n: i64 = param #2\n %shift: i32 = param #3\n"
    "level %n #0\n array %out, i64 0 \"out\"\n array %in, i64 0 \"in\"\n"
    "%loop = loop %n #0 level {\n body(%i: i64):\n"
    "  %int: i32 = trunc %i fits\n %at: i32 = add %int, %shift fits\n"
    "  %1: i32 = add %at, i32 -1 fits\n %2: i64 = sext %1\n %3: i64 = mul %2, i64 4\n"
    "  %4: i32 = add %at, i32 1 fits\n %5: i64 = sext %4\n %6: i64 = mul %5, i64 4\n"
    "  %far: i32 = xor %at, i32 -2147483648\n %7: i32 = add %far, i32 -2147483648\n"
    "  %8: i64 = sext %7\n %9: i64 = mul %8, i64 4\n"
    "  %left: i32 = load %in, %3 #4\n %right: i32 = load %in, %6 #4\n"
    "  %middle: i32 = load %in, %9 #4\n %10: i32 = sub %left, %right\n"
    "  %11: i32 = add %10, %middle\n %to: i64 = mul %i, i64 4\n store %out, %to, %11 #4\n"
    "  next\n }\n return\n }\n";

/* From a roomy device down to one with groups of one thread. */
static struct device_limits device(unsigned grain)
{
    static const unsigned group_sizes[GRAINS] = {256, 24, 7, 1};
    static const unsigned argument_bytes[GRAINS] = {4096, 24, 4096, 24};
    struct device_limits limits = schedule_default_limits;
    limits.compute_units = 1;
    limits.max_group_size = group_sizes[grain];
    limits.max_argument_bytes = argument_bytes[grain];
    if (grain == 1)
        limits.local_bytes = 400;
    for (unsigned axis = 0; axis < 3 && grain >= 2; axis++)
        limits.max_groups[axis] = 2 + axis % 2;
    return limits;
}

static void check_four_levels(const uint64_t sizes[4], uint64_t shape)
{
    static int32_t expected[CELLS], found[CELLS], terms[CELLS];
    for (int i = 0; i < CELLS; i++)
        terms[i] = 10 * i;
    uint64_t slots[] = {(uintptr_t)found, (uintptr_t)terms, sizes[0], sizes[1],
                        sizes[2],         sizes[3],         shape};
    struct plan *plan = simulate_plan(four_levels, slots);
    memset(found, 0, sizeof found);
    simulate_in_order(plan, slots);
    memcpy(expected, found, sizeof found);
    for (unsigned levels = 1; levels <= 4; levels++)
        for (unsigned grain = 0; grain < GRAINS; grain++) {
            struct device_limits limits = device(grain);
            memset(found, 0, sizeof found);
            simulate_launch(plan, &(struct launch_facts){.parallel_levels = levels}, &limits,
                            slots);
            CU_ASSERT(memcmp(found, expected, sizeof found) == 0);
        }
    simulate_free(plan);
}

UNIT_TEST(every_iteration_runs_once)
{
    static const uint64_t sizes[][4] = {{3, 5, 9, 11}, {1, 1, 1, 1}, {2, 3, 1, 300}, {70, 2, 3, 3},
                                        {3, 0, 2, 2},  {3, 4, 0, 2}, {3, 4, 2, 0}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (uint64_t shape = 0; shape < 3; shape++)
            check_four_levels(sizes[i], shape);
}

static void check_reductions(uint64_t rows, uint64_t columns, unsigned seed)
{
    static float numbers[CELLS];
    for (unsigned i = 0; i < CELLS; i++) {
        seed = seed * 1103515245 + 12345;
        float size = seed >> 16 & 3 ? 0 : (float)(2 + i);
        numbers[i] = seed >> 20 & 1 ? -size : size;
    }
    uint64_t first[SLOTS] = {(uintptr_t)numbers,
                             rows,
                             columns,
                             air_from_double(AIR_F64, 3),
                             air_from_double(AIR_F32, 9),
                             air_from_double(AIR_F32, -9),
                             air_from_double(AIR_F32, 77),
                             1,
                             UINT32_MAX};
    uint64_t expected[SLOTS], found[SLOTS];
    struct plan *plan = simulate_plan(five_reductions, first);
    simulate_in_order(plan, memcpy(expected, first, sizeof first));
    for (unsigned levels = 1; levels <= 2; levels++)
        for (unsigned grain = 0; grain < GRAINS; grain++) {
            struct device_limits limits = device(grain);
            /* The simulator cannot run blocked kernels, which overlap rules out. */
            struct launch_facts facts = {.parallel_levels = levels, .arrays_overlap = true};
            CU_ASSERT(simulate_launch(plan, &facts, &limits, memcpy(found, first, sizeof first)));
            CU_ASSERT(memcmp(found, expected, sizeof found) == 0);
        }
    simulate_free(plan);
}

UNIT_TEST(reductions_keep_the_sequential_result)
{
    static const uint64_t sizes[][2] = {{1, 1}, {37, 101}, {2, 2000}, {1300, 3}, {5, 0}, {3, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (unsigned seed = 1; seed <= 3; seed++)
            check_reductions(sizes[i][0], sizes[i][1], seed);
}

/* Runs only the group that holds the last iteration, of a grid with few rounds. */
static void check_last_of(uint64_t count, bool wide)
{
    struct plan *plan = simulate_plan(last_index, (uint64_t[]){count, 0, 0});
    struct device_limits limits = schedule_default_limits;
    limits.compute_units = 1 << 17;
    struct kernel_shape shape =
        schedule_shape(plan, &(struct launch_facts){.parallel_levels = 1}, &limits);
    CU_ASSERT_EQUAL(shape.variant.wide, wide);
    struct kernel *kernel = simulate_kernel(plan, &shape.variant, &limits);
    struct partial *partials = air_allocate(kernel->function, shape.groups[0], sizeof *partials);
    uint64_t group = (count - 1) / shape.variant.group[0] % shape.groups[0];
    simulate_group(plan, kernel, shape.groups, group, partials);
    CU_ASSERT_EQUAL(partials[group].value, count - 1);
    CU_ASSERT_EQUAL(partials[group].stamp, count);
    kernel_free(kernel);
    simulate_free(plan);
}

UNIT_TEST(counts_around_two_to_the_32)
{
    check_last_of(UINT32_MAX - 300, false);
    check_last_of(UINT32_MAX, true);
    check_last_of(UINT64_C(1) << 32, true);
    check_last_of((UINT64_C(5) << 32) + 7, true);
}

static unsigned count_in_products(const struct device_limits *limits, bool overlap, enum air_op op,
                                  unsigned flags)
{
    double in[] = {3, -5};
    float out[2] = {0};
    uint64_t slots[] = {(uintptr_t)out, (uintptr_t)in, 2, air_from_double(AIR_F64, 2)};
    struct plan *plan = simulate_plan(products, slots);
    struct launch_facts facts = {.parallel_levels = 1, .arrays_overlap = overlap};
    simulate_launch(plan, &facts, limits, slots);
    CU_ASSERT(out[0] == 9 - 25 - 6 && out[1] == 25 - 9 + 10);
    struct kernel_shape shape = schedule_shape(plan, &facts, limits);
    struct kernel *kernel = simulate_kernel(plan, &shape.variant, limits);
    unsigned count = 0;
    AIR_EACH_NESTED(value, &kernel->function->body)
        count += value->op == op && (value->flags & flags) == flags;
    kernel_free(kernel);
    simulate_free(plan);
    return count;
}

UNIT_TEST(fuses_what_may_contract_except_on_a_cpu)
{
    struct device_limits limits = schedule_default_limits;
    CU_ASSERT_EQUAL(count_in_products(&limits, false, AIR_FMA, 0), 2);
    CU_ASSERT_EQUAL(count_in_products(&limits, false, AIR_FMUL, 0), 1);
    limits.device_class = DEVICE_CPU;
    CU_ASSERT_EQUAL(count_in_products(&limits, false, AIR_FMA, 0), 0);
}

UNIT_TEST(loads_are_readonly_unless_arrays_overlap)
{
    CU_ASSERT_EQUAL(count_in_products(&schedule_default_limits, false, AIR_LOAD, AIR_IS_READONLY),
                    1);
    CU_ASSERT_EQUAL(count_in_products(&schedule_default_limits, true, AIR_LOAD, AIR_IS_READONLY),
                    0);
}

UNIT_TEST(neighbours_share_an_address_unless_the_index_wraps)
{
    int32_t in[] = {1, 20, 300, 4000, 50000}, out[3] = {0};
    uint64_t slots[] = {(uintptr_t)out, (uintptr_t)&in[2], 3, (uint64_t)-1};
    struct plan *plan = simulate_plan(neighbours, slots);
    simulate_launch(plan, &(struct launch_facts){.parallel_levels = 1}, &schedule_default_limits,
                    slots);
    CU_ASSERT(out[0] == 1 - 300 + 20 && out[1] == 20 - 4000 + 300 && out[2] == 300 - 50000 + 4000);
    struct kernel_variant variant = schedule_default_variant(plan);
    struct kernel *kernel = simulate_kernel(plan, &variant, &schedule_default_limits);
    unsigned extensions = 0;
    AIR_EACH_NESTED(value, &kernel->function->body)
        extensions += value->op == AIR_SEXT;
    CU_ASSERT_EQUAL(extensions, 2);
    kernel_free(kernel);
    simulate_free(plan);
}

static void check_passing(unsigned limit, unsigned argument_count, unsigned table_count)
{
    int32_t in[] = {1, 20, 300, 4000}, out[2] = {0};
    uint64_t slots[] = {(uintptr_t)out, (uintptr_t)&in[2], 2, (uint64_t)-1};
    struct device_limits limits = schedule_default_limits;
    limits.max_argument_bytes = limit;
    struct plan *plan = simulate_plan(neighbours, slots);
    simulate_launch(plan, &(struct launch_facts){.parallel_levels = 1}, &limits, slots);
    CU_ASSERT(out[0] == 1 - 300 + 20 && out[1] == 20 - 4000 + 300);
    struct kernel_variant variant = schedule_default_variant(plan);
    struct kernel *kernel = simulate_kernel(plan, &variant, &limits);
    CU_ASSERT_PTR_NULL(kernel->refusal);
    CU_ASSERT(kernel->argument_count == argument_count && kernel->table_count == table_count);
    kernel_free(kernel);
    simulate_free(plan);
}

UNIT_TEST(scalars_and_then_arrays_move_to_a_table)
{
    check_passing(32, 4, 0);
    check_passing(24, 3, 2);
    check_passing(23, 2, 4);
}

static bool is_refused(const char *text, const struct device_limits *limits, const char *cause)
{
    struct plan *plan = simulate_plan(text, (uint64_t[SLOTS]){1, 1, 1});
    struct kernel_variant variant = schedule_default_variant(plan);
    struct kernel *kernel = simulate_kernel(plan, &variant, limits);
    bool refused = kernel->refusal && strstr(kernel->refusal, cause);
    kernel_free(kernel);
    simulate_free(plan);
    return refused;
}

UNIT_TEST(refuses_only_what_the_device_lacks)
{
    struct device_limits limits = schedule_default_limits;
    CU_ASSERT_FALSE(is_refused(products, &limits, ""));
    limits.max_argument_bytes = 15;
    CU_ASSERT(is_refused(products, &limits, "16 bytes"));
    limits.max_argument_bytes = 16;
    limits.has_fp32_denormals = false;
    CU_ASSERT(is_refused(products, &limits, "float"));
    limits.has_fp64 = false;
    CU_ASSERT(is_refused(products, &limits, "double"));
    CU_ASSERT_FALSE(is_refused(last_index, &limits, ""));
}
