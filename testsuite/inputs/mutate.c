/* Changed bytes seldom get past a parser, so most changes are to whole words and lines. */
#include "testsuite/inputs/fuzz.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

struct text {
    char *bytes;
    size_t size, room;
    unsigned seed;
};

struct span {
    size_t begin, end;
};

static const char *const numbers[] = {"0",
                                      "1",
                                      "2",
                                      "3",
                                      "4",
                                      "5",
                                      "7",
                                      "8",
                                      "11",
                                      "16",
                                      "28",
                                      "32",
                                      "64",
                                      "-1",
                                      "4097",
                                      "2147483647",
                                      "4294967296",
                                      "9223372036854775807",
                                      "-9223372036854775808",
                                      "18446744073709551616",
                                      NULL};

static size_t below(struct text *text, size_t count)
{
    return count ? (size_t)rand_r(&text->seed) % count : 0;
}

static const char *one_of(struct text *text, const char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return words[below(text, count)];
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '%';
}

static bool is_in_line(char byte)
{
    return byte != '\n';
}

static struct span widen(const struct text *text, size_t at, bool (*belongs)(char))
{
    struct span span = {at, at};
    while (span.begin > 0 && belongs(text->bytes[span.begin - 1]))
        span.begin--;
    while (span.end < text->size && belongs(text->bytes[span.end]))
        span.end++;
    return span;
}

static struct span any_line(struct text *text)
{
    struct span line = widen(text, below(text, text->size), is_in_line);
    line.end += line.end < text->size;
    return line;
}

/* A name, a number or a keyword. */
static int class_of(const struct text *text, struct span word)
{
    int first = word.begin < word.end ? (unsigned char)text->bytes[word.begin] : 0;
    return isdigit(first) ? '0' : isalpha(first) ? 'a' : first;
}

/* One that starts before `end`, and if it can be found, of this class. */
static struct span any_word(struct text *text, size_t end, int class)
{
    struct span word = {0};
    for (int tries = 0; tries < 50 && (tries == 0 || class_of(text, word) != class); tries++)
        word = widen(text, below(text, end), is_in_word);
    return word;
}

static void replace(struct text *text, struct span old, const char *bytes, size_t size)
{
    size_t rest = text->size - old.end;
    char *copy = old.begin + size + rest <= text->room ? malloc(size + 1) : NULL;
    if (!copy)
        return;
    memcpy(copy, bytes, size);
    memmove(text->bytes + old.begin + size, text->bytes + old.end, rest);
    memcpy(text->bytes + old.begin, copy, size);
    text->size = old.begin + size + rest;
    free(copy);
}

static void write_over(struct text *text, struct span old, const char *word)
{
    replace(text, old, word, strlen(word));
}

static void copy_over(struct text *text, struct span old, struct span source)
{
    replace(text, old, text->bytes + source.begin, source.end - source.begin);
}

static void change_word(struct text *text)
{
    struct span word = any_word(text, text->size, "%%0a"[below(text, 4)]);
    int class = class_of(text, word);
    if (class == '%' || below(text, 2))
        copy_over(text, word, any_word(text, class == '%' ? word.begin : text->size, class));
    else
        write_over(text, word, one_of(text, class == '0' ? numbers : fuzz_words));
}

/* Removes a line, repeats it, moves it, cuts its end off, or adds to it. */
static void change_line(struct text *text)
{
    struct span line = any_line(text), other = any_line(text);
    size_t size = text->size, end = line.end - (line.end > line.begin);
    switch (below(text, 6)) {
    case 0:
        write_over(text, line, "");
        break;
    case 1:
        copy_over(text, (struct span){other.begin, other.begin}, line);
        break;
    case 2:
        copy_over(text, (struct span){other.begin, other.begin}, line);
        size_t shift = other.begin <= line.begin ? text->size - size : 0;
        write_over(text, (struct span){line.begin + shift, line.end + shift}, "");
        break;
    case 3:
        write_over(text, (struct span){end - below(text, end - line.begin), end}, "");
        break;
    default:
        write_over(text, (struct span){end, end}, one_of(text, fuzz_words));
        write_over(text, (struct span){end, end}, " ");
        break;
    }
}

static void change_byte(struct text *text)
{
    size_t at = below(text, text->size);
    char byte = (char)below(text, 256);
    replace(text, (struct span){at, at + (at < text->size && below(text, 2))}, &byte,
            below(text, 2));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static void (*const changes[])(struct text *) = {
        change_word, change_word, change_word, change_word, change_line, change_line, change_byte};
    struct text text = {(char *)data, size, room, seed};
    do
        changes[below(&text, sizeof changes / sizeof *changes)](&text);
    while (below(&text, 4) == 0);
    return text.size;
}
