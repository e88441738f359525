/* Before C99 a `for` has no scope, and its init looks like any other statement. */
/* { dg-additional-options "-std=gnu89 -g" } */
void clear(int n, int *a)
{
    int i = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    i = 1;
    for (; i < n; i++)
        a[i] = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    { for (i = 0; i < n; i++) a[i] = 1; }
    {
        a[0] = 1;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    }
    for (; i < n; i++)
        a[i] = 2;
#pragma accel parallel
    for (i = 0; i < n; i++)
        a[i] = 3;
}
