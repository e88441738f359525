/* What the runtime's tests share: random numbers, files, plans, and a device in host memory. */
#ifndef ACCEL_TESTSUITE_FIXTURES_H
#define ACCEL_TESTSUITE_FIXTURES_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/device.h"

/* From `low` to `high`, the same sequence in every run. */
int64_t pick(int64_t low, int64_t high);

/* A path in a folder that is removed when the test ends. */
const char *scratch_path(const char *name);

/* From the first call on, standard error is kept. How often it has held `text` so far. */
unsigned count_in_errors(const char *text);

/* The real device that launches are tested on, such as "opencl:0", and its back end. */
const char *fixture_device(void);
struct back_end *fixture_back_end(void);

enum { SAMPLE_ARRAYS = 2, SAMPLE_TOUCHES = 32, SAMPLE_TERMS = 4 };

/* A plan with arrays called "a" and "b". */
struct sample {
    struct plan plan;
    struct plan_array arrays[SAMPLE_ARRAYS];
    struct plan_touch touches[SAMPLE_ARRAYS][SAMPLE_TOUCHES];
    struct plan_term terms[SAMPLE_ARRAYS][SAMPLE_TOUCHES][SAMPLE_TERMS];
};

void sample_start(struct sample *sample);
/* Copies a touch with its terms, and works out its range. */
struct plan_touch *sample_add(struct sample *sample, unsigned array, struct plan_touch touch);

/* How many ways there are to choose the terms' numbers, and the address for one such way. */
unsigned touch_count_points(const struct plan_touch *touch);
uint64_t touch_address(const struct plan_touch *touch, unsigned point, int64_t *numbers);

/* Only memory and copies work. New memory holds MOCK_JUNK, and a copy beyond it fails. */
extern const struct driver mock_driver;
enum { MOCK_JUNK = 0xee };
/* One of two open devices with that driver. */
struct device *mock_device(unsigned index);

extern struct mock_state {
    uint64_t room; /* what is left to allocate */
    unsigned allocations, copies;
    uint64_t bytes_to_device, bytes_to_host;
} mock;

struct driver_buffer {
    uint64_t size;
    unsigned char bytes[];
};

#endif
