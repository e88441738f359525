/* The strict option makes an ignored directive an error. */
/* { dg-additional-options "-fplugin-arg-accel-strict" } */
void refresh(int n, int *a)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
#pragma accel update host(a[:n]) /* { dg-error "is inside a loop marked 'parallel'" } */
        a[i] = 0;
    }
}
