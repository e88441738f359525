/* Dependences between rows, and pointers that a launch could not follow. */

void upward(int n, double **a)
{
#pragma accel parallel
    for (int i = 1; i < n; i++) /* { dg-warning "iterations depend on each other through 'a'" } */
        for (int j = 0; j < n; j++)
            a[i][j] = a[i - 1][j]; /* { dg-message "iteration writes|another reads" } */
}

void renamed(int n, double **a, double *block)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        if (i % 2)
            a[i] = block + i;
        a[i][0] = 1; /* { dg-warning "changes the pointers in 'a' and also follows them" } */
    }
}
