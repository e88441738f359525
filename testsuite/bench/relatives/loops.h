/* Relatives of the workloads: other loop orders, operators, types and shapes. Each reads `a` and
   `b`, and gives `rows` rows of `c`, so that a few can be checked by themselves. */
#ifndef ACCEL_BENCH_RELATIVES_H
#define ACCEL_BENCH_RELATIVES_H

enum element { BYTES, FLOATS, DOUBLES };

struct relative {
    const char *name;
    void (*loop)(int rows, int n, const void *a, const void *b, void *c);
    enum element element;
    int rows, n;          /* at full size */
    int passes;           /* how often it must move the rows times n elements */
    double product_share; /* or else, what share of those take n multiplications each */
};

extern const struct relative relatives[];
extern const int relative_count;

#endif
