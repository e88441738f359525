/* Device rules and the environment. */
#include "libgomp-offload/settings.h"
#include "libgomp-offload/choice.h"
#include "libgomp-offload/rank.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static bool chooses(const char *rules, const char *loop, enum choice_kind kind,
                    const char *selector)
{
    struct choice choice;
    return choice_find(rules, loop, &choice) == CHOICE_FOUND && choice.kind == kind &&
           strcmp(choice.selector, selector) == 0;
}

UNIT_TEST(keywords_ignore_case_and_spaces)
{
    for (enum choice_kind kind = 0; kind < CHOICE_KIND_COUNT; kind++)
        CU_ASSERT(chooses(choice_spellings[kind], "f:1", kind, ""));
    CU_ASSERT(chooses("  CUDA : 1 ", "f:1", CHOICE_CUDA, "1"));
    CU_ASSERT(chooses("OpenCL:NVIDIA H100", "f:1", CHOICE_OPENCL, "nvidia h100"));
}

UNIT_TEST(the_fullest_name_wins)
{
    const char *rules = "blur=cuda, blur.red = opencl:1,main:12=seq,host";
    CU_ASSERT(chooses(rules, "blur.red", CHOICE_OPENCL, "1"));
    CU_ASSERT(chooses(rules, "blur.green", CHOICE_CUDA, ""));
    CU_ASSERT(chooses(rules, "blur:7", CHOICE_CUDA, ""));
    CU_ASSERT(chooses(rules, "main:12", CHOICE_SEQ, ""));
    CU_ASSERT(chooses(rules, "main:120", CHOICE_HOST, ""));
    CU_ASSERT(chooses(rules, "blurry", CHOICE_HOST, ""));
    CU_ASSERT(chooses(rules, "Blur", CHOICE_HOST, ""));
    struct choice choice;
    CU_ASSERT_EQUAL(choice_find("blur=cuda", "sharpen", &choice), CHOICE_NONE);
    CU_ASSERT_EQUAL(choice_find(" ", "sharpen", &choice), CHOICE_NONE);
}

UNIT_TEST(malformed_rules_are_refused_whole)
{
    const char *rules[] = {"cdua", "cuda:",    "host:1",   "=cuda", "a=",
                           ",",    "f=cuda,x", "seq,host", "cuda,", new_text("cuda:%0200d", 1)};
    struct choice choice;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        CU_ASSERT_EQUAL(choice_find(rules[i], "f", &choice), CHOICE_MALFORMED);
}

UNIT_TEST(a_missing_comma_or_a_pattern_is_refused)
{
    const char *rules[] = {"host f=cuda", "g=cuda:0 f=host", "f*=cuda", "host;f=cuda", "'f'=cuda"};
    struct choice choice;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        CU_ASSERT_EQUAL(choice_find(rules[i], "f", &choice), CHOICE_MALFORMED);
    CU_ASSERT(chooses("g=host,\r\n  f\n=cuda\n", "f", CHOICE_CUDA, ""));
    CU_ASSERT(chooses("caf\xc3\xa9_$Z=cuda", "caf\xc3\xa9_$Z:3", CHOICE_CUDA, ""));
    CU_ASSERT_EQUAL(choice_find("\n", "f", &choice), CHOICE_NONE);
}

UNIT_TEST(values_are_read)
{
    count_in_errors("accel:");
    CU_ASSERT_EQUAL(chdir("/"), 0);
    setenv("ACCEL_FALLBACK", " OFF ", 1);
    setenv("ACCEL_DEBUG", "1", 1);
    setenv("ACCEL_CACHE_DIR", "Off", 1);
    setenv("ACCEL_DUMP", "Some Folder", 1);
    const struct settings *settings = settings_get();
    CU_ASSERT(!settings->fallback && settings->debug && !settings->has_bad_value);
    CU_ASSERT_PTR_NULL(settings->cache_folder);
    CU_ASSERT_STRING_EQUAL(settings->dump_folder, "//Some Folder");
    CU_ASSERT_EQUAL(count_in_errors("accel:"), 0);
}

UNIT_TEST(the_cache_follows_xdg)
{
    unsetenv("ACCEL_CACHE_DIR");
    setenv("XDG_CACHE_HOME", "/caches", 1);
    CU_ASSERT_STRING_EQUAL(settings_get()->cache_folder, "/caches/accel");
}

UNIT_TEST(a_missing_home_has_no_cache)
{
    unsetenv("ACCEL_CACHE_DIR");
    unsetenv("XDG_CACHE_HOME");
    setenv("HOME", scratch_path("missing"), 1);
    CU_ASSERT_PTR_NULL(settings_get()->cache_folder);
}

UNIT_TEST(sizes_with_fractions_are_exact)
{
    setenv("ACCEL_MEMORY_LIMIT", " 1.375 GiB", 1);
    setenv("ACCEL_CACHE_LIMIT", "0.1875k", 1);
    CU_ASSERT_EQUAL(settings_get()->memory_limit, 11U << 27);
    CU_ASSERT_EQUAL(settings_get()->cache_limit, 192);
}

UNIT_TEST(a_rank_that_does_not_fit_is_passed_over)
{
    setenv("OMPI_COMM_WORLD_LOCAL_RANK", "4294967297", 1);
    setenv("MPI_LOCALRANKID", "3", 1);
    CU_ASSERT_EQUAL(rank_on_node(), 3);
}

UNIT_TEST(any_bad_value_gets_one_short_line)
{
    count_in_errors("accel:");
    setenv("ACCEL_DEBUG", "1\n2", 1);
    setenv("ACCEL_TRACE", new_text("%0*d", PATH_MAX, 0), 1);
    setenv("ACCEL_DUMP", new_text("/%0*d", PATH_MAX - 2, 0), 1);
    CU_ASSERT(!settings_get()->trace && settings_get()->dump_folder);
    CU_ASSERT_EQUAL(count_in_errors("ACCEL_DEBUG='1...' is not understood"), 1);
    CU_ASSERT_EQUAL(count_in_errors("000...' is not understood; use a shorter path"), 1);
    CU_ASSERT_EQUAL(count_in_errors("\n"), 2);
}

UNIT_TEST(bad_values_get_one_message_and_the_default)
{
    count_in_errors("accel:");
    setenv("ACCEL_DEVICE", "cdua", 1);
    setenv("ACCEL_FALLBACK", "never", 1);
    CU_ASSERT(settings_get()->has_bad_value && settings_get()->fallback);
    CU_ASSERT_PTR_NULL(settings_get()->device_rules);
    CU_ASSERT_EQUAL(count_in_errors("ACCEL_DEVICE='cdua' is not understood; use auto, host"), 1);
    CU_ASSERT_EQUAL(count_in_errors("ACCEL_FALLBACK='never' is not understood; use on or off"), 1);
}
