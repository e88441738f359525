/* Threads have no way to combine what fits no slot, whatever the clauses say. */
long double sum(int n, const double *x)
{
    long double total = 0;
#pragma accel parallel independent /* { dg-message "marked here" } */
    for (int i = 0; i < n; i++)
        total += x[i]; /* { dg-warning "sequentially: it changes 'total', .* 'long double'" } */
    return total;
}
