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
    double product_share; /* of the rows times n, so many take n multiplications each */
    int passes;           /* otherwise, how often it must move that many elements */
};

extern const struct relative relatives[];
extern const int relative_count;

#endif
