/* The steps that turn an analysed loop into a kernel. schedule.c puts them in order. */
#ifndef ACCEL_SCHEDULE_STEPS_H
#define ACCEL_SCHEDULE_STEPS_H

#include "codegen/schedule/schedule.h"

/* Of local memory, for step_reduce. More would leave room for fewer groups on a compute unit. */
enum { TREE_LOCAL_BYTES = 16 << 10 };

/* A kernel in the making. */
struct draft {
    const struct plan *plan;
    const struct kernel_variant *variant;
    const struct device_limits *limits;
    struct kernel *kernel;
    struct air_function *function; /* the kernel's */

    /* Set by step_extract. */
    struct air_value *bounds[PLAN_MAX_LEVELS]; /* plan->counts, for the parallel levels */
    struct air_value *firsts[PLAN_MAX_LEVELS]; /* likewise plan->firsts, or null but in a part */
    struct air_value *partials;                /* the region for the groups' results, or null */
    /* Set by step_map: what one thread has found for each reduction when it returns. */
    struct partial_code *totals;
};

/* Adds a param at `entry`, which is in the first block, and lists it. `name` may be null. */
struct air_value *draft_add_argument(struct draft *draft, struct air_builder *entry,
                                     struct kernel_argument argument, const char *name);
/* How much of the device's limit the arguments take. */
unsigned draft_argument_bytes(const struct draft *draft);

/* Readies a mapped kernel whose arrays do not overlap for a step that looks at its loops. */
void draft_tidy(struct draft *draft);

/* How many iterations lie along an axis of the grid. */
struct air_value *draft_axis_extent(const struct draft *draft, struct air_builder *builder,
                                    unsigned axis, enum air_type type);

/* Makes a function that runs the whole nest on one thread, and lists its arguments. */
void step_extract(struct draft *draft);
/* Turns each `assert` into a way out of the nest that raises the failure flag. */
void step_lower_assertions(struct draft *draft);
/* Turns the host addresses in rows into offsets on the device, and drops what surveys needed. */
void step_translate_rows(struct draft *draft);

/* Leaves no `accumulator` but those with bins. In a draft, each has its index in the plan as its
 * number. */
void step_accumulate(struct draft *draft);
/* In place of all these steps, makes the kernel of merge.h. */
void step_build_merge(struct draft *draft);
/* Expresses the atomics that the device lacks by those that it has. */
void step_lower_atomics(struct draft *draft);
/* Gives each thread its own copy of each work array. */
void step_copy_work_arrays(struct draft *draft);
/* Leaves each thread only its own iterations of the parallel levels. */
void step_map(struct draft *draft);
/* Moves the additions to each `accumulator` into local memory. */
void step_use_bins(struct draft *draft);
/* Merges the totals of a group's threads, and stores them among the partials. */
void step_reduce(struct draft *draft);
/* Moves private regions that are large, or sized at the launch, to scratch memory. */
void step_use_scratch(struct draft *draft);
/* Passes through memory the arguments that exceed the device's limit. None may be added later. */
void step_pack_arguments(struct draft *draft);
/* Sets the kernel's refusal if the device lacks something that it needs. */
void step_check_limits(struct draft *draft);

/* Counts in 32 bits in the loops flagged `narrow`. */
void step_narrow(struct air_function *function);
/* Replaces each `complex` by real operations, `math` among them. */
void step_inline_complex(struct air_function *function);
/* Replaces each `math` by the operations of accel's own library. */
void step_inline_math(struct air_function *function);
/* Flags the loads from arguments that are never stored to. Arguments must not overlap. */
void step_mark_readonly(struct air_function *function);
/* Takes out of inner loops such loads as stay the same, and the one element that they update. */
void step_keep_in_registers(struct draft *draft);
/* Moves read-only loads ahead of slow arithmetic, so that they are all in flight at once. */
void step_load_early(struct air_function *function);
/* Turns multiplies and adds flagged `contract` into fma. */
void step_fuse(struct air_function *function);
/* Rounds float quotients and square roots correctly, on a device that does not. */
void step_divide_exactly(struct air_function *function, bool has_fp64);
/* Unrolls short loops that load, so that several loads are in flight at once. */
void step_unroll(struct air_function *function, bool may_be_wide);
/* Moves the constant part of each access's offset to the outside, and scales by shifting. */
void step_split_addresses(struct air_function *function);

#endif
