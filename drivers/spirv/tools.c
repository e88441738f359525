#include "drivers/spirv/tools.h"

#include "drivers/error.h"

#include <spirv-tools/libspirv.h>
#include <string.h>

/* Its OpenCL environments know no extensions, and so refuse atomics of 64 bits. */
static const spv_target_env environment = SPV_ENV_UNIVERSAL_1_2;

static bool check(const char *call, spv_result_t result, spv_diagnostic diagnostic)
{
    if (result != SPV_SUCCESS)
        driver_fail("%s failed with error %d: %s", call, result,
                    diagnostic ? diagnostic->error : "");
    spvDiagnosticDestroy(diagnostic);
    return result == SPV_SUCCESS;
}

bool spirv_validate(const struct driver_code *code)
{
    spv_context context = spvContextCreate(environment);
    spv_diagnostic diagnostic = NULL;
    spv_result_t result =
        spvValidateBinary(context, code->bytes, code->size / sizeof(uint32_t), &diagnostic);
    spvContextDestroy(context);
    return check("spvValidateBinary", result, diagnostic);
}

char *spirv_disassemble(const struct driver_code *code)
{
    spv_context context = spvContextCreate(environment);
    spv_diagnostic diagnostic = NULL;
    spv_text text = NULL;
    spv_result_t result =
        spvBinaryToText(context, code->bytes, code->size / sizeof(uint32_t),
                        SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                        &text, &diagnostic);
    char *copy = check("spvBinaryToText", result, diagnostic) ? strdup(text->str) : NULL;
    spvTextDestroy(text);
    spvContextDestroy(context);
    return copy;
}
