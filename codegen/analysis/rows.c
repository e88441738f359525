/* A survey follows the loads that lead to an access, so it needs to know how far each may reach,
   and that the loop leaves them alone. Both are decided here. */
#include "codegen/analysis/rows.h"

#include "codegen/analysis/boundless.h"
#include "codegen/analysis/dependence.h"
#include "codegen/analysis/held.h"
#include "codegen/analysis/inputs.h"

struct air_value *take_row(struct poly *offset)
{
    for (unsigned i = 0; i < offset->count; i++) {
        struct air_value *row = offset->terms[i].atom;
        if (row && row->op == AIR_ROW && air_operand(row, 0)->op == AIR_LOAD &&
            air_enclosing_loop(air_operand(row, 0))) {
            *offset = poly_add(*offset, -1, poly_variable(row, true));
            return air_operand(row, 0);
        }
    }
    return NULL;
}

static struct placing *placing_of(const struct analysis *analysis, const struct air_value *access)
{
    VECTOR_EACH(placing, analysis->placings)
        if (placing->access == access)
            return placing;
    return NULL;
}

static bool is_in_rows(const struct air_value *value)
{
    return air_is_access(value) && air_operand(value, 0)->op == AIR_ROWS;
}

static bool add_placing(struct analysis *analysis, const struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct span span = span_of(analysis, access);
    if (!span.begin || (is_in_rows(access->value) && !access->pointer))
        return false;
    struct air_value *last =
        air_binary_constant(&host, AIR_SUB, span.end, (int64_t)access->value->number);
    struct placing placing = {access->value, access->pointer, span.begin,
                              last,          span.origin,     .step = span.step};
    VECTOR_PUSH(host.function, analysis->placings, placing);
    return true;
}

struct slice {
    struct analysis *analysis;
    struct walk walk;
    bool reads_floats;
};

static void follow(struct slice *slice, struct air_value *value);

/* Lets a survey read what the load reads. Returns whether it can. */
static bool trust(struct slice *slice, struct air_value *load);

static bool prepare(struct slice *slice, struct air_value *value)
{
    if (placing_of(slice->analysis, value))
        return true;
    struct access access = access_of(slice->analysis, value);
    if ((access.pointer && !trust(slice, access.pointer)) || !add_placing(slice->analysis, &access))
        return false;
    follow(slice, air_operand(value, 1));
    return true;
}

static bool trust(struct slice *slice, struct air_value *load)
{
    struct analysis *analysis = slice->analysis;
    if ((air_type_is_float(load->type) && !slice->reads_floats) ||
        !can_read_ahead(analysis, load) || !prepare(slice, load))
        return false;
    hold(analysis, load);
    placing_of(analysis, load)->is_trusted = true;
    return true;
}

/* A survey does not know what loops carry. */
static bool is_carried(const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    return value->op == AIR_RESULT || (value->op == AIR_ARG && value->block == loop->body.first &&
                                       value != air_loop_index(loop));
}

static void follow(struct slice *slice, struct air_value *value)
{
    if (!walk_enter(&slice->walk, value) || is_carried(value))
        return;
    if (value->op == AIR_LOAD)
        trust(slice, value);
    air_values inputs = inputs_of(slice->analysis, value);
    VECTOR_EACH(input, inputs)
        follow(slice, air_current(*input));
}

static struct slice new_slice(struct analysis *analysis)
{
    return (struct slice){analysis, .walk = walk_new(analysis)};
}

bool prepare_survey(struct analysis *analysis, struct air_value *access)
{
    struct slice slice = new_slice(analysis);
    return prepare(&slice, access);
}

struct air_value *survey_load(struct analysis *analysis, struct air_value *load)
{
    struct slice slice = new_slice(analysis);
    if (!trust(&slice, load))
        return NULL;
    struct air_builder host = host_builder(analysis);
    placing_of(analysis, load)->is_surveyed = true;
    return air_leaf(&host, AIR_LEAST_SURVEYED, AIR_I64, load->id);
}

/* Returns whether host threads can still run the loop. */
static bool do_without_survey(struct analysis *analysis, struct air_value *value)
{
    struct air_value *pointer = access_of(analysis, value).pointer;
    const char *name = array_of(analysis, value)->name;
    if (analysis->is_host_loop)
        return accept_boundless(analysis, value);
    if (!is_in_rows(value))
        return refuse(analysis, value->position, MAY_DEPEND, name);
    if (pointer && may_be_overwritten(analysis, pointer))
        return refuse(
            analysis, value->position,
            "it changes the pointers in '%s' and also follows them; set them in a loop of "
            "their own",
            name);
    return accept_boundless(analysis, value);
}

static bool needs_survey(struct analysis *analysis, const struct air_value *value)
{
    return is_in_rows(value) || (air_is_access(value) && air_operand(value, 0)->op != AIR_PRIVATE &&
                                 array_of(analysis, value)->has_segments);
}

static void follow_guards(struct slice *slice, const struct air_block *block)
{
    const struct air_block_facts *flow = slice->analysis->flow;
    for (; block; block = flow[block->id].dominator)
        if (air_guard_of(flow, block))
            follow(slice, air_operand(air_guard_of(flow, block), 0));
}

/* A survey can narrow a loose array only if it sees every access. */
static void prepare_loose_arrays(struct analysis *analysis)
{
    struct slice slice = new_slice(analysis);
    slice.reads_floats = true;
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(user, analysis->users[array->region->id]) {
            if (!array->is_loose || !air_is_access(*user) || !is_variant(analysis, *user))
                continue;
            array->is_loose =
                !array->work.is_work && !((*user)->flags & AIR_IS_LENT) && prepare(&slice, *user);
            follow_guards(&slice, (*user)->block);
        }
}

bool plan_rows(struct analysis *analysis)
{
    prepare_loose_arrays(analysis);
    struct slice slice = new_slice(analysis);
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (needs_survey(analysis, value) && !prepare(&slice, value) &&
            !do_without_survey(analysis, value))
            return false;
    /* These cost no check, and may let a guard rule rows out. */
    VECTOR_EACH(placing, analysis->placings)
        placing->is_trusted |= placing->access->op == AIR_LOAD &&
                               can_read_ahead(analysis, placing->access) &&
                               !may_follow_store(analysis, placing->access);
    return true;
}

/* The offset is a sum, in which the pointer is one term. */
static struct air_value *without_row(struct air_builder *builder, struct air_value *offset)
{
    if (offset->op == AIR_ROW)
        return air_constant(builder->function, AIR_I64, 0);
    if (offset->op != AIR_ADD || !air_enclosing_loop(offset))
        return offset;
    struct air_value *left = without_row(builder, air_operand(offset, 0));
    struct air_value *right = without_row(builder, air_operand(offset, 1));
    bool is_same = left == air_operand(offset, 0) && right == air_operand(offset, 1);
    return is_same ? offset : air_binary(builder, AIR_ADD, left, right);
}

static void place(struct air_function *function, struct placing placing)
{
    struct air_value *access = placing.access, *column = air_operand(access, 1);
    struct air_builder builder = air_before(function, access);
    struct air_value *operands[] = {placing.pointer ? placing.pointer
                                                    : air_constant(function, AIR_I64, 0),
                                    placing.pointer ? without_row(&builder, column) : column,
                                    placing.least, placing.most, placing.origin};
    access->operands[1] = air_add(&builder, AIR_AT, AIR_I64, 5, operands);
    access->operands[1]->number = placing.step;
    access->operands[1]->flags = placing.is_trusted ? AIR_IS_HELD : 0;
    builder = air_before(function, access->next);
    if (placing.is_surveyed)
        air_add(&builder, AIR_SURVEYED, AIR_VOID, 1, &access)->number = access->id;
}

bool place_rows(struct analysis *analysis)
{
    VECTOR_EACH(placing, analysis->placings)
        place(analysis->function, *placing);
    return true;
}
