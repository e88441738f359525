/* So many launches that the driver confirms the oldest before the host waits for any. */
#include "common.h"

static unsigned a[64], b[64];

int main(void)
{
    FILL(b, 1);
    for (int step = 0; step < 600; step++)
        stir(COUNT(a), a, b);
    SHOW(a);
}
