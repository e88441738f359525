/* A loop that control can leave or enter midway gets a warning at the jump. */
int leave(int n, int *a)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i])
            break; /* { dg-warning "13:'break' leaves it early" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i] == 1)
            return i; /* { dg-warning "'return' leaves it early" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i] == 2)
            goto done; /* { dg-warning "13:the jump to 'done' leaves it early" } */
    void *target = &&done;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i] == 3)
            goto *target; /* { dg-warning "a computed 'goto' may leave it early" } */
done:
    return -1;
}

void enter(int n, int *a, int i)
{
    if (i > 0)
        goto middle; /* { dg-warning "9:the jump to 'middle' enters it midway" } */
#pragma accel parallel
    for (i = 0; i < n; i++) {
    middle:
        a[i] = 0;
    }
    switch (n) {
    case 0:
#pragma accel parallel
        for (i = 0; i < 8; i++) {
        case 1: /* { dg-warning "9:a 'switch' outside it jumps to this label" } */
            a[i] = 1;
        }
    }
}
