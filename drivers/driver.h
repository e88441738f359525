/* The table through which the runtime drives a device API. Each module exports one.

   Any thread may call any function, but a queue serves one thread at a time. A function that fails
   returns false or null, and `error` then says why. Devices, once open, last as long as the
   process. */
#ifndef ACCEL_DRIVER_H
#define ACCEL_DRIVER_H

#include "drivers/limits.h"

#include <stddef.h>

/* Raise this for any change here or in limits.h. */
#define DRIVER_VERSION 4

struct driver_device;
struct driver_queue;
struct driver_event;
struct driver_timer;
struct driver_buffer;
struct driver_kernel;
struct driver_replay;

struct driver_description {
    char hardware[256];
    char software[512]; /* differs whenever compiled kernels might */
    struct device_limits limits;
};

struct driver_code {
    const void *bytes; /* source text is followed by a zero byte, which `size` leaves out */
    size_t size;
    bool is_binary; /* it came from `save` */
    const char *entry;
};

/* `rows` runs of `width` bytes, which start `pitch` bytes apart in the buffer and follow each other
   without gaps on the host. Above 1, `planes` repeats them `plane_pitch` bytes apart, which is at
   least `rows` whole pitches. The bytes in the buffer's gaps are not touched. */
struct driver_copy {
    bool to_device;
    void *host;
    struct driver_buffer *buffer;
    uint64_t offset, width, rows, pitch, planes, plane_pitch;
    struct driver_buffer *packed; /* if not null, its start takes the place of `host` */
};

struct driver_address {
    struct driver_buffer *buffer;
    uint64_t offset;
};

struct driver_argument {
    unsigned scalar_bytes;        /* 4 or 8; 0 for a pointer */
    struct driver_buffer *buffer; /* null for a pointer that is never followed */
    uint64_t bits;                /* the scalar, or a signed offset from the buffer's start */
};

struct driver_launch {
    struct driver_kernel *kernel;
    uint64_t groups[3];
    uint32_t group[3];
    unsigned argument_count;
    const struct driver_argument *arguments;
    /* For the runtime alone: where its time is counted, or null; and whether that adds to the
       time of the kernel before, since both belong to one execution of a loop. */
    struct profile_entry *account;
    bool continues;
};

enum { DRIVER_MOST_STEPS = 64 };

/* One launch of a replay. */
struct driver_step {
    struct driver_launch launch;
    uint64_t after; /* a bit for each earlier step that must have finished */
};

enum timer_state { TIMER_RUNNING, TIMER_READ, TIMER_LOST };

struct driver {
    /* This thread's last failure: the call, the error's name and any build log. */
    const char *(*error)(void);

    /* Call once, before the rest. Returns how many devices there are; 0 is a failure. */
    unsigned (*start)(void);
    bool (*describe)(unsigned index, struct driver_description *description);
    /* Of a device that has been described. */
    struct driver_device *(*open)(unsigned index);

    /* Sets *max_group_size to the most threads that a group of this kernel may have. */
    struct driver_kernel *(*build)(struct driver_device *device, const struct driver_code *code,
                                   unsigned *max_group_size);
    /* Gives, once, a binary of a kernel that was built from source, for the caller to free. */
    void *(*save)(struct driver_kernel *kernel, size_t *size);
    void (*unload)(struct driver_kernel *kernel);
    /* Source that is not text, as text for the caller to free. Only such drivers need have this. */
    char *(*disassemble)(const struct driver_code *code);

    struct driver_buffer *(*allocate)(struct driver_device *device, uint64_t bytes);
    void (*release)(struct driver_device *device, struct driver_buffer *buffer);
    /* Host memory that the device copies fastest, and while the host goes on. It is never freed. */
    void *(*allocate_pinned)(struct driver_device *device, uint64_t bytes);
    /* A buffer through which kernels reach such memory in place. Not every driver has this. */
    struct driver_buffer *(*view_pinned)(struct driver_device *device, void *pinned);
    /* Makes whole pages of the program's as quick to copy, for all the driver's devices. Not every
       driver has these. */
    bool (*pin)(struct driver_device *device, void *pages, uint64_t bytes);
    void (*unpin)(struct driver_device *device, void *pages);

    /* A queue does its work in order, and starts it unasked. A copy may use its host memory until
       it has been waited for. A call that fails has started no kernel, and may be repeated. Work
       that fails late makes the next `wait` fail, also that of a queue which has awaited it. Of
       queues so related, only the first to be waited for need say so. */
    struct driver_queue *(*new_queue)(struct driver_device *device);
    bool (*copy)(struct driver_queue *queue, const struct driver_copy *copy);
    /* Within one device, between bytes that do not overlap. */
    bool (*move)(struct driver_queue *queue, struct driver_address to, struct driver_address from,
                 uint64_t bytes);
    bool (*fill)(struct driver_queue *queue, struct driver_address to, uint8_t value,
                 uint64_t bytes);
    bool (*launch)(struct driver_queue *queue, const struct driver_launch *launch);
    bool (*wait)(struct driver_queue *queue);

    /* An event stands for the work that a queue had been given when it was last recorded, and for
       none before that. It may be recorded again or freed while queues still await it. It serves
       one thread at a time, and the queues of one device. Queues that have awaited each other serve
       the same thread from then on. */
    struct driver_event *(*new_event)(struct driver_device *device);
    void (*free_event)(struct driver_event *event);
    bool (*record)(struct driver_queue *queue, struct driver_event *event);
    /* Holds back the queue's later work, but not the caller. */
    bool (*await)(struct driver_queue *queue, struct driver_event *event);
    bool (*wait_for_event)(struct driver_event *event);

    /* A timer finds when the work between its start and its stop ran. It is never freed. */
    struct driver_timer *(*new_timer)(struct driver_device *device);
    bool (*start_timer)(struct driver_queue *queue, struct driver_timer *timer);
    bool (*stop_timer)(struct driver_queue *queue, struct driver_timer *timer);
    /* Does not wait. The times are on the device's own clock, which starts anywhere. Read each
       measurement once, and one timer of a device at a time. */
    enum timer_state (*read_timer)(struct driver_timer *timer, int64_t *began_ns,
                                   int64_t *ended_ns);

    /* All null if the API has no replays. A replay starts many launches at once, as one piece of a
       queue's work. It serves one thread at a time. Updating a step, which keeps its kernel, or
       freeing the replay, does not affect what has been started. */
    struct driver_replay *(*new_replay)(struct driver_device *device,
                                        const struct driver_step *steps, unsigned count);
    bool (*update_replay)(struct driver_replay *replay, unsigned step,
                          const struct driver_launch *launch);
    bool (*replay)(struct driver_queue *queue, struct driver_replay *replay);
    void (*free_replay)(struct driver_replay *replay);

    /* For the program's own use of the API: a CUstream, a cl_command_queue or a command list, and
       an address that kernels can follow, which is null where the API has none. */
    void *(*native_queue)(struct driver_queue *queue);
    void *(*native_address)(struct driver_address address);
};

/* The module's table, or null if it was built for another DRIVER_VERSION. */
typedef const struct driver *driver_entry(unsigned version);
driver_entry accel_driver;

#endif
