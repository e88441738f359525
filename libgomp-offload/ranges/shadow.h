/* For ACCEL_VERIFY, a copy of kept bytes as the host had them when it last agreed with devices. Any
   other change is a write that lacked its `update`. Without that setting, these do nothing. The
   thread must have claimed the bytes. */
#ifndef ACCEL_SHADOW_H
#define ACCEL_SHADOW_H

#include "libgomp-offload/loop.h"
#include "libgomp-offload/residence/host-run.h"

/* Starts watching those of the bytes that are kept and not watched yet. */
void shadow_watch(const char *place, const struct byte_set *bytes);
/* They may change for a good reason. */
void shadow_drop(const struct byte_set *bytes);

/* Reports changes in what the loop reads, and drops what it writes. The host has all of that. */
void shadow_check(struct loop *loop, const struct reach *reach);
/* Watches what it has written, once the host has that. */
void shadow_watch_results(const struct loop *loop, const struct plan *plan);

#endif
