/* The devices of every OpenCL platform, numbered in one list. */
#ifndef ACCEL_OPENCL_DEVICES_H
#define ACCEL_OPENCL_DEVICES_H

#include "drivers/driver.h"
#include "drivers/opencl/api.h"

struct driver_device {
    cl_device_id id;
    cl_context context;
    const char *build_options;
};

#define GET_INFO(id, name, variable)                                                               \
    OPENCL(clGetDeviceInfo, id, name, sizeof(variable), &(variable), NULL)

/* `start`, `describe` and `open` of the driver's table. */
unsigned opencl_start(void);
bool opencl_describe(unsigned index, struct driver_description *description);
struct driver_device *opencl_open(unsigned index);

#endif
