/* Bounds on rounding errors. doc/devices.md states the same ones. */
#include "libgomp-offload/tolerance.h"

#include <float.h>
#include <math.h>

static double epsilon_of(enum air_type type)
{
    return type == AIR_F32 ? FLT_EPSILON : DBL_EPSILON;
}

/* Half the digits of the coarsest type, whose errors any result may inherit. */
double tolerance_for_fusing(const struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body)
        if (value->type == AIR_F32)
            return sqrt(epsilon_of(AIR_F32));
    return sqrt(epsilon_of(AIR_F64));
}

double tolerance_for_reordering(enum air_type type, double terms)
{
    return terms * epsilon_of(type);
}

bool tolerance_accepts(struct tolerance tolerance, double one, double other)
{
    if (!isfinite(one) || !isfinite(other))
        return one == other || (isnan(one) && isnan(other));
    return fabs(one - other) <=
           tolerance.share * fmax(tolerance.scale, fmax(fabs(one), fabs(other)));
}
