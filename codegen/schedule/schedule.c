/* The way from an analysed loop to a kernel. */
#include "codegen/passes/passes.h"
#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/teams/teams.h"

void draft_tidy(struct draft *draft)
{
    pass_simplify(draft->function);
    step_mark_readonly(draft->function);
    step_keep_in_registers(draft);
    pass_simplify(draft->function);
}

struct kernel *schedule_kernel(const struct plan *plan, const struct kernel_variant *variant,
                               const struct device_limits *limits)
{
    struct air_function *function = air_function_new("");
    struct kernel *kernel = air_allocate(function, 1, sizeof *kernel);
    kernel->function = function;
    struct draft draft = {plan, variant, limits, .kernel = kernel, .function = function};

    if (variant->merges) {
        step_build_merge(&draft);
        step_unroll(function, false);
        pass_simplify(function);
        return kernel;
    }
    step_extract(&draft);
    step_share_privates(&draft);
    step_copy_work_arrays(&draft);
    step_lower_assertions(&draft);
    step_lower_atomics(&draft);
    step_translate_rows(&draft);
    step_accumulate(&draft);
    step_map(&draft);
    step_block(&draft);
    step_form_teams(&draft);
    step_use_bins(&draft);
    step_reduce(&draft);
    step_use_scratch(&draft);
    step_pack_arguments(&draft);
    step_narrow(function);
    pass_simplify(function);
    /* What was lent to a routine need not stay in memory once that is linked. */
    if (pass_promote(function))
        pass_simplify(function);

    step_inline_complex(function);
    if (!variant->arrays_overlap)
        step_mark_readonly(function);
    step_keep_in_registers(&draft);
    pass_simplify(function);
    step_load_early(function);
    /* The host's own build rarely fuses, and a CPU device should give the same bits. */
    if (limits->device_class != DEVICE_CPU)
        step_fuse(function);
    if (!limits->has_math_library)
        step_inline_math(function);
    if (!limits->has_exact_fp32_division)
        step_divide_exactly(function, limits->has_fp64);
    /* A CPU's compiler does better to vectorise loops as they are. */
    if (!limits->takes_turns)
        step_unroll(function, limits->device_class == DEVICE_GPU);
    step_split_addresses(function);
    pass_simplify(function);

    step_check_limits(&draft);
    return kernel;
}

void kernel_free(struct kernel *kernel)
{
    if (kernel)
        air_function_free(kernel->function);
}
