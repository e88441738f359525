/* Routines that only their definitions mark, and that other routines call. */
static const double coefficients[] = {1, -0.5, 0.25, -0.125, 0.0625};
const int shift = 3;

#pragma accel routine
double series(double x)
{
    double sum = 0;
    for (int i = 4; i >= 0; i--)
        sum = sum * x + coefficients[i];
    return sum;
}

#pragma accel routine
int letter(int position)
{
    static const short offsets[2][2] = {{10, -20}, {30, -40}};
    return "routine"[position % 7] + offsets[position & 1][position >> 1 & 1] + shift;
}

#pragma accel routine
double dot(const double *one, const double *other, int count)
{
    double sum = 0;
    while (count--)
        sum += *one++ * *other++;
    return sum;
}
