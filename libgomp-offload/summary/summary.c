/* The entry point of abi-summary.h. Whatever goes wrong, ending the hold is safe. */
#include "libgomp-offload/abi-summary.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/routines.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/summary/tally.h"
#include "libgomp-offload/support.h"

#include <stdatomic.h>

enum { SMALLEST_PAGE = 4096 };

/* What hangs from a descriptor. After the first run, reaching it takes no lock. */
struct summary {
    const struct air_function *function; /* null if it cannot be read */
    struct tally *_Atomic spare;
};

static struct summary *summary_of(struct accel_summary *descriptor)
{
    struct summary *summary = __atomic_load_n(&descriptor->state, __ATOMIC_ACQUIRE);
    if (summary)
        return summary;
    process_lock();
    summary = descriptor->state;
    if (!summary) {
        struct setback ignored = {0};
        summary = new_zeroed(1, sizeof *summary);
        summary->function = routines_read_air(descriptor->air, "its", &ignored);
        setback_clear(&ignored);
        __atomic_store_n(&descriptor->state, summary, __ATOMIC_RELEASE);
    }
    process_unlock();
    return summary;
}

/* A careful read takes a system call, so one must do for the members of a struct. */
static _Thread_local struct {
    const struct plan_memory *memory;
    uint64_t page; /* that the latest read in this evaluation found valid, or 0 */
} reading;

static bool read_thriftily(void *to, uint64_t address, size_t bytes)
{
    uint64_t first = address / SMALLEST_PAGE, last = (address + bytes - 1) / SMALLEST_PAGE;
    bool is_known = reading.page && first == reading.page && last == reading.page;
    bool is_valid =
        (is_known ? reading.memory->read_valid : reading.memory->read)(to, address, bytes);
    reading.page = is_valid ? first : 0;
    return is_valid;
}

static bool read_valid(void *to, uint64_t address, size_t bytes)
{
    reading.page = address / SMALLEST_PAGE;
    return reading.memory->read_valid(to, address, bytes);
}

static struct plan_memory begin_reading(const char *place)
{
    reading.memory = sight_begin(place, true);
    reading.page = 0;
    return (struct plan_memory){read_thriftily, read_valid, sight_scan_afresh};
}

/* Returns why the hold must end instead, or null. */
static const char *prepare(struct tally *tally, const uint64_t *slots, const char *place)
{
    struct reach reach = {0};
    struct plan_memory memory = begin_reading(place);
    bool is_known = tally_find(tally, slots, &memory, &reach);
    if (is_known && tally->plan->host_cause)
        accel_hold_flush(place);
    if (is_known)
        host_run_prepare(place, &reach);
    reach_free(&reach);
    if (is_known)
        return NULL;
    return tally->plan->refusal ? tally->plan->refusal
                                : "it may change its own bounds, subscripts or pointers";
}

static void announce(struct accel_summary *descriptor, const uint64_t *slots)
{
    struct summary *summary =
        descriptor->version <= ACCEL_ABI_VERSION ? summary_of(descriptor) : NULL;
    if (!summary || !summary->function) {
        hold_release("a loop from a newer compiler");
        return;
    }
    struct tally *tally = atomic_exchange(&summary->spare, NULL);
    tally = tally ? tally : tally_new(summary->function);
    const char *cause = prepare(tally, slots, descriptor->place);
    if (cause && settings_get()->debug)
        say("%s: all data returns to the host before this loop: %s", descriptor->place, cause);
    if (cause)
        hold_release(descriptor->place);
    tally_free(atomic_exchange(&summary->spare, tally));
}

void accel_hold_loop(struct accel_summary *summary, const uint64_t *slots)
{
    if (!residence_of_thread()->hold.is_active)
        return;
    PROCESS_VISIT;
    announce(summary, slots);
}
