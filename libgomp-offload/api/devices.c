/* The functions of accel.h that list, choose and start devices. */
#include "libgomp-offload/api/accel.h"
#include "libgomp-offload/api/devices.h"
#include "libgomp-offload/auto/gpu.h"
#include "libgomp-offload/graph/scope.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/profile.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/thread.h"

#include <errno.h>
#include <string.h>

static bool has_devices(void)
{
    return !process_lost_threads() && !process_is_ending();
}

/* Stops at the device with this index, or else counts them all. */
static const struct device *list_devices(int index, int *count)
{
    PROCESS_VISIT;
    const struct device *found = NULL;
    *count = 0;
    for (enum choice_kind kind = CHOICE_CUDA; kind < CHOICE_KIND_COUNT && !found && has_devices();
         kind++) {
        const struct back_end *back_end = back_end_load(kind);
        if (index >= *count && index - *count < (int)back_end->device_count)
            found = &back_end->devices[index - *count];
        *count += (int)back_end->device_count;
    }
    return found;
}

int accel_device_count(void)
{
    int count;
    list_devices(-1, &count);
    return count;
}

const char *accel_device_name(int index)
{
    int count;
    const struct device *device = list_devices(index, &count);
    return device ? device->name : NULL;
}

/* A loop that is sent to an absent device says so itself. */
static struct device *find_quietly(const struct choice *choice)
{
    if (!has_devices() || choice->kind == CHOICE_SEQ || choice->kind == CHOICE_HOST)
        return NULL;
    PROCESS_VISIT;
    struct setback absence = {0};
    struct device *device =
        choice->kind == CHOICE_AUTO ? gpu_start() : device_find(choice, &absence);
    setback_clear(&absence);
    return device;
}

int accel_set_device(const char *choice)
{
    const char *rules = choice ? choice : "";
    struct choice parsed = {0};
    if (strlen(rules) >= sizeof this_thread.device_clause ||
        choice_find(rules, "", &parsed) == CHOICE_MALFORMED ||
        (parsed.kind >= CHOICE_GPU && !find_quietly(&parsed)))
        return -1;
    memcpy(this_thread.device_clause, rules, strlen(rules) + 1);
    return 0;
}

struct device *api_find_device(void)
{
    struct choice choice = {0};
    const char *rules[] = {settings_get()->device_rules,
                           scope_find_clause(&(struct loop){.name = ""}, NULL),
                           this_thread.device_clause};
    for (size_t i = 0; i < COUNT_OF(rules) && choice_find(rules[i], "", &choice) != CHOICE_FOUND;)
        i++;
    return find_quietly(&choice);
}

const char *accel_last_device(void)
{
    return this_thread.last_device;
}

void accel_warm_up(void)
{
    PROCESS_VISIT;
    struct setback failure = {0};
    struct device *device = api_find_device();
    if (device)
        device_open(device, &failure);
    setback_clear(&failure);
}

int accel_write_profile(const char *path)
{
    accel_wait();
    if (!path)
        errno = EINVAL;
    return path && profile_write(path) ? 0 : -1;
}
