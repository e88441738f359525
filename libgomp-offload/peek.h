/* Reading host addresses that may be invalid, without a fault. */
#ifndef ACCEL_PEEK_H
#define ACCEL_PEEK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns whether every byte could be read. This is a plan_reader. */
bool peek(void *to, uint64_t address, size_t bytes);

/* Gives zeros for the pages that cannot be read. Returns false, with errno set, only if the system
   refuses such reads altogether. */
bool peek_pages(void *to, uint64_t address, size_t bytes);
/* The same for rows that start `pitch` bytes apart, which it puts one after the other. */
bool peek_rows(char *to, uint64_t address, size_t width, size_t rows, uint64_t pitch);

#endif
