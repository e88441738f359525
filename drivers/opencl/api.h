/* OpenCL 1.2, with calls whose failures become the driver's error. */
#ifndef ACCEL_OPENCL_API_H
#define ACCEL_OPENCL_API_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <stdbool.h>

/* Whether `status` is a success. */
bool opencl_check(const char *call, cl_int status);
#define OPENCL(name, ...) opencl_check(#name, name(__VA_ARGS__))

/* For the calls that return an object, and their status through a last argument. */
#define OPENCL_CREATE(object, name, ...)                                                           \
    __extension__({                                                                                \
        cl_int status = CL_SUCCESS;                                                                \
        (object) = name(__VA_ARGS__, &status);                                                     \
        opencl_check(#name, status);                                                               \
    })

#endif
