/* Host code that has no summary comes for an array piece by piece, and each piece costs a wait.
   Once the pieces have cost as much as moving the whole array would, the whole array moves. */
#ifndef ACCEL_PIECEMEAL_H
#define ACCEL_PIECEMEAL_H

#include "libgomp-offload/residence/residence.h"

void piecemeal_fetch(const char *place, const struct byte_set *bytes);
void piecemeal_forget(const char *place, const struct byte_set *bytes);

/* Whether a copy or fill of so many bytes in this mirror is still worth a call of its device. */
bool piecemeal_admit(const struct mirror *mirror, uint64_t bytes);

#endif
