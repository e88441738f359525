/* A function's memory: one obstack, freed whole. */
#include "codegen/air/vector.h"

#include <obstack.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_or_abort(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        fputs("accel: out of memory\n", stderr);
        abort();
    }
    return memory;
}

#define obstack_chunk_alloc allocate_or_abort
#define obstack_chunk_free free

struct air_arena {
    struct obstack stack;
};

struct air_function *air_function_new(const char *name)
{
    struct air_function *function = allocate_or_abort(sizeof *function);
    function->arena = allocate_or_abort(sizeof *function->arena);
    obstack_init(&function->arena->stack);
    function->name = air_format(function, "%s", name);
    air_block_new(function, &function->body, NULL);
    return function;
}

static void leave_to_arena(void *constant)
{
    (void)constant;
}

void air_function_free(struct air_function *function)
{
    if (!function)
        return;
    tdestroy(function->constants, leave_to_arena);
    obstack_free(&function->arena->stack, NULL);
    free(function->arena);
    free(function);
}

void *air_allocate(struct air_function *function, size_t count, size_t size)
{
    return memset(obstack_alloc(&function->arena->stack, count * size), 0, count * size);
}

const char *air_format(struct air_function *function, const char *format, ...)
{
    struct obstack *stack = &function->arena->stack;
    va_list arguments;
    va_start(arguments, format);
    obstack_vprintf(stack, format, arguments);
    va_end(arguments);
    obstack_1grow(stack, '\0');
    return obstack_finish(stack);
}

/* A vector's capacity is the least power of two that holds it. */
void *air_make_room(struct air_function *function, void *items, unsigned count, size_t size)
{
    if (count & (count - 1))
        return items;
    void *larger = air_allocate(function, count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
