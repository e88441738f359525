/* Routines that take scalars, structs and pointers to the caller's locals need no clause. */
/* { dg-do run } */
/* { dg-additional-sources "physics-aux.c tables-aux.c" } */
/* { dg-additional-options "-fexceptions" } */
/* { dg-final { scan-dump "scalars.ptx" "routines that this loop calls are left out" } } */
#include "physics.h"

#include <stdio.h>

enum { COUNT = 40 };

static void scalars(void)
{
    double energy = 0;
    int codes[COUNT];
#pragma accel parallel name(scalars)
    for (int i = 0; i < COUNT; i++) {
        for (int k = 1; k < 4; k++)
            energy += potential(1 + 0.05 * i * k, 0.5f) + series(2);
        codes[i] = narrow(i * 9, -300, i & 1) + 1000 * median_digit(7919L * i * i) +
                   10000 * ratio(i, i % 4);
    }
    printf("%f\n", energy);
    for (int i = 0; i < COUNT; i++)
        printf("%d\n", codes[i]);
}

static void structs(vector axis, vector *points)
{
    struct sample samples[COUNT];
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        points[i] = cross(cross(points[i], axis), axis);
        samples[i] = classify(i);
    }
    for (int i = 0; i < COUNT; i++)
        printf("%f %f %f %d %f %d\n", points[i].x, points[i].y, points[i].z, samples[i].kind,
               samples[i].weights[1], samples[i].flag);
}

static void locals(const vector *points)
{
    double results[COUNT];
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        double sine, cosine, work[4] = {1, 2, i};
        vector direction = points[i];
        polar(0.1 * i, &sine, &cosine);
        polar(cosine, work + 3, 0);
        normalise(&direction);
        results[i] = sine + direction.z + dot(work, &work[1], 3);
    }
    for (int i = 0; i < COUNT; i++)
        printf("%f\n", results[i]);
}

/* The routine sets these before it uses them, so they are private though declared outside. */
static void outputs(void)
{
    double sine = 5, cosine = 6, weight = 3, results[COUNT];
    int steps;
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        steps = i;
        rotate(0.1 * i, &sine, &cosine, &steps);
        results[i] = sine * steps + cosine + dot(&weight, &sine, 1);
    }
    printf("%f %f %d %f %f\n", sine, cosine, steps, results[3], results[30]);
}

int main(void)
{
    vector points[COUNT];
    for (int i = 0; i < COUNT; i++)
        points[i] = (vector){i, 2 - i, 0.5 * i};
    scalars();
    structs((vector){1, 2, 3}, points);
    locals(points);
    outputs();
}
