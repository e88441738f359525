/* From an analysed loop, the facts of a launch and a device's limits to a kernel. */
#ifndef ACCEL_SCHEDULE_H
#define ACCEL_SCHEDULE_H

#include "codegen/plan/plan.h"
#include "drivers/limits.h"

/* What the runtime found out beyond the plan. Its shapes.c compares each field. */
struct launch_facts {
    unsigned parallel_levels; /* the first this many levels are independent; at least 1 */
    bool arrays_overlap;      /* some written array shares bytes with another array */
    bool has_distinct_loops;  /* the flag `distinct` on loops counts, unless arrays overlap */
    uint8_t row_steps;        /* as in struct kernel_variant */
    unsigned group_size_cap;  /* what an earlier build of this kernel could take; 0 if unknown */
    unsigned merges;          /* as in struct kernel_variant */
};

/* An accumulator has a copy for each thread along the axes whose bits are set, or takes atomic
   additions. With 0 it is updated like any array. */
enum { SHARING_AXES = 7, SHARING_ATOMIC = 8 };

enum blocking_kind {
    BLOCK_NOTHING,
    BLOCK_PRODUCTS,   /* an inner loop combines what depends on each axis alone */
    BLOCK_MATRICES,   /* the same, laid out for `mma` */
    BLOCK_WINDOWS,    /* an inner loop slides over what the neighbours along axis 1 load */
    BLOCK_TRANSPOSES, /* a load is contiguous along axis 1 */
    BLOCK_LANES,      /* several threads share each iteration's inner loops */
    BLOCK_STREAMS,    /* a thread takes several iterations of a light loop */
    /* These two have no tiles, and use no other field; see teams/teams.h. */
    BLOCK_TEAMS,
    BLOCK_SLICES,
};

/* See blocking/triangles.h. */
struct triangle {
    uint16_t level;  /* whose count changes from row to row; 0 if the nest is rectangular */
    int8_t growth;   /* by how much: 1 or -1 */
    bool is_shifted; /* rows end together in the box; otherwise they begin together */
};

/* See blocking/blocking.h. All counts are powers of two, and the pairs are for axes 0 and 1. */
struct blocking {
    uint16_t kind;
    uint16_t threads[2];  /* of a group, leaving out lanes */
    uint16_t copies[2];   /* iterations for one thread */
    uint16_t run[2];      /* how many of those are neighbours */
    uint16_t lanes;       /* threads for one iteration */
    bool lanes_are_apart; /* by a row of threads; otherwise they are neighbours */
    uint8_t skew;         /* how far tiles move back along axis 0, for their stores to be aligned */
    uint16_t depth;       /* iterations of an inner loop that local memory holds at once */
    uint16_t aligned_arrays; /* by index: those in which a run along axis 0 moves as one */
    struct triangle triangle;
};

/* A level with no axis stays a loop in each thread. */
enum { NO_AXIS = 3 };

/* The few coarse facts that a kernel is specialised on. They are compared with memcmp, so the
   fields must leave no padding. */
struct kernel_variant {
    uint32_t group[3];
    uint32_t full_levels; /* bit L: level L's loop always runs exactly plan->counts[L] times */
    struct blocking blocking;
    uint16_t merges; /* 0 for the loop's kernel; for that of merge.h, 1 plus its accumulator */
    uint8_t parallel_levels;
    uint8_t axis_of_level[PLAN_MAX_LEVELS];
    uint8_t row_steps; /* the table of rows has 2 to the power of this many entries */
    uint8_t sharing[MOST_ACCUMULATORS];
    /* If not 0, atomic additions go to bins in local memory, of 2 to the power of so many bytes. */
    uint8_t bin_sizes[MOST_ACCUMULATORS];
    bool arrays_overlap;
    bool has_no_empty_loop; /* of those whose count the host knows */
    bool wide;              /* indexes need 64 bits */
    bool strided;           /* the grid is smaller than the nest, so threads loop */
    bool blocked; /* and then each takes consecutive iterations, after those of the one before */
    bool is_part; /* it takes the range of each parallel level as arguments */
};

bool variant_has_tiles(const struct kernel_variant *variant);
bool variant_has_teams(const struct kernel_variant *variant);
/* Whether a loop of the analysed function is spread over the grid. */
bool variant_maps(const struct kernel_variant *variant, const struct air_value *loop);
/* How many of a group's threads run different iterations along an axis. */
unsigned variant_count_runners(const struct kernel_variant *variant, unsigned axis);

struct kernel_shape {
    struct kernel_variant variant;
    uint64_t groups[3];
};

enum kernel_argument_kind {
    KERNEL_SCALAR,        /* plan->values[index] */
    KERNEL_ARRAY,         /* where plan->arrays[index].address would lie on the device */
    KERNEL_FIRST,         /* plan->firsts[index] */
    KERNEL_COUNT,         /* plan->counts[index] */
    KERNEL_PARTIALS,      /* a struct partial for each group and reduction, group by group */
    KERNEL_FAILURE,       /* 32 bits, 0 at first, that a failed assertion sets */
    KERNEL_COPIES,        /* as KERNEL_ARRAY, for the first copy of plan->accumulators[index] */
    KERNEL_COPY_WIDTH,    /* the bytes of one such copy, without its marks */
    KERNEL_FIRST_BIN,     /* where plan->accumulators[index] begins in its array */
    KERNEL_TABLE,         /* 64 bits for each item of the kernel's `table` */
    KERNEL_SHARED_BUFFER, /* the start of the one buffer that holds every array */
    KERNEL_SCRATCH,       /* nest_scratch_bytes for each thread of the grid, with any contents */
    KERNEL_ROW_TABLE,     /* a struct row_entry for each cluster of rows, by address */
    KERNEL_PHASE,         /* an i32; the kernel is launched once for each, in order */
    KERNEL_CELLS,         /* `cell_count` times 64 bits for each group, with any contents */
};

/* An array with rows is given the start of the one buffer that holds every array. A host address
   from `start` on, up to the next entry's, lies `shift` further on in that buffer. */
struct row_entry {
    uint64_t start, shift;
};

struct kernel_argument {
    enum kernel_argument_kind kind;
    enum air_type type;
    unsigned index;
};

struct kernel {
    struct air_function *function; /* its name is a valid identifier on every target */
    unsigned argument_count;
    struct kernel_argument *arguments;
    /* Arguments that pass through memory. An array stands for its offset in the shared buffer. */
    unsigned table_count;
    struct kernel_argument *table;
    bool shares_buffer;
    bool has_rows;                    /* it takes a KERNEL_ROW_TABLE */
    bool can_fail;                    /* it takes a KERNEL_FAILURE */
    bool has_scratch;                 /* it is then strided, so any grid will do */
    unsigned phase_count, cell_count; /* 0 unless it takes those */
    const char *refusal;              /* why this device cannot run it, or null */
    const char *remedy; /* for that, if there is one besides another device; it is never freed */
};

/* Chooses the grid for an evaluated plan with at least one iteration. The choice depends on sizes
   and strides alone, so that equal launches give equal bits. */
struct kernel_shape schedule_shape(const struct plan *plan, const struct launch_facts *facts,
                                   const struct device_limits *limits);

/* What a kernel may take of local memory. */
uint64_t schedule_local_bytes(const struct device_limits *limits);
uint64_t schedule_count_groups(const struct kernel_shape *shape);

/* Needs only what plan_new fills in. Free the result with kernel_free. */
struct kernel *schedule_kernel(const struct plan *plan, const struct kernel_variant *variant,
                               const struct device_limits *limits);
void kernel_free(struct kernel *kernel);

/* For dumps and reports, which have no launch: a typical GPU, and the variant that a large launch
   with every level parallel would get on it. Needs only what plan_new fills in. */
extern const struct device_limits schedule_default_limits;
struct kernel_variant schedule_default_variant(const struct plan *plan);

#endif
