#include "routine.h"

double scaled(int value)
{
    return (value << 1) * 0.75;
}
