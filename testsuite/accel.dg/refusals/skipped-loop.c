/* The inner loop never ends for a 0, which may well follow the first match. */
static int odd_part(int number)
{
    while (number % 2 == 0)
        number /= 2;
    return number;
}

int first_power_of_two(int n, const int *numbers)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-warning "'first' decides whether an inner loop runs" } */
        if (first < 0 && odd_part(numbers[i]) == 1)
            first = i;
    return first;
}

int tested_last(int n, const int *numbers)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (odd_part(numbers[i]) == 1 && first < 0)
            first = i;
    return first;
}
