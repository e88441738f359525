/* An entry is a file named after its key's hash. It holds a checksum of the contents, the whole
   key, and the contents, so neither a collision nor damage can pass for a kernel. */
#include "libgomp-offload/cache.h"

#include "libgomp-offload/support.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *entry_path(const char *folder, const char *key)
{
    return new_text("%s/%016" PRIx64 ".kernel", folder, hash_bytes(key, strlen(key)));
}

/* A kernel is code, so take none that another user could have written. */
static char *read_private_file(int file, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)))
        return NULL;
    *size = (size_t)status.st_size;
    char *bytes = malloc(*size + 1);
    if (bytes && read(file, bytes, *size) == status.st_size)
        return bytes;
    free(bytes);
    return NULL;
}

/* Moves the contents to the front, if the entry is sound. */
static bool unwrap(char *entry, size_t *size, const char *key)
{
    uint64_t checksum;
    size_t key_size = strlen(key) + 1, header_size = sizeof checksum + key_size;
    if (*size <= header_size || memcmp(entry + sizeof checksum, key, key_size) != 0)
        return false;
    memcpy(&checksum, entry, sizeof checksum);
    *size -= header_size;
    memmove(entry, entry + header_size, *size);
    return checksum == hash_bytes(entry, *size);
}

void *cache_load(const char *folder, const char *key, size_t *size)
{
    char *path = entry_path(folder, key);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    free(path);
    if (file < 0)
        return NULL;
    char *entry = read_private_file(file, size);
    close(file);
    if (entry && unwrap(entry, size, key))
        return entry;
    free(entry);
    return NULL;
}

static bool write_all(int file, const void *bytes, size_t size)
{
    return write(file, bytes, size) == (ssize_t)size;
}

void cache_store(const char *folder, const char *key, const void *bytes, size_t size)
{
    make_folder(folder, S_IRWXU);
    char *path = entry_path(folder, key), *draft = new_text("%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file >= 0) {
        uint64_t checksum = hash_bytes(bytes, size);
        bool written = write_all(file, &checksum, sizeof checksum) &&
                       write_all(file, key, strlen(key) + 1) && write_all(file, bytes, size);
        if (close(file) != 0 || !written || rename(draft, path) != 0)
            unlink(draft);
    }
    free(draft);
    free(path);
}
