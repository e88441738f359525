/* Host threads get vector code at -O2, which by itself would leave this loop scalar. */
/* { dg-additional-options "-O2 -fopt-info-vec-optimized" } */
void scale(int n, float a, const float *x, float *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}

/* { dg-message "loop vectorized" "" { target *-*-* } 0 } */
/* { dg-message "loop versioned" "" { target *-*-* } 0 } */
