/* Memory, text, time and folders, for the rest of the runtime. */
#ifndef ACCEL_SUPPORT_H
#define ACCEL_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* For bookkeeping, and for the caller to free. As in AIR, running out of memory aborts. */
void *new_zeroed(size_t count, size_t size);
/* Returns `items`, or a larger copy, with room for one more than `count`. Start from null. */
void *make_room(void *items, size_t count, size_t size);
__attribute__((format(printf, 1, 2))) char *new_text(const char *format, ...);
/* A new text, with the process's id for each "%p". */
char *expand_process_id(const char *pattern);

/* Copies `length` characters less surrounding spaces, in ASCII's lower case whatever the locale.
   Returns false if they do not fit `size` bytes. */
bool copy_keyword(char *to, size_t size, const char *text, size_t length);
/* Whether the text is one or more decimal digits. */
bool is_numeral(const char *text);

uint64_t hash_bytes(const void *bytes, size_t size);

#define HASH_MIXER UINT64_C(0x9e3779b97f4a7c15)
/* Its high bits are the best. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    return ((hash >> 32 | hash << 32) ^ word) * HASH_MIXER;
}

uint64_t now_ns(void);

/* Makes whatever is missing of a folder and its parents. A failure shows when it is used. */
void make_folder(const char *path, unsigned mode);

/* Replaces a file. Returns false, with errno set, if that fails. */
bool write_file(const char *path, const char *bytes, size_t size);

#endif
