/* Kernels as SPIR-V, which OpenCL takes from version 2.1 on. */
#define CL_TARGET_OPENCL_VERSION 210

#include "drivers/error.h"
#include "drivers/opencl/language.h"
#include "drivers/spirv/tools.h"

#include <string.h>

/* An older device may list SPIR-V too, but takes it only through an extension. */
static bool takes_spirv(cl_device_id id)
{
    char version[256], languages[1024] = "";
    if (!GET_INFO(id, CL_DEVICE_VERSION, version) ||
        (strverscmp(version, "OpenCL 2.1") >= 0 && !GET_INFO(id, CL_DEVICE_IL_VERSION, languages)))
        return false;
    return strstr(languages, "SPIR-V_1.2") || strstr(languages, "SPIR-V_1.3") ||
           strstr(languages, "SPIR-V_1.4") ||
           driver_fail("no OpenCL device takes SPIR-V 1.2 (Intel's do, and so does PoCL 7)");
}

bool language_is_known(cl_device_id id)
{
    cl_uint address_bits;
    return takes_spirv(id) && GET_INFO(id, CL_DEVICE_ADDRESS_BITS, address_bits) &&
           (address_bits == 64 ||
            driver_fail("accel's SPIR-V needs addresses of 64 bits, though its OpenCL C does not"));
}

bool language_create_program(cl_context context, const struct driver_code *code,
                             cl_program *program)
{
    return spirv_validate(code) &&
           OPENCL_CREATE(*program, clCreateProgramWithIL, context, code->bytes, code->size);
}

char *language_disassemble(const struct driver_code *code)
{
    return spirv_disassemble(code);
}
