/* The kernel cache on disk. */
#include "libgomp-offload/cache.h"
#include "libgomp-offload/support.h"
#include "testsuite/inputs/disk.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BLOCK = 4096, HOUR = 3600 };

static const char *folder(void)
{
    static const char *path;
    return path ? path : (path = scratch_path("new/cache"));
}

static bool holds(const char *key, const char *contents)
{
    size_t size;
    char *bytes = cache_load(folder(), key, &size);
    bool is_same = bytes && size == strlen(contents) && memcmp(bytes, contents, size) == 0;
    free(bytes);
    return is_same;
}

static void put(const char *key, const char *contents)
{
    cache_store(folder(), key, contents, strlen(contents));
}

static glob_t list(const char *pattern)
{
    glob_t files = {0};
    glob(new_text("%s/%s", folder(), pattern), 0, NULL, &files);
    return files;
}

/* Returns the path of the cache's one file. */
static const char *store(const char *key, const char *contents)
{
    put(key, contents);
    CU_ASSERT_FATAL(list("*").gl_pathc == 1);
    return list("*").gl_pathv[0];
}

/* The cache then keeps this many small entries, and trims at each store. */
static void limit_entries(unsigned count)
{
    setenv("ACCEL_CACHE_LIMIT", new_text("%u", (count + 1) * BLOCK - 1), 1);
}

static void let_time_pass(int seconds)
{
    glob_t files = list("*");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct stat status;
        CU_ASSERT_FATAL(lstat(files.gl_pathv[i], &status) == 0);
        status.st_mtim.tv_sec -= seconds;
        utimensat(AT_FDCWD, files.gl_pathv[i], (struct timespec[]){status.st_atim, status.st_mtim},
                  AT_SYMLINK_NOFOLLOW);
    }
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
    struct stat file, parent;
    umask(0);
    const char *path = store("key", "binary");
    CU_ASSERT(stat(path, &file) == 0 && (file.st_mode & 077) == 0);
    CU_ASSERT(stat(folder(), &parent) == 0 && (parent.st_mode & 077) == 0);
    chmod(path, 0666);
    CU_ASSERT(!holds("key", "binary"));
    /* Only root can give a file away. */
    if (chown(store("key", "binary"), geteuid() + 1, (gid_t)-1) == 0)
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
        CU_ASSERT_PTR_NULL(cache_load(folder(), "key", &size));
        close(file);
        CU_ASSERT_EQUAL(truncate(store("key", "binary"), at), 0);
        CU_ASSERT_PTR_NULL(cache_load(folder(), "key", &size));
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

UNIT_TEST(only_a_plain_file_of_a_possible_size_is_read)
{
    const char *path = store("key", "binary"), *moved = scratch_path("moved");
    CU_ASSERT(rename(path, moved) == 0 && symlink(moved, path) == 0 && !holds("key", "binary"));
    CU_ASSERT(unlink(path) == 0 && mkfifo(path, 0600) == 0 && !holds("key", "binary"));
    CU_ASSERT(truncate(store("key", "binary"), 1L << 32) == 0 && !holds("key", "binary"));
    store("key", "binary");
    CU_ASSERT(holds("key", "binary"));
}

UNIT_TEST(the_least_recently_used_go_first)
{
    limit_entries(3);
    for (const char *const *key = (const char *[]){"a", "b", "c", NULL}; *key; key++) {
        put(*key, *key);
        let_time_pass(HOUR);
    }
    CU_ASSERT(holds("a", "a"));
    put("d", "d");
    CU_ASSERT(holds("a", "a") && !holds("b", "b") && holds("c", "c") && holds("d", "d"));
}

UNIT_TEST(a_time_in_the_future_keeps_nothing)
{
    limit_entries(1);
    put("a", "a");
    let_time_pass(-HOUR);
    put("b", "b");
    CU_ASSERT(!holds("a", "a") && holds("b", "b"));
}

UNIT_TEST(a_hit_on_a_fresh_entry_writes_nothing)
{
    struct stat before = {0}, after = {0};
    const char *path = store("key", "binary");
    let_time_pass(1);
    CU_ASSERT_FATAL(stat(path, &before) == 0 && holds("key", "binary") && stat(path, &after) == 0);
    CU_ASSERT_EQUAL(before.st_mtim.tv_sec, after.st_mtim.tv_sec);
}

UNIT_TEST(the_limit_holds_after_each_store)
{
    enum { ENTRIES = 64 };
    setenv("ACCEL_CACHE_LIMIT", new_text("%d", ENTRIES * BLOCK), 1);
    for (int i = 0; i < 3 * ENTRIES; i++) {
        put(new_text("%d", i), "binary");
        CU_ASSERT(list("*").gl_pathc <= ENTRIES);
    }
    CU_ASSERT(list("*").gl_pathc >= ENTRIES * 15 / 16);
}

UNIT_TEST(an_entry_beyond_the_limit_displaces_none)
{
    limit_entries(2);
    put("small", "binary");
    store("large", new_text("%0*d", 3 * BLOCK, 0));
    CU_ASSERT(holds("small", "binary"));
}

UNIT_TEST(other_files_stay)
{
    static const char *const names[] = {"thesis.kernel",
                                        "0123456789abcdef.kernel",
                                        "accel-notes.kernel",
                                        "accel-0123456789abcdef0.kernel",
                                        "accel-0123456789abcdef.kernel.backup",
                                        "accel-0123456789abcdef.draft",
                                        "accel-0123456789abcdef"};
    limit_entries(1);
    make_folder(folder(), 0700);
    CU_ASSERT_FATAL(chdir(folder()) == 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CU_ASSERT(write_file(names[i], "mine", 4));
    CU_ASSERT(symlink(names[0], "accel-0000000000000001.kernel") == 0);
    CU_ASSERT(mkdir("accel-0000000000000002.kernel", 0700) == 0);
    let_time_pass(HOUR);
    put("key", "binary");
    CU_ASSERT(holds("key", "binary"));
    CU_ASSERT_EQUAL(list("*").gl_pathc, COUNT_OF(names) + 3);
}

UNIT_TEST(a_full_disk_loses_nothing_and_leaves_no_draft)
{
    store("key", "first");
    for (long room = 0; room < (long)(sizeof(uint64_t) + sizeof "key" + strlen("second")); room++) {
        disk = (struct disk){folder(), .room = room};
        store("key", "second");
        CU_ASSERT(holds("key", "first"));
    }
}

UNIT_TEST(a_kill_loses_nothing_and_its_draft_goes_later)
{
    int status;
    limit_entries(8);
    store("key", "first");
    if (fork() == 0) {
        disk = (struct disk){folder(), 14, .kills = true};
        put("key", "second");
        _exit(0);
    }
    CU_ASSERT(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    CU_ASSERT(holds("key", "first"));
    put("other", "binary");
    CU_ASSERT_EQUAL(list("*.draft").gl_pathc, 1); /* for all that is known, it is being written */
    let_time_pass(HOUR);
    put("other", "binary");
    CU_ASSERT(list("*").gl_pathc == 2 && holds("key", "first"));
}

UNIT_TEST(a_limit_on_file_sizes_raises_no_signal)
{
    struct rlimit usual;
    struct stat whole = {0};
    CU_ASSERT_FATAL(getrlimit(RLIMIT_FSIZE, &usual) == 0 &&
                    stat(store("key", "older"), &whole) == 0);
    signal(SIGXFSZ, SIG_DFL);
    for (off_t most = 0; most <= whole.st_size; most++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)most, usual.rlim_max});
        store("key", "newer");
        setrlimit(RLIMIT_FSIZE, &usual);
        CU_ASSERT(holds("key", most < whole.st_size ? "older" : "newer"));
    }
}

UNIT_TEST(a_read_only_cache_still_serves)
{
    disk_obey_permissions();
    store("key", "first");
    let_time_pass(HOUR);
    chmod(folder(), 0500);
    store("key", "second");
    store("other", "binary");
    CU_ASSERT(holds("key", "first"));
    chmod(folder(), 0700);
}

/* Whether each load gave a whole entry, or none. An entry's length tells its letter. */
static bool race(int racer)
{
    char contents[2 * BLOCK], key[] = "a";
    bool is_sound = true;
    for (int round = 0; round < 300; round++, key[0] = (char)('a' + (round + racer) % 5)) {
        size_t size = 1000 * (size_t)(racer + 1);
        cache_store(folder(), key, memset(contents, 'A' + racer, size), size);
        char *bytes = cache_load(folder(), key, &size);
        for (size_t i = 0; bytes && i < size; i++)
            is_sound &= size == 1000 * (size_t)(bytes[i] - 'A' + 1);
        free(bytes);
    }
    return is_sound;
}

UNIT_TEST(processes_store_load_and_trim_at_once)
{
    enum { RACERS = 6 };
    limit_entries(4);
    folder();
    for (int racer = 0; racer < RACERS; racer++)
        if (fork() == 0)
            _exit(!race(racer));
    for (int racer = 0, status; racer < RACERS; racer++)
        CU_ASSERT(wait(&status) > 0 && status == 0);
    CU_ASSERT(list("*.draft").gl_pathc == 0 && list("*").gl_pathc <= 4);
    let_time_pass(HOUR);
    put("key", "binary");
    CU_ASSERT(holds("key", "binary"));
}
