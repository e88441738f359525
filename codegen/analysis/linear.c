/* Reads integers as polynomials. Signed arithmetic cannot overflow in a valid program, so it reads
   as written. Unsigned arithmetic may wrap around: it is read as written only where the launch can
   check that it does not, and is otherwise an atom. */
#include "codegen/analysis/starts.h"

enum {
    MOST_STEPS = 400,
    /* Outside subscripts, a larger multiplier suggests a hash, which wraps around on purpose. */
    LARGEST_PLAIN_MULTIPLIER = 16,
};

struct reading {
    struct model *model;
    const struct air_block *user; /* of a subscript; null for anything else */
    unsigned steps;
};

typedef struct poly reader(struct reading *reading, struct air_value *value);
static reader read_exact, read_modular;

static struct poly whole(const struct reading *reading, struct air_value *value)
{
    if (value->op == AIR_CONST)
        return poly_constant(air_signed(value->type, value->number));
    if (value->op == AIR_SEXT)
        value = air_operand(value, 0);
    return poly_variable(value, is_variant(reading->model->analysis, value));
}

static bool is_arithmetic(const struct air_value *value)
{
    if (value->op == AIR_SHL)
        return air_operand(value, 1)->op == AIR_CONST && air_operand(value, 1)->number < 31;
    return value->op == AIR_ADD || value->op == AIR_SUB || value->op == AIR_MUL ||
           value->op == AIR_TRUNC;
}

/* A stride such as n + 2 stays one value, or its rows would not be told from its columns. */
static struct poly read_product(struct reading *reading, struct air_value *value, reader *read)
{
    struct poly factors[2];
    for (unsigned i = 0; i < 2; i++) {
        struct air_value *operand = air_operand(value, i);
        factors[i] = read(reading, operand);
        if (factors[i].count > 1 && !is_variant(reading->model->analysis, operand) &&
            air_operand(value, 1 - i)->op != AIR_CONST &&
            is_variant(reading->model->analysis, value))
            factors[i] = whole(reading, operand);
    }
    struct poly product = poly_multiply(factors[0], factors[1]);
    /* Outside subscripts, an unsigned square may be meant to wrap around. */
    if (product.failed && (reading->user || (value->flags & AIR_IS_FITS)))
        return start_from_product(reading->model, factors[0], factors[1]);
    return with_starts(reading->model, product);
}

static struct poly read_arithmetic(struct reading *reading, struct air_value *value, reader *read)
{
    if (++reading->steps > MOST_STEPS)
        return (struct poly){.failed = true};
    if (value->op == AIR_MUL)
        return read_product(reading, value, read);
    struct poly left = read(reading, air_operand(value, 0));
    if (value->op == AIR_TRUNC)
        return left;
    struct air_value *right = air_operand(value, 1);
    if (value->op == AIR_SHL)
        return poly_add(poly_constant(0), INT64_C(1) << right->number, left);
    return with_starts(reading->model,
                       poly_add(left, value->op == AIR_ADD ? 1 : -1, read(reading, right)));
}

static bool is_checkable(const struct reading *reading, const struct poly *poly)
{
    if (poly->failed || reading->model->proving || (!reading->user && !poly_is_affine(poly)))
        return false;
    for (unsigned i = 0; i < poly->count; i++) {
        const struct term *term = &poly->terms[i];
        bool is_large = term->coefficient > LARGEST_PLAIN_MULTIPLIER ||
                        term->coefficient < -LARGEST_PLAIN_MULTIPLIER;
        if (term->atom &&
            ((is_large && !reading->user) || !atom_is_bounded(reading->model, term->atom)))
            return false;
    }
    return true;
}

/* Makes the launch check that `poly`, which equals `value` but for wrapping, stays in a range. */
static bool assume_within(const struct reading *reading, const struct air_value *value,
                          const struct poly *poly, int64_t least, int64_t most)
{
    struct model *model = reading->model;
    if (!is_checkable(reading, poly))
        return false;
    struct context *context = context_of(model, reading->user ? reading->user : value->block);
    struct range range = range_of(model, context, *poly);
    if (!range.least)
        return false;
    struct air_builder host = host_builder(model->analysis);
    struct air_value *fits = range_is_within(&host, range, least, most);
    require(model->analysis,
            air_binary(&host, AIR_OR, air_not(&host, context_happens(model, context)), fits),
            "unsigned arithmetic in a subscript or a condition may wrap around");
    return true;
}

static struct poly read_unsigned(struct reading *reading, struct air_value *extension)
{
    struct air_value *operand = air_operand(extension, 0);
    if (operand->type == AIR_I32 && reading->user &&
        is_variant(reading->model->analysis, extension)) {
        struct poly poly = read_modular(reading, operand);
        if (assume_within(reading, extension, &poly, 0, UINT32_MAX))
            return poly;
    }
    return whole(reading, extension);
}

static struct poly read_narrow_counter(struct reading *reading, struct air_value *wrap)
{
    struct poly poly = read_modular(reading, air_operand(wrap, 0));
    int64_t size = INT64_C(1) << wrap->number, least = wrap->op == AIR_SWRAP ? -size / 2 : 0;
    return assume_within(reading, wrap, &poly, least, least + size - 1) ? poly
                                                                        : whole(reading, wrap);
}

static bool is_halving(const struct air_value *value)
{
    if (value->op == AIR_SDIV && air_is_constant(air_operand(value, 1), -2))
        return true;
    if (value->op == AIR_SDIV || value->op == AIR_UDIV)
        return air_is_constant(air_operand(value, 1), 2);
    return (value->op == AIR_ASHR || value->op == AIR_LSHR) &&
           air_is_constant(air_operand(value, 1), 1);
}

/* i * (i + 1) / 2 leaves no remainder. GCC subtracts it by dividing by -2. */
static struct poly read_half(struct reading *reading, struct air_value *half)
{
    struct air_value *even = air_operand(half, 0);
    bool is_signed = (half->op == AIR_SDIV || half->op == AIR_ASHR) && (even->flags & AIR_IS_FITS);
    struct poly poly = is_signed ? read_exact(reading, even) : read_modular(reading, even);
    struct poly start = start_from_half(reading->model, poly);
    int64_t most = half->type == AIR_I32 ? INT32_MAX : INT64_MAX;
    bool is_exact = !start.failed && (is_signed || assume_within(reading, half, &poly, 0, most));
    int64_t sign = air_is_constant(air_operand(half, 1), -2) ? -1 : 1;
    return is_exact ? poly_add(poly_constant(0), sign, start) : whole(reading, half);
}

static struct poly read_exact(struct reading *reading, struct air_value *value)
{
    if (is_halving(value) && is_variant(reading->model->analysis, value) &&
        ++reading->steps <= MOST_STEPS)
        return read_half(reading, value);
    if ((value->flags & AIR_IS_COUNTER) && is_variant(reading->model->analysis, value))
        return read_narrow_counter(reading, value);
    if (value->op == AIR_SEXT)
        return read_exact(reading, air_operand(value, 0));
    if (value->op == AIR_ZEXT)
        return read_unsigned(reading, value);
    if (!is_arithmetic(value))
        return whole(reading, value);
    if (value->flags & AIR_IS_FITS) {
        struct poly poly = read_arithmetic(reading, value, read_exact);
        return poly.failed ? whole(reading, value) : poly;
    }
    if (!is_variant(reading->model->analysis, value))
        return whole(reading, value);
    struct poly poly = read_arithmetic(reading, value, read_modular);
    int64_t most = value->type == AIR_I32 ? INT32_MAX : INT64_MAX / 2;
    return assume_within(reading, value, &poly, -most - 1, most) ? poly : whole(reading, value);
}

static struct poly read_modular(struct reading *reading, struct air_value *value)
{
    if (!is_arithmetic(value))
        return read_exact(reading, value);
    struct poly poly = read_arithmetic(reading, value, read_modular);
    return poly.failed ? whole(reading, value) : poly;
}

/* With row = k / n and column = k % n, row * n + column is k again. */
static struct poly rejoin(struct reading *reading, struct poly poly, struct term term)
{
    struct air_value *remainder = term.atom;
    enum air_op division = remainder->op == AIR_SREM ? AIR_SDIV : AIR_UDIV;
    struct poly scale = {.count = 1, .terms = {{term.coefficient, NULL, term.monomial}}};
    for (unsigned i = 0; i < poly.count; i++) {
        struct air_value *quotient = poly.terms[i].atom;
        if (!quotient || quotient->op != division ||
            air_operand(quotient, 0) != air_operand(remainder, 0) ||
            air_operand(quotient, 1) != air_operand(remainder, 1) ||
            (division == AIR_UDIV && quotient->type != AIR_I64))
            continue;
        struct poly rows =
            poly_multiply(whole(reading, quotient), whole(reading, air_operand(quotient, 1)));
        struct poly zero = poly_add(poly_add(rows, 1, whole(reading, remainder)), -1,
                                    read_exact(reading, air_operand(quotient, 0)));
        struct poly joined = poly_add(poly, -1, poly_multiply(scale, zero));
        if (!joined.failed && poly_stride_of(&joined, quotient).count == 0)
            return joined;
    }
    return poly;
}

struct poly linear_exact(struct model *model, struct air_value *value)
{
    return read_exact(&(struct reading){model, NULL, 0}, value);
}

struct poly linear_value(struct model *model, struct air_value *value)
{
    struct poly poly = linear_exact(model, value);
    return poly_is_affine(&poly) ? poly : whole(&(struct reading){model, NULL, 0}, value);
}

struct poly linear_modular(struct model *model, struct air_value *value)
{
    return read_modular(&(struct reading){model, NULL, 0}, value);
}

struct poly linear_offset(struct model *model, const struct air_value *access)
{
    return read_modular(&(struct reading){model, access->block, 0}, air_operand(access, 1));
}

struct poly linear_rejoined(struct model *model, const struct air_value *access, struct poly poly)
{
    struct reading reading = {model, access->block, 0};
    for (unsigned i = 0; i < poly.count; i++) {
        const struct air_value *atom = poly.terms[i].atom;
        if (atom && (atom->op == AIR_SREM || atom->op == AIR_UREM))
            poly = rejoin(&reading, poly, poly.terms[i]);
    }
    return poly;
}
