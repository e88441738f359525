/* The complex types that devices cannot compute with. */
void gaussian(int n, int _Complex *z)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        z[i] *= z[i]; /* { dg-warning "no arithmetic on complex integers" } */
}

void extended(int n, long double _Complex *z)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        z[i] *= z[i]; /* { dg-warning "devices have no 'long double'" } */
}
