/* The operands of clauses are checked for their types and, if constant, their values. */
#define LOOP for (int i = 0; i < n; i++) a[i] = 0;

struct pair { int first, second; };

void types(int n, double *a, void *raw, double sum, const int fixed, struct pair pair,
           struct pair *pairs, double _Complex z)
{
    int eight[8];
#pragma accel parallel in(a[0:1.5]) /* { dg-error "31:the length of a range must be an integer" } */
    LOOP
#pragma accel parallel in(a[sum:n]) /* { dg-error "29:the start of a range must be an integer" } */
    LOOP
#pragma accel parallel in(a[0:2 - 3]) /* { dg-error "31:the length of a range cannot be negative" } */
    LOOP
#pragma accel parallel in(a[1:]) /* { dg-error "31:the size of 'a' is not known; give a length" } */
    LOOP
#pragma accel parallel in(a) /* { dg-error "27:the size of 'a' is not known; give a range" } */
    LOOP
#pragma accel parallel in(n[0:1]) /* { dg-error "28:'n' is not an array or a pointer" } */
    LOOP
#pragma accel parallel in(a[:n][:n]) /* { dg-error "32:an element of 'a' is not an array or a pointer" } */
    LOOP
#pragma accel parallel in(raw[:n]) /* { dg-error "30:the elements of 'raw' have no known size" } */
    LOOP
#pragma accel parallel in(eight[4:5]) /* { dg-error "33:the range ends after the array 'eight'" } */
    LOOP
#pragma accel parallel in(eight[-1:2]) /* { dg-error "33:the range starts before the array 'eight'" } */
    LOOP
#pragma accel parallel in(pairs[:n].first) /* { dg-error "36:a range cannot be followed by a member" } */
    LOOP
#pragma accel parallel in(pair.third) /* { dg-error "31:.struct pair. has no member named .third." } */
    LOOP
#pragma accel parallel in(types) /* { dg-error "27:'types' is not a variable" } */
    LOOP
#pragma accel parallel reduction(+: a) /* { dg-error "37:'a' is a pointer" } */
    LOOP
#pragma accel parallel reduction(+: fixed) /* { dg-error "37:'fixed' is const" } */
    LOOP
#pragma accel parallel reduction(&: sum) /* { dg-error "37:'sum' must have an integer type" } */
    LOOP
#pragma accel parallel reduction(max: z) /* { dg-error "39:'z' must have an integer or real type" } */
    LOOP
#pragma accel parallel reduction(+: pair) /* { dg-error "37:'pair' must have an arithmetic type" } */
    LOOP
#pragma accel parallel private(fixed) /* { dg-error "32:'fixed' is const" } */
    LOOP
#pragma accel parallel private(pair.first) /* { dg-error "32:'private' takes whole variables" } */
    LOOP
#pragma accel parallel collapse(n) /* { dg-error "33:'collapse' needs a positive integer constant" } */
    LOOP
#pragma accel parallel collapse(0) /* { dg-error "33:'collapse' needs a positive integer constant" } */
    LOOP
#pragma accel parallel collapse(2) /* { dg-error "33:.collapse. asks for 2 nested .for. loops, but the nest has only 1" } */
    LOOP
#pragma accel parallel threads(8, 0) /* { dg-error "35:a number of threads must be positive" } */
    LOOP
#pragma accel parallel threads(sum) /* { dg-error "32:a number of threads must be an integer" } */
    LOOP
#pragma accel parallel threads(1, 2, 3, 4) /* { dg-error "41:'threads' takes at most three sizes" } */
    LOOP
#pragma accel parallel device(0) /* { dg-error "31:'device' needs a string" } */
    LOOP
#pragma accel parallel if(pair) /* { dg-error "27:used struct type value where scalar is required" } */
    LOOP
}
