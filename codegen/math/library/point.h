/* A complex number, and the real functions that the complex ones are made of. */
#ifndef ACCEL_MATH_POINT_H
#define ACCEL_MATH_POINT_H

#include "codegen/math/library/real.h"

/* Each call becomes a `math` operation, unless a test puts accel's versions in their place. */
#if defined REAL_FUNCTION
#elif defined REAL_IS_FLOAT
#define REAL_FUNCTION(name) name##f
#else
#define REAL_FUNCTION(name) name
#endif
#define asinh REAL_FUNCTION(asinh)
#define atan2 REAL_FUNCTION(atan2)
#define cos REAL_FUNCTION(cos)
#define cosh REAL_FUNCTION(cosh)
#define exp REAL_FUNCTION(exp)
#define hypot REAL_FUNCTION(hypot)
#define log REAL_FUNCTION(log)
#define log1p REAL_FUNCTION(log1p)
#define sin REAL_FUNCTION(sin)
#define sinh REAL_FUNCTION(sinh)

/* x + iy */
struct point {
    real x, y;
};

static inline struct point point(real x, real y)
{
    return (struct point){x, y};
}

static inline struct point stretched(struct point z, real factor)
{
    return point(z.x * factor, z.y * factor);
}

/* Times i, and times -i. */
static inline struct point turned_left(struct point z)
{
    return point(-z.y, z.x);
}

static inline struct point turned_right(struct point z)
{
    return point(z.y, -z.x);
}

static inline real larger_part(struct point z)
{
    return fmax(fabs(z.x), fabs(z.y));
}

static inline bool is_unbounded(real x)
{
    return fabs(x) == INFINITE;
}

/* One infinite part is enough, even beside a NaN. */
static inline bool is_infinite(struct point z)
{
    return larger_part(z) == INFINITE;
}

static inline bool is_finite(struct point z)
{
    return fabs(z.x) < INFINITE && fabs(z.y) < INFINITE;
}

static inline bool is_undefined(struct point z)
{
    return isnan(z.x) && isnan(z.y);
}

static inline struct point portable_cproj(struct point z)
{
    return is_infinite(z) ? point(INFINITE, copysign(0, z.y)) : z;
}

#endif
