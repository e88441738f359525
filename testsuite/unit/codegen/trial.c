/* Carries a kernel through a target and a driver, as a launch does. */
#include "testsuite/unit/codegen/trial.h"

#include "codegen/air/verify.h"
#include "codegen/target/target.h"
#include "drivers/error.h"
#include "drivers/spirv/tools.h"
#include "testsuite/unit/unit.h"

#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 16 };

struct back_end {
    const char *name;
    const struct target *target;
    const struct driver *driver;
    unsigned device_count;
};

static void load(struct back_end *back_end)
{
    char path[64];
    snprintf(path, sizeof path, "stage/lib/accel/%s.so", back_end->name);
    void *module = dlopen(path, RTLD_NOW);
    if (!module)
        puts(dlerror());
    CU_ASSERT_PTR_NOT_NULL_FATAL(module);
    driver_entry *entry = (driver_entry *)dlsym(module, "accel_driver");
    back_end->driver = entry(DRIVER_VERSION);
    back_end->device_count = back_end->driver->start();
}

static bool execute(const struct driver *driver, struct driver_device *device,
                    struct driver_kernel *kernel, const struct trial *trial, void *memory)
{
    struct driver_queue *queue = driver->new_queue(device);
    struct driver_buffer *buffer = driver->allocate(device, trial->bytes);
    if (!queue || !buffer)
        return false;
    struct driver_argument arguments[MAX_ARGUMENTS];
    for (unsigned i = 0; i < trial->argument_count; i++) {
        arguments[i] = trial->arguments[i];
        arguments[i].buffer = arguments[i].scalar_bytes ? NULL : buffer;
    }
    struct driver_launch launch = {kernel, .argument_count = trial->argument_count, arguments};
    for (unsigned axis = 0; axis < 3; axis++) {
        launch.groups[axis] = trial->groups[axis] ? trial->groups[axis] : 1;
        launch.group[axis] = trial->kernel->group[axis];
    }
    struct driver_copy in = {true, memory, buffer, .width = trial->bytes, .rows = 1}, out = in;
    out.to_device = false;
    bool has_run = driver->copy(queue, &in) && driver->launch(queue, &launch) &&
                   driver->copy(queue, &out) && driver->wait(queue);
    driver->release(device, buffer);
    return has_run;
}

static bool holds_expected(const struct trial *trial, const void *outcome)
{
    const unsigned char *got = outcome, *expected = trial->expected;
    for (size_t i = 0; i < trial->bytes; i++)
        if (got[i] != expected[i]) {
            printf("byte %zu is 0x%02x, not 0x%02x\n", i, got[i], expected[i]);
            return false;
        }
    return true;
}

static void run_on_device(const struct back_end *back_end, unsigned index,
                          const struct trial *trial)
{
    const struct driver *driver = back_end->driver;
    struct spelling source = back_end->target->spell(trial->kernel);
    void *memory = memcpy(malloc(trial->bytes), trial->memory, trial->bytes);
    struct driver_code code = {source.bytes, source.size, .entry = trial->kernel->name};
    unsigned max_group_size;
    struct driver_device *device = driver->open(index);
    struct driver_kernel *kernel = device ? driver->build(device, &code, &max_group_size) : NULL;
    bool has_run = kernel && execute(driver, device, kernel, trial, memory);
    bool is_right = has_run && (trial->is_right ? trial->is_right : holds_expected)(trial, memory);
    printf("%s on device %u of %s: %s\n", trial->kernel->name, index, back_end->name,
           is_right  ? "right"
           : has_run ? "wrong"
                     : driver->error());
    CU_ASSERT(is_right);
    if (kernel)
        driver->unload(kernel);
    free(memory);
    free(source.bytes);
}

static void assemble(const struct air_function *kernel)
{
    char *text = target_ptx(kernel);
    char *command[] = {"ptxas", "-arch=sm_90", "-Werror", "-o", "/dev/null", "-ias", text, NULL};
    pid_t child;
    int status = posix_spawnp(&child, *command, NULL, NULL, command, environ);
    if (status == ENOENT)
        printf("UNSUPPORTED: assembling %s needs ptxas\n", kernel->name);
    else
        CU_ASSERT(status == 0 && waitpid(child, &status, 0) == child && status == 0);
    free(text);
}

static void validate(const struct air_function *kernel)
{
    struct spelling module = targets[TARGET_SPIRV].spell(kernel);
    bool is_valid = spirv_validate(&(struct driver_code){module.bytes, .size = module.size});
    if (!is_valid)
        puts(driver_error());
    CU_ASSERT(is_valid);
    free(module.bytes);
}

void trial_run(const struct trial *trial)
{
    static struct back_end back_ends[] = {
        {"opencl", .target = &targets[TARGET_OPENCL]},
        {"spirv", .target = &targets[TARGET_SPIRV]},
        {"level-zero", .target = &targets[TARGET_SPIRV]},
        {"cuda", .target = &targets[TARGET_PTX]},
    };
    char *fault = air_verify(trial->kernel);
    if (fault)
        puts(fault);
    CU_ASSERT_FATAL(!fault && trial->argument_count <= MAX_ARGUMENTS);
    assemble(trial->kernel);
    validate(trial->kernel);
    unsigned runs = 0;
    for (size_t i = 0; i < sizeof back_ends / sizeof *back_ends; i++) {
        if (!back_ends[i].driver &&
            strcmp(back_ends[i].name, unit_back_end(back_ends[i].name)) == 0)
            load(&back_ends[i]);
        for (unsigned index = 0; index < back_ends[i].device_count; index++)
            if (back_ends[i].driver->describe(index, &(struct driver_description){0})) {
                run_on_device(&back_ends[i], index, trial);
                runs++;
            }
    }
    CU_ASSERT(runs > 0);
}
