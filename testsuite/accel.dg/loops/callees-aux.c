/* The external definition that a C99 inline function needs. */
int twice(int x)
{
    return 2 * x;
}
