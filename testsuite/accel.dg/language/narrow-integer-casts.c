/* Casts to 8- and 16-bit types and back: zero or sign extension, promotion and wrapping. */
/* { dg-do run } */
#include <stdint.h>
#include <stdio.h>

#define N 1027
static uint32_t word[N];
static int wide[N];
static uint8_t bytes[N];
static int16_t shorts[N];

static void unpack(uint8_t cutoff, int8_t bias)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        uint8_t u = (uint8_t)word[i];
        int8_t s = (int8_t)(word[i] >> 8);
        uint16_t top = (uint16_t)(word[i] >> 16);
        uint8_t kept = u > cutoff ? u : 0;
        _Bool flag = word[i] & 0x300;
        wide[i] = kept + 3 * s + top / 7 + (u < 128) + (~u >> 4) + bias * flag;
        bytes[i] += (uint8_t)((u + u) / 2 + (u << 3));
        shorts[i] = (int16_t)top / 3 + (uint8_t)s;
    }
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        word[i] = (uint32_t)i * 0x2f6b4c93u + 0x81;
        bytes[i] = (uint8_t)(250 - i);
    }
    unpack(150, -100);
    unsigned a = 0, b = 0, c = 0;
    for (int i = 0; i < N; i++) {
        a = a * 31 + (unsigned)wide[i];
        b = b * 31 + bytes[i];
        c = c * 31 + (unsigned)shorts[i];
    }
    printf("%u %u %u\n", a, b, c);
    return 0;
}
