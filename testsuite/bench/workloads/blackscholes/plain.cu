/* blackscholes with a thread per option, and CUDA's full-precision math functions. */
#include "testsuite/bench/harness/cuda.cuh"

__device__ float normal_below(float x)
{
    return 0.5F * erfcf(-x * (float)M_SQRT1_2);
}

__global__ void blackscholes_kernel(int n, const float *__restrict__ price,
                                    const float *__restrict__ strike,
                                    const float *__restrict__ years, float *__restrict__ call,
                                    float *__restrict__ put)
{
    int i = thread_x();
    if (i >= n)
        return;
    float now = price[i], agreed = strike[i], time = years[i];
    float spread = VOLATILITY * sqrtf(time);
    float d1 = (logf(now / agreed) + (INTEREST + 0.5F * VOLATILITY * VOLATILITY) * time) / spread;
    float n1 = normal_below(d1), n2 = normal_below(d1 - spread);
    float discounted = agreed * expf(-INTEREST * time);
    call[i] = now * n1 - discounted * n2;
    put[i] = discounted * (1 - n2) - now * (1 - n1);
}

void blackscholes(int n, const float *price, const float *strike, const float *years, float *call,
                  float *put)
{
    start_timer();
    blackscholes_kernel<<<blocks_for(n), BLOCK>>>(n, price, strike, years, call, put);
    stop_timer();
}
