/* Bounds subscripts that are loaded from memory, as in x[column[k]]. The launch scans what such a
   load can reach for its least and greatest value, which then define the load like any other atom.
   Reading index arrays takes time, so this is done only where nothing else gives a bound. */
#include "codegen/analysis/held.h"
#include "codegen/analysis/hull.h"
#include "codegen/analysis/inputs.h"
#include "codegen/analysis/reals.h"
#include "codegen/analysis/rows.h"
#include "codegen/analysis/tickets.h"

enum { MOST_SCANS = 250 };

struct scanning {
    struct analysis *analysis;
    struct walk walk;
    unsigned count;
};

static bool make_bounded(struct scanning *scanning, struct air_value *value);
static void scan_sources(struct scanning *scanning, struct air_value *value);

static struct range scanned_range(struct analysis *analysis, struct access load)
{
    struct span span = span_of(analysis, &load);
    struct air_builder host = host_builder(analysis);
    struct air_value *operands[] = {air_operand(load.value, 0), span.origin,
                                    air_constant(host.function, AIR_I64, span.step), span.begin,
                                    span.end};
    struct air_value *least = air_add(&host, AIR_LEAST, AIR_I64, 5, operands);
    least->number = load.value->number;
    least->flags = air_type_is_float(load.value->type) ? AIR_IS_FLOAT : 0;
    return (struct range){least, air_add(&host, AIR_MOST, AIR_I64, 1, &least)};
}

static void add_scan(struct analysis *analysis, struct access load)
{
    define_as_within(analysis->model, load.value, scanned_range(analysis, load));
    hold(analysis, load.value);
}

static void add_survey(struct analysis *analysis, struct air_value *load)
{
    struct air_value *least = survey_load(analysis, load);
    struct air_builder host = host_builder(analysis);
    if (least)
        define_as_within(analysis->model, load,
                         (struct range){least, air_add(&host, AIR_MOST, AIR_I64, 1, &least)});
}

static bool can_scan(struct scanning *scanning, struct air_value *load)
{
    return scanning->count++ < MOST_SCANS && can_read_ahead(scanning->analysis, load) &&
           make_bounded(scanning, load);
}

static void scan(struct scanning *scanning, struct air_value *load)
{
    struct analysis *analysis = scanning->analysis;
    if (air_type_is_float(load->type) || atom_is_bounded(analysis->model, load) ||
        !can_scan(scanning, load))
        return;
    struct access access = access_of(analysis, load);
    if (access.pointer)
        add_survey(analysis, load);
    else
        add_scan(analysis, access);
}

/* Here the scan finds what the counters start as. */
static void scan_ticket(struct scanning *scanning, struct air_value *ticket)
{
    struct analysis *analysis = scanning->analysis;
    if (access_of(analysis, ticket).pointer || !make_bounded(scanning, ticket))
        return;
    struct range first = scanned_range(analysis, access_of(analysis, ticket));
    struct range range = ticket_range(analysis, ticket, first);
    if (range.least)
        define_as_within(analysis->model, ticket, range);
}

static struct air_value *as_real(struct analysis *analysis, struct air_value *bits,
                                 enum air_type type)
{
    struct air_builder host = host_builder(analysis);
    return air_convert(&host, AIR_FCONVERT, type, air_convert(&host, AIR_BITCAST, AIR_F64, bits));
}

static struct range range_of_leaf(void *context, struct air_value *leaf)
{
    struct scanning *scanning = context;
    struct analysis *analysis = scanning->analysis;
    if (!air_type_is_float(leaf->type)) {
        scan_sources(scanning, leaf);
        return range_of(analysis->model, context_of(analysis->model, leaf->block),
                        linear_value(analysis->model, leaf));
    }
    if (air_operand(leaf, 0)->op == AIR_ROWS || !can_scan(scanning, leaf))
        return (struct range){0};
    struct range bits = scanned_range(analysis, access_of(analysis, leaf));
    hold(analysis, leaf);
    return (struct range){as_real(analysis, bits.least, leaf->type),
                          as_real(analysis, bits.most, leaf->type)};
}

static void scan_conversion(struct scanning *scanning, struct air_value *conversion)
{
    if (atom_is_bounded(scanning->analysis->model, conversion))
        return;
    struct range range = conversion_range(scanning->analysis, conversion, range_of_leaf, scanning);
    if (range.least)
        define_as_within(scanning->analysis->model, conversion, range);
}

static void scan_inputs(struct scanning *scanning, const struct air_value *value)
{
    air_values inputs = inputs_of(scanning->analysis, value);
    for (unsigned i = value->op == AIR_SELECT; i < inputs.count; i++)
        scan_sources(scanning, air_current(inputs.items[i]));
}

static void scan_sources(struct scanning *scanning, struct air_value *value)
{
    if (!walk_enter(&scanning->walk, value))
        return;
    if (value->op == AIR_LOAD)
        scan(scanning, value);
    else if (value->op == AIR_FTOSI || value->op == AIR_FTOUI)
        scan_conversion(scanning, value);
    else if (is_ticket(scanning->analysis, value))
        scan_ticket(scanning, value);
    else
        scan_inputs(scanning, value);
}

static bool is_bounded(struct analysis *analysis, struct air_value *value)
{
    struct access access = access_of(analysis, value);
    return hull_of(analysis, &access).least;
}

static bool make_bounded(struct scanning *scanning, struct air_value *value)
{
    struct air_value *pointer = access_of(scanning->analysis, value).pointer;
    if (pointer && !make_bounded(scanning, pointer))
        return false;
    if (is_bounded(scanning->analysis, value))
        return true;
    array_of(scanning->analysis, value)->is_loose = !pointer;
    scan_sources(scanning, air_operand(value, 1));
    return is_bounded(scanning->analysis, value);
}

/* Unless `key` is known not to be negative, key % n seems to reach below the array. */
static void scan_dividends(struct scanning *scanning, struct air_value *value)
{
    struct poly offset = access_of(scanning->analysis, value).offset;
    if (air_operand(value, 0)->flags & AIR_IS_OBJECT)
        return;
    for (struct term *term = offset.terms; term < offset.terms + offset.count; term++)
        if (term->atom && term->atom->op == AIR_SREM &&
            is_data(scanning->analysis->model, term->atom)) {
            array_of(scanning->analysis, value)->is_loose = air_operand(value, 0)->op != AIR_ROWS;
            scan_sources(scanning, term->atom);
        }
}

void scan_value(struct analysis *analysis, struct air_value *value)
{
    scan_sources(&(struct scanning){analysis, .walk = walk_new(analysis)}, value);
}

bool scan_subscripts(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct scanning scanning = {analysis, .walk = walk_new(analysis)};
    air_values indirect = {0};
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(access, array->accesses)
            if (!follows_indexes(access) || !access->context->is_box || access->pointer)
                VECTOR_PUSH(function, indirect, access->value);
    VECTOR_EACH(value, indirect)
        if (make_bounded(&scanning, *value))
            scan_dividends(&scanning, *value);
    return true;
}
