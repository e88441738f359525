/* A directive never slips to a later statement. */
#pragma accel parallel /* { dg-error "must be inside a function" } */

void misplaced(int n, int *a)
{
    int i = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    i++;
    for (; i < n; i++)
        a[i] = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    while (i--)
        a[i] = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    {
        for (i = 0; i < n; i++)
            a[i] = 0;
    }
    {
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    }
    for (i = 0; i < n; i++)
        a[i] = 0;
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    if (n)
        for (i = 0; i < n; i++)
            a[i] = 0;
    if (n)
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
        ;
    for (i = 0; i < n; i++)
        a[i] = 0;
#pragma accel seq /* { dg-error "must be inside a loop marked 'parallel'" } */
    for (i = 0; i < n; i++)
        a[i] = 0;
#pragma accel atomic /* { dg-error "must be followed by an update" } */
    misplaced(n, a);
#pragma accel task /* { dg-error "must be inside a 'graph'" } */
    a[0] = 0;
#pragma accel graph /* { dg-error "must be followed by a block" } */
    for (i = 0; i < n; i++)
        a[i] = 0;
#pragma accel data in(a[:n]) /* { dg-error "must be followed by a statement" } */
    int declared = 0;
#pragma accel graph
    {
        a[0] = declared;
#pragma accel task /* { dg-error "must be followed by a statement" } */
    }
#pragma accel data in(a[:n]) /* { dg-error "must be followed by a statement" } */
#pragma accel update host(a[:n])
}
