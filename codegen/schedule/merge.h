/* The kernel that fills an accumulator's copies before a launch, and merges them afterwards.

   It has a thread for each element and each run of MERGE_FAN copies that lie `distance` apart. The
   thread merges its run, in order, into the first of them; or into the array, if there is just one
   run. So each pass multiplies the distance by MERGE_FAN. */
#ifndef ACCEL_SCHEDULE_MERGE_H
#define ACCEL_SCHEDULE_MERGE_H

enum { MERGE_FAN = 32 };

/* Its arguments. The two pointers are to the first element, and the rest have 64 bits. */
enum merge_argument {
    MERGE_ARRAY,
    MERGE_COPIES,
    MERGE_ELEMENTS, /* in a copy */
    MERGE_COUNT,    /* of copies */
    MERGE_DISTANCE,
    MERGE_FILLS,       /* 1 to fill its run instead */
    MERGE_FIRST_GROUP, /* a pass takes several launches if the device allows too few groups */
    MERGE_ARGUMENT_COUNT
};

#endif
