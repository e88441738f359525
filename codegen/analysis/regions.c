/* A device knows regions, not addresses. So each access must lead back to one pointer that the
   host has or the loop loads, or to a private region. Every other pointer in the nest becomes an
   integer that keeps its host value, which makes comparing, subtracting and storing pointers mean
   what they did. */
#include "codegen/analysis/regions.h"

#include "codegen/analysis/origins.h"
#include "codegen/analysis/rows.h"
#include "codegen/passes/arguments.h"
#include "codegen/passes/passes.h"

#include <string.h>

enum { DEEPEST_POINTER = 12 };

static bool leads_to_private(const struct air_value *value, bool is_wary, unsigned depth)
{
    if (value->op == AIR_PRIVATE || depth > DEEPEST_POINTER || (is_wary && is_merge(value)))
        return true;
    unsigned count = value->op == AIR_LOAD     ? is_wary
                     : value->op == AIR_OFFSET ? 1
                                               : value->operand_count;
    for (unsigned i = value->op == AIR_SELECT; i < count; i++)
        if (leads_to_private(air_operand(value, i), is_wary, depth + 1))
            return true;
    return false;
}

bool may_be_private(const struct air_value *pointer)
{
    return leads_to_private(pointer, false, 0);
}

bool may_ever_be_private(const struct air_value *pointer)
{
    return leads_to_private(pointer, true, 0);
}

bool is_merge(const struct air_value *value)
{
    return value->op == AIR_ARG || value->op == AIR_RESULT;
}

air_values sources_of(const struct analysis *analysis, const struct air_value *merge)
{
    struct air_function *function = analysis->function;
    air_values sources = {0};
    const struct air_value *loop = NULL;
    unsigned index = merge->op == AIR_RESULT ? (unsigned)merge->number : argument_index(merge);
    if (merge->op == AIR_RESULT)
        loop = air_operand(merge, 0);
    else if (merge->block == merge->block->body->first)
        loop = air_enclosing_loop(merge);
    if (loop && merge->op == AIR_ARG && index-- == 0)
        return sources;
    if (loop)
        VECTOR_PUSH(function, sources, air_operand(loop, index + 1));
    air_values passers =
        loop ? loop_endings(function, loop) : jumps_to(function, analysis->flow, merge->block);
    VECTOR_EACH(passer, passers)
        VECTOR_PUSH(function, sources, air_operand(*passer, index));
    return sources;
}

/* A family of rows: what the pointers of one name in one table lead to. */
struct family {
    const struct air_value *table;
    struct air_value *rows;
    unsigned depth;
};

struct binding {
    struct analysis *analysis;
    VECTOR(struct family) families;
};

static unsigned depth_of(const struct binding *binding, const struct air_value *region)
{
    VECTOR_EACH(family, binding->families)
        if (family->rows == region)
            return family->depth;
    return 0;
}

static struct air_value *rows_of(struct binding *binding, const struct air_value *table,
                                 const char *name)
{
    VECTOR_EACH(family, binding->families)
        if (family->table == table && strcmp(family->rows->text, name) == 0)
            return family->rows;
    struct air_builder host = host_builder(binding->analysis);
    struct family family = {table, air_leaf(&host, AIR_ROWS, AIR_PTR, 0),
                            depth_of(binding, table) + 1};
    family.rows->text = name;
    VECTOR_PUSH(host.function, binding->families, family);
    return family.rows;
}

/* Null if the launch could not follow the pointer. */
static struct air_value *region_of(struct binding *binding, struct air_value *root)
{
    if (!root || !is_variant(binding->analysis, root))
        return root && (root->op == AIR_PRIVATE || !may_be_private(root)) ? root : NULL;
    const struct air_value *table = air_operand(root, 0);
    return table->op == AIR_PRIVATE || depth_of(binding, table) == DEEPEST_ROWS
               ? NULL
               : rows_of(binding, table, root->text);
}

/* All accesses through one load share its `row`, so that equal offsets stay one value. */
static struct air_value *row_of(struct air_function *function, struct air_value *load)
{
    if (load->next->op == AIR_ROW)
        return load->next;
    struct air_builder builder = air_before(function, load->next);
    return air_add(&builder, AIR_ROW, AIR_I64, 1, &load);
}

/* A pointer that cannot be followed leads to rows that have no table, and counts from 0. */
static void bind_access(struct binding *binding, struct air_value *access)
{
    struct analysis *analysis = binding->analysis;
    struct air_value *pointer = air_operand(access, 0), *root = only_root(analysis, access);
    struct air_value *region = region_of(binding, root);
    if (pointer == region)
        return;
    if (!region) {
        region = rows_of(binding, NULL, access->text);
        root = air_constant(analysis->function, AIR_PTR, 0);
    }
    struct air_builder builder = air_before(analysis->function, access);
    struct air_value *distance =
        air_binary(&builder, AIR_SUB, air_resize(&builder, AIR_I64, false, pointer),
                   air_resize(&builder, AIR_I64, false, root));
    struct air_value *offset = air_binary(&builder, AIR_ADD, distance, air_operand(access, 1));
    if (is_variant(analysis, root))
        offset = air_binary(&builder, AIR_ADD, row_of(builder.function, root), offset);
    access->operands[0] = region;
    access->operands[1] = offset;
}

static bool takes_region(const struct air_value *value)
{
    return air_is_access(value) || value->op == AIR_FORGET || value->op == AIR_RESERVE;
}

static void make_operands_integers(struct analysis *analysis, struct air_value *value)
{
    struct air_builder host = host_builder(analysis);
    for (unsigned i = takes_region(value); i < value->operand_count; i++) {
        struct air_value *operand = air_operand(value, i);
        if (operand->type == AIR_PTR && !is_variant(analysis, operand))
            value->operands[i] = air_resize(&host, AIR_I64, false, operand);
    }
}

static void make_pointers_integers(struct analysis *analysis)
{
    struct air_value *loop = analysis->loop;
    make_operands_integers(analysis, loop);
    AIR_EACH_NESTED(value, &loop->body) {
        make_operands_integers(analysis, value);
        if (value->op == AIR_OFFSET)
            value->op = AIR_ADD;
        if (value->type == AIR_PTR)
            value->type = AIR_I64;
    }
    for (struct air_value *result = loop->next; result->op == AIR_RESULT; result = result->next)
        if (result->type == AIR_PTR)
            result->type = AIR_I64;
}

bool bind_regions(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct binding binding = {.analysis = analysis};
    split_choices(analysis);
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (air_is_access(value))
            bind_access(&binding, value);
    make_pointers_integers(analysis);
    pass_simplify(function);
    return true;
}
