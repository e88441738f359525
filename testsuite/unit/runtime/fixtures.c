/* What the runtime's tests share. */
#include "testsuite/unit/runtime/fixtures.h"

#include "libgomp-offload/support.h"
#include "testsuite/unit/unit.h"

#include <err.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int64_t pick(int64_t low, int64_t high)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (int64_t)(state >> 33) % (high - low + 1);
}

const char *fixture_device(void)
{
    static char name[32];
    snprintf(name, sizeof name, "%s:0", unit_back_end("opencl"));
    return name;
}

struct back_end *fixture_back_end(void)
{
    struct choice choice = {0};
    choice_find(fixture_device(), "", &choice);
    return (struct back_end *)back_end_load(choice.kind);
}

static char scratch_folder[] = "/tmp/accel-test-XXXXXX";
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!scratch_owner) {
        if (!mkdtemp(scratch_folder))
            err(EXIT_FAILURE, "mkdtemp");
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    return new_text("%s/%s", scratch_folder, name);
}

unsigned count_in_errors(const char *text)
{
    static FILE *kept;
    static char errors[1 << 16];
    if (!kept && (!(kept = tmpfile()) || dup2(fileno(kept), STDERR_FILENO) < 0))
        err(EXIT_FAILURE, "cannot keep standard error");
    if (pread(fileno(kept), errors, sizeof errors - 1, 0) < 0)
        abort();
    unsigned count = 0;
    for (const char *at = strstr(errors, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

void sample_start(struct sample *sample)
{
    sample->plan = (struct plan){.array_count = SAMPLE_ARRAYS, .arrays = sample->arrays};
    sample->arrays[0] = (struct plan_array){.name = "a", .touches = sample->touches[0]};
    sample->arrays[1] = (struct plan_array){.name = "b", .touches = sample->touches[1]};
}

struct plan_touch *sample_add(struct sample *sample, unsigned array, struct plan_touch touch)
{
    unsigned index = sample->arrays[array].touch_count++;
    touch.begin = touch.origin;
    touch.end = touch.origin + touch.bytes;
    for (unsigned i = 0; i < touch.term_count; i++) {
        struct plan_term term = sample->terms[array][index][i] = touch.terms[i];
        touch.begin += term.stride * (term.stride < 0 ? term.last : term.first);
        touch.end += term.stride * (term.stride < 0 ? term.first : term.last);
    }
    touch.terms = sample->terms[array][index];
    sample->touches[array][index] = touch;
    return &sample->touches[array][index];
}

unsigned touch_count_points(const struct plan_touch *touch)
{
    unsigned points = 1;
    for (unsigned i = 0; i < touch->term_count; i++)
        points *= touch->terms[i].last - touch->terms[i].first + 1;
    return points;
}

uint64_t touch_address(const struct plan_touch *touch, unsigned point, int64_t *numbers)
{
    uint64_t address = touch->origin;
    for (unsigned i = 0; i < touch->term_count; i++) {
        const struct plan_term *term = &touch->terms[i];
        numbers[i] = term->first + point % (term->last - term->first + 1);
        point /= term->last - term->first + 1;
        address += term->stride * numbers[i];
    }
    return address;
}

struct mock_state mock = {.room = UINT64_MAX};

static const char *mock_error(void)
{
    return "the mock refuses";
}

static struct driver_buffer *mock_allocate(struct driver_device *device, uint64_t bytes)
{
    (void)device;
    if (bytes > mock.room)
        return NULL;
    mock.room -= bytes;
    mock.allocations++;
    struct driver_buffer *buffer = new_zeroed(1, sizeof *buffer + bytes);
    buffer->size = bytes;
    memset(buffer->bytes, MOCK_JUNK, bytes);
    return buffer;
}

static void mock_release(struct driver_device *device, struct driver_buffer *buffer)
{
    (void)device;
    mock.room += buffer->size;
    free(buffer);
}

static bool is_well_shaped(const struct driver_copy *copy)
{
    return (copy->rows == 1 || copy->pitch >= copy->width) &&
           (copy->planes <= 1 || (copy->plane_pitch % copy->pitch == 0 &&
                                  copy->plane_pitch >= copy->rows * copy->pitch));
}

static bool mock_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    (void)queue;
    uint64_t runs = copy->rows * (copy->planes ? copy->planes : 1), bytes = runs * copy->width;
    if (!copy->packed) {
        mock.copies++;
        *(copy->to_device ? &mock.bytes_to_device : &mock.bytes_to_host) += bytes;
    }
    if (!is_well_shaped(copy) || (copy->packed && bytes > copy->packed->size))
        return false;
    char *packed = copy->packed ? (char *)copy->packed->bytes : copy->host;
    for (uint64_t run = 0; run < runs; run++, packed += copy->width) {
        uint64_t offset =
            copy->offset + run % copy->rows * copy->pitch + run / copy->rows * copy->plane_pitch;
        if (offset + copy->width > copy->buffer->size)
            return false;
        char *spread = (char *)copy->buffer->bytes + offset;
        memcpy(copy->to_device ? spread : packed, copy->to_device ? packed : spread, copy->width);
    }
    return true;
}

static bool mock_wait(struct driver_queue *queue)
{
    (void)queue;
    return true;
}

static bool mock_move(struct driver_queue *queue, struct driver_address to,
                      struct driver_address from, uint64_t bytes)
{
    (void)queue;
    return to.offset + bytes <= to.buffer->size && from.offset + bytes <= from.buffer->size &&
           memcpy(to.buffer->bytes + to.offset, from.buffer->bytes + from.offset, bytes);
}

static bool mock_fill(struct driver_queue *queue, struct driver_address to, uint8_t value,
                      uint64_t bytes)
{
    (void)queue;
    return to.offset + bytes <= to.buffer->size &&
           memset(to.buffer->bytes + to.offset, value, bytes);
}

static struct driver_device *mock_open(unsigned index)
{
    (void)index;
    return (struct driver_device *)&mock;
}

static struct driver_queue *mock_new_queue(struct driver_device *device)
{
    return (struct driver_queue *)device;
}

static void *mock_allocate_pinned(struct driver_device *device, uint64_t bytes)
{
    (void)device;
    struct driver_buffer *buffer = new_zeroed(1, sizeof *buffer + bytes);
    buffer->size = bytes;
    return memset(buffer->bytes, MOCK_JUNK, bytes);
}

static struct driver_buffer *mock_view_pinned(struct driver_device *device, void *pinned)
{
    (void)device;
    return (struct driver_buffer *)pinned - 1;
}

/* Work is done as it is queued, so events have nothing to do. */
static struct driver_event *mock_new_event(struct driver_device *device)
{
    return (struct driver_event *)device;
}

static void mock_free_event(struct driver_event *event)
{
    (void)event;
}

static bool mock_order(struct driver_queue *queue, struct driver_event *event)
{
    return queue && event;
}

static bool mock_wait_for_event(struct driver_event *event)
{
    return event;
}

const struct driver mock_driver = {.error = mock_error,
                                   .open = mock_open,
                                   .allocate = mock_allocate,
                                   .release = mock_release,
                                   .allocate_pinned = mock_allocate_pinned,
                                   .view_pinned = mock_view_pinned,
                                   .new_queue = mock_new_queue,
                                   .copy = mock_copy,
                                   .move = mock_move,
                                   .fill = mock_fill,
                                   .wait = mock_wait,
                                   .new_event = mock_new_event,
                                   .free_event = mock_free_event,
                                   .record = mock_order,
                                   .await = mock_order,
                                   .wait_for_event = mock_wait_for_event};

struct device *mock_device(unsigned index)
{
    static const struct back_end back_end = {.driver = &mock_driver};
    static struct device devices[2];
    struct device *device = &devices[index];
    if (!device->back_end) {
        *device = (struct device){
            "mock", &back_end, index,
            .description.limits = {.memory_bytes = 1 << 30, .max_allocation_bytes = 1 << 28},
            .lock = PTHREAD_MUTEX_INITIALIZER};
        device_open(device, NULL);
    }
    return device;
}
