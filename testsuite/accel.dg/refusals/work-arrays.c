/* Arrays that look like work arrays, but carry something from one iteration to the next. */
/* clang-format off */
#define COLUMNS(first) for (int k = first; k < m; k++)

void read_too_soon(int n, int m, double *a, double *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        COLUMNS(0) {
            w[k] = a[i * m + k]; /* { dg-message "writes" } */
            a[i * m + k] = w[m - 1 - k];
        }
    }
}

void first_left_out(int n, int m, double *a, double *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        COLUMNS(1) w[k] = a[i * m + k]; /* { dg-message "writes" } */
        COLUMNS(0) a[i * m + k] = w[k];
        w[0] = i;
    }
}

void sometimes_set(int n, int m, double *a, double *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        COLUMNS(0) if (a[i * m + k] > 0) w[k] = i; /* { dg-message "writes" } */
        COLUMNS(0) a[i * m + k] = w[k];
    }
}

void stops_early(int n, int m, double *a, double *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        COLUMNS(0) {
            if (a[i * m + k] < 0)
                break;
            w[k] = i; /* { dg-message "writes" } */
        }
        COLUMNS(0) a[i * m + k] = w[k];
    }
}

void every_other(int n, int m, double *a, double *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        for (int k = i & 1; k < m; k += 2)
            w[k] = i; /* { dg-message "writes" } */
        COLUMNS(0) a[i * m + k] = w[k]; /* { dg-message "reads" } */
    }
}

void half_of_each(int n, int m, long *a, long *w)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        COLUMNS(0) *(char *)&w[k] = (char)i; /* { dg-message "writes" } */
        COLUMNS(0) w[k] = a[i * m + k] += w[k];
    }
}

void list_with_gaps(int n, double *a)
{
    double w[100];
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'w'" } */
        int count = 0;
        for (int k = 0; k < 100; k++) {
            if (a[i * 100 + k] > 1)
                w[count] = k; /* { dg-message "writes" } */
            count += a[i * 100 + k] > 0;
        }
        for (int k = 0; k < count; k++)
            a[i * 100] += w[k];
    }
}

double skipped_and_read_later(int n, double *a)
{
    double w[100], *kept = w;
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "the last may not set all .* 'private.w.0:LENGTH..'" } */
        if (a[i] < 0)
            continue;
        for (int k = 0; k < 100; k++)
            w[k] = a[i] * k; /* { dg-message "writes" } */
        a[i] = w[i % 100];
    }
    return kept[3];
}

static double terms[16];

static double sum_up_to(int k)
{
    return terms[k] + (k ? sum_up_to(k - 1) : 0); /* { dg-warning "own 'terms', which a recursive function uses" } */
}

void used_in_recursion(int n, double *a)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < 16; k++)
            terms[k] = a[i] * k;
        a[i] = sum_up_to(15);
    }
}
