#pragma accel routine
double sum_of_shuffle(double start, int count)
{
    double steps[8], sum = 0;
    for (int k = 0; k < 8; k++)
        steps[k] = start + k;
    for (int k = 0; k < count; k++)
        sum += steps[k * 3 % 8];
    return sum;
}
