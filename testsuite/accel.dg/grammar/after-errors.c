/* Errors in the program itself bring no further errors from its directives. */
void broken(int n, int *a)
{
    unknown_type x; /* { dg-error "unknown type name" } */
    int bad[-1]; /* { dg-error "is negative" } */
#pragma accel parallel in(bad) private(x)
    for (missing = 0; missing < n; missing++) /* { dg-error "undeclared" } */
        a[missing] = 0;
#pragma accel parallel if(missing) collapse(2)
    for (int i = 0; i < n; i++)
#pragma accel seq
        for (int j = 0; j < other; j++) /* { dg-error "undeclared" } */
            goto nowhere; /* { dg-error "used but not defined" } */
}
/* { dg-message "reported only once" "GCC's note" { target *-*-* } 0 } */
