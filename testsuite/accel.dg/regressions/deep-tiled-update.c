/* An array that is only updated is no work array, and trying to prove it one exhausts isl. */

void add_transposed(int n, int b, const double *x, double *y)
{
#pragma accel parallel
    for (int t0 = 0; t0 < n; t0 += b)
        for (int t1 = 0; t1 < n; t1 += b)
            for (int t2 = 0; t2 < n; t2 += b)
                for (int t3 = 0; t3 < n; t3 += b)
                    for (int i0 = t0; i0 < (t0 + b < n ? t0 + b : n); i0++)
                        for (int i1 = t1; i1 < (t1 + b < n ? t1 + b : n); i1++)
                            for (int i2 = t2; i2 < (t2 + b < n ? t2 + b : n); i2++)
                                for (int i3 = t3; i3 < (t3 + b < n ? t3 + b : n); i3++)
                                    y[((i0 * n + i1) * n + i2) * n + i3] +=
                                        x[((i3 * n + i1) * n + i2) * n + i0];
}
