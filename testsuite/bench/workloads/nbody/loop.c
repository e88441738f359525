/* The acceleration of each body under the gravity of all. */
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

void nbody(int n, const float *x, const float *y, const float *z, const float *mass, float *ax,
           float *ay, float *az)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector vector_length(128) deviceptr(x, y, z, mass, ax, ay, az)
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        float sum_x = 0;
        float sum_y = 0;
        float sum_z = 0;
        for (int j = 0; j < n; j++) {
            float dx = x[j] - x[i];
            float dy = y[j] - y[i];
            float dz = z[j] - z[i];
            float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
            float pull = mass[j] * inverse * inverse * inverse;
            sum_x += pull * dx;
            sum_y += pull * dy;
            sum_z += pull * dz;
        }
        ax[i] = sum_x;
        ay[i] = sum_y;
        az[i] = sum_z;
    }
}
