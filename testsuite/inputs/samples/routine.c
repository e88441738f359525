#pragma GCC diagnostic ignored "-Wunknown-pragmas"

#pragma accel routine
int triple(int number)
{
    return 3 * number;
}
