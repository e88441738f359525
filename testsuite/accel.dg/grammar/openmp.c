/* OpenMP on the loop or inside it gets a warning; OpenMP around or beside it does not. */
/* { dg-additional-options "-fopenmp" } */
void mixed(int n, int a[n][n])
{
#pragma accel parallel /* { dg-warning "on an OpenMP loop is not handled yet" } */
#pragma omp parallel for
    for (int i = 0; i < n; i++)
#pragma accel seq
        for (int j = 0; j < n; j++)
            a[i][j] = 0;
#pragma accel parallel /* { dg-warning "on an OpenMP loop is not handled yet" } */
#pragma omp simd
    for (int i = 0; i < n; i++)
        a[0][i] = 1;
#pragma accel parallel collapse(2)
    for (int i = 0; i < n; i++)
#pragma omp simd /* { dg-warning "an OpenMP or OpenACC construct inside it" } */
        for (int j = 0; j < n; j++)
            a[i][j] = 2;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
#pragma accel parallel
        for (int j = 0; j < n; j++)
            a[i][j] = 3;
}
