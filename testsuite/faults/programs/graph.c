/* Tasks overlap on several queues, often enough to be replayed where the driver can. */
#include "common.h"

enum { N = 2000 };
static unsigned weights[N], left[N], right[N], total[N];

int main(void)
{
    FILL(weights, 1);
    for (int frame = 0; frame < 5; frame++) {
#pragma accel graph once(weights)
        {
#pragma accel task
            stir(N, left, weights);
#pragma accel task
            stir(N - frame / 3, right, weights);
#pragma accel task
            stir(N, left, right);
#pragma accel task
            stir(N, total, left);
        }
        printf("%u\n", total[frame]);
    }
#pragma accel exit scratch(weights)
    SHOW(left);
    SHOW(right);
    SHOW(total);
}
