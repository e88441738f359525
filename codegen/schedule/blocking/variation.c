/* Bits are only ever added, so the search is repeated until it adds none. */
#include "codegen/schedule/blocking/variation.h"

#include "codegen/passes/passes.h"

enum { INHERITED = VARIES_BOTH | IS_OWNERS, GUARDED = INHERITED | IS_GUARDED };

struct search {
    uint8_t *bits;
    unsigned uneven; /* the bits that keep a loop from being entered, if its count has them */
    bool has_gaps;   /* not every pair of positions is an iteration */
    bool has_changed;
};

static unsigned complete(const struct search *search, unsigned bits)
{
    return search->has_gaps && (bits & VARIES_BOTH) == VARIES_BOTH ? bits | IS_OWNERS : bits;
}

static void add(struct search *search, const struct air_value *value, unsigned bits)
{
    bits = complete(search, bits | search->bits[value->id]);
    search->has_changed |= bits & ~search->bits[value->id];
    search->bits[value->id] |= bits;
}

static unsigned inherit(const struct search *search, const struct air_value *value)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < value->operand_count; i++)
        bits |= search->bits[air_operand(value, i)->id];
    return bits & INHERITED;
}

static bool meets_others(const struct air_value *value)
{
    return value->op == AIR_STORE || (value->op == AIR_LOAD && !(value->flags & AIR_IS_READONLY));
}

/* Of a value that is taken whole. */
static unsigned classify(const struct search *search, const struct air_value *value)
{
    unsigned bits = value->op == AIR_UNKNOWN ? 1U << value->number : inherit(search, value);
    bool is_guarded = meets_others(value);
    AIR_EACH_NESTED(inner, &value->body) {
        bits |= inherit(search, inner);
        is_guarded |= meets_others(inner);
    }
    bool may_fail = value->op == AIR_LOAD || value->op == AIR_LOOP || air_has(value, AIR_TRAPS);
    return is_guarded || (may_fail && (complete(search, bits) & IS_OWNERS)) ? GUARDED : bits;
}

static bool is_enterable(const struct search *search, const struct air_value *loop)
{
    return air_loop_is_straight(loop) && !(search->bits[air_operand(loop, 0)->id] & search->uneven);
}

static void classify_body(struct search *search, const struct air_value *loop)
{
    unsigned count_bits = search->bits[air_operand(loop, 0)->id] & INHERITED;
    const struct air_value *next = loop->body.first->last;
    for (unsigned i = 0; i < next->operand_count; i++)
        add(search, air_loop_carried(loop, i),
            count_bits | ((search->bits[air_operand(loop, i + 1)->id] |
                           search->bits[air_operand(next, i)->id]) &
                          INHERITED));
    AIR_EACH_VALUE(value, loop->body.first) {
        const struct air_value *source = value->op == AIR_RESULT ? air_operand(value, 0) : NULL;
        if (source && is_enterable(search, source))
            add(search, value, search->bits[air_loop_carried(source, (unsigned)value->number)->id]);
        else if (value->op == AIR_LOOP && is_enterable(search, value))
            classify_body(search, value);
        else
            add(search, value, classify(search, value));
    }
}

uint8_t *variation_find(struct air_function *function, const struct air_value *kernel,
                        const struct blocking *blocking)
{
    struct search search = {air_allocate(function, function->value_count, 1),
                            blocking->kind == BLOCK_LANES ? IS_OWNERS : INHERITED,
                            blocking->triangle.level != 0, true};
    while (search.has_changed) {
        search.has_changed = false;
        classify_body(&search, kernel);
    }
    AIR_EACH_NESTED(loop, &kernel->body)
        if (loop->op == AIR_LOOP && is_enterable(&search, loop))
            search.bits[loop->id] |= IS_ENTERED;
    return search.bits;
}
