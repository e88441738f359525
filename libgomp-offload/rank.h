/* This process's place among those that MPI or a batch system started on the same node. */
#ifndef ACCEL_RANK_H
#define ACCEL_RANK_H

/* Counts from 0, which is also the rank of a process on its own. The first call reads the
   environment. */
unsigned rank_on_node(void);

#endif
