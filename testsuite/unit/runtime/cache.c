/* The kernel cache on disk. */
#include "libgomp-offload/cache.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *key, const char *contents)
{
    size_t size;
    char *bytes = cache_load(scratch_path("new/cache"), key, &size);
    bool is_same = bytes && size == strlen(contents) && memcmp(bytes, contents, size) == 0;
    free(bytes);
    return is_same;
}

/* Returns the path of the cache's one file. */
static const char *store(const char *key, const char *contents)
{
    static glob_t files;
    cache_store(scratch_path("new/cache"), key, contents, strlen(contents));
    CU_ASSERT_FATAL(glob(scratch_path("new/cache/*"), 0, NULL, &files) == 0 && files.gl_pathc == 1);
    return files.gl_pathv[0];
}

UNIT_TEST(entries_come_back_by_key)
{
    CU_ASSERT(!holds("key", "first"));
    store("key", "first");
    CU_ASSERT(holds("key", "first") && !holds("other", "first"));
    store("key", "second");
    CU_ASSERT(holds("key", "second"));
}

UNIT_TEST(entries_are_private)
{
    struct stat file, folder;
    const char *path = store("key", "binary");
    CU_ASSERT(stat(path, &file) == 0 && (file.st_mode & 077) == 0);
    CU_ASSERT(stat(scratch_path("new/cache"), &folder) == 0 && (folder.st_mode & 077) == 0);
    chmod(path, 0666);
    CU_ASSERT(!holds("key", "binary"));
}

UNIT_TEST(damage_anywhere_is_noticed)
{
    struct stat status;
    size_t size;
    CU_ASSERT_FATAL(stat(store("key", "binary"), &status) == 0);
    for (off_t at = 0; at < status.st_size; at++) {
        int file = open(store("key", "binary"), O_WRONLY);
        CU_ASSERT_EQUAL(pwrite(file, "#", 1, at), 1);
        CU_ASSERT_PTR_NULL(cache_load(scratch_path("new/cache"), "key", &size));
        close(file);
        CU_ASSERT_EQUAL(truncate(store("key", "binary"), at), 0);
        CU_ASSERT_PTR_NULL(cache_load(scratch_path("new/cache"), "key", &size));
    }
}

UNIT_TEST(an_unusable_folder_is_silent)
{
    size_t size;
    count_in_errors("accel:");
    const char *not_a_folder = store("key", "binary");
    cache_store(not_a_folder, "key", "binary", 6);
    CU_ASSERT_PTR_NULL(cache_load(not_a_folder, "key", &size));
    CU_ASSERT_EQUAL(count_in_errors("accel:"), 0);
}
