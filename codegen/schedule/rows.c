/* Loaded pointers keep their host values, so an access through one looks its address up in the
   table of rows. Rows nearly always form one or two clusters, so that takes one step or none. */
#include "codegen/schedule/steps.h"

struct lookup {
    struct draft *draft;
    struct air_value *table, *first_shift;
};

static struct air_value *read_member(struct air_builder *builder, const struct lookup *lookup,
                                     struct air_value *entry, size_t member)
{
    return air_load(builder, AIR_I64, sizeof(uint64_t), lookup->table,
                    air_binary_constant(builder, AIR_ADD, entry, (int64_t)member));
}

static void add_table(struct lookup *lookup)
{
    struct draft *draft = lookup->draft;
    struct air_builder entry = air_before(draft->function, draft->function->body.first->first);
    draft->kernel->has_rows = draft->kernel->shares_buffer = true;
    lookup->table = draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_ROW_TABLE, AIR_PTR, 0}, "rows");
    lookup->first_shift = read_member(&entry, lookup, air_constant(draft->function, AIR_I64, 0),
                                      offsetof(struct row_entry, shift));
}

/* A binary search with no branches. */
static struct air_value *find_shift(struct air_builder *builder, struct lookup *lookup,
                                    struct air_value *address)
{
    if (!lookup->table)
        add_table(lookup);
    unsigned steps = lookup->draft->variant->row_steps;
    struct air_value *entry = air_constant(builder->function, AIR_I64, 0);
    for (unsigned step = steps; step-- > 0;) {
        struct air_value *later =
            air_binary_constant(builder, AIR_ADD, entry, (int64_t)sizeof(struct row_entry) << step);
        struct air_value *start =
            read_member(builder, lookup, later, offsetof(struct row_entry, start));
        entry = air_select(builder, air_binary(builder, AIR_ULE, start, address), later, entry);
    }
    return steps ? read_member(builder, lookup, entry, offsetof(struct row_entry, shift))
                 : lookup->first_shift;
}

static void translate(struct lookup *lookup, struct air_value *at)
{
    struct air_builder builder = air_before(lookup->draft->function, at);
    struct air_value *pointer = air_operand(at, 0), *column = air_operand(at, 1);
    if (pointer->op != AIR_CONST) {
        struct air_value *shift =
            find_shift(&builder, lookup, air_binary(&builder, AIR_ADD, pointer, column));
        pointer = air_binary(&builder, AIR_ADD, pointer, shift);
    }
    air_replace(at, air_binary(&builder, AIR_ADD, pointer, column));
}

void step_translate_rows(struct draft *draft)
{
    struct lookup lookup = {.draft = draft};
    AIR_EACH_NESTED(value, &draft->function->body) {
        if (value->op == AIR_AT)
            translate(&lookup, value);
        else if (value->op == AIR_SURVEYED)
            air_remove(value);
    }
}
