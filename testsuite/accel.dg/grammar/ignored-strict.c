/* The strict option makes an ignored directive an error. */
/* { dg-additional-options "-fplugin-arg-accel-strict" } */
void refresh(int n, int *a)
{
#pragma accel update host(a[:n]) /* { dg-error "is not handled yet" } */
}
