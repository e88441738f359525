/* Each of these looks like a maximum and its position, but depends on the order of iterations. */
double best, second, x[100], y[100];
float rounded;
int at;

void counts_records(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'best' from the one before" } */
        if (x[i] > best) {
            best = x[i];
            at++;
        }
}

void keeps_the_runner_up(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'best' from the one before" } */
        if (x[i] > best) {
            second = best;
            best = x[i];
        }
}

void skips_a_candidate(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'best' from the one before" } */
        if (x[i] > best) {
            best = x[i];
            at = i;
        } else if (y[i] > best) {
            best = y[i];
            at = -i;
        }
}

void does_not_always_follow(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'best' from the one before" } */
        if (x[i] > best) {
            best = x[i];
            if (y[i] > 0)
                at = i;
        }
}

void marks_records(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'best' from the one before" } */
        if (x[i] > best) {
            best = x[i];
            y[i] = 1;
        }
}

void rounds_the_candidate(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) /* { dg-warning "needs 'rounded' from the one before" } */
        if (x[i] > rounded) {
            rounded = (float)x[i];
            at = i;
        }
}

void moves_the_lower_end(void)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) { /* { dg-warning "one running extreme depend on another" } */
        if (x[i] < second)
            ;
        else if (x[i] > best)
            best = x[i];
        second += y[i];
    }
}

/* { dg-message "one iteration sets|the next one uses" "notes" { target *-*-* } 0 } */
