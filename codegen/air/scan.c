/* Reads the tokens of AIR text. Nothing here depends on the locale. */
#include "codegen/air/scan.h"

#include "codegen/air/evaluate.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

void air_scan_fail(struct air_scanner *scanner, const char *format, ...)
{
    char message[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (asprintf(scanner->error, "%u: %s", scanner->line, message) < 0)
        abort();
    longjmp(scanner->on_error, 1);
}

char air_scan_peek(struct air_scanner *scanner)
{
    scanner->at += strspn(scanner->at, " \t\r");
    if (*scanner->at == ';')
        scanner->at += strcspn(scanner->at, "\n");
    return *scanner->at;
}

bool air_scan_accept(struct air_scanner *scanner, const char *token)
{
    if (air_scan_peek(scanner) != *token)
        return false;
    size_t length = strlen(token);
    if (strncmp(scanner->at, token, length) != 0 || strspn(scanner->at, WORD_CHARACTERS) > length)
        return false;
    scanner->at += length;
    return true;
}

void air_scan_expect(struct air_scanner *scanner, const char *token)
{
    if (!air_scan_accept(scanner, token))
        air_scan_fail(scanner, "expected '%s'", token);
}

int air_scan_choice(struct air_scanner *scanner, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        if (air_scan_accept(scanner, words[i]))
            return i;
    return -1;
}

void air_scan_blank_lines(struct air_scanner *scanner)
{
    while (air_scan_accept(scanner, "\n"))
        scanner->line++;
}

void air_scan_line_end(struct air_scanner *scanner)
{
    char next = air_scan_peek(scanner);
    if (next && next != '\n')
        air_scan_fail(scanner, "expected the end of the line");
    air_scan_blank_lines(scanner);
}

static const char *take_span(struct air_scanner *scanner, const char *characters, const char *what)
{
    air_scan_peek(scanner);
    size_t length = strspn(scanner->at, characters);
    if (!length)
        air_scan_fail(scanner, "expected %s", what);
    char *span = memcpy(air_allocate(scanner->arena, length + 1, 1), scanner->at, length);
    scanner->at += length;
    return span;
}

const char *air_scan_word(struct air_scanner *scanner, const char *what)
{
    return take_span(scanner, WORD_CHARACTERS, what);
}

/* Reads what follows a backslash. */
static char take_escape(struct air_scanner *scanner)
{
    const char *at = scanner->at;
    if (*at == '"' || *at == '\\')
        return *scanner->at++;
    bool is_hex = *at == 'x' && strspn(at + 1, HEX_DIGITS) >= 2;
    unsigned long byte = is_hex ? strtoul((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
    if (!byte)
        air_scan_fail(scanner, "bad escape: a string takes \\\", \\\\ and \\x01 to \\xff");
    scanner->at += 3;
    return (char)byte;
}

/* How many characters come before the closing quote. */
static size_t measure_string(struct air_scanner *scanner)
{
    const char *end = scanner->at;
    for (; *end != '"'; end++) {
        end += *end == '\\';
        if (!*end || *end == '\n')
            air_scan_fail(scanner, "the string does not end");
    }
    return (size_t)(end - scanner->at);
}

const char *air_scan_string(struct air_scanner *scanner)
{
    if (!air_scan_accept(scanner, "\""))
        air_scan_fail(scanner, "expected a string");
    char *text = air_allocate(scanner->arena, measure_string(scanner) + 1, 1);
    for (char *to = text; *scanner->at != '"'; to++) {
        *to = *scanner->at++;
        if (*to == '\\')
            *to = take_escape(scanner);
    }
    scanner->at++;
    return text;
}

uint64_t air_scan_integer(struct air_scanner *scanner, unsigned bits)
{
    bool is_negative = air_scan_accept(scanner, "-");
    const char *word = air_scan_word(scanner, "a number");
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(word, &end, strncmp(word, "0x", 2) == 0 ? 16 : 10);
    if (*end)
        air_scan_fail(scanner, "'%s' is not an integer", word);
    uint64_t all_ones = UINT64_MAX >> (64 - bits);
    if (errno || magnitude > (is_negative ? all_ones / 2 + 1 : all_ones))
        air_scan_fail(scanner, "%s%s does not fit %u bits", is_negative ? "-" : "", word, bits);
    return (is_negative ? -magnitude : magnitude) & all_ones;
}

static uint64_t take_float(struct air_scanner *scanner, enum air_type type)
{
    const char *word = take_span(scanner, WORD_CHARACTERS "+-", "a number");
    union {
        float narrow;
        double wide;
        uint32_t narrow_bits;
        uint64_t wide_bits;
    } number;
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    errno = 0;
    if (type == AIR_F32)
        number.narrow = strtof_l(word, &end, plain);
    else
        number.wide = strtod_l(word, &end, plain);
    bool is_too_large = errno == ERANGE && isinf(type == AIR_F32 ? number.narrow : number.wide);
    freelocale(plain);
    if (*end)
        air_scan_fail(scanner, "'%s' is not a number", word);
    if (is_too_large)
        air_scan_fail(scanner, "%s does not fit %s", word, air_type_spellings[type]);
    return type == AIR_F32 ? number.narrow_bits : number.wide_bits;
}

uint64_t air_scan_constant(struct air_scanner *scanner, enum air_type type)
{
    if (!air_type_is_float(type))
        return air_scan_integer(scanner, air_type_bits(type));
    if (!air_scan_accept(scanner, "nan("))
        return take_float(scanner, type);
    uint64_t bits = air_scan_integer(scanner, air_type_bits(type));
    if (!isnan(air_to_double(type, bits)))
        air_scan_fail(scanner, "these bits are not a NaN");
    air_scan_expect(scanner, ")");
    return bits;
}
