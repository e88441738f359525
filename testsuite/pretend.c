/* Preloaded, this changes what OpenCL devices say of themselves. PRETEND_ADDRESS_BITS=32 is the
   answer for CL_DEVICE_ADDRESS_BITS, and so on. */
#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static const char *pretended_answer(cl_device_info question)
{
#define ANSWER(name)                                                                               \
    case CL_DEVICE_##name:                                                                         \
        return getenv("PRETEND_" #name)
    switch (question) {
        ANSWER(ADDRESS_BITS);
        ANSWER(DOUBLE_FP_CONFIG);
        ANSWER(ENDIAN_LITTLE);
        ANSWER(EXTENSIONS);
        ANSWER(MAX_COMPUTE_UNITS);
        ANSWER(PROFILE);
        ANSWER(SINGLE_FP_CONFIG);
        ANSWER(TYPE);
    default:
        return NULL;
    }
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of cl.h say less.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info question, size_t room, void *answer,
                       size_t *size)
{
    __typeof__(clGetDeviceInfo) *ask = dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetDeviceInfo");
    cl_int status = ask(device, question, room, answer, size);
    const char *text = pretended_answer(question);
    if (status != CL_SUCCESS || !text || !answer)
        return status;
    if (question == CL_DEVICE_EXTENSIONS || question == CL_DEVICE_PROFILE)
        snprintf(answer, room, "%s", text);
    else if (room == sizeof(cl_uint))
        *(cl_uint *)answer = (cl_uint)strtoul(text, NULL, 0);
    else
        *(cl_ulong *)answer = strtoull(text, NULL, 0);
    return status;
}
