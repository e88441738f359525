/* Printing and parsing AIR. */
#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define START "air 1\nfunction \"f\" {\nb0:\n"

static const char nest[] = "air 1\n"
                           "kernel \"nest\" group 32 4 1 {\n"
                           "b0:\n"
                           "    %0: ptr = param \"x\"\n"
                           "    %1 = loop i32 10, f64 -0.25 #1 level narrow {\n"
                           "    b1(%2: i32, %3: f64 \"sum\"):\n"
                           "        %4 = loop i64 -1 {\n"
                           "        b2(%5: i64):\n"
                           "            break\n"
                           "        }\n"
                           "        branch i1 1 -> b3, b4\n"
                           "    b3:\n"
                           "        %6: f64 = load %0, i64 8 #8 readonly \"x\"\n"
                           "        jump %6 -> b5\n"
                           "    b4:\n"
                           "        jump f64 0x1.999999999999ap-4 -> b5\n"
                           "    b5(%7: f64):\n"
                           "        next %7\n"
                           "    }\n"
                           "    %8: f64 = result %1\n"
                           "    return\n"
                           "}\n";

static void check_printed(const char *text, const char *expected)
{
    char *error;
    struct air_function *function = air_parse(text, &error);
    char *printed = function ? air_print(function) : error;
    if (strcmp(printed, expected) != 0)
        printf("%s\ngave\n%s\n", text, printed);
    CU_ASSERT_STRING_EQUAL(printed, expected);
    free(printed);
    air_function_free(function);
}

/* Frees `function`. */
static struct air_function *round_trip(struct air_function *function)
{
    char *text = air_print(function), *error;
    struct air_function *copy = air_parse(text, &error);
    CU_ASSERT_PTR_NOT_NULL_FATAL(copy);
    free(text);
    air_function_free(function);
    return copy;
}

static struct air_value *add_yield(struct air_function *function, struct air_value *operand)
{
    struct air_value *value = air_value_new(function, AIR_YIELD, AIR_VOID, 1, &operand);
    air_place(value, function->body.first, NULL);
    return value;
}

UNIT_TEST(printed_text_reads_back)
{
    const char *raw = START "    jump -> b1\nb1:\n    mark parallel\n"
                            "    branch i1 0 -> b1, b2\nb2:\n    return\n}\n";
    check_printed(nest, nest);
    check_printed(raw, raw);
}

UNIT_TEST(names_spaces_and_comments_are_dropped)
{
    check_printed("; about\n\nair 1\r\nfunction \"f\"{ ; here\nentry :\n"
                  "\t%n.1:i32=add i32 0xffffffff,i32 -0x10 \"a;b\" fits#0\n\nreturn\n}",
                  START "    %0: i32 = add i32 -1, i32 -16 fits \"a;b\"\n    return\n}\n");
}

UNIT_TEST(any_bytes_numbers_and_flags_survive)
{
    char bytes[256] = {0};
    for (unsigned i = 0; i < 255; i++)
        bytes[i] = (char)(i + 1);
    struct air_function *function = air_function_new(bytes);
    struct air_value *value = add_yield(function, air_constant(function, AIR_I1, 0));
    value->text = bytes;
    value->number = UINT64_MAX;
    value->flags = (1U << AIR_FLAG_COUNT) - 1;
    function = round_trip(function);
    value = function->body.first->first;
    CU_ASSERT_STRING_EQUAL(function->name, bytes);
    CU_ASSERT_STRING_EQUAL(value->text, bytes);
    CU_ASSERT(value->number == UINT64_MAX && value->flags == (1U << AIR_FLAG_COUNT) - 1);
    CU_ASSERT_EQUAL(value->position, 4);
    air_function_free(function);
}

/* Every pattern of the top 12 bits, which hold the sign and exponent, over a few low ones. */
static uint64_t sample_bits(enum air_type type, unsigned index)
{
    static const uint64_t low[] = {0, 1, 0x99999999999a, 0xfffffffffffff};
    unsigned shift = air_type_bits(type) - 12;
    return (uint64_t)(index / 4) << shift | (low[index % 4] & ((UINT64_C(1) << shift) - 1));
}

UNIT_TEST(constants_keep_their_bits_in_any_rounding_mode)
{
    fesetround(FE_UPWARD);
    for (enum air_type type = AIR_I32; type < AIR_TYPE_COUNT; type++) {
        struct air_function *function = air_function_new("f");
        for (unsigned i = 0; i < 4 << 12; i++)
            add_yield(function, air_constant(function, type, sample_bits(type, i)));
        function = round_trip(function);
        unsigned index = 0, kept = 0;
        AIR_EACH_NESTED(value, &function->body)
            kept +=
                air_operand(value, 0) == air_constant(function, type, sample_bits(type, index++));
        CU_ASSERT_EQUAL(kept, 4 << 12);
        air_function_free(function);
    }
}

UNIT_TEST(malformed_text_gets_its_line_and_a_message)
{
    static const char *const cases[][2] = {
        {"", "1: this is not AIR, which starts with 'air 1'"},
        {"air 0", "1: there is no AIR version 0"},
        {"\nair 2\nnew", "2: AIR version 2 is newer than this accel, which reads version 1"},
        {"air 1\nloop", "2: expected 'function' or 'kernel'"},
        {"air 1\nfunction f", "2: expected a string"},
        {"air 1\nkernel \"k\" {", "2: expected 'group'"},
        {"air 1\nkernel \"k\" group 1 1 {", "2: expected a number"},
        {"air 1\nfunction \"f\" {\nreturn", "3: expected a label before the first instruction"},
        {START, "4: expected an instruction, a label or '}'"},
        {START "}\n}", "5: expected nothing after the function"},
        {START "b0:", "4: 'b0' is defined twice"},
        {START "b1(%a):", "4: expected ':'"},
        {START "b1(%a: i32:", "4: expected ')'"},
        {START "%: i32", "4: expected a value's name"},
        {START "%a: i16 = param", "4: unknown type 'i16'"},
        {START "%a: i32 param", "4: expected '='"},
        {START "%a: i32 = param\n%a: i32 = param", "5: '%a' is defined twice"},
        {START "%a: i32 = add %a, %a", "4: '%a' is not defined"},
        {START "fly", "4: unknown operation 'fly'"},
        {START "mark swiftly", "4: unknown flag 'swiftly'"},
        {START "mark }", "4: expected the end of the line"},
        {START "yield i32 1,", "4: expected an operand"},
        {START "yield i32 1.5", "4: '1.5' is not an integer"},
        {START "yield i32 4294967296", "4: 4294967296 does not fit 32 bits"},
        {START "yield i32 -2147483649", "4: -2147483649 does not fit 32 bits"},
        {START "yield i64 18446744073709551616", "4: 18446744073709551616 does not fit 64 bits"},
        {START "yield f32 1.5f", "4: '1.5f' is not a number"},
        {START "yield f32 -1e39", "4: -1e39 does not fit f32"},
        {START "yield f64 nan(0x7fc00000)", "4: these bits are not a NaN"},
        {START "mark \"open\n\"", "4: the string does not end"},
        {START "mark \"open\\", "4: the string does not end"},
        {START "mark \"\\x00\"", "4: bad escape: a string takes \\\", \\\\ and \\x01 to \\xff"},
        {START "jump", "4: expected '->'"},
        {START "branch i1 0 -> b0", "4: expected ','"},
        {START "jump -> far\n}", "4: 'far' is not defined"},
        {START "loop i32 1\n", "4: expected '{'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check_printed(cases[i][0], cases[i][1]);
}

static const char *nested(struct air_function *scratch, unsigned deepest)
{
    const char *text = "";
    for (unsigned depth = deepest; depth > 0; depth--)
        text =
            air_format(scratch, "loop i32 1 {\nb%u(%%%u: i32):\n%snext\n}\n", depth, depth, text);
    return air_format(scratch, START "%sreturn\n}", text);
}

static void *read_deep_nests(void *scratch)
{
    check_printed(nested(scratch, AIR_MAX_DEPTH + 1), "404: loops nest more than 200 deep");
    struct air_function *function = example_parse(nested(scratch, AIR_MAX_DEPTH));
    example_verify(function);
    air_function_free(function);
    return NULL;
}

UNIT_TEST(nesting_is_limited_to_what_fits_a_small_stack)
{
    struct air_function *scratch = air_function_new("");
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 64 << 10);
    CU_ASSERT(pthread_create(&thread, &small, read_deep_nests, scratch) == 0 &&
              pthread_join(thread, NULL) == 0);
    air_function_free(scratch);
}

/* Returns whether the text is still a sound function. */
static bool survives(const char *text)
{
    char *error;
    struct air_function *function = air_parse(text, &error);
    CU_ASSERT_NOT_EQUAL(!function, !error);
    if (function) {
        error = air_verify(function);
        free(air_print(function));
    }
    bool is_sound = !error;
    free(error);
    air_function_free(function);
    return is_sound;
}

UNIT_TEST(damaged_text_never_crashes)
{
    CU_ASSERT(survives(nest));
    for (size_t at = 0; at < sizeof nest - 2; at++) {
        char text[sizeof nest];
        memcpy(text, nest, sizeof nest);
        for (const char *byte = "012345789;\n\"\\%{}\xff"; *byte; byte++) {
            text[at] = *byte;
            survives(text);
        }
        text[at] = '\0';
        CU_ASSERT_FALSE(survives(text));
    }
}
