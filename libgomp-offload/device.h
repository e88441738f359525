/* Back ends and their devices. Each is loaded when first needed, and lasts. Thread-safe. */
#ifndef ACCEL_DEVICE_H
#define ACCEL_DEVICE_H

#include "codegen/air/air.h"
#include "libgomp-offload/choice.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/pool.h"

struct back_end {
    const struct target *target;
    enum choice_kind kind;

    unsigned device_count;
    struct device *devices;
    const struct driver *driver;
    const char *absence; /* why it has no device, or null */
    _Atomic bool is_loaded;
};

struct queue {
    struct driver_queue *handle;
    struct queue *next_idle;
};

struct device {
    char name[32]; /* as in ACCEL_DEVICE */
    const struct back_end *back_end;
    unsigned index;
    struct driver_description description;

    pthread_mutex_t lock;
    struct queue *idle_queues;
    /* Both are set once a queue has been taken. */
    struct driver_device *_Atomic handle;
    struct pool pool;
};

/* For a kind from CHOICE_CUDA on. */
const struct back_end *back_end_load(enum choice_kind kind);

/* The device for a choice from CHOICE_GPU on, or null after noting a setback. Where the choice
   fits several, it depends on the rank. */
struct device *device_find(const struct choice *choice, struct setback *setback);

/* Makes its handle and its pool ready. Returns false after noting a setback. */
bool device_open(struct device *device, struct setback *setback);

/* A queue for the caller alone, or null after noting a setback. Give it back idle. */
struct queue *device_take_queue(struct device *device, struct setback *setback);
void device_give_back_queue(struct device *device, struct queue *queue);

#endif
