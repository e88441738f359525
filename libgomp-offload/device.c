/* Loads driver modules, and finds the device that a choice names. The modules lie in the folder
   accel/ beside this library, so an installation can be moved as a whole. */
#include "libgomp-offload/device.h"

#include "codegen/target/target.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/rank.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/trace/trace.h"
#include "libgomp-offload/transfer/retry.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In order of preference, where several reach one GPU. */
static struct back_end back_ends[] = {
    {&targets[TARGET_PTX], .kind = CHOICE_CUDA},
    {&targets[TARGET_OPENCL], .kind = CHOICE_OPENCL},
    {&targets[TARGET_SPIRV], .kind = CHOICE_SPIRV},
    {&targets[TARGET_SPIRV], .kind = CHOICE_LEVEL_ZERO},
};

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static const char *library_folder = ".";

/* The library's path may be relative, so this cannot wait until the program has changed folder. */
__attribute__((constructor)) static void find_library_folder(void)
{
    Dl_info library;
    char *path = dladdr(back_ends, &library) ? realpath(library.dli_fname, NULL) : NULL;
    if (path)
        library_folder = dirname(path);
}

/* This and the next return why they failed, or null. */
static const char *load_module(struct back_end *back_end)
{
    char *path = new_text("%s/accel/%s.so", library_folder, choice_spellings[back_end->kind]);
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    free(path);
    driver_entry *entry = module ? (driver_entry *)dlsym(module, "accel_driver") : NULL;
    if (!entry)
        return new_text("its module cannot be loaded (%s)", dlerror());
    back_end->driver = entry(DRIVER_VERSION);
    return back_end->driver ? NULL : "its module belongs to another release of accel";
}

static const char *list_devices(struct back_end *back_end)
{
    unsigned count = back_end->driver->start();
    back_end->devices = new_zeroed(count, sizeof *back_end->devices);
    for (unsigned index = 0; index < count; index++) {
        struct device *device = &back_end->devices[back_end->device_count];
        *device = (struct device){.back_end = back_end, .index = index};
        if (!back_end->driver->describe(index, &device->description))
            continue;
        pool_obey_limit(&device->description.limits);
        device->description.limits.takes_turns =
            device->description.limits.device_class == DEVICE_CPU && !settings_get()->gpu_schedule;
        snprintf(device->name, sizeof device->name, "%s:%u", choice_spellings[back_end->kind],
                 back_end->device_count++);
        pthread_mutex_init(&device->lock, NULL);
    }
    if (count > 0)
        process_note_driver();
    return back_end->device_count > 0 ? NULL : new_text("%s", back_end->driver->error());
}

const struct back_end *back_end_load(enum choice_kind kind)
{
    struct back_end *back_end = &back_ends[kind - CHOICE_CUDA];
    if (back_end->is_loaded)
        return back_end;
    pthread_mutex_lock(&loading);
    if (!back_end->is_loaded) {
        uint64_t began = trace_now();
        sigset_t signals = process_block_signals();
        const char *absence = load_module(back_end);
        back_end->absence = absence ? absence : list_devices(back_end);
        process_restore_signals(&signals);
        trace_on_thread((struct span){SPAN_WAIT, "the driver to start", .began = began});
        back_end->is_loaded = true;
    }
    pthread_mutex_unlock(&loading);
    return back_end;
}

enum { ANY_CLASS = -1 };

static bool has_name(const struct device *device, const char *part)
{
    const char *hardware = device->description.hardware;
    char name[sizeof device->description.hardware];
    return copy_keyword(name, sizeof name, hardware, strlen(hardware)) && strstr(name, part);
}

static bool is_candidate(const struct device *device, int device_class, const char *selector)
{
    return (device_class == ANY_CLASS ||
            device_class == (int)device->description.limits.device_class) &&
           (selector[0] == '\0' || is_numeral(selector) || has_name(device, selector));
}

/* A number names one candidate. Otherwise the ranks on a node take them in turn. */
static struct device *search(const struct back_end *back_end, int device_class,
                             const char *selector)
{
    unsigned count = 0;
    for (unsigned i = 0; i < back_end->device_count; i++)
        count += is_candidate(&back_end->devices[i], device_class, selector);
    if (count == 0)
        return NULL;
    unsigned long skipped =
        is_numeral(selector) ? strtoul(selector, NULL, 10) : rank_on_node() % count;
    for (unsigned i = 0; i < back_end->device_count; i++)
        if (is_candidate(&back_end->devices[i], device_class, selector) && skipped-- == 0)
            return &back_end->devices[i];
    return NULL;
}

static struct device *search_all(enum device_class device_class, const char *selector)
{
    struct device *device = NULL;
    for (size_t i = 0; i < COUNT_OF(back_ends) && !device; i++)
        device = search(back_end_load(back_ends[i].kind), (int)device_class, selector);
    return device;
}

struct device *device_find(const struct choice *choice, struct setback *setback)
{
    const char *selector = choice->selector, *absence = NULL;
    struct device *device = NULL;
    if (choice->kind < CHOICE_CUDA) {
        device = search_all(choice->kind == CHOICE_GPU ? DEVICE_GPU : DEVICE_ACCELERATOR, selector);
    } else {
        const struct back_end *back_end = back_end_load(choice->kind);
        absence = back_end->absence;
        device = selector[0] ? NULL : search(back_end, DEVICE_GPU, "");
        device = device ? device : search(back_end, ANY_CLASS, selector);
    }
    if (!device)
        setback_note(setback, "choose one that accel-info lists", "there is no device '%s%s%s'%s%s",
                     choice_spellings[choice->kind], selector[0] ? ":" : "", selector,
                     absence ? ": " : "", absence ? absence : "");
    return device;
}

static struct queue *new_queue(struct device *device)
{
    const struct driver *driver = device->back_end->driver;
    if (!device->handle) {
        uint64_t began = trace_now();
        sigset_t signals = process_block_signals();
        device->handle = driver->open(device->index);
        process_restore_signals(&signals);
        trace_on_thread((struct span){SPAN_WAIT, "the device to open", .began = began});
        if (!device->handle)
            return NULL;
        pool_start(&device->pool, driver, device->handle, &device->description.limits);
    }
    struct driver_queue *handle = driver->new_queue(device->handle);
    if (!handle)
        return NULL;
    struct queue *queue = new_zeroed(1, sizeof *queue);
    queue->handle = handle;
    return queue;
}

struct queue *device_take_queue(struct device *device, struct setback *setback)
{
    pthread_mutex_lock(&device->lock);
    struct queue *queue = device->idle_queues;
    if (queue || TRY_TWICE(device, (queue = new_queue(device))))
        device->idle_queues = queue->next_idle;
    pthread_mutex_unlock(&device->lock);
    if (!queue)
        setback_note_fault(setback, device->back_end->driver->error());
    return queue;
}

bool device_open(struct device *device, struct setback *setback)
{
    struct queue *queue = device_take_queue(device, setback);
    if (queue)
        device_give_back_queue(device, queue);
    return queue;
}

void device_give_back_queue(struct device *device, struct queue *queue)
{
    pthread_mutex_lock(&device->lock);
    queue->next_idle = device->idle_queues;
    device->idle_queues = queue;
    pthread_mutex_unlock(&device->lock);
}
