/* Gathers the profile, and writes it as JSON or as a table. */
#include "libgomp-offload/profile.h"

#include "libgomp-offload/json.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PROFILE_VERSION = 1, MAX_TIMERS = 16 };

struct profile_entry {
    const struct loop *loop;
    const char *device;
    char *fallback; /* the first cause */
    uint64_t launches, kernel_ns, best_kernel_ns, compile_ns;
    struct profile_entry *next_of_loop, *next;
};

static struct profile_entry *entries, **last_link = &entries;
static struct {
    _Atomic uint64_t bytes_to_device, bytes_to_host, transfer_ns;
} totals;
static bool is_idle_child;

/* A ring, since a loop that is left early never stops its timer. */
static _Thread_local struct {
    const struct loop *loop;
    uint64_t began;
} timers[MAX_TIMERS];
static _Thread_local unsigned timer_count;

static struct profile_entry *find_entry(struct loop *loop, const char *device)
{
    for (struct profile_entry *entry = loop->profile_entries; entry; entry = entry->next_of_loop)
        if (strcmp(entry->device, device) == 0)
            return entry;
    struct profile_entry *entry = new_zeroed(1, sizeof *entry);
    *entry = (struct profile_entry){loop, device, .next_of_loop = loop->profile_entries};
    loop->profile_entries = *last_link = entry;
    last_link = &entry->next;
    return entry;
}

static void add_kernel_time(struct profile_entry *entry, uint64_t ns)
{
    entry->kernel_ns += ns;
    if (ns > 0 && (entry->best_kernel_ns == 0 || ns < entry->best_kernel_ns))
        entry->best_kernel_ns = ns;
}

void profile_record(struct loop *loop, const char *device, const char *fallback,
                    const struct costs *costs)
{
    process_lock();
    struct profile_entry *entry = find_entry(loop, device);
    if (fallback && !entry->fallback)
        entry->fallback = new_text("%s", fallback);
    entry->launches++;
    entry->compile_ns += costs->compile_ns;
    add_kernel_time(entry, costs->kernel_ns);
    is_idle_child = false;
    process_unlock();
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
            process_lock();
            add_kernel_time(find_entry(loop, "seq"), ended - timers[index].began);
            process_unlock();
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
                     (json_int_t)entry->best_kernel_ns, "compile_ns", (json_int_t)entry->compile_ns,
                     "fallback", json_from_bytes(entry->fallback));
}

static char *expand_process_id(const char *pattern)
{
    const char *mark = strstr(pattern, "%p");
    if (!mark)
        return new_text("%s", pattern);
    char *rest = expand_process_id(mark + 2);
    char *path = new_text("%.*s%ld%s", (int)(mark - pattern), pattern, (long)getpid(), rest);
    free(rest);
    return path;
}

static void write_json(const char *pattern)
{
    json_t *loops = json_array();
    for (const struct profile_entry *entry = entries; entry; entry = entry->next)
        if (entry->launches > 0)
            json_array_append_new(loops, entry_to_json(entry));
    json_t *profile = json_pack("{si sI sI sI so}", "version", PROFILE_VERSION, "bytes_to_device",
                                (json_int_t)totals.bytes_to_device, "bytes_to_host",
                                (json_int_t)totals.bytes_to_host, "transfer_ns",
                                (json_int_t)totals.transfer_ns, "loops", loops);
    char *path = expand_process_id(pattern);
    if (json_dump_file(profile, path, JSON_INDENT(2)) != 0)
        say("cannot write the profile to '%s': %s", path, strerror(errno));
    free(path);
    json_decref(profile);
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

/* A child reports only its own launches, and leaves its parent's file alone if it has none. */
static void restart_in_child(void)
{
    for (struct profile_entry *entry = entries; entry; entry = entry->next) {
        entry->launches = entry->kernel_ns = entry->best_kernel_ns = entry->compile_ns = 0;
        free(entry->fallback);
        entry->fallback = NULL;
    }
    totals.bytes_to_device = totals.bytes_to_host = totals.transfer_ns = 0;
    is_idle_child = true;
}

__attribute__((constructor)) static void follow_forks(void)
{
    pthread_atfork(NULL, NULL, restart_in_child);
}

/* Destructors follow the program's exit handlers, whose loops are thus counted. */
__attribute__((destructor)) static void write_profile(void)
{
    if (is_idle_child || !settings_get()->profile)
        return;
    process_lock();
    if (strcmp(settings_get()->profile, "-") == 0)
        write_table();
    else
        write_json(settings_get()->profile);
    process_unlock();
}
