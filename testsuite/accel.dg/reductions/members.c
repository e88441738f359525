/* Each member of a struct or small array from outside the loop is a scalar of its own. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

enum { N = 500 };

struct vec {
    double x, y;
};

struct summary {
    int threshold;
    short count;
    signed char least;
    struct {
        float value;
        int at;
    } peak;
    double bounds[2];
};

static struct vec points[N];
static double lengths[N];
static struct summary summary = {3, 1, 100, {-1, -1}, {5, 5}};
static long hits;

static struct vec difference(struct vec one, struct vec other)
{
    return (struct vec){one.x - other.x, one.y - other.y};
}

static void add_to(struct vec *total, const struct vec *term, long *count)
{
    total->x += term->x;
    total->y += term->y;
    ++*count;
}

static void temporaries(void)
{
    struct vec d, kept = {-1, -1}, total = {0.5, 0};
    double whole = -1;
#pragma accel parallel
    for (int i = 1; i < N; i++) {
        d = difference(points[i], points[i - 1]);
        d.x *= 2;
        lengths[i] = d.x * d.x + d.y * d.y;
        if (i % 7 == 3) {
            kept = d;
            lengths[i] += modf(d.y / 4, &whole);
            add_to(&total, &d, &hits);
        }
    }
    printf("%g %g, %g %g, %g %g, %g %ld %g\n", d.x, d.y, kept.x, kept.y, total.x, total.y, whole,
           hits, lengths[10]);
}

static void accumulators(void)
{
    double sums[2] = {1, 2};
    struct vec farthest = {0, 0};
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        float x = (float)points[i].x;
        signed char narrow = (signed char)points[i].y;
        sums[0] += points[i].x;
        sums[1] += points[i].y;
        if (x > (float)summary.threshold)
            summary.count++;
        if (narrow < summary.least)
            summary.least = narrow;
        if (x >= summary.peak.value) {
            summary.peak.value = x;
            summary.peak.at = i;
        }
        summary.bounds[0] = fmin(summary.bounds[0], points[i].y);
        summary.bounds[1] = fmax(summary.bounds[1], points[i].y);
        if (points[i].y > farthest.y)
            farthest = points[i];
    }
    printf("%g %g, %g %g, %d %d, %g %d, %g %g\n", sums[0], sums[1], farthest.x, farthest.y,
           summary.count, summary.least, summary.peak.value, summary.peak.at, summary.bounds[0],
           summary.bounds[1]);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        points[i] = (struct vec){i * 13 % 31 - 9, i * 17 % 43 - 20};
    temporaries();
    accumulators();
}
