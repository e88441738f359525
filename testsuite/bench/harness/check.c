/* Compares an output with its reference. A sample may skip values, but never one left unwritten. */
#include "testsuite/bench/harness/arrays.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

/* Keeps the choice of samples apart from the sequences that fill the inputs. */
enum { FIRST_SAMPLE_STREAM = 1000 };

/* Poison reads as NAN in every type. */
static double value_at(enum element element, const void *values, long index)
{
    if (element == ELEMENT_FLOAT)
        return ((const float *)values)[index];
    if (element == ELEMENT_DOUBLE)
        return ((const double *)values)[index];
    int value = ((const int *)values)[index];
    return value == -1 ? (double)NAN : value;
}

static bool agrees(double value, double expected, double tolerance)
{
    if (isnan(expected))
        return isnan(value);
    return fabs(value - expected) <= tolerance * (fabs(expected) > 1 ? fabs(expected) : 1);
}

void check_values(const struct output *output, const void *values, bool may_sample, int round)
{
    uint64_t skip_mask = may_sample ? (UINT64_C(1) << output->sample_shift) - 1 : 0;
    long compared = 0;
    long wrong = 0;
    long first = output->count;
    bool unwritten = false;
#pragma omp parallel for schedule(static, 4096) reduction(+ : compared, wrong)                     \
    reduction(min : first) reduction(|| : unwritten)
    for (long i = 0; i < output->count; i++) {
        double value = value_at(output->element, values, i);
        bool skipped = skip_mask && (random_bits(FIRST_SAMPLE_STREAM + round, i) & skip_mask);
        if (unwritten || (skipped && !isnan(value)))
            continue;
        compared++;
        if (agrees(value, output->expected(i), output->tolerance))
            continue;
        wrong++;
        first = i < first ? i : first;
        unwritten = isnan(value);
    }
    if (unwritten || (double)wrong > output->wrong_share * (double)compared)
        errx(EXIT_FAILURE, "wrong result: %s[%ld] is %.17g, not %.17g (%ld of %ld compared differ)",
             output->name, first, value_at(output->element, values, first), output->expected(first),
             wrong, compared);
}
