/* Directives survive the partial preprocessing that distributed builds use. */
/* { dg-additional-options "-no-integrated-cpp -fdirectives-only" } */
void clear(int *a)
{
#pragma accel parallel /* { dg-error "must be followed by a 'for' loop" } */
    *a = 0;
}
