/* A clause or a declaration bounds what subscripts loaded from memory can reach. */
/* { dg-do run } */
#include "../show.h"

struct table {
    int size;
    const int *entries;
};

static int order[300], entries[300], results[300];

static void permute(const struct table *table, const int *index, int *out, int n)
{
#pragma accel parallel in(table->entries [0:table->size])out(out[:n])
    for (int i = 0; i < n; i++)
        out[index[i]] = table->entries[index[n - 1 - i]];
}

int main(void)
{
    FILL(entries, 14);
    for (int i = 0; i < 300; i++)
        order[i] = i * 7 % 300;
    permute(&(struct table){300, entries}, order, results, 300);
    SHOW(results);
#pragma accel parallel
    for (int i = 0; i < 300; i++)
        results[i] += entries[order[i]];
    SHOW(results);
}
