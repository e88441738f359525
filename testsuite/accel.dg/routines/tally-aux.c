#pragma accel routine
void tally(int *bins, int bin)
{
#pragma omp atomic
    bins[bin]++;
}
