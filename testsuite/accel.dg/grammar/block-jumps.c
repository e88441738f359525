/* Control may leave the statement of `data`, `graph` or `task`, but not enter it. */
void jumps(int n, int *a)
{
    static void *const targets[] = {&&done};
    if (n == 1)
        goto inside; /* { dg-error "jump into the statement of '#pragma accel data'" } */
#pragma accel data in(a[:n]) /* { dg-message "the directive is here" } */
    {
        a[0] = 0;
    inside:
        a[1] = 0;
    }
    switch (n) {
    case 0:
#pragma accel graph /* { dg-message "the directive is here" } */
    {
    case 2: /* { dg-error "jump into the statement of '#pragma accel graph'" } */
        break;
    }
    }
#pragma accel data in(a[:n]) /* { dg-message "the directive is here" } */
    goto *targets[n]; /* { dg-error "only a plain 'goto' can leave" } */
#pragma accel data in(a[:n])
    switch (n) {
    again:
    case 3:
        if (a[0]--)
            goto again;
        goto done;
    }
done:;
}
