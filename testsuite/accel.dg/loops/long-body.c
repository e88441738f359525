/* Bodies with a thousand accesses to one array, or hundreds of branches, get no warning. */
// clang-format off
#define FIVE(step, k, a, b, c, d, e) step(k##a) step(k##b) step(k##c) step(k##d) step(k##e)
#define TEN(step, k) FIVE(step, k, 0, 1, 2, 3, 4) FIVE(step, k, 5, 6, 7, 8, 9)
#define HUNDRED(step, k) \
    TEN(step, k##0) TEN(step, k##1) TEN(step, k##2) TEN(step, k##3) TEN(step, k##4) \
    TEN(step, k##5) TEN(step, k##6) TEN(step, k##7) TEN(step, k##8) TEN(step, k##9)
#define MANY(step) \
    HUNDRED(step, 1) HUNDRED(step, 2) HUNDRED(step, 3) HUNDRED(step, 4) HUNDRED(step, 5)
// clang-format on

#define IN_ROW(k) y[i * m + k] += x[i];
#define IN_COLUMN(k) y[k * n + i] += x[i];
#define IF_LARGER(k)                                                                               \
    if (x[i + k] > y[i])                                                                           \
        y[i] = k;

void update(int n, int m, const double *x, double *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        MANY(IN_ROW)
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        HUNDRED(IN_COLUMN, 1)
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        MANY(IF_LARGER)
    }
}
