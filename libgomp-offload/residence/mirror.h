/* A range of host addresses with room on a device, and which side has the latest of each byte. A
   mirror knows nothing of others; residence.h keeps them coherent. */
#ifndef ACCEL_MIRROR_H
#define ACCEL_MIRROR_H

#include "libgomp-offload/graph/lane.h"
#include "libgomp-offload/residence/byte-set.h"

/* Device memory that one or more mirrors lie in. */
struct store {
    struct pool_block block;
    _Atomic size_t mirror_count;
};

struct mirror {
    const char *name; /* of an array in it; must last */
    uint64_t begin, end;
    struct device *device;
    struct store *store;
    struct window window;
    bool is_fixed;      /* the program has its device address, so it cannot move */
    uint64_t last_used; /* by the residence's clock */

    struct byte_set current; /* the device has the latest; the other sets are parts of this */
    struct byte_set dirty;   /* a kernel has written these */
    struct byte_set unsure;  /* a kernel may have written any of these, but none is dirty */
    /* The snapshot has what the device had when the host last agreed with it. Covers `unsure`. */
    struct byte_set witnessed;
    /* Known to be the program's own. Other bytes came with an over-estimate, and the host may have
       changed them unannounced. */
    struct byte_set faithful;
    struct byte_set filled; /* dirty, but all equal to `filling`, so the host needs no copy */
    uint8_t filling;
    char *snapshot; /* from `begin` on; made on demand */
};

/* The device must have finished with it. */
void mirror_free(struct mirror *mirror);

/* Those below that take a channel wait for their copies, and note its setback if they fail. Bytes
   to be uploaded must lie in the mirror, and the host must have their latest. */

bool mirror_upload(struct mirror *mirror, struct channel *channel, const struct byte_set *bytes,
                   bool are_readable);
/* Readies bytes that are neither dirty nor witnessed for a kernel that may write any of them. */
bool mirror_witness(struct mirror *mirror, struct channel *channel, const struct byte_set *bytes);
/* Gives the host whatever kernels wrote of these bytes. */
bool mirror_write_back(struct mirror *mirror, struct channel *channel,
                       const struct byte_set *bytes);
/* Takes over the contents of a mirror that lies within it, on the same device. */
bool mirror_absorb(struct mirror *mirror, struct channel *channel, const struct mirror *other);

bool mirror_has_news(const struct mirror *mirror, const struct byte_set *bytes);

/* These dirty bytes all have this value. */
void mirror_note_filling(struct mirror *mirror, const struct box *range, uint8_t value);

/* These return whether anything changed. */
bool mirror_note_writes(struct mirror *mirror, const struct byte_set *sure,
                        const struct byte_set *unsure);
bool mirror_forget(struct mirror *mirror, const struct byte_set *bytes);

#endif
