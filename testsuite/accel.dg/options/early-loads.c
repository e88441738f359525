/* Every read-only load is under way before the first square root. */

void shrink(int n, const float *x, const float *y, float *low, float *high)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        float root = __builtin_sqrtf(x[i]);
        low[i] = y[i] / root;
        high[i] = y[i] + y[i + 1] * root;
    }
}

/* { dg-final { scan-dump-times "*.ptx" {ld\.global} 3 } } */
/* { dg-final { scan-dump-not "*.ptx" {(?s)sqrt.*ld\.global} } } */
