/* Cuts a box into pieces that a driver can copy in one call each. */
#ifndef ACCEL_PIECES_H
#define ACCEL_PIECES_H

#include "libgomp-offload/box.h"

/* Runs of `width` bytes, laid out from `start` on as in a driver_copy. */
struct piece {
    uint64_t start, width;
    struct box_axis rows, planes;
};

struct cutting {
    struct piece whole, step; /* a block of the box, and the largest piece of that */
    struct box blocks;        /* its runs start where the blocks do */
    uint64_t piece_count;
};

uint64_t piece_bytes(const struct piece *piece);

struct cutting cutting_plan(const struct box *box, uint64_t most_bytes);
/* For a number below `piece_count`. */
struct piece cutting_piece(const struct cutting *cutting, uint64_t number);

#endif
