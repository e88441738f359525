/* Under `strict`, a loop that cannot be offloaded is an error. */
/* { dg-additional-options "-fplugin-arg-accel-strict" } */
int elsewhere(void);

void fill(int *a, int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = elsewhere(); /* { dg-error "loop runs sequentially: it calls 'elsewhere'" } */
}
