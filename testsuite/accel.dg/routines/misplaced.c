/* The directive needs a function after it. */
#pragma accel routine /* { dg-error "must be followed by the definition or prototype of a function" } */
int (*pointer)(int);

#pragma accel routine /* { dg-error "must be followed by the definition or prototype" } */
typedef int function(int);

#pragma accel routine
struct pair { int one, other; } split(int whole);

void fill(int *a)
{
#pragma accel routine
    int inner(int x);
#pragma accel parallel
    for (int i = 0; i < 9; i++)
        a[i] = inner(split(i).one);
#pragma accel routine /* { dg-error "must be followed by the definition or prototype" } */
    a[0] = 1;
}
