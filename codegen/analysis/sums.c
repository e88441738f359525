#include "codegen/analysis/sums.h"

#include "codegen/analysis/model.h"

static bool belongs_to(const struct candidate *candidate, const struct air_value *store,
                       struct update update)
{
    const struct air_value *first = air_operand(candidate->store, 2);
    const struct air_value *stored = air_operand(store, 2);
    return air_operand(candidate->store, 0) == air_operand(store, 0) &&
           candidate->store->number == store->number && first->type == stored->type &&
           candidate->update.kind == update.kind &&
           candidate->update.is_logical == update.is_logical &&
           (update.kind != REDUCE_LAST || first == stored);
}

static struct candidate *candidate_for(struct analysis *analysis, struct air_value *store,
                                       struct update update)
{
    VECTOR_EACH(known, analysis->candidates)
        if (belongs_to(*known, store, update))
            return *known;
    struct candidate *candidate = air_allocate(analysis->function, 1, sizeof *candidate);
    *candidate = (struct candidate){.update = update,
                                    .store = store,
                                    .is_spoilt = analysis->candidates.count >= MOST_ACCUMULATORS,
                                    .collides = air_constant(analysis->function, AIR_I1, 0),
                                    .proved = air_constant(analysis->function, AIR_I64, 0)};
    VECTOR_PUSH(analysis->function, analysis->candidates, candidate);
    return candidate;
}

/* Returns whether there are any. `owners` is indexed by the ids of the accesses. */
static bool gather_updates(struct analysis *analysis, const struct array *array,
                           struct candidate **owners)
{
    bool found = false;
    VECTOR_EACH(user, analysis->users[array->region->id]) {
        if ((*user)->op != AIR_STORE)
            continue;
        struct update update = update_ending_in(analysis, *user);
        if (update.kind == REDUCE_KIND_COUNT)
            continue;
        struct candidate *candidate = candidate_for(analysis, *user, update);
        struct air_value *accesses[] = {*user, update.load};
        for (unsigned i = 0; i < 2 && accesses[i]; i++) {
            VECTOR_PUSH(analysis->function, candidate->accesses, accesses[i]);
            owners[accesses[i]->id] = candidate;
        }
        found = true;
    }
    return found;
}

static void spoil(struct candidate *candidate)
{
    if (candidate)
        candidate->is_spoilt = true;
}

/* An element that is used in two ways is no reduction. The launch looks for less obvious cases. */
static void spoil_mixed_elements(struct analysis *analysis, const struct array *array,
                                 struct candidate *const *owners)
{
    VECTOR_EACH(user, analysis->users[array->region->id]) {
        if (!air_is_access(*user) && (*user)->op != AIR_ALIAS)
            continue;
        struct poly offset = access_of(analysis, *user).offset;
        VECTOR_EACH(other, array->accesses)
            if (owners[other->value->id] != owners[(*user)->id] &&
                poly_equal(&offset, &other->offset)) {
                spoil(owners[other->value->id]);
                spoil(owners[(*user)->id]);
            }
    }
}

bool find_updates(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct candidate **owners =
        air_allocate(function, function->value_count, sizeof(struct candidate *));
    VECTOR_EACH(array, analysis->arrays) {
        /* Rows that lie anywhere in memory have no span to make copies of. */
        if (!array->is_written || array->has_atomics || array->region->op == AIR_ROWS ||
            !gather_updates(analysis, array, owners))
            continue;
        spoil_mixed_elements(analysis, array, owners);
        VECTOR_EACH(access, array->accesses) {
            struct candidate *owner = owners[access->value->id];
            access->candidate = owner && !owner->is_spoilt ? owner : NULL;
        }
    }
    return true;
}

bool has_candidates(const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if (access->candidate)
            return true;
    return false;
}

void drop_candidates(struct array *array)
{
    VECTOR_EACH(access, array->accesses) {
        spoil(access->candidate);
        access->candidate = NULL;
    }
}

static void end_test(struct analysis *analysis, struct candidate *candidate,
                     struct air_value *apart)
{
    struct air_builder host = host_builder(analysis);
    apart = air_binary(&host, AIR_AND, apart, air_not(&host, candidate->collides));
    struct air_value *bit = air_binary_constant(
        &host, AIR_SHL, air_convert(&host, AIR_ZEXT, AIR_I64, apart), analysis->levels.count);
    candidate->proved = air_binary(&host, AIR_OR, candidate->proved, bit);
    candidate->collides = air_constant(host.function, AIR_I1, 0);
}

void note_apartness(struct analysis *analysis, const struct array *array)
{
    VECTOR_EACH(candidate, analysis->candidates)
        if (!(*candidate)->is_spoilt && air_operand((*candidate)->store, 0) == array->region)
            end_test(analysis, *candidate, array->is_unambiguous);
}

/* In `y[i] += a[i][j] * x[j]`, each thread does best to add up a row by itself. */
bool accept_meetings(struct analysis *analysis, struct candidate *candidate,
                     const struct air_value *loop)
{
    if (!candidate->always_meets && !(loop->flags & AIR_IS_PARALLEL))
        return false;
    candidate->collides = air_constant(analysis->function, AIR_I1, 1);
    return candidate->always_meets = true;
}

static bool is_needed(const struct analysis *analysis, const struct candidate *candidate)
{
    uint64_t levels = (UINT64_C(1) << analysis->levels.count) - 1;
    return !candidate->is_spoilt &&
           (candidate->proved->op != AIR_CONST || (candidate->proved->number & levels) != levels);
}

static struct air_value *add_accumulator(struct analysis *analysis,
                                         const struct candidate *candidate)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *operands[] = {
        air_operand(candidate->store, 0),
        air_constant(host.function, AIR_I32, candidate->update.kind),
        air_constant(host.function, AIR_I1, candidate->update.is_logical)};
    struct air_value *region = air_add(&host, AIR_ACCUMULATOR, AIR_PTR, 3, operands);
    region->number = candidate->store->number;
    region->text = array_of(analysis, candidate->store)->name;
    region->flags = air_type_is_float(air_operand(candidate->store, 2)->type) ? AIR_IS_FLOAT : 0;
    enum reduction_kind kind = candidate->update.kind;
    if ((kind == REDUCE_FMIN || kind == REDUCE_FMAX) && start_without_nan(analysis))
        region->flags |= AIR_IS_FITS;
    return region;
}

bool choose_accumulators(struct analysis *analysis)
{
    VECTOR_EACH(candidate, analysis->candidates)
        if (is_needed(analysis, *candidate))
            (*candidate)->region = add_accumulator(analysis, *candidate);
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(access, array->accesses)
            if (access->candidate && !access->candidate->region)
                access->candidate = NULL;
    return true;
}

bool add_updates(struct analysis *analysis, const struct array *array,
                 const struct candidate *candidate)
{
    if (!candidate->region || air_operand(candidate->region, 0) != array->region)
        return false;
    struct air_builder plan = plan_builder(analysis);
    struct air_value *operands[] = {candidate->region, candidate->proved};
    air_add(&plan, AIR_UPDATES, AIR_VOID, 2, operands)->flags =
        candidate->always_meets ? AIR_IS_EXACT : 0;
    return true;
}

bool bind_accumulators(struct analysis *analysis)
{
    VECTOR_EACH(candidate, analysis->candidates)
        VECTOR_EACH(access, (*candidate)->accesses)
            if ((*candidate)->region)
                (*access)->operands[0] = (*candidate)->region;
    return true;
}
