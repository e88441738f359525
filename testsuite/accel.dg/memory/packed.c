/* Members that are not aligned. */
/* { dg-do run } */
#include "../show.h"

static struct __attribute__((packed)) record {
    char tag;
    double weight;
    short count;
    long long wide : 60;
} records[200];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT(records); i++) {
        records[i].weight = i * 0.37;
        records[i].count = (short)(-i * 3);
        records[i].wide = -i * 1000000007LL;
    }
#pragma accel parallel
    for (int i = 0; i < COUNT(records); i++)
        records[i].tag = (char)((int)records[i].weight + records[i].count + records[i].wide % 11);
    SHOW(records);
}
