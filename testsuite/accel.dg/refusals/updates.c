/* Updates of shared elements that are no plain integer sum. */
/* clang-format off */
void update(int n, const unsigned char *key, int *bins, float *weights, int *ranks)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "add to the same elements of 'weights'.* floating" } */
        weights[key[i]] += 1;   /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)    /* { dg-warning "may depend on each other through 'bins'" } */
        ranks[i] = bins[key[i]]++; /* { dg-message "one iteration writes|and another" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)          /* { dg-warning "may depend on each other through 'bins'" } */
        bins[key[i]] = i - bins[key[i]]; /* { dg-message "one iteration writes|and another" } */
}
