/* { dg-needs-gcc 15 } */
/* { dg-additional-options "-std=gnu2y" } */
void leave(int n, int *a)
{
#pragma accel parallel
rows:
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (a[i] == j)
                break rows; /* { dg-warning "'break' leaves it early" } */
steps:
    for (int step = 0; step < n; step++)
#pragma accel parallel
        for (int i = 0; i < n; i++)
            if (a[i] == step)
                continue steps; /* { dg-warning "the jump to 'steps' leaves it early" } */
}
