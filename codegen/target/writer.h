/* What the targets that are text have in common: variables, labels and statements, each spelled
   by filling in a pattern. In a pattern, a newline starts another statement, and

     $d is the result    $0 to $9 are the operands    $# is the number    $l is the label
     $z is the number as the size of an array, which cannot be 0

   Any other letter after a $ is the dialect's to fill in. */
#ifndef ACCEL_TARGET_WRITER_H
#define ACCEL_TARGET_WRITER_H

#include "codegen/target/params.h"

#include <stdio.h>

struct writer {
    const struct dialect *dialect;
    const struct air_function *kernel;
    FILE *out;
    struct air_function *arena;
    /* By id. Ids from the kernel's value_count up to twice that are free for temporaries. */
    const char **names;
    unsigned variable_counts[AIR_TYPE_COUNT];
    bool mentions[AIR_TYPE_COUNT]; /* a variable or a constant of this type */
};

struct dialect {
    /* A variable is called by its type's prefix and a number below variable_counts. */
    const char *prefixes[AIR_TYPE_COUNT];
    const char *copy, *label, *jump, *jump_if, *jump_unless;
    /* An instruction's pattern; null if it needs no statement. */
    const char *(*pattern)(const struct air_value *value);
    const char *(*constant)(struct writer *writer, const struct air_value *constant);
    const char *(*field)(struct writer *writer, const struct air_value *value, char letter);
    /* Writes all that precedes the statements, whose variables are known by then. */
    void (*open)(struct writer *writer);
};

/* The text of a verified kernel, for the caller to free. */
char *write_kernel(const struct dialect *dialect, const struct air_function *kernel);

/* A constant's spelling, or the variable that holds `value`. */
const char *writer_name(struct writer *writer, const struct air_value *value);
/* The one spare variable that belongs to `owner`. */
struct air_value writer_temporary(const struct writer *writer, const struct air_value *owner,
                                  enum air_type type);

/* Fills in one line's pattern where the output stands. Either argument may be null if unused. */
void write_pattern(struct writer *writer, const char *pattern, const struct air_value *value,
                   const char *label);
/* The same as indented lines, with the user's name for `value` as a comment. */
void write_statement(struct writer *writer, const char *pattern, const struct air_value *value,
                     const char *label);

#endif
