/* Linked into a program with disk.c, this does to it what the MISHAP_ variables ask. */
#define CL_TARGET_OPENCL_VERSION 120

#include "testsuite/inputs/disk.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/resource.h>

#define REAL(name) ((__typeof__(name) *)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

__attribute__((constructor)) static void arrange(void)
{
    const char *room = getenv("MISHAP_ROOM");
    if (room)
        disk =
            (struct disk){getenv("ACCEL_CACHE_DIR"), strtol(room, NULL, 10), getenv("MISHAP_KILL")};
    if (getenv("MISHAP_PERMISSIONS"))
        disk_obey_permissions();
}

static void limit_files(bool is_limited)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = is_limited ? 0 : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those of cl.h say less.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *to,
                       size_t *size)
{
    cl_int status = REAL(clGetDeviceInfo)(device, what, room, to, size);
    if (what == CL_DRIVER_VERSION && to && getenv("MISHAP_NEW_DRIVER"))
        ++*(char *)to;
    return status;
}

/* PoCL needs large files of its own, so the limit holds only from saving a kernel to using it. */
cl_int clGetProgramInfo(cl_program program, cl_program_info what, size_t room, void *to,
                        size_t *size)
{
    cl_int status = REAL(clGetProgramInfo)(program, what, room, to, size);
    limit_files(what == CL_PROGRAM_BINARIES && getenv("MISHAP_NO_FILES"));
    return status;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    limit_files(false);
    return REAL(clSetKernelArg)(kernel, index, size, value);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
