/* Called functions with struct, pointer and array arguments, and a C99 inline one. */
/* { dg-do run } */
/* { dg-additional-sources "callees-aux.c" } */
#include "../show.h"

struct vector {
    float x, y;
    short tag[4];
};

static struct vector points[300];
static float scale = 2;

inline int twice(int x)
{
    return 2 * x;
}

static struct vector moved(struct vector v, const struct vector *by)
{
    v.x += by->x * scale;
    v.tag[1] = (short)twice(v.tag[0]);
    return v;
}

static void split(int x, int *high, int *low)
{
    *high = x / 10;
    *low = x % 10;
}

static int pick(const int *table, int k)
{
    return table[k % 4];
}

int main(void)
{
    struct vector shift = {1.5F, 0, {0}};
    int high, low;
#pragma accel parallel
    for (int i = 0; i < COUNT(points); i++) {
        int table[4] = {i, 5, -i};
        char word[8] = "abc";
        split(i, &high, &low);
        struct vector own = {(float)high, (float)low, {(short)pick(table, i), 0, word[i % 8]}};
        points[i] = moved(own, &shift);
    }
    printf("%d %d\n", high, low);
    SHOW(points);
}
