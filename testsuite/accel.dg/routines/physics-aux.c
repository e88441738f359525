/* Routines that the header marks. */
#include "physics.h"

#include <assert.h>
#include <math.h>

static double sixth_power(double x)
{
    double square = x * x;
    return square * square * square;
}

double potential(double distance, float depth)
{
    if (distance > 6)
        return 0;
    return depth * sixth_power(1 / distance) + exp(-distance) * series(distance);
}

signed char narrow(unsigned char byte, short step, bool negate)
{
    return (signed char)(negate ? -(byte + step) : byte + step);
}

int median_digit(long number)
{
    int digits[20], count = 0;
    assert(number >= 0);
    do {
        int place = count++, digit = (int)(number % 10);
        for (; place > 0 && digits[place - 1] > digit; place--)
            digits[place] = digits[place - 1];
        digits[place] = digit;
    } while (number /= 10);
    return digits[count / 2];
}

#pragma accel routine
int ratio(int above, int below)
{
    return below ? above / below : letter(above);
}

vector cross(vector one, vector other)
{
    one = (vector){one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z,
                   one.x * other.y - one.y * other.x};
    return one;
}

struct sample classify(int number)
{
    struct sample found = {(short)-number, {0}, number % 3 == 0};
    found.weights[number % 3] = (float)number;
    return found;
}

void polar(double angle, double *sine, double *cosine)
{
    *sine = sin(angle);
    if (cosine)
        *cosine = cos(angle);
}

void rotate(double angle, double *sine, double *cosine, int *steps)
{
    polar(angle, sine, 0);
    if (++*steps & 1)
        *cosine = 1 - *sine;
    else
        *cosine = series(*sine);
}

void normalise(vector *direction)
{
    double length = sqrt(dot(&direction->x, &direction->x, 1) + direction->y * direction->y + 1);
    *direction = (vector){direction->x / length, direction->y / length, direction->z / length};
}

void smooth(int width, double row[width], const double *from)
{
    for (int i = 1; i < width - 1; i++)
        row[i] = (from[i - 1] + from[i] + from[i + 1]) / 4;
}

const int *greatest(const int *begin, const int *end)
{
    const int *best = begin;
    while (++begin < end)
        if (*begin > *best)
            best = begin;
    return best;
}
