/* Gathers the profile, and writes it as JSON or as a table. */
#include "libgomp-offload/profile.h"

#include "libgomp-offload/json.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/trace/timing.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PROFILE_VERSION = 1, MAX_TIMERS = 16 };

struct profile_entry {
    const struct loop *loop;
    const char *device;
    char *_Atomic fallback; /* the first cause */
    _Atomic uint64_t launches, kernel_ns, compile_ns;
    _Atomic uint64_t latest_ns, best_earlier_ns; /* of single launches; 0 for none */
    struct profile_entry *next_of_loop, *next;
};

static struct profile_entry *entries, **last_link = &entries;
static struct {
    _Atomic uint64_t bytes_to_device, bytes_to_host, transfer_ns;
} totals;
static bool is_child;

/* A ring, since a loop that is left early never stops its timer. */
static _Thread_local struct {
    const struct loop *loop;
    uint64_t began;
} timers[MAX_TIMERS];
static _Thread_local unsigned timer_count;

static struct profile_entry *look_up(const struct loop *loop, const char *device)
{
    struct profile_entry *entry = __atomic_load_n(&loop->profile_entries, __ATOMIC_ACQUIRE);
    while (entry && entry->device != device && strcmp(entry->device, device) != 0)
        entry = entry->next_of_loop;
    return entry;
}

/* Every launch comes here, so only a new entry takes the lock. */
static struct profile_entry *find_entry(struct loop *loop, const char *device)
{
    struct profile_entry *entry = look_up(loop, device);
    if (entry)
        return entry;
    process_lock();
    entry = look_up(loop, device);
    if (!entry) {
        entry = *last_link = new_zeroed(1, sizeof *entry);
        *entry = (struct profile_entry){loop, device, .next_of_loop = loop->profile_entries};
        last_link = &entry->next;
        __atomic_store_n(&loop->profile_entries, entry, __ATOMIC_RELEASE);
    }
    process_unlock();
    return entry;
}

bool profile_is_timed(void)
{
    const struct settings *settings = settings_get();
    return settings->profile || settings->trace;
}

struct profile_entry *profile_account(struct loop *loop, const char *device)
{
    return profile_is_timed() ? find_entry(loop, device) : NULL;
}

const struct loop *profile_loop_of(const struct profile_entry *account)
{
    return account->loop;
}

uint64_t profile_best_ns(const struct profile_entry *account)
{
    uint64_t latest = account->latest_ns, earlier = account->best_earlier_ns;
    return earlier == 0 || (latest > 0 && latest < earlier) ? latest : earlier;
}

void profile_add_time(struct profile_entry *account, uint64_t ns, enum time_kind kind)
{
    account->kernel_ns += ns;
    if (kind == TIME_OF_SEQUEL) {
        account->latest_ns += ns;
    } else if (kind == TIME_OF_LAUNCH) {
        account->best_earlier_ns = profile_best_ns(account);
        account->latest_ns = ns;
    }
}

static void keep_first_cause(struct profile_entry *entry, const char *cause)
{
    char *none = NULL, *copy = new_text("%s", cause);
    if (!atomic_compare_exchange_strong(&entry->fallback, &none, copy))
        free(copy);
}

void profile_record(struct loop *loop, const char *device, const char *fallback,
                    const struct costs *costs)
{
    struct profile_entry *entry = find_entry(loop, device);
    if (fallback && !entry->fallback)
        keep_first_cause(entry, fallback);
    entry->launches++;
    if (costs->compile_ns > 0)
        entry->compile_ns += costs->compile_ns;
    if (costs->kernel_ns > 0)
        profile_add_time(entry, costs->kernel_ns, TIME_OF_LAUNCH);
}

void profile_count_bytes(bool to_device, uint64_t bytes)
{
    *(to_device ? &totals.bytes_to_device : &totals.bytes_to_host) += bytes;
}

void profile_count_transfer_time(uint64_t ns)
{
    totals.transfer_ns += ns;
}

void profile_start_inline(struct loop *loop)
{
    unsigned index = timer_count++ % MAX_TIMERS;
    timers[index].loop = loop;
    timers[index].began = now_ns();
}

void profile_stop_inline(struct loop *loop)
{
    uint64_t ended = now_ns();
    for (unsigned depth = 1; depth <= MAX_TIMERS; depth++) {
        unsigned index = (timer_count - depth) % MAX_TIMERS;
        if (timers[index].loop == loop) {
            timers[index].loop = NULL;
            timer_count -= depth;
            profile_add_time(find_entry(loop, "seq"), ended - timers[index].began, TIME_OF_LAUNCH);
            trace_on_thread((struct span){SPAN_HOST_RUN, loop->name, loop->place, "seq",
                                          .began = timers[index].began});
            return;
        }
    }
}

static json_t *entry_to_json(const struct profile_entry *entry)
{
    return json_pack("{so so si ss sI sI sI sI so}", "name", json_from_bytes(entry->loop->name),
                     "file", json_from_bytes(entry->loop->file), "line", (int)entry->loop->line,
                     "device", entry->device, "launches", (json_int_t)entry->launches, "kernel_ns",
                     (json_int_t)entry->kernel_ns, "best_kernel_ns",
                     (json_int_t)profile_best_ns(entry), "compile_ns",
                     (json_int_t)entry->compile_ns, "fallback", json_from_bytes(entry->fallback));
}

static bool write_json(const char *path)
{
    json_t *loops = json_array();
    for (const struct profile_entry *entry = entries; entry; entry = entry->next)
        if (entry->launches > 0)
            json_array_append_new(loops, entry_to_json(entry));
    json_t *profile = json_pack("{si sI sI sI so}", "version", PROFILE_VERSION, "bytes_to_device",
                                (json_int_t)totals.bytes_to_device, "bytes_to_host",
                                (json_int_t)totals.bytes_to_host, "transfer_ns",
                                (json_int_t)totals.transfer_ns, "loops", loops);
    bool written = json_dump_file(profile, path, JSON_INDENT(2)) == 0;
    json_decref(profile);
    return written;
}

static void write_table(void)
{
    say("%-24s %-10s %9s %12s %12s  %s", "loop", "device", "launches", "kernel us", "compile us",
        "place");
    for (const struct profile_entry *entry = entries; entry; entry = entry->next)
        if (entry->launches > 0)
            say("%-24s %-10s %9" PRIu64 " %12" PRIu64 " %12" PRIu64 "  %s:%u%s%s",
                entry->loop->name, entry->device, entry->launches, entry->kernel_ns / 1000,
                entry->compile_ns / 1000, entry->loop->file, entry->loop->line,
                entry->fallback ? ": " : "", entry->fallback ? entry->fallback : "");
    say("%" PRIu64 " bytes to devices and %" PRIu64 " bytes back, in %" PRIu64 " us",
        totals.bytes_to_device, totals.bytes_to_host, totals.transfer_ns / 1000);
}

bool profile_write(const char *pattern)
{
    char *path = expand_process_id(pattern);
    bool is_table = strcmp(path, "-") == 0;
    timing_collect();
    process_lock();
    if (is_table)
        write_table();
    bool written = is_table || write_json(path);
    process_unlock();
    free(path);
    return written;
}

/* A child reports only its own launches, and leaves its parent's file alone if it has none. */
static void restart_in_child(void)
{
    for (struct profile_entry *entry = entries; entry; entry = entry->next) {
        entry->launches = entry->kernel_ns = entry->compile_ns = 0;
        entry->latest_ns = entry->best_earlier_ns = 0;
        free(entry->fallback);
        entry->fallback = NULL;
    }
    totals.bytes_to_device = totals.bytes_to_host = totals.transfer_ns = 0;
    is_child = true;
}

__attribute__((constructor)) static void follow_forks(void)
{
    pthread_atfork(NULL, NULL, restart_in_child);
}

static bool has_launches(void)
{
    const struct profile_entry *entry = entries;
    while (entry && entry->launches == 0)
        entry = entry->next;
    return entry != NULL;
}

/* Destructors follow the program's exit handlers, whose loops are thus counted. */
__attribute__((destructor)) static void write_profile(void)
{
    const char *pattern = settings_get()->profile;
    if (pattern && (!is_child || has_launches()) && !profile_write(pattern))
        say("cannot write the profile to '%s': %s", pattern, strerror(errno));
}
