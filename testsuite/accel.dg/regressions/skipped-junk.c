/* After its match, the sequential loop never uses these subscripts and counts. */
int look_up(int count, const int *places)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int table[8];
        for (int k = 0; k < 8; k++)
            table[k] = k * i;
        if (first < 0 && table[places[i]] == 30) /* { dg-warning "at a varying subscript" } */
            first = i;
    }
    return first;
}

int scramble(int count, const unsigned long *lengths)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < count; i++) /* { dg-warning "decides whether an inner loop runs" } */
        if (first < 0) {
            unsigned hash = 1;
            for (unsigned long k = 0; k < lengths[i]; k++)
                hash = hash * 31 + (hash >> 3);
            if (hash == 31)
                first = i;
        }
    return first;
}

int overrun(int count, const int *values)
{
    int all = 1;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int table[4] = {0, 0, 2, i};
        all = all && table[i / 2] + values[i] < 7; /* { dg-warning "at a varying subscript" } */
    }
    return all;
}

int look_up_in_either(int count, const int *places)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int odd[4] = {0, 0, i, 1}, even[4] = {0, 0, 2, i}, *table = i & 1 ? odd : even;
        if (first < 0 && table[places[i]] > 7) /* { dg-warning "at a varying subscript" } */
            first = i;
    }
    return first;
}

int mask_too_wide(int count, const int *places)
{
    int all = 1;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int table[4] = {0, 0, 2, i};
        all = all && table[places[i] & 4] < 7; /* { dg-warning "at a varying subscript" } */
    }
    return all;
}

int overrun_within(int count, const int *values)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int table[4] = {values[i], 1, 2, 3};
        if (first < 0) {
            int sum = 0;
            for (int k = 0; k <= i; k++)
                sum += table[k]; /* { dg-warning "at a varying subscript" } */
            if (sum > 9)
                first = i;
        }
    }
    return first;
}
