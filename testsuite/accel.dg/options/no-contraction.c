/* With -ffp-contract=off, a product is rounded before it is added. */
/* { dg-additional-options "-ffp-contract=off" } */
/* { dg-final { scan-dump "*.ptx" {mul\.rn\.f32} } } */
/* { dg-final { scan-dump-not "*.ptx" {fma\.} } } */
void scale(int n, float a, const float *x, float *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}
