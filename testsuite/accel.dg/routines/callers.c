/* What a loop must say, or avoid, when it calls a routine. */
#pragma accel routine
void scale(double *row, int count);
#pragma accel routine
double total(const double *row, int count);
#pragma accel routine
int bucket(int key);
double unmarked(double x);

void pointers(int n, double *a, double *b)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        scale(a + 4 * i, total(b, 4)); /* { dg-warning {add 'independent in\(b\[0:LENGTH\]\) inout\(a\[0:LENGTH\]\)' if no} } */
#pragma accel parallel independent
    for (int i = 0; i < n; i++)
        scale(a + 4 * i, 4); /* { dg-warning {any part of 'a'; add 'inout\(a\[0:LENGTH\]\)'} } */
#pragma accel parallel inout(a[0:4 * n])
    for (int i = 0; i < n; i++)
        scale(a + 4 * i, 4); /* { dg-warning "add 'independent' if no iteration uses" } */
#pragma accel parallel in(a[0:n])
    for (int i = 0; i < n; i++)
        a[i] = total(a, i); /* { dg-warning "add 'independent' if no iteration uses" } */
}

void loaded_or_chosen(int n, double **rows, double *a, double *b, double *sums)
{
#pragma accel parallel independent
    for (int i = 0; i < n; i++)
        scale(rows[i], 4); /* { dg-warning "a pointer that is loaded or chosen in the loop" } */
#pragma accel parallel in(a[0:4], b[0:4])
    for (int i = 0; i < n; i++)
        sums[i] = total(i & 1 ? a : b, 4); /* { dg-warning "a pointer that is loaded or chosen" } */
}

void work_arrays(int n, double *a)
{
    double work[4];
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        scale(work, i); /* { dg-warning {add 'private\(work\)'} } */
        a[i] = work[1];
    }
#pragma accel parallel private(work)
    for (int i = 0; i < n; i++) {
        scale(work, i);
        a[i] = work[1];
    }
}

void results(int n, double *a)
{
    static int last[100];
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "may depend on each other through 'last'" } */
        last[bucket(i)] = i; /* { dg-message "writes" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = unmarked(i); /* { dg-warning "it calls 'unmarked'.*'#pragma accel routine'" } */
}
