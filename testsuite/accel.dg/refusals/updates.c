/* Updates of shared elements that look like reductions, but whose order matters. */
/* clang-format off */
void update(int n, const unsigned char *key, int *bins, float *weights, short *peaks, int *ranks)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)    /* { dg-warning "may depend on each other through 'bins'" } */
        ranks[i] = bins[key[i]]++; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)          /* { dg-warning "may depend on each other through 'bins'" } */
        bins[key[i]] = i - bins[key[i]]; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)     /* { dg-warning "through 'bins'" } */
        bins[key[i]] += weights[i]; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'weights'" } */
        weights[i % 4] += 1, weights[i % 4] *= 2; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'weights'" } */
        weights[key[i]] += weights[i]; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'peaks'" } */
        if (bins[i] > peaks[key[i]]) peaks[key[i]] = bins[i]; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'bins'" } */
        if (i > bins[key[i]]) bins[key[i]] = i, ranks[i] = 1; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'bins'" } */
        if (bins[key[i]] < 255) bins[key[i]] += i; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "through 'bins'" } */
        int a = bins[i % 4], b = bins[i % 3]; bins[i % 4] = a + 1; bins[i % 3] = b + 1; /* { dg-message "one iteration writes|and another" } */
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "through 'bins'" } */
        if (key[i]) bins[i / 2] = 1; else bins[i / 2] = 2; /* { dg-message "one iteration writes|and another" } */
}
