#ifndef ACCEL_LIBGOMP_H
#define ACCEL_LIBGOMP_H

/* From libgomp's ABI, which needs no -fopenmp. */
void GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags);
int omp_in_parallel(void);
int omp_get_max_threads(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_get_num_places(void);
int omp_get_place_num_procs(int place);
void omp_get_place_proc_ids(int place, int *ids);

#endif
