/* Control flow, memory and groups, run on every device. Each kernel's first param is an array of
   64-bit cells. */
#include "codegen/target/target.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/codegen/trial.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS = 96 };

#define KERNEL(name, group)                                                                        \
    "air 1\nkernel \"" name "\" group " group " {\nentry:\n%cells: ptr = param\n"
#define END "return\n}\n"
/* %i is this thread's number in a group along one axis, and %at is the offset of its cell. */
#define OWN_CELL "%t: i32 = thread\n%i: i64 = zext %t\n%at: i64 = mul %i, i64 8\n"

/* What `trial` leaves out is one group, one param, and cells that start as 0. */
static void check(const char *text, const uint64_t expected[CELLS], struct trial trial)
{
    static const uint64_t zeros[CELLS];
    static const struct driver_argument cells;
    struct air_function *kernel = example_parse(text);
    trial.kernel = kernel;
    trial.expected = expected;
    trial.bytes = sizeof zeros;
    if (!trial.memory)
        trial.memory = zeros;
    if (!trial.arguments) {
        trial.arguments = &cells;
        trial.argument_count = 1;
    }
    trial_run(&trial);
    air_function_free(kernel);
}

/* The formatter would run the lines of AIR together. */
// clang-format off

UNIT_TEST(branches_pass_arguments)
{
    const char *text = KERNEL("branches", "4 1 1") OWN_CELL
        "%is_low: i1 = ult %t, i32 2\n"
        "%is_3: i1 = eq %t, i32 3\n"
        "branch %is_low -> low, high\n"
        "high:\n branch %is_3 -> quit, two\n"
        "low:\n jump %i, i1 1 -> join\n"
        "quit:\n return\n"
        "two:\n jump i64 50, i1 0 -> join\n"
        "join(%value: i64, %flag: i1):\n"
        "%bonus: i64 = select %flag, i64 100, i64 200\n"
        "%sum: i64 = add %value, %bonus\n"
        "store %cells, %at, %sum #8\n" END;
    check(text, (uint64_t[CELLS]){100, 101, 250, 0}, (struct trial){0});
}

UNIT_TEST(carried_values_change_all_at_once)
{
    const char *text = KERNEL("rotation", "5 1 1") OWN_CELL
        "%loop = loop %t, i64 1, i64 2, i64 3 {\n"
        "body(%k: i32, %a: i64, %b: i64, %c: i64):\n next %b, %c, %a\n}\n"
        "%last: i64 = result %loop #2\n"
        "%first: i64 = result %loop\n"
        "%tens: i64 = mul %first, i64 10\n"
        "%sum: i64 = add %tens, %last\n"
        "store %cells, %at, %sum #8\n" END;
    check(text, (uint64_t[CELLS]){13, 21, 32, 13, 21}, (struct trial){0});
}

UNIT_TEST(nested_loops_break_and_skip)
{
    const char *text = KERNEL("nested", "8 1 1") OWN_CELL
        "%outer = loop %i, i64 0 {\n"
        "row(%r: i64, %total: i64):\n"
        " %is_2: i1 = eq %r, i64 2\n branch %is_2 -> skip, work\n"
        "skip:\n next %total\n"
        "work:\n"
        " %inner = loop i64 -1, %total {\n"
        " column(%c: i64, %sum: i64):\n"
        "  %more: i64 = add %sum, %c\n %is_end: i1 = eq %c, %r\n branch %is_end -> stop, on\n"
        " on:\n next %more\n"
        " stop:\n break %more\n }\n"
        " %new: i64 = result %inner\n %is_5: i1 = eq %r, i64 5\n branch %is_5 -> leave, stay\n"
        "leave:\n break %r\n"
        "stay:\n next %new\n}\n"
        "%answer: i64 = result %outer\n"
        "%never = loop i32 0 {\nunreached(%n: i32):\n store %cells, i64 64, i64 9 #8\n next\n}\n"
        "store %cells, %at, %answer #8\n" END;
    check(text, (uint64_t[CELLS]){0, 0, 1, 1, 7, 17, 5, 5}, (struct trial){0});
}

UNIT_TEST(an_unlimited_loop_needs_no_index)
{
    const char *text = KERNEL("halve", "1 1 1")
        "%loop = loop i32 -1, i64 1000 {\n"
        "body(%unused: i32, %n: i64):\n"
        " %half: i64 = lshr %n, i64 1\n %is_small: i1 = ult %half, i64 10\n"
        " branch %is_small -> stop, on\n"
        "stop:\n break %half\n"
        "on:\n next %half\n}\n"
        "%last: i64 = result %loop\n"
        "store %cells, i64 0, %last #8\n" END;
    check(text, (uint64_t[CELLS]){7}, (struct trial){0});
    struct air_function *kernel = example_parse(text);
    char *ptx = target_ptx(kernel), *opencl = target_opencl(kernel);
    CU_ASSERT_PTR_NULL(strstr(ptx, "add.s32"));
    CU_ASSERT_PTR_NULL(strstr(opencl, "double"));
    free(ptx);
    free(opencl);
    air_function_free(kernel);
}

UNIT_TEST(params_of_every_type_arrive)
{
    const char *text = KERNEL("params", "1 1 1")
        "%double: f64 = param #4 \"*/\"\n"
        "%word: i32 = param #1 \"ends in \\\\\"\n"
        "%long: i64 = param #2 \"two\\x0alines \\xff\"\n"
        "%float: f32 = param #3 \"$0 %s\"\n"
        "%before: ptr = param #5\n"
        "store %cells, i64 0, %word #4\n"
        "store %cells, i64 8, %long #8\n"
        "store %cells, i64 16, %float #4\n"
        "store %cells, i64 24, %double #8\n"
        "%far: i64 = load %before, i64 0x100000028 #8 readonly\n"
        "store %cells, i64 32, %far #8\n" END;
    const struct driver_argument arguments[] = {
        {0}, {4, NULL, 0x80000001}, {8, NULL, 0x123456789a}, {4, NULL, 0x3fc00000},
        {8, NULL, 0x4004000000000000}, {0, NULL, (uint64_t)-0x100000000}};
    check(text, (uint64_t[CELLS]){0x80000001, 0x123456789a, 0x3fc00000, 0x4004000000000000, 77, 77},
          (struct trial){.argument_count = 6, arguments, (uint64_t[CELLS]){[5] = 77}});
}

UNIT_TEST(narrow_accesses_touch_only_their_bytes)
{
    const char *text = KERNEL("narrow", "1 1 1")
        "%byte: i32 = load %cells, i64 1 #1\n"
        "%short: i32 = load %cells, i64 2 #2\n"
        "store %cells, i64 8, %byte #4\n"
        "store %cells, i64 12, %short #4\n"
        "store %cells, i64 17, %short #1\n"
        "store %cells, i64 20, i32 -65000 #2\n"
        "store %cells, i64 23, i32 0x1234 #1\n" END;
    check(text, (uint64_t[CELLS]){0xf1f2f3f4, 0xf1f2000000f3, 0x34ff0218fffff2ff},
          (struct trial){.memory = (uint64_t[CELLS]){0xf1f2f3f4, 0, UINT64_MAX}});
}

/* The compiler cannot see that the two offsets are equal, so only types could mislead it. */
UNIT_TEST(memory_has_no_type)
{
    const char *text = KERNEL("punning", "1 1 1")
        "%at: i64 = load %cells, i64 16 #8\n"
        "store %cells, i64 0, i32 5 #4\n"
        "store %cells, %at, f32 1 #4\n"
        "%word: i32 = load %cells, i64 0 #4\n"
        "store %cells, i64 8, %word #4\n" END;
    check(text, (uint64_t[CELLS]){0x3f800000, 0x3f800000}, (struct trial){0});
}

UNIT_TEST(multiplying_and_adding_round_twice)
{
    const char *text = KERNEL("unfused", "1 1 1")
        "%x: f32 = load %cells, i64 0 #4\n"
        "%square: f32 = fmul %x, %x\n"
        "%rest: f32 = fadd %square, f32 -0x1.002p0\n"
        "store %cells, i64 0, %rest #4\n" END;
    /* (1 + 2^-12)^2 rounds to 1 + 2^-11; fused, 2^-24 would be left. */
    check(text, (uint64_t[CELLS]){0}, (struct trial){.memory = (uint64_t[CELLS]){0x3f800800}});
}

UNIT_TEST(each_thread_has_its_own_private_memory)
{
    const char *text = KERNEL("privates", "4 1 1") OWN_CELL
        "%empty: ptr = private\n"
        "%table: ptr = private #32\n"
        "%fill = loop i64 4 {\n"
        "body(%k: i64):\n"
        " %place: i64 = shl %k, i64 3\n %product: i64 = mul %k, %i\n"
        " store %table, %place, %product #8\n next\n}\n"
        "%square: i32 = load %table, %at #2\n"
        "store %cells, %at, %square #4\n" END;
    check(text, (uint64_t[CELLS]){0, 1, 4, 9}, (struct trial){0});
}

UNIT_TEST(barriers_order_local_memory_in_a_loop)
{
    const char *text = KERNEL("pass_round", "64 1 1") OWN_CELL
        "%ring: ptr = local #512\n"
        "%rounds: i32 = param #1\n"
        "%ahead: i64 = add %at, i64 8\n"
        "%neighbour: i64 = and %ahead, i64 511\n"
        "%is_taker: i1 = ne %t, i32 0\n"
        "%loop = loop %rounds, %i {\n"
        "body(%k: i32, %held: i64):\n"
        " store %ring, %at, %held #8\n barrier\n"
        " branch %is_taker -> take, keep\n"
        "take:\n %taken: i64 = load %ring, %neighbour #8\n jump %taken -> join\n"
        "keep:\n jump %held -> join\n"
        "join(%now: i64):\n barrier\n next %now\n}\n"
        "%last: i64 = result %loop\n"
        "store %cells, %at, %last #8\n" END;
    for (unsigned rounds = 0; rounds <= 5; rounds += 5) {
        uint64_t expected[CELLS] = {0};
        for (unsigned i = 1; i + rounds < 64; i++)
            expected[i] = i + rounds;
        const struct driver_argument arguments[] = {{0}, {4, NULL, rounds}};
        check(text, expected, (struct trial){.argument_count = 2, arguments});
    }
}

UNIT_TEST(threads_know_their_coordinates)
{
    const char *text = KERNEL("coordinates", "2 1 2")
        "%tx: i32 = thread\n%ty: i32 = thread #1\n%tz: i32 = thread #2\n"
        "%gx: i32 = group\n%gy: i32 = group #1\n%gz: i32 = group #2\n"
        "%nx: i32 = groups\n%ny: i32 = groups #1\n%nz: i32 = groups #2\n"
        "%a: i32 = mul %gz, %ny\n%b: i32 = add %a, %gy\n"
        "%c: i32 = mul %b, %nx\n%d: i32 = add %c, %gx\n"
        "%e: i32 = shl %d, i32 1\n%f: i32 = add %e, %tz\n"
        "%g: i32 = shl %f, i32 1\n%h: i32 = add %g, %tx\n"
        "%number: i64 = zext %h\n%at: i64 = mul %number, i64 8\n"
        "%depth: i32 = add %nz, %ty\n%value: i32 = mul %h, %depth\n"
        "store %cells, %at, %value #4\n" END;
    uint64_t expected[CELLS];
    for (unsigned i = 0; i < CELLS; i++)
        expected[i] = 4 * i;
    check(text, expected, (struct trial){.groups = {2, 3, 4}});
}

UNIT_TEST(only_readonly_loads_get_promises)
{
    struct air_function *kernel = example_parse(
        KERNEL("promises", "8 4 2")
        "%fixed: ptr = param #1\n%shared: ptr = param #2\n"
        "%a: f32 = load %fixed, i64 0 #4 readonly\n"
        "%b: f64 = load %shared, i64 0 #8\n"
        "store %cells, i64 0, %a #4\n" END);
    char *ptx = target_ptx(kernel), *opencl = target_opencl(kernel);
    CU_ASSERT(strstr(ptx, "ld.global.nc.f32") && strstr(ptx, "ld.global.f64"));
    CU_ASSERT_PTR_NOT_NULL(strstr(ptx, ".reqntid 8, 4, 2"));
    const char *written = strstr(opencl, "__global uchar *region");
    const char *fixed = strstr(opencl, "__global const uchar *restrict region");
    const char *shared = strstr(opencl, "__global const uchar *region");
    CU_ASSERT(written && fixed && shared && written < fixed && fixed < shared);
    CU_ASSERT(strstr(opencl, "reqd_work_group_size(8, 4, 2)") && strstr(opencl, "cl_khr_fp64"));
    free(ptx);
    free(opencl);
    air_function_free(kernel);
}
