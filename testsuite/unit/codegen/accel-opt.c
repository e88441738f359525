/* The installed accel-opt, as a user runs it. */
#include "testsuite/unit/unit.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* for (; i < n; i++) a[i] = a[i + ahead / 4] * 2, as the plugin first reads it. */
#define RAW_LOOP(ahead)                                                                            \
    "air 1\nfunction \"twice\" {\nentry:\n"                                                        \
    "%a: ptr = param \"a\"\n%n: i64 = param #1 \"n\"\n%i: ptr = private #8 \"i\"\n"                \
    "%first: i64 = param #2 \"i\"\nstore %i, i64 0, %first #8\nmark parallel\njump -> test\n"      \
    "test:\n%now: i64 = load %i, i64 0 #8\n%more: i1 = slt %now, %n\n"                             \
    "branch %more -> body, done\n"                                                                 \
    "body:\n%k: i64 = load %i, i64 0 #8\n%at: i64 = mul %k, i64 4 fits\n"                          \
    "%from: i64 = add %at, i64 " ahead " fits\n%old: f32 = load %a, %from #4 \"a\"\n"              \
    "%new: f32 = fmul %old, f32 2\nstore %a, %at, %new #4 \"a\"\n"                                 \
    "%after: i64 = add %k, i64 1 fits\nstore %i, i64 0, %after #8\njump -> test\n"                 \
    "done:\nreturn\n}\n"

#define NEST(before, number, after)                                                                \
    "air 1\nfunction \"count\" {\nentry:\n" before "\n%l = loop i64 9, i32 0 level " number " {\n" \
    "body(%i: i64, %n: i32):\n%more: i32 = add %n, i32 1\nnext %more\n}\n"                         \
    "%r: i32 = result %l\n" after "\nreturn\n}\n"

static const char parallel[] = RAW_LOOP("0"), dependent[] = RAW_LOOP("-4");

/* `expected` is part of what the command prints, on either stream. */
static void check(const char *input, const char *options, int status, const char *expected)
{
    char command[256], output[1 << 14];
    setenv("AIR", input, 1);
    snprintf(command, sizeof command, "exec 2>&1; printf %%s \"$AIR\" | stage/bin/accel-opt %s",
             options);
    FILE *pipe = popen(command, "r"); // NOLINT(cert-env33-c): the tests need pipelines.
    CU_ASSERT_PTR_NOT_NULL_FATAL(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    bool is_expected = pclose(pipe) == W_EXITCODE(status, 0) && strstr(output, expected);
    if (!is_expected)
        printf("accel-opt %s printed:\n%s", options, output);
    CU_ASSERT(is_expected);
}

UNIT_TEST(runs_passes_in_order)
{
    check(parallel, "", 0, "mark parallel");
    check(parallel, "--passes=structure,promote --passes=simplify", 0, "= loop ");
    check(parallel, "--passes=analyse", 0, "touch ");
    check(parallel, "--passes=analyse,schedule -o /dev/stdout", 0, "kernel \"accel_twice\"");
}

UNIT_TEST(prints_for_each_target)
{
    check(parallel, "--passes=analyse --emit=opencl", 0, "__kernel");
    check(parallel, "--passes=analyse | stage/bin/accel-opt --emit=ptx /dev/stdin", 0, ".entry");
    check(parallel, "--passes=analyse --emit=spirv | spirv-val - && echo valid", 0, "valid\n");
    check(parallel, "--passes=analyse --emit=spirv | spirv-dis -", 0, "OpEntryPoint Kernel");
    check(parallel, "--without=fp16", 64, "unknown feature 'fp16'");
}

UNIT_TEST(refuses_what_a_target_cannot_express)
{
    const char *kernel = "air 1\nkernel \"k\" group 32 1 1 {\nb:\n%p: ptr = param \"p\"\n"
                         "%x: f64 = load %p, i64 0 #8\n%m = mma %x, %x, %x, %x, %x, %x, %x\n"
                         "%y: f64 = part %m\nstore %p, i64 0, %y #8\nreturn\n}\n";
    check(kernel, "| stage/bin/accel-opt --emit=ptx", 0, "mma.sync");
    check(kernel, "--emit=opencl", 1, "opencl cannot express a 'mma'");
    check(kernel, "--emit=spirv", 1, "spirv cannot express a 'mma'");
}

UNIT_TEST(says_what_is_wrong_with_the_input)
{
    check("", "", 1, "<stdin>:1: this is not AIR");
    check("air 1\nfunction \"f\" {\nb:\nnext\n}", "", 1, "`next`: stands outside a loop");
    check("", "-o /dev/null 2>/dev/null; yes | stage/bin/accel-opt", 1, "longer than 256 MiB");
    check(parallel, "--passes=fold", 1, "run the pass 'structure' first");
    check(parallel, "--passes=structure --emit=ptx", 1, "only an analysed loop");
    check(dependent, "--passes=analyse", 1, "'a'");
}

UNIT_TEST(refuses_to_schedule_an_edited_plan)
{
    check(NEST("level i64 9 #7", "", ""), "--emit=ptx", 1, "not numbered in order");
    check(NEST("", "", ""), "--emit=ptx", 1, "one `level` instruction for each");
    check(NEST("level i64 9", "#1", ""), "--emit=ptx", 1, "do not lie one in another");
    check(NEST("level i64 9", "", "reduce %r, i32 99"), "--emit=ptx", 1, "no known kind");
    check(NEST("level i64 9", "", "reduce i32 1, i32 0"), "--emit=ptx", 1, "does not name results");
    check(NEST("level i64 9", "", "reduce %r, i32 0"), "--emit=ptx", 0, "bar.sync");
}

UNIT_TEST(says_what_is_wrong_with_the_command)
{
    check("", "--passes=fold,polish", 64, "unknown pass 'polish'");
    check("", "--emit=cobol", 64, "unknown format 'cobol'");
    check("", "absent.air", 1, "cannot read absent.air: No such file");
    check("", "stage/bin/accel-opt", 1, "this is not text");
    check(parallel, "-o /dev/full", 1, "cannot write /dev/full");
    check("", "--version", 0, "accel-opt " ACCEL_VERSION);
}
