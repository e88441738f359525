/* Builds the kernel of merge.h. It depends on nothing but the operator and the type, so that loops
   share it in the cache. */
#include "codegen/schedule/merge.h"

#include "codegen/air/build.h"
#include "codegen/schedule/steps.h"

#include <string.h>

struct merging {
    const struct accumulator *accumulator;
    struct air_builder builder;
    struct air_value *arguments[MERGE_ARGUMENT_COUNT];
    struct air_value *width, *offset; /* of a copy without its marks, and of the element in it */
    struct air_value *first, *step;   /* the offsets of the run's elements */
    struct air_value *length;         /* of the run */
};

struct element {
    struct air_value *value, *is_marked;
};

static bool has_marks(const struct merging *merging)
{
    return accumulator_marking(merging->accumulator) != MARKS_NOTHING;
}

static struct air_value *no_mark(const struct merging *merging)
{
    return air_constant(merging->builder.function,
                        merging->accumulator->bytes == sizeof(uint64_t) ? AIR_I64 : AIR_I32,
                        ACCUMULATOR_UNMARKED);
}

static struct element unused_element(const struct merging *merging)
{
    const struct accumulator *accumulator = merging->accumulator;
    struct air_function *function = merging->builder.function;
    return (struct element){
        air_constant(function, accumulator->operation.type, accumulator_identity(accumulator)),
        air_constant(function, AIR_I1, 0)};
}

static struct element load_element(struct merging *merging, struct air_value *offset)
{
    struct air_builder *builder = &merging->builder;
    struct air_value *copies = merging->arguments[MERGE_COPIES];
    unsigned bytes = merging->accumulator->bytes;
    struct element element = unused_element(merging);
    element.value = air_load(builder, element.value->type, bytes, copies, offset);
    if (has_marks(merging)) {
        struct air_value *mark = air_load(builder, no_mark(merging)->type, bytes, copies,
                                          air_binary(builder, AIR_ADD, offset, merging->width));
        element.is_marked = air_binary(builder, AIR_NE, mark, no_mark(merging));
    }
    return element;
}

static void store_element(struct merging *merging, struct air_value *offset, struct element element)
{
    struct air_builder *builder = &merging->builder;
    struct air_value *copies = merging->arguments[MERGE_COPIES], *none = no_mark(merging);
    unsigned bytes = merging->accumulator->bytes;
    air_store(builder, bytes, copies, offset, element.value);
    if (has_marks(merging))
        air_store(builder, bytes, copies, air_binary(builder, AIR_ADD, offset, merging->width),
                  air_select(builder, element.is_marked,
                             air_constant(builder->function, none->type, 0), none));
}

/* Returns whether the thread has a run. */
static struct air_value *find_run(struct merging *merging)
{
    struct air_builder *builder = &merging->builder;
    struct air_value *elements = merging->arguments[MERGE_ELEMENTS];
    struct air_value *distance = merging->arguments[MERGE_DISTANCE];
    struct air_value *group =
        air_binary(builder, AIR_ADD, merging->arguments[MERGE_FIRST_GROUP],
                   air_resize(builder, AIR_I64, false, air_leaf(builder, AIR_GROUP, AIR_I32, 0)));
    struct air_value *thread = air_binary(
        builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, group, builder->function->group[0]),
        air_resize(builder, AIR_I64, false, air_leaf(builder, AIR_THREAD, AIR_I32, 0)));
    struct air_value *copy =
        air_binary(builder, AIR_MUL, air_binary(builder, AIR_UDIV, thread, elements),
                   air_binary_constant(builder, AIR_MUL, distance, MERGE_FAN));
    unsigned bytes = merging->accumulator->bytes;
    merging->width = air_binary_constant(builder, AIR_MUL, elements, bytes);
    merging->offset = air_binary_constant(builder, AIR_MUL,
                                          air_binary(builder, AIR_UREM, thread, elements), bytes);
    struct air_value *pitch =
        air_binary_constant(builder, AIR_SHL, merging->width, has_marks(merging));
    merging->first =
        air_binary(builder, AIR_ADD, air_binary(builder, AIR_MUL, copy, pitch), merging->offset);
    merging->step = air_binary(builder, AIR_MUL, distance, pitch);

    struct air_value *last =
        air_binary_constant(builder, AIR_SUB, merging->arguments[MERGE_COUNT], 1);
    struct air_value *further =
        air_binary(builder, AIR_UDIV, air_binary(builder, AIR_SUB, last, copy), distance);
    merging->length = air_binary_constant(
        builder, AIR_UMIN, air_binary_constant(builder, AIR_ADD, further, 1), MERGE_FAN);
    return air_binary(builder, AIR_ULE, copy, last);
}

/* Moves the builder into a loop over the run. Returns the offset of its element. */
static struct air_value *enter_run(struct merging *merging, struct air_value *loop)
{
    struct air_builder *builder = &merging->builder;
    *builder = air_at_end(builder->function, loop->body.first);
    return air_binary(builder, AIR_ADD, merging->first,
                      air_binary(builder, AIR_MUL, air_loop_index(loop), merging->step));
}

static void end_thread(struct merging *merging, struct air_block *block)
{
    merging->builder.block = block;
    air_add(&merging->builder, AIR_RETURN, AIR_VOID, 0, NULL);
}

/* Goes on where the condition holds. Returns the block for where it does not. */
static struct air_block *part_ways(struct merging *merging, struct air_value *condition)
{
    struct air_function *function = merging->builder.function;
    struct air_block *if_true = air_block_new(function, &function->body, NULL);
    struct air_block *if_false = air_block_new(function, &function->body, NULL);
    air_branch(&merging->builder, condition, if_true, if_false);
    merging->builder.block = if_true;
    return if_false;
}

static void fill_run(struct merging *merging)
{
    struct air_value *loop = air_loop(&merging->builder, merging->length, 0, NULL);
    store_element(merging, enter_run(merging, loop), unused_element(merging));
    air_add(&merging->builder, AIR_NEXT, AIR_VOID, 0, NULL);
    end_thread(merging, loop->block);
}

static struct element merge_run(struct merging *merging)
{
    const struct accumulator *accumulator = merging->accumulator;
    struct air_builder *builder = &merging->builder;
    struct element unused = unused_element(merging);
    struct air_value *loop = air_loop(builder, merging->length, 2,
                                      (struct air_value *[]){unused.value, unused.is_marked});
    struct element later = load_element(merging, enter_run(merging, loop));
    struct air_value *earlier = air_loop_carried(loop, 0);
    struct air_value *merged[] = {
        air_select(
            builder, accumulator_build_is_used(builder, accumulator, later.value, later.is_marked),
            accumulator_build_merge(builder, accumulator, earlier, later.value, later.is_marked),
            earlier),
        air_binary(builder, AIR_OR, air_loop_carried(loop, 1), later.is_marked)};
    air_add(builder, AIR_NEXT, AIR_VOID, 2, merged);
    builder->block = loop->block;
    return (struct element){air_loop_result(builder->function, loop, 0),
                            air_loop_result(builder->function, loop, 1)};
}

/* Bytes that no iteration updated may belong to something else. */
static void merge_into_array(struct merging *merging, struct element total)
{
    const struct accumulator *accumulator = merging->accumulator;
    struct air_builder *builder = &merging->builder;
    struct air_value *array = merging->arguments[MERGE_ARRAY];
    struct air_block *unused = part_ways(
        merging, accumulator_build_is_used(builder, accumulator, total.value, total.is_marked));
    struct air_value *first =
        air_load(builder, total.value->type, accumulator->bytes, array, merging->offset);
    air_store(builder, accumulator->bytes, array, merging->offset,
              accumulator_build_merge(builder, accumulator, first, total.value, total.is_marked));
    end_thread(merging, builder->block);
    end_thread(merging, unused);
}

static void finish_run(struct merging *merging)
{
    struct air_builder *builder = &merging->builder;
    struct element total = merge_run(merging);
    struct air_value *reach =
        air_binary_constant(builder, AIR_MUL, merging->arguments[MERGE_DISTANCE], MERGE_FAN);
    struct air_block *is_one_of_many =
        part_ways(merging, air_binary(builder, AIR_ULE, merging->arguments[MERGE_COUNT], reach));
    merge_into_array(merging, total);
    builder->block = is_one_of_many;
    store_element(merging, merging->first, total);
    end_thread(merging, is_one_of_many);
}

static void declare_kernel(struct draft *draft, struct merging *merging)
{
    struct air_function *function = draft->function;
    function->name = "accel_merge";
    function->is_kernel = true;
    memcpy(function->group, draft->variant->group, sizeof function->group);
    draft->kernel->arguments =
        air_allocate(function, MERGE_ARGUMENT_COUNT, sizeof(struct kernel_argument));
    for (unsigned i = 0; i < MERGE_ARGUMENT_COUNT; i++)
        merging->arguments[i] = draft_add_argument(
            draft, &merging->builder,
            (struct kernel_argument){.type = i <= MERGE_COPIES ? AIR_PTR : AIR_I64}, NULL);
}

void step_build_merge(struct draft *draft)
{
    struct merging merging = {.accumulator = &draft->plan->accumulators[draft->variant->merges - 1],
                              .builder = air_at_end(draft->function, draft->function->body.first)};
    declare_kernel(draft, &merging);
    struct air_block *has_no_run = part_ways(&merging, find_run(&merging));
    struct air_block *merges = part_ways(
        &merging, air_binary_constant(&merging.builder, AIR_NE, merging.arguments[MERGE_FILLS], 0));
    fill_run(&merging);
    merging.builder.block = merges;
    finish_run(&merging);
    end_thread(&merging, has_no_run);
}
