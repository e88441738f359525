/* Sends each accumulator's accesses where the variant says: to the thread's copy, or to the array
   itself, atomically if iterations meet there. */
#include "codegen/air/atomic.h"
#include "codegen/schedule/steps.h"

struct redirection {
    const struct accumulator *accumulator;
    bool is_atomic, adds_in_halves;
    struct air_value *region;
    struct air_value *start; /* of the thread's copy; null if there is none */
    struct air_value *width; /* from an element to its mark */
};

/* The thread's place in the grid, counting only along `axes`. */
static struct air_value *find_copy(const struct draft *draft, struct air_builder *entry,
                                   unsigned axes)
{
    struct air_value *number = air_constant(entry->function, AIR_I32, 0);
    for (unsigned axis = 3; axis-- > 0;) {
        if (!(axes >> axis & 1))
            continue;
        number = air_binary(entry, AIR_MUL, number, air_leaf(entry, AIR_GROUPS, AIR_I32, axis));
        number = air_binary(entry, AIR_ADD, number, air_leaf(entry, AIR_GROUP, AIR_I32, axis));
        if (variant_has_teams(draft->variant))
            continue;
        number = air_binary_constant(entry, AIR_MUL, number, entry->function->group[axis]);
        number = air_binary(entry, AIR_ADD, number, air_leaf(entry, AIR_THREAD, AIR_I32, axis));
    }
    return air_resize(entry, AIR_I64, false, number);
}

static struct redirection plan_redirection(struct draft *draft, struct air_value *region)
{
    unsigned index = (unsigned)region->number, sharing = draft->variant->sharing[index];
    struct redirection to = {
        .accumulator = &draft->plan->accumulators[index],
        .is_atomic = sharing == SHARING_ATOMIC,
        .adds_in_halves = draft->limits->has_only_32_bit_atomics &&
                          draft->plan->accumulators[index].bytes == sizeof(uint64_t),
        .region = draft->variant->bin_sizes[index] ? region : air_operand(region, 0)};
    if (!(sharing & SHARING_AXES))
        return to;
    struct air_builder entry = air_before(draft->function, region);
    to.region = draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_COPIES, AIR_PTR, index}, region->text);
    to.width = draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_COPY_WIDTH, AIR_I64, index}, "width");
    struct air_value *pitch = air_binary_constant(
        &entry, AIR_SHL, to.width, accumulator_marking(to.accumulator) != MARKS_NOTHING);
    to.start = air_binary(&entry, AIR_MUL, find_copy(draft, &entry, sharing), pitch);
    return to;
}

/* A store that leaves no mark is repeated in its own place. */
static void add_mark(struct air_builder *builder, const struct redirection *to,
                     const struct air_value *store)
{
    struct air_value *value = air_operand(store, 2), *distance = to->width;
    if (accumulator_marking(to->accumulator) == MARKS_NANS)
        distance = air_select(builder, air_binary(builder, AIR_FNE, value, value), distance,
                              air_constant(builder->function, AIR_I64, 0));
    air_store(builder, to->accumulator->bytes, to->region,
              air_binary(builder, AIR_ADD, air_operand(store, 1), distance), value);
}

/* Whichever addition makes the low half wrap around brings the carry. Nothing reads the sum before
   all have ended. */
static void add_in_halves(struct air_builder *builder, struct air_value *store)
{
    enum { HALF = sizeof(uint32_t) };
    struct air_value *region = air_operand(store, 0), *offset = air_operand(store, 1);
    struct air_value *low = air_resize(builder, AIR_I32, false, air_operand(store, 2));
    struct air_value *high = air_resize(
        builder, AIR_I32, false, air_binary_constant(builder, AIR_LSHR, air_operand(store, 2), 32));
    struct air_value *old = air_atomic(builder, HALF, region, offset,
                                       (struct atomic_change){ATOMIC_ADD, .operand = low});
    struct air_value *wraps =
        air_binary(builder, AIR_ULT, air_binary(builder, AIR_ADD, old, low), low);
    high = air_binary(builder, AIR_ADD, high, air_resize(builder, AIR_I32, false, wraps));
    air_store(builder, HALF, region, air_binary_constant(builder, AIR_ADD, offset, HALF), high)
        ->flags |= AIR_IS_ADDS;
    air_remove(store);
}

static void redirect(struct air_function *function, const struct redirection *to,
                     struct air_value *access)
{
    struct air_builder builder = air_before(function, access);
    access->operands[0] = to->region;
    /* What an update makes of 0 is what it adds. */
    if (to->is_atomic && access->op == AIR_LOAD)
        air_replace(access, air_constant(function, access->type, 0));
    else if (to->is_atomic && to->adds_in_halves)
        add_in_halves(&builder, access);
    else if (to->is_atomic)
        access->flags |= AIR_IS_ADDS;
    if (!to->start)
        return;
    access->operands[1] = air_binary(&builder, AIR_ADD, to->start, air_operand(access, 1));
    if (access->op == AIR_STORE && accumulator_marking(to->accumulator) != MARKS_NOTHING)
        add_mark(&builder, to, access);
}

void step_accumulate(struct draft *draft)
{
    struct air_function *function = draft->function;
    AIR_EACH_VALUE(region, function->body.first) {
        if (region->op != AIR_ACCUMULATOR)
            continue;
        struct redirection to = plan_redirection(draft, region);
        AIR_EACH_NESTED(access, &function->body)
            if (air_is_access(access) && air_operand(access, 0) == region)
                redirect(function, &to, access);
        if (to.region != region)
            air_remove(region);
    }
}
