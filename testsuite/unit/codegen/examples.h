/* Functions written as AIR text, for the tests of passes and analysis. */
#ifndef ACCEL_TESTSUITE_EXAMPLES_H
#define ACCEL_TESTSUITE_EXAMPLES_H

#include "codegen/air/air.h"

#define FUNCTION(lines) "air 1\nfunction \"f\" {\nentry:\n" lines "\n}"

/* Fails the test if the text is malformed. */
struct air_function *example_parse(const char *text);
/* Fails the test unless the function passes the verifier. */
void example_verify(const struct air_function *function);
unsigned example_count(const struct air_function *function, enum air_op op);

#endif
