/* accel's C API. Marked loops and directives need none of it. Any thread may call any function. */
#ifndef ACCEL_H
#define ACCEL_H

#ifdef __cplusplus
extern "C" {
#endif

/* How many devices there are, apart from the host. Loads every driver. */
int accel_device_count(void);
/* Such as "cuda:0"; null for an index that is out of range. */
const char *accel_device_name(int index);

/* Acts as a `device` clause on this thread's loops that have none; null undoes it. Returns 0, or -1
   with no effect if the choice is not understood or there is no such device. */
int accel_set_device(const char *choice);
/* Where this thread's last loop ran: a device's name, "host" or "seq". Null before the first. */
const char *accel_last_device(void);

/* Starts this thread's device now, which under `auto` is the GPU. */
void accel_warm_up(void);

/* Writes what ACCEL_PROFILE would, so far. Returns 0, or -1 with errno set. */
int accel_write_profile(const char *path);

/* Where a byte of a `data` or `enter` range lies on this thread's device, until the range ends. The
   whole range is brought up to date there and marked as written, so ask again before each use that
   writes. Gives `host` itself if the device is the host. Null outside such a range, and on a device
   that has no addresses, as under OpenCL. */
void *accel_device_pointer(const void *host);
/* The cudaStream_t or cl_command_queue on which this thread's later loops and copies are ordered.
   Null if the device is the host. */
void *accel_stream(void);
/* Waits for this thread's loops, and for all that it has put on its stream. */
void accel_wait(void);

#ifdef __cplusplus
}
#endif

#endif
