/* A dependence gets a warning that names the variable, with notes at the write and the read. */
/* clang-format off */
static int shared;

static int peek(void)
{
    return shared; /* { dg-message "and another reads" } */
}

void arrays(int *a, const int *index, int n)
{
#pragma accel parallel
    for (int i = 1; i < n; i++) { /* { dg-warning "iterations depend on each other through 'a'" } */
        int before = a[i - 1];    /* { dg-message "and another reads the same element" } */
        a[i] = before;            /* { dg-message "one iteration writes 'a'" } */
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "iterations depend on each other through 'a'" } */
        int first = a[0];         /* { dg-message "and another reads" } */
        a[i] /= first;            /* { dg-message "one iteration writes" } */
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "may depend .* 'a'.* 'independent'" } */
        int other = a[index[i]];  /* { dg-message "and another possibly reads" } */
        a[i] = other;             /* { dg-message "one iteration writes" } */
    }
}

void scalars(int *a, int n)
{
    int running = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "needs 'running' from the one before" } */
        running += a[i];          /* { dg-message "one iteration sets 'running'" } */
        a[i] = running;           /* { dg-message "and the next one uses it" } */
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "'shared' is assigned in the loop and also used" } */
        shared = a[i];            /* { dg-message "one iteration writes 'shared'" } */
        a[i] = peek();
    }
}

void inner(int (*a)[100], int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
#pragma accel parallel
        for (int j = 1; j < 100; j++) { /* { dg-warning "inner loop runs in order" } */
            int before = a[i][j - 1];   /* { dg-message "and another reads" } */
            a[i][j] += before;          /* { dg-message "one iteration writes" } */
        }
}
