/* What accel-info shows. It asks the library, so that it sees what a program would. */
#ifndef ACCEL_INVENTORY_H
#define ACCEL_INVENTORY_H

/* The JSON of doc/devices.md, for the caller to free. */
char *accel_inventory(void);

#endif
