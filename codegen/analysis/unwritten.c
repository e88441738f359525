/* Follows each body from its start, where nothing is written. A store takes its bytes away, and
   where paths meet, what either left unwritten remains. An inner loop takes away what any of its
   iterations surely writes. So only counts and stores must be exact, and tests need not be. */
#include "codegen/analysis/unwritten-state.h"

#include "codegen/analysis/hull.h"

static struct condition loosely(isl_set *set)
{
    return (struct condition){set, false};
}

isl_set *exactly(struct model *model, struct condition condition)
{
    if (condition.exact)
        return condition.set;
    isl_set_free(condition.set);
    return never(model).set;
}

struct poly stand_in(struct air_value *value)
{
    return poly_variable(value, false);
}

struct condition from_up_to(struct model *model, struct poly low, struct poly poly,
                            struct poly high)
{
    return between(model, low, poly, poly_add(high, -1, poly_constant(1)));
}

static isl_set *without(isl_set *set, const struct air_value *value)
{
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;)
        if (model_parameter(set, i) == value)
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
    return set;
}

isl_set *without_inner_atoms(struct model *model, isl_set *set, const struct air_value *loop,
                             const struct air_value *kept)
{
    bool is_defined = false;
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;) {
        const struct air_value *value = model_parameter(set, i);
        if (value == kept || (value != loop && !air_is_inside(value, loop)))
            continue;
        if (is_defined) {
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
            continue;
        }
        set = with_definitions_inside(model, loosely(set), loop).set;
        i = isl_set_dim(set, isl_dim_param);
        is_defined = true;
    }
    return isl_set_coalesce(set);
}

/* The multiples of `sum` that make up the higher terms of an offset's invariant part. */
static struct poly rows_in(const struct poly *offset, const struct poly *sum)
{
    const struct term *leading = sum->terms;
    for (unsigned i = 1; i < sum->count; i++)
        leading =
            sum->terms[i].monomial.degree > leading->monomial.degree ? &sum->terms[i] : leading;
    struct poly rows = {0};
    for (unsigned i = 0; i < offset->count; i++) {
        struct term term = offset->terms[i];
        if (term.atom || !monomial_divide(&term.monomial, &leading->monomial) ||
            !term.monomial.degree || leading->coefficient < 1 ||
            term.coefficient % leading->coefficient)
            continue;
        term.coefficient /= leading->coefficient;
        poly_add_term(&rows, term);
    }
    return rows;
}

struct access access_in_rows(struct model *model, const struct layout *layout, struct access access)
{
    VECTOR_EACH(stride, layout->strides) {
        struct air_value *length =
            stride->monomial.degree == 1 ? stride->monomial.factors[0] : NULL;
        struct poly sum = length ? linear_exact(model, length) : (struct poly){0};
        if (sum.count < 2)
            continue;
        struct poly zero = poly_add(stand_in(length), -1, sum);
        struct poly offset =
            poly_add(access.offset, 1, poly_multiply(rows_in(&access.offset, &sum), zero));
        access.offset = offset.failed ? access.offset : offset;
    }
    return access;
}

static struct condition bytes_of(const struct unwritten *unwritten, const struct access *access)
{
    struct model *model = unwritten->model;
    const air_values *subscripts = &unwritten->subscripts;
    struct condition bytes = always(model, true);
    struct access in_rows = access_in_rows(model, &unwritten->layout, *access);
    for (unsigned axis = 0; axis < subscripts->count; axis++) {
        struct poly first = subscripts->count > 1 ? subscript_of(&unwritten->layout, &in_rows, axis)
                                                  : access->offset;
        struct poly size = poly_constant(axis ? 1 : (int64_t)access->value->number);
        bytes = both(bytes, from_up_to(model, first, stand_in(subscripts->items[axis]),
                                       poly_add(first, 1, size)));
    }
    return bytes;
}

bool is_counted_store(const struct unwritten *unwritten, const struct air_value *value)
{
    return value->op == AIR_STORE && air_operand(value, 0) == unwritten->region &&
           (unwritten->follows_data || !is_data(unwritten->model, air_operand(value, 1)));
}

static bool stores_to_array(const struct unwritten *unwritten, const struct air_value *value)
{
    AIR_EACH_NESTED(inner, &value->body)
        if (is_counted_store(unwritten, inner))
            return true;
    return is_counted_store(unwritten, value);
}

static isl_set *at_end_of_iteration(struct unwritten *unwritten, const struct air_value *loop)
{
    struct condition left = never(unwritten->model);
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_NEXT)
            left = either(left, loosely(up_to(unwritten, block, block->last)));
    return left.set;
}

/* What the first `count` iterations of a loop have surely written, if each of them ended. */
static isl_set *written_by(struct unwritten *unwritten, struct air_value *loop, struct poly count)
{
    struct model *model = unwritten->model;
    struct poly completed = stand_in(unwritten->completed);
    isl_set **known = &unwritten->written[loop->body.first->id];
    if (!*known) {
        struct air_value *index = air_loop_index(loop);
        isl_set *left =
            without_inner_atoms(model, at_end_of_iteration(unwritten, loop), loop, index);
        isl_set *iterations =
            from_up_to(model, poly_constant(0), poly_variable(index, true), completed).set;
        *known = isl_set_coalesce(without(isl_set_subtract(iterations, left), index));
    }
    return without(isl_set_intersect(isl_set_copy(*known), equal(model, completed, count).set),
                   unwritten->completed);
}

static isl_set *written_in_all(struct unwritten *unwritten, struct air_value *loop)
{
    isl_set **known = &unwritten->in_all[loop->body.first->id];
    if (*known)
        return isl_set_copy(*known);
    *known = appended_by(unwritten, loop);
    if (air_loop_is_counted(loop) && !air_loop_has_break(loop))
        *known =
            isl_set_union(*known, written_by(unwritten, loop,
                                             linear_value(unwritten->model, air_operand(loop, 0))));
    return isl_set_copy(*known);
}

static isl_set *surely_written(struct unwritten *unwritten, struct air_value *value)
{
    if (value->op == AIR_LOOP)
        return written_in_all(unwritten, value);
    struct access store = access_of(unwritten->model->analysis, value);
    return exactly(unwritten->model, bytes_of(unwritten, &store));
}

/* A part of `whole` that had too many pieces was widened to one, which has lost the hole that an
   earlier loop made. Takes both sets. */
static isl_set *kept_within(struct condition part, isl_set *whole)
{
    if (!part.exact && isl_set_n_basic_set(part.set) == 1)
        return isl_set_intersect(part.set, whole);
    isl_set_free(whole);
    return part.set;
}

/* Takes both sets. */
static isl_set *less(const struct unwritten *unwritten, isl_set *left, isl_set *written)
{
    struct condition rest = {isl_set_coalesce(isl_set_subtract(isl_set_copy(left), written)), true};
    return kept_within(either(rest, never(unwritten->model)), left);
}

static bool has_stores_between(const struct unwritten *unwritten, const struct air_block *above,
                               const struct air_block *block)
{
    for (const struct air_block *step = above->next; step != block; step = step->next)
        AIR_EACH_VALUE(value, step)
            if (stores_to_array(unwritten, value))
                return true;
    return false;
}

/* This ties a cursor to the way that stored, or did not. */
static struct condition arguments_from(struct model *model, const struct air_value *jump)
{
    struct condition passed = always(model, false);
    for (unsigned i = 0; i < jump->operand_count; i++) {
        struct air_value *argument = air_argument(jump->targets[0], i);
        if (model->values[argument->id].shapes_addresses &&
            (argument->type == AIR_I32 || argument->type == AIR_I64))
            passed = both(passed, equal(model, poly_variable(argument, true),
                                        linear_value(model, air_operand(jump, i))));
    }
    return passed;
}

static isl_set *on_entering(struct unwritten *unwritten, const struct air_block *block)
{
    const struct air_block_facts *facts = &unwritten->model->analysis->flow[block->id];
    if (block == block->body->first)
        return always(unwritten->model, true).set;
    /* Tests that decide no store would only multiply the pieces. */
    if (facts->predecessors.count > 1 && !has_stores_between(unwritten, facts->dominator, block))
        return up_to(unwritten, facts->dominator, facts->dominator->last);
    struct condition left = never(unwritten->model);
    VECTOR_EACH(from, facts->predecessors) {
        const struct air_value *ending = (*from)->last;
        struct condition way = loosely(up_to(unwritten, *from, ending));
        if (ending->op == AIR_BRANCH && ending->targets[0] != ending->targets[1])
            way = both(way, condition_of(unwritten->model, air_operand(ending, 0),
                                         ending->targets[0] == block));
        left = either(left, ending->op == AIR_JUMP && unwritten->follows_data
                                ? both(way, arguments_from(unwritten->model, ending))
                                : way);
    }
    return isl_set_coalesce(left.set);
}

isl_set *up_to(struct unwritten *unwritten, const struct air_block *block,
               const struct air_value *end)
{
    isl_set **start = &unwritten->at_start[block->id];
    if (!*start && !model_gave_up(unwritten->model))
        *start = on_entering(unwritten, block);
    isl_set *left = isl_set_copy(*start);
    for (struct air_value *value = block->first; left && value != end; value = value->next)
        if (stores_to_array(unwritten, value))
            left = less(unwritten, left, surely_written(unwritten, value));
    return left;
}

isl_set *unwritten_before(struct unwritten *unwritten, const struct air_value *access)
{
    isl_set *left = up_to(unwritten, access->block, access);
    struct air_value *loop = air_enclosing_loop(access);
    if (loop == unwritten->scope)
        return left;
    if (stores_to_array(unwritten, loop))
        left = less(unwritten, left,
                    written_by(unwritten, loop, poly_variable(air_loop_index(loop), true)));
    struct condition inner = {left, true}, outer = {unwritten_before(unwritten, loop), true};
    return kept_within(both(inner, condition_copy(outer)), outer.set);
}

isl_set *unwritten_at_last(struct unwritten *unwritten)
{
    struct model *model = unwritten->model;
    struct condition left = loosely(at_end_of_iteration(unwritten, unwritten->scope));
    for (struct air_value *loop = unwritten->scope; loop; loop = air_enclosing_loop(loop)) {
        struct poly after =
            poly_add(poly_variable(air_loop_index(loop), true), 1, poly_constant(1));
        left = both(left, equal(model, after, linear_value(model, air_operand(loop, 0))));
    }
    return left.set;
}

/* Whether the definitions of its atoms say as much as its hull, whose ends are far more intricate.
 */
static bool bounds_itself(struct model *model, const struct poly *offset)
{
    for (const struct term *term = offset->terms; term < offset->terms + offset->count; term++)
        if (term->atom && is_data(model, term->atom) &&
            ((term->atom->op != AIR_ARG && term->atom->op != AIR_RESULT) ||
             !atom_is_bounded(model, term->atom)))
            return false;
    return true;
}

isl_set *unwritten_reach(struct unwritten *unwritten, const struct access *access)
{
    struct model *model = unwritten->model;
    struct condition bytes = bytes_of(unwritten, access);
    struct range hull = {0};
    if (unwritten->subscripts.count > 1 || access->held)
        return both(bytes, condition_copy(access->context->when)).set;
    if (!bytes.exact || !bounds_itself(model, &access->offset))
        hull = hull_of(model->analysis, access);
    else if (!access->context->is_box)
        hull = extent_of(model->analysis, unwritten->region, AIR_IS_OBJECT);
    if (hull.least)
        bytes = both(bytes, from_up_to(model, linear_value(model, hull.least),
                                       stand_in(unwritten->subscripts.items[0]),
                                       linear_value(model, hull.most)));
    return both(bytes, condition_copy(access->context->when)).set;
}

isl_set *unwritten_bytes(struct unwritten *unwritten, isl_set *set)
{
    struct model *model = unwritten->model;
    /* What is known of data is rough anyway, and too intricate to eliminate exactly. */
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++)
        if (is_data(model, model_parameter(set, i)))
            return without_atoms(model, with_definitions(model, loosely(set), false).set, NULL);
    return without_inner_atoms(model, set, model->analysis->loop, NULL);
}

/* That makes removing them lose less, but can take minutes, so it gets one attempt. Takes the set.
 */
static isl_set *with_explicit_divisions(struct model *model, isl_set *set)
{
    if (!model_begin_attempt(model))
        return set;
    isl_set *explicit = isl_set_compute_divs(isl_set_copy(set));
    bool is_complete = model_end_attempt(model);
    isl_set_free(is_complete ? set : explicit);
    return is_complete ? explicit : set;
}

isl_set *unwritten_launches(struct unwritten *unwritten, isl_set *set)
{
    set = unwritten_bytes(unwritten, set);
    VECTOR_EACH(subscript, unwritten->subscripts)
        set = without(set, *subscript);
    return isl_set_coalesce(isl_set_remove_divs(with_explicit_divisions(unwritten->model, set)));
}

struct unwritten *unwritten_new(struct analysis *analysis, const struct array *array,
                                struct layout layout, struct air_value *scope, bool follows_data)
{
    struct air_function *function = analysis->function;
    struct unwritten *unwritten = air_allocate(function, 1, sizeof *unwritten);
    *unwritten = (struct unwritten){
        analysis->model,
        array->region,
        layout,
        scope,
        follows_data,
        .completed = air_value_new(function, AIR_PARAM, AIR_I64, 0, NULL),
        .block_count = function->block_count,
        .at_start = air_allocate(function, function->block_count, sizeof(isl_set *)),
        .in_all = air_allocate(function, function->block_count, sizeof(isl_set *)),
        .written = air_allocate(function, function->block_count, sizeof(isl_set *))};
    for (unsigned axis = 0; axis < layout.strides.count; axis++)
        VECTOR_PUSH(function, unwritten->subscripts,
                    air_value_new(function, AIR_PARAM, AIR_I64, 0, NULL));
    return unwritten;
}

void unwritten_free(struct unwritten *unwritten)
{
    for (unsigned id = 0; id < unwritten->block_count; id++) {
        isl_set_free(unwritten->at_start[id]);
        isl_set_free(unwritten->written[id]);
        isl_set_free(unwritten->in_all[id]);
    }
}
