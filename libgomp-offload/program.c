/* Lowers a loop to a target's code and has the driver build it, unless the result is in memory or
   on disk already. A failure is remembered too, so it costs its time only once. */
#include "libgomp-offload/program.h"

#include "codegen/air/text.h"
#include "codegen/target/target.h"
#include "libgomp-offload/cache.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/shapes.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/trace/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Each may abandon buffers that the device could still be using. */
enum { MOST_FAULTS_IN_A_ROW = 3 };

static void write_dump(struct loop *loop, const char *stem, const char *extension,
                       struct spelling contents)
{
    char *path = new_text("%s.%s", stem, extension);
    if (!write_file(path, contents.bytes, contents.size) && loop_is_news(loop, "ACCEL_DUMP"))
        say("cannot write '%s': %s; check ACCEL_DUMP", path, strerror(errno));
    free(path);
}

/* Takes the text, which may be null. */
static void dump_text(struct loop *loop, const char *stem, const char *extension, char *text)
{
    if (text)
        write_dump(loop, stem, extension, (struct spelling){text, strlen(text)});
    free(text);
}

/* The source's hash tells apart variants, and loops of one name. */
static void dump(struct loop *loop, const struct program *program, struct spelling source)
{
    const char *folder = settings_get()->dump_folder;
    const struct back_end *back_end = program->device->back_end;
    const struct air_function *function = program->kernel->function;
    char *stem = new_text("%s/%s-%08" PRIx32, folder, function->name,
                          (uint32_t)hash_bytes(source.bytes, source.size));
    struct driver_code code = {source.bytes, source.size, .entry = function->name};
    make_folder(folder, 0777);
    dump_text(loop, stem, "air", air_print(function));
    write_dump(loop, stem, back_end->target->extension, source);
    if (!back_end->target->is_text)
        dump_text(loop, stem, "spvasm", back_end->driver->disassemble(&code));
    free(stem);
}

static bool load(struct program *program, const void *bytes, size_t size, bool is_binary)
{
    const struct device *device = program->device;
    struct driver_code code = {bytes, size, is_binary, program->kernel->function->name};
    program->handle =
        device->back_end->driver->build(device->handle, &code, &program->max_group_size);
    return program->handle != NULL;
}

static bool load_cached(struct program *program, const char *folder, const char *key)
{
    size_t size;
    void *binary = cache_load(folder, key, &size);
    bool loaded = binary && load(program, binary, size, true);
    free(binary);
    return loaded;
}

static void store(const struct program *program, const char *folder, const char *key)
{
    size_t size;
    void *binary = program->device->back_end->driver->save(program->handle, &size);
    if (binary)
        cache_store(folder, key, binary, size);
    free(binary);
}

/* The kernel's AIR says all that it does. The hash tells targets apart, and their changes. */
static char *make_key(const struct program *program, struct spelling source)
{
    const struct driver_description *description = &program->device->description;
    char *air = air_print(program->kernel->function);
    char *key = new_text("accel " ACCEL_VERSION "\n%s\n%s\n%" PRIx64 "\n%s", description->hardware,
                         description->software, hash_bytes(source.bytes, source.size), air);
    free(air);
    return key;
}

static void compile(const struct loop *loop, struct program *program, struct spelling source)
{
    const struct device *device = program->device;
    const char *folder = settings_get()->cache_folder;
    char *key = folder ? make_key(program, source) : NULL;
    bool is_cached = folder && load_cached(program, folder, key);
    if (!is_cached && !load(program, source.bytes, source.size, false))
        setback_note_fault(&program->failure, device->back_end->driver->error());
    else if (!is_cached && folder)
        store(program, folder, key);
    if (program->handle && settings_get()->debug)
        say("%s: %s a kernel for %s%s", loop->place, is_cached ? "loads" : "builds", device->name,
            is_cached ? " from the cache" : "");
    free(key);
}

static void build(const struct launch *launch, struct program *program)
{
    const struct device *device = program->device;
    struct device_limits limits = device->description.limits;
    limits.has_math_library &= !settings_get()->portable_math;
    uint64_t began = now_ns();
    program->kernel = schedule_kernel(launch->plan, &program->variant, &limits);
    if (program->kernel->refusal) {
        const char *remedy = program->kernel->remedy;
        setback_note(&program->failure, remedy ? remedy : "choose another device with ACCEL_DEVICE",
                     "%s", program->kernel->refusal);
        return;
    }
    struct spelling source = device->back_end->target->spell(program->kernel->function);
    if (settings_get()->debug)
        say("%s: lowers a kernel in %" PRIu64 " us", launch->loop->place,
            (now_ns() - began) / 1000);
    if (settings_get()->dump_folder)
        dump(launch->loop, program, source);
    compile(launch->loop, program, source);
    free(source.bytes);
}

static struct program *add_variant(struct launch *launch, const struct device *device,
                                   const struct kernel_variant *variant)
{
    struct loop *loop = launch->loop->origin;
    uint64_t began = now_ns();
    struct program *program = new_zeroed(1, sizeof *program);
    *program = (struct program){.device = device, .variant = *variant, .next = loop->programs};
    build(launch, program);
    loop->programs = program;
    launch->costs.compile_ns += now_ns() - began;
    trace_on_thread(
        (struct span){SPAN_BUILD, loop->name, loop->place, device->name, .began = began});
    return program;
}

/* A driver's threads may load libraries to build a kernel, and a CPU device's to run one. */
static bool check_loader(const struct device *device, bool is_built, struct setback *setback)
{
    bool is_gpu = device->description.limits.device_class == DEVICE_GPU;
    if ((is_built && is_gpu) || !process_is_in_loader())
        return true;
    setback_note(setback, "run it after dlopen returns, or before dlclose",
                 "a driver could hang while a library is being loaded or unloaded");
    return false;
}

static const struct program *find_variant(struct launch *launch, const struct device *device,
                                          const struct kernel_variant *variant)
{
    struct loop *loop = launch->loop->origin;
    pthread_mutex_lock(&loop->lock);
    struct program *program = loop->programs;
    while (program &&
           (program->device != device || memcmp(&program->variant, variant, sizeof *variant) != 0))
        program = program->next;
    if (!check_loader(device, program, &launch->setback))
        program = NULL;
    else if (!program)
        program = add_variant(launch, device, variant);
    pthread_mutex_unlock(&loop->lock);
    return program;
}

static bool check_built(const struct program *program, struct setback *setback)
{
    if (program->handle && !program->is_given_up)
        return true;
    setback_note(setback, program->failure.remedy, "%s", program->failure.cause);
    setback->is_fault = setback->quotes_driver = program->failure.is_fault;
    return false;
}

/* How large a group may be depends on the kernel's registers, which only building it tells. */
const struct program *program_find(struct launch *launch, const struct device *device,
                                   struct kernel_shape *shape)
{
    struct launch_facts facts = launch->facts;
    for (;;) {
        *shape = shapes_find(launch, &facts, device);
        const struct program *program = find_variant(launch, device, &shape->variant);
        const uint32_t *group = shape->variant.group;
        if (!program || !check_built(program, &launch->setback))
            return NULL;
        if (group[0] * group[1] * group[2] <= program->max_group_size)
            return program;
        if (program->max_group_size == 0 ||
            (facts.group_size_cap > 0 && program->max_group_size >= facts.group_size_cap)) {
            setback_note_fault(&launch->setback, "no work-group size suits its kernel");
            return NULL;
        }
        facts.group_size_cap = program->max_group_size;
    }
}

void program_note_run(const struct program *shared, const struct setback *setback)
{
    struct program *program = (struct program *)shared;
    unsigned faults = program->faults_in_a_row;
    if (!setback->is_fault && faults > 0 && faults < MOST_FAULTS_IN_A_ROW) {
        atomic_compare_exchange_strong(&program->faults_in_a_row, &faults, 0);
    } else if (setback->is_fault && ++program->faults_in_a_row == MOST_FAULTS_IN_A_ROW) {
        setback_note_fault(&program->failure, setback->cause);
        program->is_given_up = true;
    }
}
