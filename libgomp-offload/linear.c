/* A depth-first search from the largest stride down. What the smaller strides can add up to leaves
   few values for each unknown: for the subscripts of an array, usually one or none. */
#include "libgomp-offload/linear.h"

#include <stddef.h>
#include <stdint.h>

enum { STEP_BUDGET = 20000 };

/* All that the unknowns from some point on can add up to: multiples of `divisor` in `range`. */
struct reach {
    struct interval range;
    wide_int divisor;
};

struct search {
    const struct linear_problem *problem;
    struct reach reach[LINEAR_MAX_UNKNOWNS + 1];
    unsigned steps;
};

static wide_int magnitude(wide_int number)
{
    return number < 0 ? -number : number;
}

static wide_int greatest_common_divisor(wide_int one, wide_int other)
{
    return other == 0 ? one : greatest_common_divisor(other, one % other);
}

static wide_int divide_down(wide_int number, wide_int positive)
{
    return number / positive - (number % positive < 0);
}

static bool is_empty(struct interval interval)
{
    return interval.low > interval.high;
}

static struct interval negate(struct interval interval)
{
    return (struct interval){-interval.high, -interval.low};
}

static struct interval add(struct interval one, struct interval other)
{
    return (struct interval){one.low + other.low, one.high + other.high};
}

static struct interval lower_by(struct interval interval, wide_int amount)
{
    return (struct interval){interval.low - amount, interval.high - amount};
}

/* The numbers that `factor`, which is not 0, multiplies into `products`. */
static struct interval divide(struct interval products, wide_int factor)
{
    if (factor < 0)
        return divide(negate(products), -factor);
    return (struct interval){-divide_down(-products.low, factor),
                             divide_down(products.high, factor)};
}

struct interval interval_intersect(struct interval one, struct interval other)
{
    return (struct interval){one.low > other.low ? one.low : other.low,
                             one.high < other.high ? one.high : other.high};
}

void linear_start(struct linear_problem *problem, struct interval target)
{
    problem->target = target;
    problem->is_too_large = false;
    problem->count = 0;
}

/* Keeps the unknowns in order of descending stride. */
static void insert(struct linear_problem *problem, struct unknown unknown)
{
    if (problem->count == LINEAR_MAX_UNKNOWNS) {
        problem->is_too_large = true;
        return;
    }
    unsigned at = problem->count++;
    for (; at > 0 && magnitude(problem->unknowns[at - 1].stride) < magnitude(unknown.stride); at--)
        problem->unknowns[at] = problem->unknowns[at - 1];
    problem->unknowns[at] = unknown;
}

/* Unknowns of equal stride act as one, over the sum of their ranges. */
void linear_add(struct linear_problem *problem, wide_int stride, struct interval range)
{
    struct unknown added = {.stride = magnitude(stride),
                            .range = stride < 0 ? negate(range) : range};
    for (unsigned i = 0; i < problem->count && !is_empty(range); i++) {
        struct unknown *unknown = &problem->unknowns[i];
        if (unknown->stride == added.stride && !unknown->is_tied && !is_empty(unknown->range)) {
            unknown->range = add(unknown->range, added.range);
            return;
        }
    }
    insert(problem, added);
}

void linear_add_tied(struct linear_problem *problem, struct unknown one, struct unknown other,
                     struct interval sum)
{
    one.is_tied = other.is_tied = true;
    insert(problem, one);
    insert(problem, other);
    problem->tied_sum = sum;
}

static bool fits_64_bits(struct interval interval)
{
    return interval.low >= INT64_MIN && interval.high <= INT64_MAX;
}

static bool extend_reach(struct reach *reach, const struct unknown *unknown)
{
    wide_int stride = magnitude(unknown->stride);
    struct interval products = unknown->stride < 0 ? negate(unknown->range) : unknown->range;
    if (__builtin_mul_overflow(products.low, stride, &products.low) ||
        __builtin_mul_overflow(products.high, stride, &products.high) || !fits_64_bits(products))
        return false;
    reach->range = add(reach->range, products);
    reach->divisor = greatest_common_divisor(stride, reach->divisor);
    return fits_64_bits(reach->range);
}

static bool can_hit(const struct reach *reach, struct interval target)
{
    target = interval_intersect(target, reach->range);
    return !is_empty(target) && (reach->divisor == 0 || !is_empty(divide(target, reach->divisor)));
}

/* `tied` is the value of a tied unknown that has been chosen already, or null. */
static bool solve_from(struct search *search, unsigned index, struct interval target,
                       const wide_int *tied)
{
    if (!can_hit(&search->reach[index], target))
        return false;
    if (index == search->problem->count)
        return true;
    const struct unknown *unknown = &search->problem->unknowns[index];
    struct interval values = unknown->range;
    if (unknown->stride != 0)
        values = interval_intersect(
            values, divide(add(target, negate(search->reach[index + 1].range)), unknown->stride));
    if (unknown->is_tied && tied)
        values = interval_intersect(values, lower_by(search->problem->tied_sum, *tied));
    for (wide_int value = values.low; value <= values.high; value++) {
        if (++search->steps > STEP_BUDGET ||
            solve_from(search, index + 1, lower_by(target, value * unknown->stride),
                       unknown->is_tied ? &value : tied))
            return true;
        if (unknown->stride == 0 && !unknown->is_tied)
            break;
    }
    return false;
}

bool linear_may_have_solution(const struct linear_problem *problem)
{
    for (unsigned i = 0; i < problem->count; i++)
        if (is_empty(problem->unknowns[i].range))
            return false;
    if (problem->is_too_large)
        return true;
    struct search search;
    search.problem = problem;
    search.steps = 0;
    search.reach[problem->count] = (struct reach){0};
    for (unsigned i = problem->count; i-- > 0;) {
        search.reach[i] = search.reach[i + 1];
        if (!extend_reach(&search.reach[i], &problem->unknowns[i]))
            return true;
    }
    return solve_from(&search, 0, problem->target, NULL);
}
