/* The host's share of a copy: moves the runs of a piece to or from memory that has no gaps. */
#ifndef ACCEL_PACKING_H
#define ACCEL_PACKING_H

#include "libgomp-offload/transfer/pieces.h"

enum { CACHE_LINE = 64 };

void piece_pack(const struct piece *piece, char *packed);
/* Packs as peek_pages reads, and fails as that does. */
bool piece_peek(const struct piece *piece, char *packed);

/* `to` and `before` stand for the piece's start, in memory that is laid out like it. */
void piece_unpack(const struct piece *piece, char *to, const char *packed);
void piece_unpack_changes(const struct piece *piece, char *before, const char *packed);

#endif
