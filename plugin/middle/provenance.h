/* What the source shows about the arguments of memcpy and its like, before they became `void *`
   and `size_t`. These facts hold whenever the expression is evaluated. */
#ifndef ACCEL_PLUGIN_MIDDLE_PROVENANCE_H
#define ACCEL_PLUGIN_MIDDLE_PROVENANCE_H

#include "plugin/middle/reader.h"

namespace accel
{

struct pointee {
    tree element;       /* never an array; `unsigned char` if unknown */
    unsigned alignment; /* in bytes, and at most 8 */
};

pointee pointee_of(tree pointer, const frame &within);
/* The greatest power of two, up to 8, that is known to divide an integer. */
unsigned known_factor(tree integer, const frame &within);
/* The value of an integer, or -1 if that is unknown or over 32767. */
int64_t known_count(tree integer, const frame &within);

} // namespace accel

#endif
