/* The syntax of ACCEL_DEVICE and of the `device` clause. */
#ifndef ACCEL_CHOICE_H
#define ACCEL_CHOICE_H

#include <stdbool.h>

enum choice_kind {
    CHOICE_AUTO,
    CHOICE_SEQ,
    CHOICE_HOST,
    /* The rest are devices behind a driver. */
    CHOICE_GPU,
    CHOICE_FPGA,
    CHOICE_CUDA,
    CHOICE_OPENCL,
    CHOICE_SPIRV,
    CHOICE_LEVEL_ZERO,
    CHOICE_KIND_COUNT
};

struct choice {
    enum choice_kind kind;
    /* What follows the colon, in lower case: a number, part of a device's name, or nothing. */
    char selector[96];
    bool is_by_name; /* it comes from a rule with a name, not from the default */
};

enum choice_outcome { CHOICE_NONE, CHOICE_FOUND, CHOICE_MALFORMED };

extern const char *const choice_spellings[CHOICE_KIND_COUNT];
/* Lists the valid values, for messages. */
extern const char choice_syntax[];

/* What `rules`, which may be null, choose for the loop called `name`. The rule that gives the most
   of that name wins, and a device on its own serves all other loops. Sets *choice only if found. */
enum choice_outcome choice_find(const char *rules, const char *name, struct choice *choice);

/* Whether the choice leaves the runtime no say, and is not sequential. */
bool choice_is_binding(const struct choice *choice);

#endif
