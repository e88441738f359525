/* Compiled kernels on disk. The cache is only a saving, so its failures are silent. */
#ifndef ACCEL_CACHE_H
#define ACCEL_CACHE_H

#include <stddef.h>

/* The bytes that this user stored under `key`, for the caller to free; or null. */
void *cache_load(const char *folder, const char *key, size_t *size);
/* Other processes see the entry whole or not at all. The least recently used entries go, so that
   all of this user's stay within the settings' limit. No other file of the folder is touched. */
void cache_store(const char *folder, const char *key, const void *bytes, size_t size);

#endif
