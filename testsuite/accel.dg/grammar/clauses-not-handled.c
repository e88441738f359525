/* Valid clauses that are not handled leave the loop sequential, with a warning. */
#define LOOP for (int i = 0; i < n; i++) a[i] = 0;

void later(int n, double *a, double **rows)
{
#pragma accel parallel private(rows[0:4][0:n]) /* { dg-warning "32:'private' on the rows that 'rows' points to" } */
    LOOP
}
