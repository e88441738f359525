/* Misspelt words, and those of OpenMP and OpenACC, get a suggestion. */
#define LOOP for (int i = 0; i < n; i++) a[i] = 0;

void spelling(int n, int count, double *a, double sum)
{
#pragma accel paralel /* { dg-error "15:unknown directive 'paralel'; did you mean 'parallel'" } */
    LOOP
#pragma accel frobnicate /* { dg-error "15:unknown directive 'frobnicate'; expected 'parallel', 'seq'" } */
    LOOP
#pragma accel 42 /* { dg-error "15:'#pragma accel' needs a directive" } */
    LOOP
#pragma accel loop /* { dg-error "15:unknown directive 'loop'; did you mean 'parallel'" } */
    LOOP
#pragma accel kernels /* { dg-error "15:unknown directive 'kernels'; did you mean 'parallel'" } */
    LOOP
#pragma accel target teams /* { dg-error "15:unknown directive 'target'; use 'parallel'" } */
    LOOP
#pragma accel parallel for /* { dg-error "24:unknown clause 'for'; remove it" } */
    LOOP
#pragma accel parallel loop /* { dg-error "24:unknown clause 'loop'; remove it" } */
    LOOP
#pragma accel parallel reducton(+: sum) /* { dg-error "24:unknown clause 'reducton'; did you mean 'reduction'" } */
    LOOP
#pragma accel parallel copyin(a[:n]) /* { dg-error "24:unknown clause 'copyin'; did you mean 'in'" } */
    LOOP
#pragma accel parallel map(to: a[:n]) /* { dg-error "24:unknown clause 'map'; did you mean 'in'" } */
    LOOP
#pragma accel parallel map(from: a[:n]) /* { dg-error "24:unknown clause 'map'; did you mean 'out'" } */
    LOOP
#pragma accel parallel map(a[:n]) /* { dg-error "24:unknown clause 'map'; did you mean 'inout'" } */
    LOOP
#pragma accel parallel num_threads(4) /* { dg-error "24:unknown clause 'num_threads'; did you mean 'threads'" } */
    LOOP
#pragma accel parallel firstprivate(n) /* { dg-error "24:unknown clause 'firstprivate'; remove it" } */
    LOOP
#pragma accel parallel schedule(static) /* { dg-error "24:unknown clause 'schedule'; remove it" } */
    LOOP
#pragma accel enter data in(a[:n]) /* { dg-error "21:unknown clause 'data'; remove it" } */
    LOOP
#pragma accel parallel reduction(mx: sum) /* { dg-error "34:'reduction' starts with an operator; did you mean 'max'" } */
    LOOP
#pragma accel parallel in(a[:cuont]) /* { dg-error "30:.cuont. undeclared .* did you mean .count." } */
    LOOP
}
/* { dg-message "reported only once" "GCC's note" { target *-*-* } 0 } */
