/* An entry is a file named after its key's hash. It holds a checksum of the contents, the whole
   key, and the contents, so neither a collision nor damage can pass for a kernel. Its time of
   modification tells when it was last used. Nothing is locked: whatever another process replaces or
   removes meanwhile is at worst a miss. */
#include "libgomp-offload/cache.h"

#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "accel-"
#define ENTRY_SUFFIX ".kernel"
#define DRAFT_MARK ".XXXXXX"
#define DRAFT_SUFFIX ".draft"

enum {
    HASH_DIGITS = 16,
    BLOCK_BYTES = 4096,
    FRESH_SECONDS = 60,      /* a use so soon after the last is not worth a write */
    ABANDONED_SECONDS = 600, /* the writer of a draft this old has been killed */
    /* Listing a large folder is slow, so a trim leaves one part in this many free to be filled. */
    PARTS = 16,
};

/* Users who share a folder get different names. */
static char *make_path(const char *folder, const char *key, const char *suffix)
{
    return new_text("%s/" PREFIX "%0*" PRIx64 "%s", folder, HASH_DIGITS,
                    hash_word(hash_bytes(key, strlen(key)), geteuid()), suffix);
}

static bool is_users_file(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_uid == geteuid();
}

/* A time in the future comes from a wrong clock, and must not keep a file for ever. */
static double age_of(const struct stat *status, struct timespec now)
{
    return fabs(difftime(now.tv_sec, status->st_mtim.tv_sec) +
                1e-9 * (double)(now.tv_nsec - status->st_mtim.tv_nsec));
}

static struct timespec time_of_day(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

static uint64_t room_for(uint64_t bytes)
{
    return roundup(bytes, BLOCK_BYTES);
}

/* ---- Loading ---- */

/* A kernel is code, so take none that another user could have written. */
static char *read_private_file(int file, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !is_users_file(&status) ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) ||
        (uint64_t)status.st_size > settings_get()->cache_limit)
        return NULL;
    if (age_of(&status, time_of_day()) > FRESH_SECONDS)
        futimens(file, NULL);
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
    char *path = make_path(folder, key, ENTRY_SUFFIX);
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

/* ---- Trimming ---- */

enum file_kind { FOREIGN, ENTRY, DRAFT };

struct own_file {
    char *name;
    uint64_t room;
    double age;
    bool is_abandoned;
};

/* The folder may hold anything, so only the very names that make_path gives are the cache's. */
static enum file_kind kind_of(const char *name)
{
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 ||
        strspn(name + strlen(PREFIX), "0123456789abcdef") != HASH_DIGITS)
        return FOREIGN;
    const char *suffix = name + strlen(PREFIX) + HASH_DIGITS;
    if (strcmp(suffix, ENTRY_SUFFIX) == 0)
        return ENTRY;
    bool is_draft = suffix[0] == '.' && strlen(suffix) == strlen(DRAFT_MARK DRAFT_SUFFIX) &&
                    strcmp(suffix + strlen(DRAFT_MARK), DRAFT_SUFFIX) == 0;
    return is_draft ? DRAFT : FOREIGN;
}

static struct own_file *list_own_files(DIR *folder, size_t *count)
{
    struct own_file *files = NULL;
    struct timespec now = time_of_day();
    for (const struct dirent *item; (item = readdir(folder));) {
        enum file_kind kind = kind_of(item->d_name);
        struct stat status;
        if (kind == FOREIGN ||
            fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !is_users_file(&status))
            continue;
        double age = age_of(&status, now);
        files = make_room(files, *count, sizeof *files);
        files[(*count)++] =
            (struct own_file){new_text("%s", item->d_name), room_for((uint64_t)status.st_size), age,
                              kind == DRAFT && age > ABANDONED_SECONDS};
    }
    return files;
}

static int compare_ages(const void *one, const void *other)
{
    double first = ((const struct own_file *)one)->age;
    double second = ((const struct own_file *)other)->age;
    return (first > second) - (first < second);
}

/* Keeps the most recently used files that fit `room`. One that alone does not displaces none. */
static void remove_surplus(DIR *folder, struct own_file *files, size_t count, uint64_t room)
{
    qsort(files, count, sizeof *files, compare_ages);
    uint64_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_useless = files[i].is_abandoned || files[i].room > room;
        taken += is_useless ? 0 : files[i].room;
        if (is_useless || taken > room)
            unlinkat(dirfd(folder), files[i].name, 0);
        free(files[i].name);
    }
}

static void trim(const char *path, uint64_t room)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    size_t count = 0;
    struct own_file *files = list_own_files(folder, &count);
    if (files)
        remove_surplus(folder, files, count, room);
    free(files);
    closedir(folder);
}

/* ---- Storing ---- */

/* A write beyond RLIMIT_FSIZE would end the program with SIGXFSZ. */
static bool may_write(uint64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

static bool write_all(int file, const void *bytes, size_t size)
{
    return write(file, bytes, size) == (ssize_t)size;
}

static void write_entry(const char *folder, const char *key, const void *bytes, size_t size)
{
    make_folder(folder, S_IRWXU);
    char *path = make_path(folder, key, ENTRY_SUFFIX);
    char *draft = make_path(folder, key, DRAFT_MARK DRAFT_SUFFIX);
    int file = mkostemps(draft, strlen(DRAFT_SUFFIX), O_CLOEXEC);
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

void cache_store(const char *folder, const char *key, const void *bytes, size_t size)
{
    static _Atomic int64_t spare; /* what this process may add before it trims */
    uint64_t limit = settings_get()->cache_limit, kept = limit - limit / PARTS;
    uint64_t entry_size = sizeof(uint64_t) + strlen(key) + 1 + size, room = room_for(entry_size);
    if (room <= kept && may_write(entry_size))
        write_entry(folder, key, bytes, size);
    if (atomic_fetch_sub(&spare, (int64_t)room) < (int64_t)room) {
        spare = (int64_t)(limit - kept);
        trim(folder, kept);
    }
}
