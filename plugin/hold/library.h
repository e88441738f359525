/* The functions of the C library, OpenMP and MPI that need not end a hold. */
#ifndef ACCEL_PLUGIN_HOLD_LIBRARY_H
#define ACCEL_PLUGIN_HOLD_LIBRARY_H

#include "plugin/hold/calls.h"

namespace accel
{

/* `arguments` has a letter for each argument, up to the last pointer at least:

   -  a value, or a pointer that is not followed      S  a stream
   s  a string that is read                           F  a format, and all that it prints
   o  a pointer to one object, which may be written   l  a buffer that is read up to some match
   r  a buffer that is read                           w  a buffer that may be written
   n  a factor of each buffer's length                b  a buffer of no stated length */
struct library_function {
    call_kind kind;
    const char *arguments;
};

/* Null if it is unknown, or if the program may mean a function of its own by the name. */
const library_function *find_library_function(tree callee);

/* Whether GCC or a system header declares it. */
bool is_of_system(tree callee);

/* Whether the file opens a stream that works on the program's memory or calls its code. */
bool has_memory_streams();

} // namespace accel

#endif
