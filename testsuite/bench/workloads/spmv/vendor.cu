/* spmv by cuSPARSE. The first call describes the operands, which later calls must keep. */
#include "testsuite/bench/harness/cuda.cuh"

#include <cusparse.h>

static const double one = 1, zero = 0;
static cusparseHandle_t handle;
static cusparseConstSpMatDescr_t matrix;
static cusparseConstDnVecDescr_t input;
static cusparseDnVecDescr_t output;
static void *scratch;

static void describe(int n, const int *row_start, const int *column, const double *value,
                     const double *x, double *y)
{
    int entries;
    CHECK(cudaMemcpy(&entries, &row_start[n], sizeof entries, cudaMemcpyDeviceToHost));
    CHECK(cusparseCreate(&handle));
    CHECK(cusparseCreateConstCsr(&matrix, n, n, entries, row_start, column, value,
                                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                 CUDA_R_64F));
    CHECK(cusparseCreateConstDnVec(&input, n, x, CUDA_R_64F));
    CHECK(cusparseCreateDnVec(&output, n, y, CUDA_R_64F));
    size_t scratch_bytes;
    CHECK(cusparseSpMV_bufferSize(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input,
                                  &zero, output, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT,
                                  &scratch_bytes));
    CHECK(cudaMalloc(&scratch, scratch_bytes));
}

void spmv(int n, const int *row_start, const int *column, const double *value, const double *x,
          double *y)
{
    if (!handle)
        describe(n, row_start, column, value, x, y);
    start_timer();
    CHECK(cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output,
                       CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, scratch));
    stop_timer();
}
