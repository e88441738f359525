/* A malformed clause gets one error, at its own column. */
#define LOOP for (int i = 0; i < n; i++) a[i] = 0;
#define OPEN4 ((((
#define OPEN32 OPEN4 OPEN4 OPEN4 OPEN4 OPEN4 OPEN4 OPEN4 OPEN4
#define OPEN256 OPEN32 OPEN32 OPEN32 OPEN32 OPEN32 OPEN32 OPEN32 OPEN32

void syntax(int n, double *a, double sum)
{
#pragma accel parallel collapse 2 /* { dg-error {33:expected '\('} } */
    LOOP
#pragma accel parallel if(n n) /* { dg-error {29:expected '\)'} } */
    LOOP
#pragma accel parallel if(n /* { dg-error {expected '\)' before the end of the directive} } */
    LOOP
#pragma accel parallel if(n + ) /* { dg-error "31:expected an expression" } */
    LOOP
#pragma accel parallel if(n ? 1 ) /* { dg-error "33:expected ':'" } */
    LOOP
#pragma accel parallel if(int) /* { dg-error "27:expected an expression" } */
    LOOP
#pragma accel parallel if(n = 1) /* { dg-error "29:a clause cannot modify a variable" } */
    LOOP
#pragma accel parallel if(n++) /* { dg-error "28:a clause cannot modify a variable" } */
    LOOP
#pragma accel parallel if(({ n; })) /* { dg-error "28:a clause cannot hold a statement expression" } */
    LOOP
#pragma accel parallel in() /* { dg-error "27:expected a variable or a range" } */
    LOOP
#pragma accel parallel in(a[0:n) /* { dg-error {32:expected '\]'} } */
    LOOP
#pragma accel parallel in(a[0, n]) /* { dg-error {30:expected ':' or '\]'} } */
    LOOP
#pragma accel parallel in(a[:n] a[:n]) /* { dg-error {33:expected ',' or '\)'} } */
    LOOP
#pragma accel parallel name("x") /* { dg-error "29:expected an identifier" } */
    LOOP
#pragma accel parallel independent(n) /* { dg-error "35:'independent' takes no arguments" } */
    LOOP
#pragma accel parallel independent,, if(n) /* { dg-error "36:expected a clause" } */
    LOOP
#pragma accel parallel reduction(sum) /* { dg-error "34:'reduction' starts with an operator" } */
    LOOP
#pragma accel parallel reduction(+ sum) /* { dg-error "36:expected ':'" } */
    LOOP
#pragma accel parallel if(n) if(n) /* { dg-error "30:'if' appears twice" } */
    LOOP
#pragma accel parallel private(sum) reduction(+: sum) /* { dg-error "50:'sum' is already in a" } */
    LOOP
#pragma accel parallel once(a[:n]) /* { dg-error "24:'once' is not allowed on 'parallel'" } */
    LOOP
#pragma accel enter out(a[:n]) /* { dg-error "21:'out' is not allowed on 'enter', which takes 'in' or 'scratch'" } */
    LOOP
#pragma accel exit in(a[:n]) /* { dg-error "20:'in' is not allowed on 'exit'" } */
    LOOP
#pragma accel atomic collapse(2) /* { dg-error "22:'collapse' is not allowed on 'atomic', which takes no clauses" } */
    LOOP
#pragma accel update /* { dg-error "'update' needs a clause: 'host' or 'device'" } */
    LOOP
#pragma accel parallel if(OPEN256 n)
    LOOP
}
/* { dg-error "nested more than 256 deep" "the limit" { target *-*-* } 0 } */
