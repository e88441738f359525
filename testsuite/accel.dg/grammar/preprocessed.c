/* The plugin reads preprocessed text too, as under ccache; macros in clauses survive that. */
/* { dg-additional-options "-no-integrated-cpp" } */
#define DEPTH (__ACCEL__ + 1)

void clear(int n, int *a)
{
#pragma accel parallel collapse(DEPTH) /* { dg-error "asks for 2 nested" } */
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
