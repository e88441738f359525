/* A module of one kernel, for OpenCL's and Level Zero's environments: the Kernel model, 64-bit
   addresses, and math from OpenCL.std. */
#include "codegen/target/params.h"
#include "codegen/target/spirv/flow.h"
#include "codegen/target/spirv/memory.h"
#include "codegen/target/target.h"

#include <string.h>

enum { LONGEST_NAME = 200 };

/* SPIR-V's strings are UTF-8, which a variable's name need not be. */
static void add_name(struct module *module, SpvId id, const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at & 0x80 || at - name > LONGEST_NAME)
            return;
    module_emit_text(module, SECTION_NAMES, SpvOpName, WORDS(id), name, (struct words){0});
}

static void promise(struct module *module, SpvId param, SpvFunctionParameterAttribute attribute)
{
    module_emit(module, SECTION_DECORATIONS, SpvOpDecorate,
                WORDS(param, SpvDecorationFuncParamAttr, attribute));
}

static SpvId param_type(struct module *module, const struct air_value *param)
{
    return param->type == AIR_PTR ? region_type(module, param) : module_type(module, param->type);
}

static SpvId function_type(struct module *module, const struct air_value **params)
{
    word_list types = {0};
    VECTOR_PUSH(module->arena, types, module_type(module, AIR_VOID));
    for (; *params; params++) {
        VECTOR_PUSH(module->arena, types, param_type(module, *params));
        if ((*params)->type == AIR_PTR)
            VECTOR_PUSH(module->arena, types, module_type(module, AIR_I64));
    }
    return module_declare(module, SpvOpTypeFunction, 0, (struct words){types.count, types.items});
}

static void write_param(struct module *module, const struct air_value *param, enum region_use use)
{
    SpvId id = module->ids[param->id] = module_compute(
        module, SpvOpFunctionParameter, param_type(module, param), (struct words){0});
    if (param->text)
        add_name(module, id, param->text);
    if (param->type != AIR_PTR)
        return;
    module->offsets[param->id] = module_compute(module, SpvOpFunctionParameter,
                                                module_type(module, AIR_I64), (struct words){0});
    if (use != REGION_WRITTEN)
        promise(module, id, SpvFunctionParameterAttributeNoWrite);
    if (use == REGION_UNCHANGING)
        promise(module, id, SpvFunctionParameterAttributeNoAlias);
}

static SpvId write_function(struct module *module)
{
    const struct air_value **params = list_params(module->kernel, module->arena);
    const enum region_use *uses = find_region_uses(module->kernel, module->arena);
    SpvId function =
        module_compute(module, SpvOpFunction, module_type(module, AIR_VOID),
                       WORDS(SpvFunctionControlMaskNone, function_type(module, params)));
    for (; *params; params++)
        write_param(module, *params, uses[(*params)->id]);
    write_blocks(module);
    module_emit(module, SECTION_CODE, SpvOpFunctionEnd, (struct words){0});
    return function;
}

/* The schedule has fused all that may be. */
static void write_preamble(struct module *module, SpvId function)
{
    const unsigned *group = module->kernel->group;
    module_emit_text(module, SECTION_PREAMBLE, SpvOpExtInstImport, WORDS(module->math_set),
                     "OpenCL.std", (struct words){0});
    module_emit(module, SECTION_PREAMBLE, SpvOpMemoryModel,
                WORDS(SpvAddressingModelPhysical64, SpvMemoryModelOpenCL));
    module_emit_text(module, SECTION_PREAMBLE, SpvOpEntryPoint,
                     WORDS(SpvExecutionModelKernel, function), module->kernel->name,
                     (struct words){module->inputs.count, module->inputs.items});
    module_emit(module, SECTION_PREAMBLE, SpvOpExecutionMode,
                WORDS(function, SpvExecutionModeLocalSize, group[0], group[1], group[2]));
    module_emit(module, SECTION_PREAMBLE, SpvOpExecutionMode,
                WORDS(function, SpvExecutionModeContractionOff));
}

uint32_t *target_spirv(const struct air_function *kernel, size_t *word_count)
{
    struct module module = {kernel, .arena = air_function_new("")};
    module.ids = air_allocate(module.arena, kernel->value_count, sizeof *module.ids);
    module.offsets = air_allocate(module.arena, kernel->value_count, sizeof *module.offsets);
    module.math_set = module_new_id(&module);
    module_require(&module, SpvCapabilityAddresses);
    module_require(&module, SpvCapabilityKernel);
    write_preamble(&module, write_function(&module));
    return module_finish(&module, word_count);
}
