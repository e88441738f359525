/* An invariant has two cases: the variables are as they started, or the surviving guesses hold. So
   a guess need not hold of a loop that ends at once, whatever its bounds. */
#include "codegen/analysis/induction.h"

#include "codegen/passes/arguments.h"

#include <isl/ilp.h>
#include <isl/val.h>

enum { STRONGEST = 1, WEAKEST = -1, LARGEST_GAIN = 1 << 20 };

/* One way from the start of an iteration to the next. */
struct step {
    isl_set *taken;
    struct poly *after; /* by variable */
};

/* difference >= least, unless that is below WEAKEST. */
struct claim {
    struct poly difference;
    int64_t least;
};

struct proof {
    struct model *model;
    struct air_value *loop;
    struct guesses guesses;
    VECTOR(struct step) steps;
    bool may_idle; /* the carried values may still be as they started in a later iteration */
    VECTOR(struct claim) claims;
};

static void add_step(struct proof *proof, const struct air_value *next)
{
    struct model *model = proof->model;
    unsigned count = proof->guesses.variables.count;
    struct condition taken = condition_within(model, proof->loop->body.first, next->block);
    struct poly *after = air_allocate(model->analysis->function, count, sizeof *after);
    after[0] = poly_add(proof->guesses.variables.items[0].now, 1, poly_constant(1));
    for (unsigned i = 0; i < count; i++) {
        if (i)
            after[i] = linear_value(
                model,
                air_operand(next, argument_index(proof->guesses.variables.items[i].value) - 1));
        taken.set = model_mention_atoms(taken.set, &after[i]);
    }
    VECTOR_PUSH(model->analysis->function, proof->steps, ((struct step){taken.set, after}));
}

/* Where the variables from `first` on have their initial values, now or else `after` a step. */
static struct condition unchanged(const struct proof *proof, unsigned first,
                                  const struct poly *after)
{
    struct condition all = always(proof->model, false);
    for (unsigned i = first; i < proof->guesses.variables.count; i++) {
        const struct variable *variable = &proof->guesses.variables.items[i];
        all = both(all, equal(proof->model, after ? after[i] : variable->now, variable->initial));
    }
    return all;
}

static struct condition claimed(const struct proof *proof)
{
    struct condition all =
        at_most(proof->model, poly_constant(1), proof->guesses.variables.items[0].now);
    VECTOR_EACH(claim, proof->claims)
        if (claim->least >= WEAKEST)
            all = both(all, at_most(proof->model, poly_constant(claim->least), claim->difference));
    all.set = isl_set_remove_redundancies(all.set);
    return all;
}

/* The step, from the states in `before`. */
static isl_set *take_step(const struct proof *proof, const struct step *step,
                          struct condition before)
{
    struct condition taken = both(before, (struct condition){isl_set_copy(step->taken), false});
    return with_definitions_inside(proof->model, taken, proof->loop).set;
}

static bool is_possible(const struct proof *proof, isl_set *set, struct condition condition)
{
    proof->model->proof_tests += (unsigned)isl_set_n_basic_set(set);
    set = isl_set_intersect(isl_set_copy(set), condition.set);
    bool possible = isl_set_is_empty(set) != isl_bool_true;
    isl_set_free(set);
    return possible;
}

/* Weakens the claims until they hold after this step, unless it leaves the loop idle. */
static bool weaken_by(struct proof *proof, const struct step *step, struct condition before)
{
    bool changed = false;
    isl_set *taken = take_step(proof, step, before);
    if (proof->may_idle)
        taken = isl_set_subtract(taken, unchanged(proof, 1, step->after).set);
    VECTOR_EACH(claim, proof->claims) {
        struct poly after = with_variables_as(&proof->guesses, claim->difference, step->after);
        while (claim->least >= WEAKEST &&
               (model_is_tired_of_proofs(proof->model) ||
                is_possible(proof, taken,
                            at_most(proof->model, after, poly_constant(claim->least - 1))))) {
            claim->least--;
            changed = true;
        }
    }
    isl_set_free(taken);
    return changed;
}

static struct condition solve(struct proof *proof, struct condition premises)
{
    proof->claims.count = 0;
    VECTOR_EACH(difference, proof->guesses.differences)
        for (int64_t sign = -1; sign <= 1; sign += 2)
            VECTOR_PUSH(proof->model->analysis->function, proof->claims,
                        ((struct claim){poly_add(poly_constant(0), sign, *difference), STRONGEST}));
    struct condition start = unchanged(proof, proof->may_idle, NULL);
    VECTOR_EACH(step, proof->steps)
        weaken_by(proof, step, both(condition_copy(premises), condition_copy(start)));
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH(step, proof->steps)
            changed |= weaken_by(proof, step, both(condition_copy(premises), claimed(proof)));
    }
    isl_set_free(premises.set);
    return either(start, claimed(proof));
}

/* A variable that gains at most so much in a step is bounded by the index. */
static void guess_pace(struct proof *proof, isl_set *taken, const struct variable *variable,
                       struct poly after)
{
    struct poly index = proof->guesses.variables.items[0].now;
    isl_aff *gain = model_affine(proof->model, poly_add(after, -1, variable->now), NULL);
    isl_val *extremes[] = {isl_set_min_val(taken, gain), isl_set_max_val(taken, gain)};
    for (unsigned i = 0; i < 2; i++) {
        bool is_small = isl_val_is_int(extremes[i]) == isl_bool_true &&
                        isl_val_cmp_si(extremes[i], LARGEST_GAIN) < 0 &&
                        isl_val_cmp_si(extremes[i], -LARGEST_GAIN) > 0;
        int64_t pace = is_small ? isl_val_get_num_si(extremes[i]) : i ? 1 : -1;
        if (pace)
            VECTOR_PUSH(proof->model->analysis->function, proof->guesses.differences,
                        poly_add(poly_add(variable->now, -1, variable->initial), -pace, index));
        isl_val_free(extremes[i]);
    }
    isl_aff_free(gain);
}

static void study_step(struct proof *proof, const struct step *step)
{
    isl_set *taken = take_step(proof, step, always(proof->model, false));
    for (unsigned i = 1; i < proof->guesses.variables.count; i++)
        guess_pace(proof, taken, &proof->guesses.variables.items[i], step->after[i]);
    if (air_loop_is_counted(proof->loop) && proof->guesses.variables.count > 1)
        proof->may_idle |= is_possible(
            proof, taken, both(unchanged(proof, 1, NULL), unchanged(proof, 1, step->after)));
    isl_set_free(taken);
}

/* Returns what may be assumed in the launches for which *holds is true. */
static struct condition find_premises(const struct proof *proof, struct air_value **holds)
{
    struct model *model = proof->model;
    struct air_builder host = host_builder(model->analysis);
    struct condition premises = always(model, false);
    int64_t limit = (INT64_C(1) << (proof->guesses.narrowest == 32 ? 30 : 59)) - 1;
    *holds = air_constant(host.function, AIR_I1, 1);
    VECTOR_EACH(input, proof->guesses.inputs) {
        struct range range = range_of(model, context_of(model, proof->loop->block), *input);
        if (!range.least || poly_is_constant(input))
            continue;
        premises = both(premises, between(model, poly_constant(0), *input, poly_constant(limit)));
        *holds = air_binary(&host, AIR_AND, *holds, range_is_within(&host, range, 0, limit));
    }
    return premises;
}

static struct condition solve_in_any_launch(struct proof *proof,
                                            const struct air_value *outer_proof)
{
    struct model *model = proof->model;
    struct condition anyway = solve(proof, always(model, false));
    if (!proof->guesses.needs_premises)
        return anyway;
    struct air_value *holds;
    model->proving = outer_proof;
    struct condition premises = find_premises(proof, &holds);
    model->proving = outer_proof ? outer_proof : proof->loop;
    return either(both(condition_of(model, holds, true), solve(proof, premises)),
                  both(condition_of(model, holds, false), anyway));
}

struct condition prove_invariant(struct model *model, struct air_value *loop)
{
    if (model_is_tired_of_proofs(model))
        return always(model, false);
    const struct air_value *outer_proof = model->proving;
    model->proving = outer_proof ? outer_proof : loop;
    /* Nothing may be assumed of the variables while they are being studied. */
    model->values[loop->id].definition = always(model, false);
    struct proof proof = {model, loop, .guesses = guess_invariants(model, loop)};
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_NEXT)
            add_step(&proof, block->last);
    VECTOR_EACH(step, proof.steps)
        study_step(&proof, step);
    struct condition invariant = solve_in_any_launch(&proof, outer_proof);
    VECTOR_EACH(step, proof.steps)
        isl_set_free(step->taken);
    model->proving = outer_proof;
    forget_conclusions(model, loop);
    return roughly(invariant);
}
