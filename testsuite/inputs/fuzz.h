/* A fuzz target, in the form that libFuzzer takes. replay.c can drive one too. */
#ifndef ACCEL_TESTSUITE_FUZZ_H
#define ACCEL_TESTSUITE_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each target defines these. The list of words that mean something to it ends in null. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
extern const char *const fuzz_words[];

/* Changes some words, lines or bytes of a text, the same for the same seed. Returns its new size.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

#define FUZZ_REQUIRE(condition)                                                                    \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
