/* A pointer with several roots gets twins, which follow it through every select and merge: a tag
   that says which root it came from, and its offset from that. */
#include "codegen/analysis/origins.h"

#include "codegen/air/evaluate.h"
#include "codegen/analysis/regions.h"
#include "codegen/passes/arguments.h"
#include "codegen/passes/passes.h"

enum { MOST_SPLITS = 500 };

enum twin { TAG, OFFSET, TWIN_COUNT };

/* A pointer and all that it is computed from, back to the roots. */
struct lineage {
    air_values members, roots;
    bool is_lost; /* it comes from an integer */
};

static bool is_root(const struct analysis *analysis, const struct air_value *pointer)
{
    bool is_derived =
        pointer->op == AIR_OFFSET || (pointer->op == AIR_SELECT && may_be_private(pointer));
    return pointer->op == AIR_LOAD || (!is_derived && !is_variant(analysis, pointer));
}

static air_values parents_of(const struct analysis *analysis, struct air_value *pointer)
{
    if (is_merge(pointer))
        return sources_of(analysis, pointer);
    bool is_select = pointer->op == AIR_SELECT;
    return (air_values){pointer->operands + is_select, is_select ? 2 : pointer->op == AIR_OFFSET};
}

static bool has(air_values values, const struct air_value *value)
{
    VECTOR_EACH(item, values)
        if (*item == value)
            return true;
    return false;
}

static void trace(struct analysis *analysis, struct lineage *lineage, struct air_value *pointer)
{
    /* A null or unset pointer is not followed. */
    if (air_is_constant(pointer, 0) || has(lineage->members, pointer))
        return;
    VECTOR_PUSH(analysis->function, lineage->members, pointer);
    if (is_root(analysis, pointer)) {
        VECTOR_PUSH(analysis->function, lineage->roots, pointer);
    } else {
        air_values parents = parents_of(analysis, pointer);
        lineage->is_lost |= parents.count == 0;
        VECTOR_EACH(parent, parents)
            trace(analysis, lineage, air_current(*parent));
    }
}

static struct lineage lineage_of(struct analysis *analysis, struct air_value *pointer)
{
    struct lineage lineage = {0};
    trace(analysis, &lineage, pointer);
    return lineage;
}

static struct air_value *repeat(struct air_builder *builder, const struct air_value *value,
                                struct air_value *const *operands)
{
    struct air_value *copy =
        air_add(builder, value->op, value->type, value->operand_count, operands);
    copy->number = value->number;
    copy->flags = value->flags;
    copy->text = value->text;
    return copy;
}

/* Whether something that a root came from still has, at the access, the value that it had then. */
static bool is_current_at(const struct analysis *analysis, const struct lineage *lineage,
                          const struct air_value *value, const struct air_value *access)
{
    const struct air_value *loop = air_enclosing_loop(value);
    if (!loop)
        return true;
    VECTOR_EACH(member, lineage->members)
        if ((*member)->op == AIR_ARG && (*member)->block == loop->body.first)
            return false;
    return air_is_inside(access, loop) &&
           air_dominates(analysis->flow, value->block, access->block);
}

struct air_value *only_root(struct analysis *analysis, const struct air_value *access)
{
    struct air_value *pointer = air_operand(access, 0);
    if (pointer->op == AIR_CONST)
        return pointer;
    struct lineage lineage = lineage_of(analysis, pointer);
    if (lineage.is_lost || lineage.roots.count != 1)
        return NULL;
    struct air_value *root = lineage.roots.items[0];
    return is_current_at(analysis, &lineage, root, access) ? root : NULL;
}

/* The same as `value`, at the access. A pointer that was loaded in a branch is loaded again, since
   the launch checks that the loop leaves it alone. Null if there is no way. */
static struct air_value *recompute(struct analysis *analysis, const struct lineage *lineage,
                                   struct air_value *value, struct air_builder *builder,
                                   const struct air_value *access)
{
    if (is_current_at(analysis, lineage, value, access))
        return value;
    bool is_repeatable = value->op == AIR_LOAD
                             ? value->type == AIR_PTR
                             : air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED);
    struct air_value *operands[AIR_MOST_EVALUATED_OPERANDS];
    for (unsigned i = 0; i < value->operand_count; i++) {
        operands[i] = is_repeatable
                          ? recompute(analysis, lineage, air_operand(value, i), builder, access)
                          : NULL;
        if (!operands[i])
            return NULL;
    }
    return is_repeatable ? repeat(builder, value, operands) : NULL;
}

/* ---- Twins ---- */

struct twins {
    const struct air_value *pointer;
    struct air_value *values[TWIN_COUNT];
};

struct splitting {
    struct analysis *analysis;
    air_values tagged; /* a root's tag is its place here */
    VECTOR(struct twins *) twins;
};

static struct air_value **place_for(struct splitting *splitting, const struct air_value *pointer,
                                    enum twin twin)
{
    struct air_function *function = splitting->analysis->function;
    VECTOR_EACH(known, splitting->twins)
        if ((*known)->pointer == pointer)
            return &(*known)->values[twin];
    struct twins *added = air_allocate(function, 1, sizeof *added);
    added->pointer = pointer;
    VECTOR_PUSH(function, splitting->twins, added);
    return &added->values[twin];
}

static enum air_type type_of(enum twin twin)
{
    return twin == TAG ? AIR_I32 : AIR_I64;
}

static struct air_value *twin_of(struct splitting *splitting, struct air_value *pointer,
                                 enum twin twin);

/* The twin that all but the merges and selects behind a pointer agree on, as after a swap. */
static struct air_value *common_offset(struct splitting *splitting, struct air_value *merge)
{
    struct air_value *common = NULL;
    struct lineage lineage = lineage_of(splitting->analysis, merge);
    VECTOR_EACH(member, lineage.members) {
        if (!is_merge(*member))
            continue;
        air_values sources = sources_of(splitting->analysis, *member);
        VECTOR_EACH(source, sources) {
            if (is_merge(*source))
                continue;
            struct lineage own = lineage_of(splitting->analysis, *source);
            if (has(own.members, merge) || has(own.members, *member) ||
                (common && common != twin_of(splitting, *source, OFFSET)))
                return NULL;
            common = twin_of(splitting, *source, OFFSET);
        }
    }
    return common;
}

/* Adds an argument beside `argument`, and a place for it wherever that one is passed. */
static void merge_twins(struct splitting *splitting, struct air_value *argument, enum twin twin)
{
    struct analysis *analysis = splitting->analysis;
    struct air_function *function = analysis->function;
    struct air_block *block = argument->block;
    struct air_value *loop = block == block->body->first ? block->body->loop : NULL;
    air_values sources = sources_of(analysis, argument), passers = {0};
    if (loop)
        VECTOR_PUSH(function, passers, loop);
    air_values rest =
        loop ? loop_endings(function, loop) : jumps_to(function, analysis->flow, block);
    VECTOR_EACH(passer, rest)
        VECTOR_PUSH(function, passers, *passer);
    struct air_value *added = air_add_argument(function, block, type_of(twin));
    *place_for(splitting, argument, twin) = added;
    VECTOR_EACH(passer, passers)
        air_append_operand(function, *passer, air_constant(function, added->type, 0));
    for (unsigned i = 0; i < passers.count; i++) {
        struct air_value *passer = passers.items[i];
        struct air_value *passed = twin_of(splitting, sources.items[i], twin);
        passer->operands[argument_index(added) - (loop && passer != loop)] = passed;
    }
}

static struct air_value *merged_twin(struct splitting *splitting, struct air_value *merge,
                                     enum twin twin)
{
    struct air_value *common = twin == OFFSET ? common_offset(splitting, merge) : NULL;
    if (common)
        return common;
    struct air_value *loop = merge->op == AIR_RESULT ? air_operand(merge, 0) : NULL;
    struct air_value *argument = loop ? air_loop_carried(loop, (unsigned)merge->number) : merge;
    struct air_value **own = place_for(splitting, argument, twin);
    if (!*own)
        merge_twins(splitting, argument, twin);
    return loop ? air_loop_result(splitting->analysis->function, loop, argument_index(*own) - 1)
                : *own;
}

static uint64_t tag_of(struct splitting *splitting, struct air_value *root)
{
    for (unsigned i = 0; i < splitting->tagged.count; i++)
        if (splitting->tagged.items[i] == root)
            return i;
    return VECTOR_PUSH(splitting->analysis->function, splitting->tagged, root);
}

static struct air_value *make_twin(struct splitting *splitting, struct air_value *pointer,
                                   enum twin twin)
{
    struct air_function *function = splitting->analysis->function;
    if (is_root(splitting->analysis, pointer))
        return air_constant(function, type_of(twin), twin == TAG ? tag_of(splitting, pointer) : 0);
    if (is_merge(pointer))
        return merged_twin(splitting, pointer, twin);
    struct air_builder builder = air_before(function, pointer);
    struct air_value *first = air_operand(pointer, 0), *second = air_operand(pointer, 1);
    if (pointer->op == AIR_SELECT) {
        struct air_value *if_true = twin_of(splitting, second, twin);
        return air_select(&builder, first, if_true,
                          twin_of(splitting, air_operand(pointer, 2), twin));
    }
    struct air_value *before = twin_of(splitting, first, twin);
    return twin == OFFSET ? air_binary(&builder, AIR_ADD, before, second) : before;
}

static struct air_value *twin_of(struct splitting *splitting, struct air_value *pointer,
                                 enum twin twin)
{
    struct air_value **known = place_for(splitting, pointer, twin);
    if (!*known)
        *known = make_twin(splitting, pointer, twin);
    return *known;
}

/* ---- Branches ---- */

/* Each root as it is at the access, in a block of its own that nothing leads to yet. */
static air_values prepare_cases(struct analysis *analysis, const struct lineage *lineage,
                                const struct air_value *access, air_blocks *cases)
{
    struct air_function *function = analysis->function;
    struct air_body *waiting = air_allocate(function, 1, sizeof *waiting);
    air_values roots = {0};
    VECTOR_EACH(root, lineage->roots) {
        struct air_builder builder = air_at_end(function, air_block_new(function, waiting, NULL));
        builder.position = access->position;
        struct air_value *current = recompute(analysis, lineage, *root, &builder, access);
        if (!current)
            return (air_values){0};
        VECTOR_PUSH(function, roots, current);
        VECTOR_PUSH(function, *cases, builder.block);
    }
    return roots;
}

/* Repeats the access from another pointer, and goes on to `after`. */
static void end_case(struct air_builder *builder, const struct air_value *access,
                     struct air_value *pointer, struct air_block *after)
{
    struct air_value *copy = repeat(builder, access, access->operands);
    copy->operands[0] = pointer;
    air_jump(builder, after, access->type != AIR_VOID, &copy);
}

static bool split_access(struct splitting *splitting, struct air_value *access)
{
    struct air_function *function = splitting->analysis->function;
    struct air_value *pointer = air_operand(access, 0);
    struct lineage lineage = lineage_of(splitting->analysis, pointer);
    air_blocks cases = {0};
    air_values roots = prepare_cases(splitting->analysis, &lineage, access, &cases);
    if (lineage.is_lost || roots.count == 0)
        return false;
    struct air_value *tag = twin_of(splitting, pointer, TAG);
    struct air_value *offset = twin_of(splitting, pointer, OFFSET);
    struct air_builder test = air_at_end(function, access->block);
    struct air_block *after = air_block_split(function, access);
    for (unsigned i = 0; i < roots.count; i++) {
        air_block_move(cases.items[i], after->body, after->previous);
        struct air_builder own = air_at_end(function, cases.items[i]);
        own.position = access->position;
        end_case(&own, access, air_binary(&own, AIR_OFFSET, roots.items[i], offset), after);
        if (i + 1 == roots.count)
            break;
        struct air_block *others = air_block_new(function, after->body, own.block);
        int64_t own_tag = (int64_t)tag_of(splitting, lineage.roots.items[i]);
        air_branch(&test, air_binary_constant(&test, AIR_EQ, tag, own_tag), own.block, others);
        test.block = others;
    }
    air_jump(&test, after->previous, 0, NULL);
    air_replace(access,
                access->type == AIR_VOID ? NULL : air_add_argument(function, after, access->type));
    return true;
}

/* Returns whether to start again, since a split may add loads that need one too. */
static bool split_first_choice(struct splitting *splitting)
{
    struct analysis *analysis = splitting->analysis;
    analysis->flow = air_find_flow(analysis->function, analysis->function);
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (air_is_access(value) && !only_root(analysis, value))
            return split_access(splitting, value);
    return false;
}

void split_choices(struct analysis *analysis)
{
    struct splitting splitting = {.analysis = analysis};
    for (unsigned i = 0; split_first_choice(&splitting) && i < MOST_SPLITS; i++)
        continue;
    analysis->flow = air_find_flow(analysis->function, analysis->function);
}
