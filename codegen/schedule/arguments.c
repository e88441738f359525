/* A kernel's arguments. Where they exceed the device's limit, the scalars move to a table in device
   memory. If the arrays alone still exceed it, they share one buffer, and the table says where each
   starts. */
#include "codegen/schedule/regions.h"
#include "codegen/schedule/steps.h"

#include <sys/param.h>

struct packing {
    struct draft *draft;
    struct air_builder entry;
    struct air_value *table, *shared_buffer;
    struct air_value **starts; /* by the id of an array's former param */
};

struct air_value *draft_add_argument(struct draft *draft, struct air_builder *entry,
                                     struct kernel_argument argument, const char *name)
{
    struct kernel *kernel = draft->kernel;
    struct air_value *param = air_leaf(entry, AIR_PARAM, argument.type, kernel->argument_count);
    param->text = name ? air_format(kernel->function, "%s", name) : NULL;
    kernel->arguments[kernel->argument_count++] = argument;
    return param;
}

unsigned draft_argument_bytes(const struct draft *draft)
{
    unsigned total = 0;
    for (unsigned i = 0; i < draft->kernel->argument_count; i++) {
        enum air_type type = draft->kernel->arguments[i].type;
        unsigned alignment = air_type_bits(type) / 8;
        total = roundup(total, alignment) +
                (type == AIR_PTR ? draft->limits->pointer_argument_bytes : alignment);
    }
    return total;
}

static bool pointers_fit_beside_table(const struct draft *draft)
{
    unsigned pointers = 1;
    for (unsigned i = 0; i < draft->kernel->argument_count; i++)
        pointers += draft->kernel->arguments[i].type == AIR_PTR;
    return pointers * draft->limits->pointer_argument_bytes <= draft->limits->max_argument_bytes;
}

static struct air_value *add_buffer(struct packing *packing, enum kernel_argument_kind kind,
                                    const char *name)
{
    return draft_add_argument(packing->draft, &packing->entry,
                              (struct kernel_argument){kind, AIR_PTR, 0}, name);
}

static struct air_value *load_from_table(struct packing *packing, struct kernel_argument argument)
{
    struct kernel *kernel = packing->draft->kernel;
    enum air_type type = argument.type == AIR_PTR ? AIR_I64 : argument.type;
    struct air_value *offset =
        air_constant(kernel->function, AIR_I64, kernel->table_count * sizeof(uint64_t));
    kernel->table[kernel->table_count++] = argument;
    return air_load(&packing->entry, type, air_type_bits(type) / 8, packing->table, offset);
}

static void keep_param(struct packing *packing, struct air_value *param,
                       struct kernel_argument argument)
{
    struct kernel *kernel = packing->draft->kernel;
    param->number = kernel->argument_count;
    kernel->arguments[kernel->argument_count++] = argument;
    air_place(param, packing->entry.block, packing->entry.before);
}

static void repass(struct packing *packing, struct air_value *param,
                   struct kernel_argument argument)
{
    if (argument.kind == KERNEL_SCALAR)
        air_replace(param, load_from_table(packing, argument));
    else if (argument.kind == KERNEL_ARRAY && packing->shared_buffer)
        packing->starts[param->id] = load_from_table(packing, argument);
    else
        keep_param(packing, param, argument);
}

/* Returns them by number. */
static struct air_value **take_out_params(struct air_function *function, unsigned count)
{
    struct air_value **params = air_allocate(function, count, sizeof(struct air_value *));
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PARAM) {
            params[value->number] = value;
            air_remove(value);
        }
    return params;
}

void step_pack_arguments(struct draft *draft)
{
    if (draft_argument_bytes(draft) <= draft->limits->max_argument_bytes)
        return;
    struct kernel *kernel = draft->kernel;
    struct air_function *function = draft->function;
    const struct kernel_argument *former = kernel->arguments;
    unsigned count = kernel->argument_count;
    struct air_value **params = take_out_params(function, count);

    bool is_one_argument = !pointers_fit_beside_table(draft);
    kernel->shares_buffer |= is_one_argument;
    kernel->arguments = air_allocate(function, count + 2, sizeof *former);
    kernel->argument_count = 0;
    kernel->table = air_allocate(function, count, sizeof *former);
    struct packing packing = {draft, .entry = air_before(function, function->body.first->first)};
    packing.table = add_buffer(&packing, KERNEL_TABLE, "arguments");
    if (is_one_argument)
        packing.shared_buffer = add_buffer(&packing, KERNEL_SHARED_BUFFER, "arrays");
    packing.starts = air_allocate(function, function->value_count, sizeof(struct air_value *));
    for (unsigned i = 0; i < count; i++)
        repass(&packing, params[i], former[i]);
    if (is_one_argument)
        regions_merge(function, packing.shared_buffer, packing.starts);
}
