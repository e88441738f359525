/* Nothing is written back into variables that have died, and those that take their place start
   afresh. Only the one array that lives on comes back, and a small struct whenever it is copied. */
/* { dg-do run } */
/* { dg-max-bytes 52000 } */
#include "steps.h"

struct vector {
    unsigned items[100];
};

struct flags {
    unsigned low : 3, middle : 10, high : 19;
};

static __attribute__((noinline)) void through_array(unsigned *a)
{
    unsigned work[N];
    advance(work, a, N);
    advance(a, work, N);
}

static __attribute__((noinline)) void through_variable_arrays(unsigned *a, int n)
{
    for (int length = n - 1; length <= n; length++) {
        unsigned work[length];
        advance(work, a, length);
        if (length == n) {
            unsigned more[n];
            advance(more, work, n);
            advance(work, more, n);
        }
        advance(a, work, length);
    }
}

static __attribute__((noinline)) struct vector by_value(struct vector given)
{
    advance(given.items, given.items, 100);
    return given;
}

static void assign(struct vector *to, const struct vector *from)
{
    advance(to->items, to->items, 100);
    *to = *from;
}

/* Its array lies where the others' did, and is written without a word to the hold. */
static __attribute__((noinline)) unsigned reuse_stack(const unsigned *a)
{
    unsigned own[2 * N], sum = 0;
    for (int i = 0; i < 2 * N; i++)
        own[i] = i;
    printf("%u\n", a[own[7]]);
    for (int i = 0; i < 2 * N; i++)
        sum += own[i];
    return sum;
}

static __attribute__((noinline)) void through_alloca(unsigned *a)
{
    unsigned *work = __builtin_alloca(50 * sizeof *work);
    advance(work, a, 50);
    advance(a, work, 50);
}

int main(void)
{
    unsigned *a = new_array();
    struct vector vector = {{1, 2, 3}};
    union {
        unsigned word;
        struct flags parts;
    } packed = {12345};
    for (int step = 0; step < STEPS; step++) {
        through_array(a);
        printf("%u\n", reuse_stack(a));
        through_variable_arrays(a, N);
        advance(vector.items, vector.items, 100);
        vector = by_value(vector);
        assign(&vector, &vector);
        advance(&packed.word, &packed.word, 1);
        packed.parts.middle = step;
    }
    through_alloca(a);
    printf("%u %u\n", reuse_stack(a), packed.word);
    print_hash("vector", vector.items, 100);
    print_hash("a", a, N);
    free(a);
}
