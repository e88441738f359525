/* The inverse circular and hyperbolic functions. */
#ifndef ACCEL_MATH_COMPLEX_ARCS_H
#define ACCEL_MATH_COMPLEX_ARCS_H

#include "codegen/math/library/complex-logarithm.h"

/* Of u + iv, the arc sine of a number z. The real part of z is sin u cosh v. */
struct arc {
    real adjacent; /* cos u cosh v */
    real height;   /* |v| */
};

/* Kahan's way, by the roots of 1 - z and 1 + z: each sum has terms of one sign. */
static inline struct arc arc_of(struct point z)
{
    struct arc arc;
    if (larger_part(z) > WHOLE) {
        arc = (struct arc){fabs(z.y), log_of_size(z) + LN_2};
    } else {
        struct point less = portable_csqrt(point(1 - z.x, fabs(z.y)));
        struct point more = portable_csqrt(point(1 + z.x, fabs(z.y)));
        arc = (struct arc){times_conjugate(less, more).x, asinh(plain_product(less, more).y)};
    }
    /* On the imaginary axis u is 0, whatever v is. */
    return (struct arc){z.x == 0 ? 1 : arc.adjacent, arc.height};
}

static inline struct point portable_casin(struct point z)
{
    struct arc arc = arc_of(z);
    return point(atan2(z.x, arc.adjacent), copysign(arc.height, z.y));
}

static inline struct point portable_cacos(struct point z)
{
    struct arc arc = arc_of(z);
    return point(atan2(arc.adjacent, z.x), copysign(arc.height, -z.y));
}

static inline struct point portable_casinh(struct point z)
{
    return turned_right(portable_casin(turned_left(z)));
}

static inline struct point portable_cacosh(struct point z)
{
    struct arc arc = arc_of(z);
    return point(arc.height, copysign(atan2(arc.adjacent, z.x), z.y));
}

/* Far out, the real part is that of 1 / z. */
static inline struct point distant_catanh(struct point z)
{
    real half_size = hypot(z.x / 2, z.y / 2);
    real across = is_infinite(z) ? copysign(0, z.x) : z.x / half_size / 4 / half_size;
    return point(across, isnan(z.y) || isnan(across) ? UNDEFINED : copysign(HALF_PI, z.y));
}

static inline struct point portable_catanh(struct point z)
{
    if (larger_part(z) > WHOLE)
        return distant_catanh(z);
    real gap = 1 - fabs(z.x), across;
    if (gap == 0 && fabs(z.y) < TINY)
        across = (LN_2 - log(fabs(z.y))) / 2;
    else
        across = log1p(4 * fabs(z.x) / fma(gap, gap, z.y * z.y)) / 4;
    return point(z.x == 0 ? z.x : copysign(across, z.x), atan2(2 * z.y, 0 - norm_less_one(z)) / 2);
}

static inline struct point portable_catan(struct point z)
{
    return turned_right(portable_catanh(turned_left(z)));
}

#endif
