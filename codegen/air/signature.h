/* The rules that one instruction must obey wherever it stands, for the verifier. */
#ifndef ACCEL_AIR_SIGNATURE_H
#define ACCEL_AIR_SIGNATURE_H

#include "codegen/air/air.h"

/* What is wrong with the types, the operand count or the number of `value`, or null. The message
   lives in `arena`'s memory. */
const char *air_signature_fault(const struct air_value *value, struct air_function *arena);

#endif
