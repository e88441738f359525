/* Takes text as far as accel-opt and the runtime would. What one stage accepts, the next must
   survive, and what a stage makes must pass the checks. */
#include "testsuite/inputs/fuzz.h"

#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "codegen/analysis/analysis.h"
#include "codegen/passes/passes.h"
#include "codegen/air/form.h"
#include "codegen/plan/link.h"
#include "codegen/plan/payload.h"
#include "codegen/plan/scan.h"
#include "codegen/schedule/schedule.h"
#include "codegen/target/target.h"
#include "libgomp-offload/auto/effort.h"

#include <string.h>

enum { SLOTS = 256, MOST_ROWS = 64 };

const char *const fuzz_words[] = {
#define AIR_OP(name, spelling, signature, traits) spelling,
#include "codegen/air/ops.def"
#define AIR_FLAG(name, spelling) spelling,
#include "codegen/air/flags.def"
    "i1",      "i32",     "i64",      "f32",  "f64",       "ptr",  "#0",
    "#1",      "#2",      "#8",       "#16",  "#-1",       "\"\"", "\"*/\\x0a\\\"\"",
    ", i32 1", ", i64 0", "nan(0x1)", "-inf", "0x1p-1074", "{",    "}",
    ";",       NULL};

static bool passes(char *fault)
{
    bool is_sound = !fault;
    free(fault);
    return is_sound;
}

static void require_no(const char *fault)
{
    if (fault)
        fprintf(stderr, "%s\n", fault);
    FUZZ_REQUIRE(!fault);
}

static void print_and_read_back(const struct air_function *function)
{
    char *text = air_print(function), *error;
    struct air_function *copy = air_parse(text, &error);
    require_no(error);
    char *again = air_print(copy);
    FUZZ_REQUIRE(strcmp(text, again) == 0);
    free(text);
    free(again);
    air_function_free(copy);
}

/* All memory can be read, and holds small numbers. */
static bool read_memory(void *to, uint64_t address, size_t bytes)
{
    memset(to, 0, bytes);
    *(unsigned char *)to = address % 7;
    return true;
}

static bool scan_memory(struct scan *scan)
{
    scan->end = scan->end > scan->begin + 256 ? scan->begin + 256 : scan->end;
    return plan_scan(scan, read_memory);
}

static void evaluate(struct plan *plan)
{
    static const struct plan_memory memory = {read_memory, read_memory, scan_memory};
    uint64_t count = form_count_slots(plan->function);
    uint64_t *slots = count <= SLOTS ? calloc(count + !count, sizeof *slots) : NULL;
    if (!slots)
        return;
    AIR_EACH_VALUE(param, plan->function->body.first)
        if (param->op == AIR_PARAM)
            slots[param->number] =
                param->type == AIR_PTR ? (param->number + 1) << 24 : param->id % 5;
    plan_evaluate(plan, slots, &memory);
    plan_yield(plan, slots);
    free(slots);
}

static void schedule(struct air_function *function, const struct plan *plan,
                     const struct target *target)
{
    payload_find(function);
    effort_model_new(function);
    if (plan->host_cause)
        return;
    struct kernel_variant variant = schedule_default_variant(plan);
    struct kernel *kernel = schedule_kernel(plan, &variant, &schedule_default_limits);
    if (!kernel->refusal) {
        require_no(air_verify(kernel->function));
        free(target->spell(kernel->function).bytes);
    }
    kernel_free(kernel);
}

static void launch(struct air_function *function, const struct target *target)
{
    link_blanks(function);
    struct plan *plan = plan_new(function);
    evaluate(plan);
    if (!form_fault_of_nest(function))
        schedule(function, plan, target);
    plan_free(plan);
}

static void simplify(struct air_function *function)
{
    pass_promote(function);
    require_no(air_verify(function));
    pass_simplify(function);
    require_no(air_verify(function));
}

static void use_raw(struct air_function *function, const struct target *target)
{
    if (form_fault_of_source(function)) {
        pass_structure(function);
        require_no(air_verify(function));
        simplify(function);
    } else if (!analyse_loop(function, true).refusal.cause.text) {
        require_no(air_verify(function));
        if (!form_fault_of_plan(function))
            launch(function, target);
    }
}

static void use(struct air_function *function, const struct target *target)
{
    bool is_sound = passes(air_verify(function));
    if (!is_sound && !passes(air_verify_raw(function)))
        return;
    print_and_read_back(function);
    if (!is_sound) {
        use_raw(function, target);
        return;
    }
    if (function->is_kernel)
        free(target->spell(function).bytes);
    else if (!form_fault_of_plan(function))
        launch(function, target);
    simplify(function);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *error;
    struct air_function *function = air_parse(text, &error);
    FUZZ_REQUIRE(function ? !error : strtoul(error, NULL, 10) > 0);
    if (function)
        use(function, &targets[size % TARGET_COUNT]);
    air_function_free(function);
    free(error);
    free(text);
    return 0;
}
