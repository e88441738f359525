/* A limit of SIZE_MAX is no limit, and not an empty range. */
/* { dg-do run } */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static char word[8], others[3][8] = {"abc", "bcd", "cde"};

__attribute__((noipa)) static void compare(size_t limit)
{
    for (int step = 0; step < 3; step++) {
#pragma accel parallel
        for (int i = 0; i < 3; i++)
            word[i] = (char)('a' + i + step);
        int matches = 0;
        for (int k = 0; k < 3; k++)
            matches += strncmp(word, "bcd", limit) == 0 ? others[k][0] : 0;
        printf("%d\n", matches);
    }
}

int main(void)
{
    compare(SIZE_MAX);
}
