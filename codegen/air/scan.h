/* The tokens of AIR text, for the parser. Spaces and comments are skipped, but not newlines. */
#ifndef ACCEL_AIR_SCAN_H
#define ACCEL_AIR_SCAN_H

#include "codegen/air/air.h"

#include <setjmp.h>

struct air_scanner {
    const char *at;
    unsigned line;
    struct air_function *arena; /* holds the words that are read */
    char **error;
    jmp_buf on_error;
};

/* Sets *error to "LINE: message" and jumps to on_error, as all below do for a wrong token. */
__attribute__((format(printf, 2, 3))) _Noreturn void air_scan_fail(struct air_scanner *scanner,
                                                                   const char *format, ...);

/* The first character of the next token. */
char air_scan_peek(struct air_scanner *scanner);
/* Takes `token`, a mark or a whole word, if it comes next. */
bool air_scan_accept(struct air_scanner *scanner, const char *token);
void air_scan_expect(struct air_scanner *scanner, const char *token);
/* Takes the one of `words` that comes next and returns its index; else returns -1. */
int air_scan_choice(struct air_scanner *scanner, const char *const *words, int count);
void air_scan_blank_lines(struct air_scanner *scanner);
/* Takes the end of this line, and any blank lines after it. */
void air_scan_line_end(struct air_scanner *scanner);

/* `what` names the word in the error, should there be none. */
const char *air_scan_word(struct air_scanner *scanner, const char *what);
const char *air_scan_string(struct air_scanner *scanner);
/* A number that fits `bits` bits, signed or unsigned. */
uint64_t air_scan_integer(struct air_scanner *scanner, unsigned bits);
/* The bits of a constant of any type but void. */
uint64_t air_scan_constant(struct air_scanner *scanner, enum air_type type);

#endif
