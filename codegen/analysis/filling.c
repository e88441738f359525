/* Compares what each load reaches with what is unwritten before it, and turns the launches in which
   they meet into tests. */
#include "codegen/analysis/filling.h"

#include "codegen/analysis/unwritten.h"

enum { USUAL_COUNT = 8 };

struct trial {
    struct model *model;
    struct unwritten *unwritten;
    isl_set *written; /* the bytes that any iteration may write */
};

struct risk known_risk(struct analysis *analysis, bool is_there)
{
    return (struct risk){air_constant(analysis->function, AIR_I1, is_there), is_there};
}

bool is_ruled_out(struct risk risk)
{
    return air_is_constant(risk.test, 0);
}

static bool is_empty(isl_set *set)
{
    bool empty = isl_set_is_empty(set) == isl_bool_true;
    isl_set_free(set);
    return empty;
}

/* Leaves out each test that the set allows to go either way. */
static isl_set *without_idle_tests(isl_set *set)
{
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;) {
        if (model_parameter(set, i)->type != AIR_I1)
            continue;
        isl_set *cases[2];
        for (int truth = 0; truth < 2; truth++)
            cases[truth] = isl_set_project_out(
                isl_set_fix_si(isl_set_copy(set), isl_dim_param, (unsigned)i, truth), isl_dim_param,
                (unsigned)i, 1);
        bool is_idle = isl_set_is_equal(cases[0], cases[1]) == isl_bool_true;
        isl_set_free(cases[1]);
        isl_set_free(is_idle ? set : cases[0]);
        set = is_idle ? cases[0] : set;
    }
    return set;
}

/* The launches that write something, and whose loops are not short. */
static isl_set *usual_launches(const struct trial *trial, isl_space *space)
{
    struct model *model = trial->model;
    struct condition launches = {
        isl_set_align_params(
            without_idle_tests(unwritten_launches(trial->unwritten, isl_set_copy(trial->written))),
            space),
        true};
    AIR_EACH_NESTED(loop, &model->analysis->function->body) {
        struct air_value *count = loop->op == AIR_LOOP ? air_operand(loop, 0) : NULL;
        if (count && count->op != AIR_CONST && !is_variant(model->analysis, count))
            launches = both(launches,
                            at_most(model, poly_constant(USUAL_COUNT), linear_value(model, count)));
    }
    return with_definitions(model, launches, true).set;
}

static isl_set *without_tests(isl_set *set)
{
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;)
        if (model_parameter(set, i)->type == AIR_I1)
            set = isl_set_remove_dims(set, isl_dim_param, (unsigned)i, 1);
    return set;
}

/* Takes the set. */
static bool is_contradictory(struct model *model, isl_set *launches)
{
    struct condition bare = {isl_set_drop_unused_params(launches), true};
    return is_empty(with_definitions(model, bare, true).set);
}

/* The definitions of the host's tests can be very intricate, and seldom matter. */
static bool cannot_happen(struct model *model, isl_set *launches)
{
    return is_contradictory(model, without_tests(isl_set_copy(launches))) ||
           is_contradictory(model, isl_set_copy(launches));
}

/* That `set` has any bytes. Takes the set. */
static struct risk risk_of(const struct trial *trial, isl_set *set)
{
    struct model *model = trial->model;
    struct condition launches = {without_idle_tests(unwritten_launches(trial->unwritten, set)),
                                 true};
    if (cannot_happen(model, launches.set)) {
        isl_set_free(launches.set);
        return known_risk(model->analysis, false);
    }
    isl_set *usual = usual_launches(trial, isl_set_get_space(launches.set));
    bool is_usual = is_empty(isl_set_subtract(usual, isl_set_copy(launches.set)));
    return (struct risk){build_test(model, launches.set), is_usual};
}

/* That `bytes` has any that the loop writes. Takes the set. */
static struct risk risk_in_written(const struct trial *trial, isl_set *bytes)
{
    return risk_of(trial, isl_set_intersect(bytes, isl_set_copy(trial->written)));
}

static void add_risk(struct analysis *analysis, struct risk *risk, struct risk added)
{
    struct air_builder host = host_builder(analysis);
    risk->test = air_binary(&host, AIR_OR, risk->test, added.test);
    risk->is_usual |= added.is_usual;
}

static isl_set *bytes_written(struct model *model, struct unwritten *unwritten,
                              const struct array *array)
{
    struct condition written = never(model);
    VECTOR_EACH(access, array->accesses)
        if (access->writes)
            written =
                either(written,
                       (struct condition){
                           unwritten_bytes(unwritten, unwritten_reach(unwritten, access)), false});
    return isl_set_coalesce(written.set);
}

static void examine_load(const struct trial *trial, struct air_value *load, struct filling *proof)
{
    struct analysis *analysis = trial->model->analysis;
    struct access access = access_of(analysis, load);
    isl_set *reach = unwritten_reach(trial->unwritten, &access), *old = isl_set_copy(reach);
    if (!access.held)
        old = isl_set_intersect(old, unwritten_before(trial->unwritten, load));
    /* The launch could only confirm this, as data leaves it nothing but ranges. */
    bool is_hopeless = is_data(trial->model, air_operand(load, 1)) &&
                       isl_set_is_subset(reach, old) == isl_bool_true;
    old = unwritten_bytes(trial->unwritten, old);
    struct risk reads_old = risk_of(trial, isl_set_copy(old));
    if (!is_ruled_out(reads_old)) {
        struct risk depends = risk_in_written(trial, isl_set_copy(old));
        depends.is_usual |= is_hopeless && !is_ruled_out(depends);
        add_risk(analysis, &proof->depends, depends);
        if (!access.held)
            add_risk(analysis, &proof->reads_old, reads_old);
    }
    isl_set_free(old);
    isl_set_free(reach);
}

static struct filling attempt(struct analysis *analysis, const struct array *array,
                              struct layout layout, struct air_value *scope, bool follows_data)
{
    struct risk none = known_risk(analysis, false), certain = known_risk(analysis, true);
    struct filling proof = {none, none, none};
    struct unwritten *unwritten = unwritten_new(analysis, array, layout, scope, follows_data);
    struct trial trial = {analysis->model, unwritten,
                          bytes_written(analysis->model, unwritten, array)};
    VECTOR_EACH(user, analysis->users[array->region->id])
        if ((*user)->op == AIR_LOAD && !proof.depends.is_usual)
            examine_load(&trial, *user, &proof);
    if (proof.depends.is_usual)
        proof = (struct filling){certain, certain, certain};
    else
        proof.loses_last =
            risk_in_written(&trial, unwritten_bytes(unwritten, unwritten_at_last(unwritten)));
    isl_set_free(trial.written);
    unwritten_free(unwritten);
    return proof;
}

/* Stores that data directs are costly to follow, and those of a sort add nothing. */
static struct filling prove_with(struct analysis *analysis, const struct array *array,
                                 struct layout layout, struct air_value *scope)
{
    struct filling proof = attempt(analysis, array, layout, scope, false);
    VECTOR_EACH(access, array->accesses)
        if (proof.depends.is_usual && access->writes &&
            is_data(analysis->model, air_operand(access->value, 1)))
            return attempt(analysis, array, layout, scope, true);
    return proof;
}

/* Bytes with different subscripts may be the same, if rows run into each other. */
static struct air_value *rows_may_mix(struct analysis *analysis, const struct array *array,
                                      const struct layout *layout)
{
    struct air_builder host = host_builder(analysis);
    struct array in_rows = {.region = array->region};
    VECTOR_EACH(access, array->accesses)
        VECTOR_PUSH(analysis->function, in_rows.accesses,
                    access_in_rows(analysis->model, layout, *access));
    return air_not(&host, layout_is_unambiguous(analysis, layout, &in_rows));
}

/* Each is an over-estimate, so the risk is there only if both say so. */
static struct risk lesser(struct analysis *analysis, struct risk one, struct risk other)
{
    struct air_builder host = host_builder(analysis);
    return (struct risk){air_binary(&host, AIR_AND, one.test, other.test),
                         one.is_usual && other.is_usual};
}

bool is_riskless(struct filling proof)
{
    return is_ruled_out(proof.reads_old) && is_ruled_out(proof.depends) &&
           is_ruled_out(proof.loses_last);
}

/* By rows and columns, and then by flat offsets, which suits a matrix that one loop clears. */
struct filling prove_filled(struct analysis *analysis, const struct array *array,
                            struct air_value *scope)
{
    struct air_builder host = host_builder(analysis);
    struct layout layout = layout_of(analysis, array);
    struct filling proof = prove_with(analysis, array, layout, scope);
    if (layout.strides.count == 1 || is_riskless(proof))
        return proof;
    proof.depends.test = air_binary(
        &host, AIR_OR, proof.depends.test,
        air_binary(&host, AIR_AND, proof.reads_old.test, rows_may_mix(analysis, array, &layout)));
    layout.strides.count = 1;
    struct filling flat = prove_with(analysis, array, layout, scope);
    /* The flat sets rest on ranges that only the launch knows, so they cannot show a risk to be
     * usual. */
    flat.loses_last.is_usual |= !proof.depends.is_usual;
    return (struct filling){lesser(analysis, proof.reads_old, flat.reads_old),
                            lesser(analysis, proof.depends, flat.depends),
                            lesser(analysis, proof.loses_last, flat.loses_last)};
}
