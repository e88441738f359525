/* accel-opt: reads AIR, runs chosen passes on it, and prints it as AIR or for a target. */
#include "codegen/air/form.h"
#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "codegen/analysis/analysis.h"
#include "codegen/passes/passes.h"
#include "codegen/schedule/schedule.h"
#include "codegen/target/target.h"
#include "codegen/tools/analysed.h"

#include <argp.h>
#include <argz.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct job {
    const char *input, *output;
    char *passes; /* an argz vector */
    size_t passes_size;
    const struct target *target; /* null for AIR */
    struct device_limits limits;
    struct air_function *function;
    struct kernel *kernel; /* owns the function, once it is scheduled */
};

struct pass {
    const char *name;
    bool (*run)(struct air_function *function);
    void (*advance)(struct job *job); /* in place of `run`, for those that may refuse */
    bool takes_raw;
};

static void analyse(struct job *job);
static void schedule(struct job *job);

static const struct pass passes[] = {
    {"structure", .run = pass_structure, .takes_raw = true},
    {"promote", .run = pass_promote},
    {"fold", .run = pass_fold},
    {"flow", .run = pass_flow},
    {"flatten", .run = pass_flatten},
    {"speculate", .run = pass_speculate},
    {"prune", .run = pass_prune},
    {"hoist", .run = pass_hoist},
    {"simplify", .run = pass_simplify},
    {"analyse", .advance = analyse, .takes_raw = true},
    {"schedule", .advance = schedule},
};

/* ---- The command line ---- */

const char *argp_program_version = "accel-opt " ACCEL_VERSION;

enum { OPTION_PASSES = 256, OPTION_EMIT, OPTION_WITHOUT };

static const struct argp_option options[] = {
    {"passes", OPTION_PASSES, "A,B,...", 0,
     "Run these in order: structure, promote, fold, flow, flatten, speculate, prune, hoist, "
     "simplify, analyse, schedule",
     0},
    {"emit", OPTION_EMIT, "FORMAT", 0,
     "Print air (the default), opencl, ptx or binary spirv. For a target, an analysed loop is "
     "scheduled first",
     0},
    {"without", OPTION_WITHOUT, "FEATURE", 0,
     "Schedule for a GPU that lacks fp64, or exact-division of floats. May be repeated", 0},
    {"output", 'o', "FILE", 0, "Write to FILE instead of standard output", 0},
    {0},
};

static const struct pass *find_pass(const char *name)
{
    for (size_t i = 0; i < COUNT(passes); i++)
        if (strcmp(passes[i].name, name) == 0)
            return &passes[i];
    return NULL;
}

static const struct target *find_target(const char *name)
{
    for (size_t i = 0; i < TARGET_COUNT; i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

static const char *next_pass(const struct job *job, const char *name)
{
    return argz_next(job->passes, job->passes_size, name);
}

static error_t take_option(int key, char *argument, struct argp_state *state)
{
    struct job *job = state->input;
    switch (key) {
    case OPTION_PASSES:
        return argz_add_sep(&job->passes, &job->passes_size, argument, ',');
    case OPTION_EMIT:
        job->target = find_target(argument);
        if (!job->target && strcmp(argument, "air") != 0)
            argp_error(state, "unknown format '%s'", argument);
        return 0;
    case OPTION_WITHOUT:
        if (strcmp(argument, "fp64") == 0)
            job->limits.has_fp64 = false;
        else if (strcmp(argument, "exact-division") == 0)
            job->limits.has_exact_fp32_division = false;
        else
            argp_error(state, "unknown feature '%s'", argument);
        return 0;
    case 'o':
        job->output = argument;
        return 0;
    case ARGP_KEY_ARG:
        job->input = argument;
        return state->arg_num ? ARGP_ERR_UNKNOWN : 0;
    case ARGP_KEY_END:
        for (const char *name = NULL; (name = next_pass(job, name));)
            if (!find_pass(name))
                argp_error(state, "unknown pass '%s'", name);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

/* ---- The work ---- */

static void read_input(struct job *job)
{
    bool is_piped = strcmp(job->input, "-") == 0;
    FILE *file = is_piped ? stdin : fopen(job->input, "r");
    /* One byte too many is enough for the parser to refuse an endless input. */
    char *text = calloc(AIR_MAX_BYTES + 2, 1), *error;
    size_t size = file && text ? fread(text, 1, AIR_MAX_BYTES + 1, file) : 0;
    if (is_piped)
        job->input = "<stdin>";
    if (!file || !text || ferror(file))
        err(EXIT_FAILURE, "cannot read %s", job->input);
    if (strlen(text) < size)
        errx(EXIT_FAILURE, "%s: this is not text: it holds a zero byte", job->input);
    fclose(file);
    job->function = air_parse(text, &error);
    free(text);
    if (!job->function)
        errx(EXIT_FAILURE, "%s:%s", job->input, error);
}

static bool is_raw(const struct air_function *function)
{
    char *fault = air_verify_raw(function);
    bool is_sound = !fault;
    free(fault);
    return is_sound;
}

static void require_form(const struct job *job, bool wants_raw)
{
    char *fault = wants_raw ? air_verify_raw(job->function) : air_verify(job->function);
    if (fault)
        errx(EXIT_FAILURE, "%s: %s%s", job->input, fault,
             is_raw(job->function) ? "; run the pass 'structure' first" : "");
}

/* The parser gives each value its line as its position. */
static void print_remark(const struct job *job, const char *kind, const struct remark *remark)
{
    if (remark->text && remark->position)
        warnx("%s:%u: %s%s", job->input, remark->position, kind, remark->text);
    else if (remark->text)
        warnx("%s: %s%s", job->input, kind, remark->text);
}

static void print_finding(const struct job *job, const char *kind, const struct finding *finding)
{
    print_remark(job, kind, &finding->cause);
    for (size_t i = 0; i < COUNT(finding->notes); i++)
        print_remark(job, "note: ", &finding->notes[i]);
}

static void analyse(struct job *job)
{
    const char *fault = form_fault_of_source(job->function);
    if (fault)
        errx(EXIT_FAILURE, "%s: cannot be analysed: %s", job->input, fault);
    struct verdict verdict = analyse_loop(job->function, false);
    print_finding(job, "the loop must run sequentially: ", &verdict.refusal);
    if (verdict.refusal.cause.text)
        exit(EXIT_FAILURE);
    print_finding(job, "an inner loop stays in order: ", &verdict.inner_refusal);
}

static void schedule(struct job *job)
{
    const char *fault = analysed_form_fault(job->function);
    if (fault)
        errx(EXIT_FAILURE, "%s: only an analysed loop can be scheduled: %s", job->input, fault);
    struct plan *plan = plan_new(job->function);
    struct kernel_variant variant = schedule_default_variant(plan);
    job->limits.has_math_library = job->target && job->target->has_math_library;
    job->kernel = schedule_kernel(plan, &variant, &job->limits);
    if (job->kernel->refusal)
        errx(EXIT_FAILURE, "%s: cannot be scheduled: %s", job->input, job->kernel->refusal);
    plan_free(plan);
    air_function_free(job->function);
    job->function = job->kernel->function;
}

static void run_pass(struct job *job, const struct pass *pass)
{
    require_form(job, pass->takes_raw);
    if (pass->run)
        pass->run(job->function);
    else
        pass->advance(job);
    char *fault = air_verify(job->function);
    if (fault)
        errx(EXIT_FAILURE, "%s: internal error after the pass '%s': %s", job->input, pass->name,
             fault);
}

static void write_output(const struct job *job)
{
    const struct air_value *stranger =
        job->target ? target_find_stranger(job->target, job->function) : NULL;
    if (stranger)
        errx(EXIT_FAILURE, "%s: %s cannot express a '%s' in this kernel; start from its loop",
             job->input, job->target->name, air_ops[stranger->op].spelling);
    char *air = job->target ? NULL : air_print(job->function);
    struct spelling output =
        job->target ? job->target->spell(job->function) : (struct spelling){air, strlen(air)};
    FILE *file = job->output ? fopen(job->output, "w") : stdout;
    if (!file || fwrite(output.bytes, 1, output.size, file) < output.size || fclose(file))
        err(EXIT_FAILURE, "cannot write %s", job->output ? job->output : "the output");
    free(output.bytes);
}

int main(int argc, char **argv)
{
    static const struct argp command_line = {
        options, take_option, "[FILE]",
        .doc = "Read AIR from FILE or standard input, verify it, run passes on it and print it."};
    struct job job = {.input = "-", .limits = schedule_default_limits};
    if (argp_parse(&command_line, argc, argv, 0, NULL, &job))
        return EXIT_FAILURE;
    read_input(&job);
    if (!job.passes_size && (job.target || !is_raw(job.function)))
        require_form(&job, false);
    for (const char *name = NULL; (name = next_pass(&job, name));)
        run_pass(&job, find_pass(name));
    if (job.target && !job.function->is_kernel)
        run_pass(&job, find_pass("schedule"));
    write_output(&job);
    if (job.kernel)
        kernel_free(job.kernel);
    else
        air_function_free(job.function);
    free(job.passes);
    return EXIT_SUCCESS;
}
