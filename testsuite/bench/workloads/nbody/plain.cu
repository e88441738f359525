/* nbody with a thread per body, and the same correctly rounded 1 / sqrtf as the loop. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void nbody_kernel(int n, const float *__restrict__ x, const float *__restrict__ y,
                             const float *__restrict__ z, const float *__restrict__ mass,
                             float *__restrict__ ax, float *__restrict__ ay, float *__restrict__ az)
{
    int i = thread_x();
    if (i >= n)
        return;
    float3 own = {x[i], y[i], z[i]}, sum = {0, 0, 0};
    for (int j = 0; j < n; j++) {
        float dx = x[j] - own.x, dy = y[j] - own.y, dz = z[j] - own.z;
        float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
        float pull = mass[j] * inverse * inverse * inverse;
        sum = {sum.x + pull * dx, sum.y + pull * dy, sum.z + pull * dz};
    }
    ax[i] = sum.x;
    ay[i] = sum.y;
    az[i] = sum.z;
}

void nbody(int n, const float *x, const float *y, const float *z, const float *mass, float *ax,
           float *ay, float *az)
{
    start_timer();
    nbody_kernel<<<blocks_for(n), BLOCK>>>(n, x, y, z, mass, ax, ay, az);
    stop_timer();
}
