/* What a device can do. Drivers fill this in, and scheduling is steered by it. */
#ifndef ACCEL_LIMITS_H
#define ACCEL_LIMITS_H

#include <stdbool.h>
#include <stdint.h>

enum device_class { DEVICE_CPU, DEVICE_GPU, DEVICE_ACCELERATOR };

struct device_limits {
    enum device_class device_class;
    unsigned compute_units;
    unsigned max_group_size;
    unsigned max_group[3];
    uint64_t max_groups[3];
    uint64_t local_bytes;
    uint64_t memory_bytes;
    uint64_t max_allocation_bytes;
    unsigned max_argument_bytes;
    unsigned pointer_argument_bytes; /* how much of that one array takes */
    bool has_fp64;
    bool has_fp64_matrices; /* it runs `mma` */
    bool has_fp32_denormals;
    bool has_exact_fp32_division; /* and square root */
    bool has_float_atomics;       /* adds floats, perhaps flushing denormals, and doubles */
    bool has_only_32_bit_atomics;
    bool has_math_library; /* its language has the functions of <math.h> */
    /* Set by the runtime: one core runs a group's threads in turn, and the schedule should suit
     * that.
     */
    bool takes_turns;
    /* Only small embedded devices are like this. */
    bool has_only_32_bit_integers;
    bool has_other_byte_order; /* than the host */
    bool has_nonstandard_fp32; /* it rounds toward zero, or has no infinities and NaNs */
};

#endif
