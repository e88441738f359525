/* A device knows regions, not addresses. So each access must lead back to one pointer that the
   host has, or to a private region. Every other pointer in the nest becomes an integer that keeps
   its host value, which makes comparing, subtracting and storing pointers mean what they did. */
#include "codegen/analysis/regions.h"

#include "codegen/passes/arguments.h"
#include "codegen/passes/passes.h"

enum { DEEPEST_POINTER = 12 };

static bool leads_to_private(const struct air_value *value, unsigned depth)
{
    if (value->op == AIR_PRIVATE || depth > DEEPEST_POINTER)
        return true;
    unsigned count = value->op == AIR_LOAD ? 0 : value->op == AIR_OFFSET ? 1 : value->operand_count;
    for (unsigned i = value->op == AIR_SELECT; i < count; i++)
        if (leads_to_private(air_operand(value, i), depth + 1))
            return true;
    return false;
}

bool may_be_private(const struct air_value *pointer)
{
    return leads_to_private(pointer, 0);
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

struct root_search {
    struct analysis *analysis;
    const struct air_value **visited_for; /* by id: the access whose search last came by */
    const struct air_value *access;
    struct air_value *root;
};

static bool find_root(struct root_search *search, struct air_value *pointer)
{
    if (pointer->op == AIR_OFFSET)
        return find_root(search, air_operand(pointer, 0));
    /* A null or unset pointer is not followed. */
    if (air_is_constant(pointer, 0) || search->visited_for[pointer->id] == search->access)
        return true;
    search->visited_for[pointer->id] = search->access;
    if (!is_variant(search->analysis, pointer)) {
        bool is_first = !search->root;
        search->root = pointer;
        return is_first;
    }
    if (pointer->op == AIR_SELECT)
        return find_root(search, air_operand(pointer, 1)) &&
               find_root(search, air_operand(pointer, 2));
    if (pointer->op != AIR_ARG && pointer->op != AIR_RESULT)
        return false;
    air_values sources = sources_of(search->analysis, pointer);
    VECTOR_EACH(source, sources)
        if (!find_root(search, *source))
            return false;
    return true;
}

static bool bind_access(struct root_search *search, struct air_value *access)
{
    struct analysis *analysis = search->analysis;
    struct air_value *pointer = air_operand(access, 0);
    search->access = access;
    search->root = NULL;
    if (!is_variant(analysis, pointer))
        search->root = pointer;
    else if (!find_root(search, pointer))
        search->root = NULL;
    if (!search->root || (search->root->op != AIR_PRIVATE && may_be_private(search->root)))
        return refuse(analysis, access->position,
                      "'%s' is reached through a pointer that is loaded or chosen in the loop, "
                      "which is not handled yet",
                      access->text);
    if (pointer == search->root)
        return true;
    struct air_builder builder = air_before(analysis->function, access);
    struct air_value *distance =
        air_binary(&builder, AIR_SUB, air_resize(&builder, AIR_I64, false, pointer),
                   air_resize(&builder, AIR_I64, false, search->root));
    access->operands[0] = search->root;
    access->operands[1] = air_binary(&builder, AIR_ADD, distance, air_operand(access, 1));
    return true;
}

static bool takes_region(const struct air_value *value)
{
    return value->op == AIR_LOAD || value->op == AIR_STORE || value->op == AIR_FORGET ||
           value->op == AIR_RESERVE;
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
    analysis->flow = air_find_flow(function, function);
    struct root_search search = {
        analysis,
        .visited_for = air_allocate(function, function->value_count, sizeof(struct air_value *))};
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if ((value->op == AIR_LOAD || value->op == AIR_STORE) && !bind_access(&search, value))
            return false;
    make_pointers_integers(analysis);
    pass_simplify(function);
    return true;
}
