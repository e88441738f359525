/* Tests that give no count. */
void fill(int n, int m, double *x)
{
    int i = 0;
#pragma accel parallel
    for (double t = 0; t < 1; t += 0.1) /* { dg-warning "floating-point 't' is rounded" } */
        x[i++] = t;
#pragma accel parallel
    for (i = 0; i < n && x[i] > 0; i++) /* { dg-warning "number of iterations is not known" } */
        x[i] = 1;
#pragma accel parallel
    for (i = 0; i < n || i < m; i++) /* { dg-warning "number of iterations is not known" } */
        x[i] = 1;
}
