/* The Black-Scholes prices of European call and put options. */
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

void blackscholes(int n, const float *price, const float *strike, const float *years, float *call,
                  float *put)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector vector_length(128) deviceptr(price, strike, years, call, put)
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        float spread = VOLATILITY * sqrtf(years[i]);
        float drift = (INTEREST + 0.5F * VOLATILITY * VOLATILITY) * years[i];
        float d1 = (logf(price[i] / strike[i]) + drift) / spread;
        float n1 = 0.5F * erfcf(-d1 * (float)M_SQRT1_2);
        float n2 = 0.5F * erfcf((spread - d1) * (float)M_SQRT1_2);
        float discounted = strike[i] * expf(-INTEREST * years[i]);
        call[i] = price[i] * n1 - discounted * n2;
        put[i] = discounted * (1 - n2) - price[i] * (1 - n1);
    }
}
