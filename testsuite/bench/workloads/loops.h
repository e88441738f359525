/* The function that each workload times. Matrices are row-major.

   A workload's folder holds its implementations, which all have this signature:
     loop.c     the plain loop; accel, OpenMP and OpenACC each read their own directives in it
     openacc.c  only where OpenACC needs the loop rewritten
     plain.cu   hand-written CUDA, coalesced and untiled
     vendor.cu  NVIDIA's library
   and data.c, which makes the inputs and says what the outputs must be. */
#ifndef ACCEL_BENCH_LOOPS_H
#define ACCEL_BENCH_LOOPS_H

#ifdef __cplusplus
extern "C" {
#endif

/* sgemm and dgemm are one source. */
#ifdef SINGLE_PRECISION
typedef float real;
#else
typedef double real;
#endif

enum { BINS = 256, BLUR_WIDTH = 15, MANDELBROT_STEPS = 1000 };

#define SOFTENING 1e-3F
#define INTEREST 0.02F
#define VOLATILITY 0.3F

void copy(int n, const double *in, double *out);
void triad(int n, double scale, const double *b, const double *c, double *a);
double dot(int n, const double *x, const double *y);
void histogram(int n, const unsigned char *bytes, int *bins);
void transpose(int n, const float *in, float *out);
void gemv(int n, const double *a, const double *x, double *y);
void gemm(int n, const real *a, const real *b, real *c);
void jacobi2d(int n, const double *in, double *out);
void heat3d(int n, const double *in, double *out);
/* `in` has BLUR_WIDTH - 1 more rows and columns than `out`. */
void blur(int n, const float *in, const float *weights, float *out);
void nbody(int n, const float *x, const float *y, const float *z, const float *mass, float *ax,
           float *ay, float *az);
void blackscholes(int n, const float *price, const float *strike, const float *years, float *call,
                  float *put);
void mandelbrot(int n, int *steps);
void spmv(int n, const int *row_start, const int *column, const double *value, const double *x,
          double *y);

#ifdef __cplusplus
}
#endif

#endif
