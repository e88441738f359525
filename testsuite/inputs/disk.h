/* A disk that fills up, for any user. Linked or preloaded, disk.c takes the place of `write`. */
#ifndef ACCEL_TESTSUITE_DISK_H
#define ACCEL_TESTSUITE_DISK_H

#include <stdbool.h>

extern struct disk {
    const char *folder; /* whose files lie on it; null for none */
    long room;
    bool kills; /* in place of ENOSPC, the process gets SIGKILL */
} disk;

/* From now on, a file's mode binds this thread even if it is root's. */
void disk_obey_permissions(void);

#endif
