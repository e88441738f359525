/* The program's own memory, pinned for the rest of the thread's hold once it has crossed a few
   times. A pin keeps pages, not addresses, so it must go before the memory is freed. */
#ifndef ACCEL_PINS_H
#define ACCEL_PINS_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/residence/byte-set.h"

/* Counts a copy of a range that is surely mapped, and returns the part of it that is pinned. */
struct box pins_find(const struct device *device, const struct box *range);

/* A driver may refuse to copy a range of which only a part is pinned. */
bool pins_exist_elsewhere(void);

/* These bytes are the program's own, and so stay mapped until it frees them. */
void pins_note_owned(const struct byte_set *bytes);
const struct byte_set *pins_owned(void);

/* No copy may be under way for these two. */
void pins_forget(uint64_t begin, uint64_t end);
void pins_clear(void);

#endif
