/* Clause expressions have C's values, which the error about the depth of the nest gives away. */
#define LOOP for (int i = 0; i < n; i++) a[i] = 0;

enum { TWELVE = 12 };
typedef unsigned long count;
struct cell { int key, value; } cells[3];

void values(int n, double *a)
{
#pragma accel parallel collapse(1 + 2 * 3 - 8 / 2 % 3) /* { dg-error "asks for 6 nested" } */
    LOOP
#pragma accel parallel collapse(1 << 4 >> 1 | 3 & 6 ^ 1) /* { dg-error "asks for 11 nested" } */
    LOOP
#pragma accel parallel collapse((2 < 3) + (3 <= 3) + (2 > 3) + (3 >= 4) + (1 == 1) + (1 != 1)) /* { dg-error "asks for 3 nested" } */
    LOOP
#pragma accel parallel collapse(-~4 + !0 + +1) /* { dg-error "asks for 7 nested" } */
    LOOP
#pragma accel parallel collapse((0 || 2) + (1 && 0) + (0 ? 5 : 1 ? 7 : 9)) /* { dg-error "asks for 8 nested" } */
    LOOP
#pragma accel parallel collapse((unsigned char)258 + (count)2.75 + 'b' - 'a') /* { dg-error "asks for 5 nested" } */
    LOOP
#pragma accel parallel collapse(sizeof(short[3]) + sizeof(const struct cell) + _Alignof(char)) /* { dg-error "asks for 15 nested" } */
    LOOP
#pragma accel parallel collapse(sizeof cells / sizeof *cells + sizeof "ab" "c") /* { dg-error "asks for 7 nested" } */
    LOOP
#pragma accel parallel collapse(sizeof *(char (*)[5])a + sizeof (&cells[1])->key + TWELVE) /* { dg-error "asks for 21 nested" } */
    LOOP
}
