/* Kernels as OpenCL C. */
#include "drivers/error.h"
#include "drivers/opencl/language.h"

bool language_is_known(cl_device_id id)
{
    cl_bool has_compiler;
    return GET_INFO(id, CL_DEVICE_COMPILER_AVAILABLE, has_compiler) &&
           (has_compiler || driver_fail("no OpenCL device has a compiler"));
}

bool language_create_program(cl_context context, const struct driver_code *code,
                             cl_program *program)
{
    const char *source = code->bytes;
    return OPENCL_CREATE(*program, clCreateProgramWithSource, context, 1, &source, &code->size);
}

char *language_disassemble(const struct driver_code *code)
{
    (void)code;
    return NULL;
}
