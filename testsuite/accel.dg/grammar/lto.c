/* The link step of -flto loads the plugin into lto1, which has no C front end. */
/* { dg-do run } */
/* { dg-additional-options "-flto" } */
#include <stdio.h>

int main(void)
{
    int squares[32];
#pragma accel parallel
    for (int i = 0; i < 32; i++)
        squares[i] = i * i;
    printf("%d\n", squares[31]);
}
