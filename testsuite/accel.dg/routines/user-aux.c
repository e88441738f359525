/* The program of linking.exp. It prints 1605 + 105 * FACTOR. */
#include <stdio.h>

#pragma accel routine
int weigh(int x);

int main(void)
{
    int sum = 0;
#pragma accel parallel
    for (int i = 0; i < 15; i++)
        sum += weigh(i);
    printf("%d\n", sum);
    return 0;
}
