/* ACCEL_TRACE: a timeline in Chrome's trace format, written as the program runs. Thread-safe. */
#ifndef ACCEL_TRACE_H
#define ACCEL_TRACE_H

#include <stdbool.h>
#include <stdint.h>

enum span_kind {
    SPAN_KERNEL,
    SPAN_HOST_RUN,
    SPAN_UPLOAD,
    SPAN_DOWNLOAD,
    SPAN_DEVICE_COPY,
    SPAN_BUILD,
    SPAN_WAIT
};

/* Something that took time. A text may be null, and a number 0, if it does not apply. */
struct span {
    enum span_kind kind;
    const char *name; /* of a loop or an array */
    const char *place, *device;
    uint64_t bytes;
    uint64_t began, ended; /* as from now_ns */
};

/* The time, for a span's `began`; 0, at less cost, if nothing is traced. */
uint64_t trace_now(void);

/* Adds a span that ends now to the calling thread's track, if anything is traced. */
void trace_on_thread(struct span span);

/* Tracks for what runs on devices. */
unsigned trace_new_track(const char *name);
void trace_on_track(unsigned track, const struct span *span);

#endif
