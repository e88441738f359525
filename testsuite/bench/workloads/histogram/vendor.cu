/* histogram by CUB. */
#include "testsuite/bench/harness/cuda.cuh"

#include <cub/device/device_histogram.cuh>

void histogram(int n, const unsigned char *bytes, int *bins)
{
    static void *scratch;
    static size_t scratch_bytes;
    /* Given no scratch memory, CUB only says how much it needs. */
    auto count = [&] {
        CHECK(cub::DeviceHistogram::HistogramEven(scratch, scratch_bytes, bytes, bins, BINS + 1, 0,
                                                  int{BINS}, n));
    };
    if (!scratch) {
        count();
        CHECK(cudaMalloc(&scratch, scratch_bytes));
    }
    start_timer();
    count();
    stop_timer();
}
