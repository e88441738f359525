#include "libgomp-offload/summary/tally.h"

#include "libgomp-offload/summary/pieces.h"

#include <sys/param.h>

/* What the loop does with some bytes. */
enum use {
    READ,
    WRITTEN,
    PERHAPS_WRITTEN,
    RELIED_ON, /* read, and taken by the plan to stay the same */
    IN_SLOT,   /* a variable that the plan takes to be reached by its name alone */
    USE_COUNT,
};

struct tally *tally_new(const struct air_function *function)
{
    struct air_function *arena = air_function_new("");
    struct tally *tally = air_allocate(arena, 1, sizeof *tally);
    *tally = (struct tally){plan_new(function), .arena = arena};
    AIR_EACH_NESTED(access, &function->body) {
        if (!air_is_access(access) || air_operand(access, 1)->op != AIR_AT)
            continue;
        struct surveyed own = {.value = access};
        if (air_operand(access, 0)->op == AIR_ROWS)
            own.quick = survey_new(function, access, false, arena);
        if (access->flags & AIR_IS_LOOSE)
            own.thorough = survey_new(function, access, true, arena);
        if (own.quick || own.thorough)
            VECTOR_PUSH(arena, tally->accesses, own);
    }
    return tally;
}

void tally_free(struct tally *tally)
{
    if (!tally)
        return;
    plan_free(tally->plan);
    air_function_free(tally->arena);
}

static enum use use_of(bool writes, bool is_exact, bool is_held)
{
    if (is_held)
        return writes ? IN_SLOT : RELIED_ON;
    return !writes ? READ : is_exact ? WRITTEN : PERHAPS_WRITTEN;
}

/* The plan has read a string to find its end. */
static enum use use_of_access(const struct air_value *access)
{
    return use_of(access->op == AIR_STORE, access->flags & AIR_IS_EXACT,
                  access->flags & (AIR_IS_HELD | AIR_IS_OBJECT));
}

/* Even an over-estimate keeps to the strides of its terms. */
static void add_touch(struct byte_set *uses, const struct plan_touch *touch)
{
    struct plan_touch strided = *touch;
    strided.exact = true;
    struct box box;
    bool is_box = box_of_touch(NULL, &strided, &box);
    if (!is_box)
        box = box_of_range(NULL, touch->begin, touch->end);
    byte_set_add_box(&uses[use_of(touch->writes, is_box && touch->exact, touch->held)], &box);
}

static void add_touches(struct byte_set *uses, const struct plan_array *array)
{
    for (unsigned i = 0; i < array->touch_count; i++)
        add_touch(uses, &array->touches[i]);
}

/* An access in rows always has a quick survey, which a thorough one may improve on. */
static void add_rows(struct byte_set *uses, const struct surveyed *access,
                     const struct survey_run *run)
{
    struct byte_set rough = {0}, *set = &uses[use_of_access(access->value)];
    pieces_add(&rough, access->quick, run, UINT64_MAX);
    if (!access->thorough || !pieces_add(set, access->thorough, run, byte_set_size(&rough)))
        byte_set_add(set, &rough);
    byte_set_free(&rough);
}

static uint64_t widest_touch(const struct plan_array *array)
{
    uint64_t widest = 0;
    for (unsigned i = 0; i < array->touch_count; i++)
        widest = MAX(widest, array->touches[i].end - array->touches[i].begin);
    return widest;
}

/* Returns whether the surveys have found all that the array's touches stand for. */
static bool add_surveys(struct byte_set *uses, const struct tally *tally,
                        const struct plan_array *array, const struct survey_run *run)
{
    bool is_complete = true;
    VECTOR_EACH(access, tally->accesses) {
        if (air_operand(access->value, 0) != array->region)
            continue;
        if (array->has_rows)
            add_rows(uses, access, run);
        else
            is_complete &= pieces_add(&uses[use_of_access(access->value)], access->thorough, run,
                                      widest_touch(array));
    }
    return is_complete;
}

/* A survey of loaded subscripts finds their values, but one of an index that the loop carries, such
   as a pivot's row, finds only a span. So reads are what both it and the touches allow. */
static void add_loose_array(struct byte_set *uses, const struct tally *tally,
                            const struct plan_array *array, const struct survey_run *run)
{
    struct byte_set found[USE_COUNT] = {0}, touched[USE_COUNT] = {0};
    bool is_complete = add_surveys(found, tally, array, run);
    add_touches(touched, array);
    struct byte_set reads = byte_set_common(&found[READ], &touched[READ]);
    byte_set_free(&found[READ]);
    found[READ] = reads;
    for (enum use use = 0; use < USE_COUNT; use++) {
        byte_set_add(&uses[use], &found[use]);
        if (!is_complete)
            byte_set_add(&uses[use], &touched[use]);
        byte_set_free(&found[use]);
        byte_set_free(&touched[use]);
    }
}

static void add_array(struct byte_set *uses, const struct tally *tally,
                      const struct plan_array *array, const struct plan_memory *memory)
{
    struct survey_run run = {tally->plan->values, memory};
    /* The plugin passes no address for a variable that cannot be on a device. */
    if (array->region->op == AIR_PARAM && !array->address)
        return;
    if (array->has_rows)
        add_surveys(uses, tally, array, &run);
    else if (array->is_loose)
        add_loose_array(uses, tally, array, &run);
    else
        add_touches(uses, array);
}

/* Leaves all writes in WRITTEN, and all that must be fetched in READ. */
static void settle(struct byte_set *uses)
{
    byte_set_remove(&uses[PERHAPS_WRITTEN], &uses[WRITTEN]);
    byte_set_add(&uses[WRITTEN], &uses[PERHAPS_WRITTEN]);
    byte_set_add(&uses[READ], &uses[PERHAPS_WRITTEN]);
    byte_set_add(&uses[READ], &uses[RELIED_ON]);
}

bool tally_find(struct tally *tally, const uint64_t *slots, const struct plan_memory *memory,
                struct reach *reach)
{
    struct plan *plan = tally->plan;
    plan_evaluate(plan, slots, memory);
    if (plan->refusal)
        return false;
    struct byte_set uses[USE_COUNT] = {0};
    for (unsigned i = 0; i < plan->array_count; i++)
        add_array(uses, tally, &plan->arrays[i], memory);
    settle(uses);
    bool holds = !byte_set_meets(&uses[WRITTEN], &uses[RELIED_ON]) &&
                 !byte_set_meets(&uses[WRITTEN], &uses[IN_SLOT]) &&
                 !byte_set_meets(&uses[READ], &uses[IN_SLOT]);
    *reach = (struct reach){uses[READ], uses[WRITTEN]};
    for (enum use use = PERHAPS_WRITTEN; use < USE_COUNT; use++)
        byte_set_free(&uses[use]);
    return holds;
}
