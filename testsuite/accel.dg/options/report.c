/* The report gives the mapping, the ranges copied and the reductions. */
/* { dg-additional-options "-fplugin-arg-accel-report" } */
double smooth(int n, int m, const float *in, float *out)
{
    double sum = 0;
#pragma accel parallel name(smooth) /* { dg-message "loop 'smooth' can run in parallel" } */
    for (int i = 0; i < n; i++)     /* { dg-message "level 0 .* each of its n iterations" } */
        /* { dg-message "copies 'in' in: from byte 0 up to 4.m.n" "in" { target *-*-* } .-1 } */
        /* { dg-message "copies 'out' out: from byte 4 up to 4.m.n" "out" { target *-*-* } .-2 } */
        /* { dg-message "'sum' is a reduction: sum" "sum" { target *-*-* } .-3 } */
        for (int j = 1; j < m; j++) { /* { dg-message "level 1 .* each of its m - 1 iterations" } */
            float x = in[i * m + j] - in[i * m + j - 1];
            while (x > 1) /* { dg-message "runs in order within each thread" } */
                x /= 2;
            out[i * m + j] = x;
            sum += x;
        }
    return sum;
}
