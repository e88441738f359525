/* Dumps are named after the loop. Multiply-adds fuse for a GPU, since the default allows it. */
/* { dg-final { scan-dump "scale.air" {loop [^\n]* parallel} } } */
/* { dg-final { scan-dump "scale.cl" "kernel" } } */
/* { dg-final { scan-dump "scale.spv" {OpenCL\.std} } } */
/* { dg-final { scan-dump "scale.ptx" {fma\.rn\.f32} } } */
/* { dg-final { scan-dump "scale.ptx" {ld\.global\.nc} } } */
void scale(int n, float a, const float *x, float *y)
{
#pragma accel parallel name(scale)
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}
