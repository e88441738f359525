/* { dg-do run } */
/* { dg-needs-gcc 14 } */
/* { dg-additional-options "-std=gnu23 -Wall -Wextra" } */
#include "../show.h"

#include <stdckdint.h>

enum level : unsigned char { LOW = 1, HIGH = 200 };

static int table[300];
static long out[300];

int main(void)
{
    constexpr int width = 7;
    static constexpr double weights[] = {1, 2, 3};
    const int *source = table;
    FILL(table, 1);
#pragma accel parallel if (source != nullptr && true) threads(width * 8)
    for (int i = 0; i < COUNT(out); i++) {
        [[gnu::assume(source[i] > 0)]];
        auto scaled = i * width + weights[i % 3];
        int zeros[4] = {}, product;
        enum level level = i & 1 ? LOW : HIGH;
        bool overflows = ckd_mul(&product, i, 10000000);
        out[i] = scaled + zeros[i & 3] + level + overflows + __builtin_stdc_bit_width(i + 0U);
        switch (i % 2) {
        case 0:
            out[i]++;
            [[fallthrough]];
        case 1:
            out[i] *= source[i];
            break;
        default:
            unreachable();
        }
    }
    SHOW(out);
}
