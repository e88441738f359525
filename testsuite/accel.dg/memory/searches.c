/* Subscripts that come out of an inner loop need no clause. The arrays follow each other without a
   gap, so a bound that was too wide would look like an overlap. */
/* { dg-do run } */
#include "../show.h"

enum { N = 23, M = 16 };

static struct {
    int before[N], table[M], after[N], keys[N], rows[N * M], merged[N * 2 * M];
} all;

static int find(const int *table, int length, int key)
{
    for (int low = 0, high = length - 1; low <= high;) {
        int middle = low + (high - low) / 2;
        if (table[middle] == key)
            return middle;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}

static size_t lower_bound(const int *table, size_t length, int key)
{
    size_t low = 0, high = length;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__attribute__((noipa)) static void search(int n, int m, const int *table, const int *keys,
                                          int *before, int *after)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int low = 0, high = m - 1;
        while (high - low > 1) {
            int middle = (low + high) >> 1;
            if (table[middle] > keys[i])
                high = middle;
            else
                low = middle;
        }
        int found = find(table, m, keys[i]);
        size_t bound = lower_bound(table, m, keys[i]);
        before[i] = table[low] + 3 * table[low + 1] + (found < 0 ? 0 : table[found]);
        after[i] = bound < (size_t)m ? table[bound] : -1;
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int k = 0, nearest = -1, distance = 1 << 30, turn = i % m, wrapped = 3 * i - 20;
        while (table[k + 1] < keys[i] && k < m - 2)
            k++;
        for (int c = 0; c < m; c++) {
            int own = (table[c] - keys[i]) * (table[c] - keys[i]);
            if (own < distance)
                distance = own, nearest = c;
        }
        for (int step = 0; step < 5; step++) {
            before[i] += table[turn];
            if (++turn == m)
                turn = 0;
        }
        while (wrapped < 0)
            wrapped += m;
        while (wrapped >= m)
            wrapped -= m;
        after[i] += table[k] + 3 * table[k + 1] + 5 * keys[nearest + 1] + 7 * table[wrapped];
    }
}

__attribute__((noipa)) static void within_rows(int n, int m, const int *table, int *rows,
                                               int *merged)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int *row = rows + i * m, *out = merged + i * 2 * m, a = 0, b = 0, k = 0;
        for (int j = 1; j < m; j++) {
            int moved = row[j], place = j;
            for (; place > 0 && row[place - 1] > moved; place--)
                row[place] = row[place - 1];
            row[place] = moved;
        }
        while (a < m && b < m)
            out[k++] = row[a] < table[b] ? row[a++] : table[b++];
        while (a < m)
            out[k++] = row[a++];
        while (b < m)
            out[k++] = table[b++];
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int kept = 0;
        for (int j = 0; j < m; j++)
            if (rows[i * m + j] % 3)
                rows[i * m + kept++] = rows[i * m + j];
        for (int s = 1; s < m; s *= 2)
            for (int k = 0; k + s < m; k += 2 * s)
                rows[i * m + k] += rows[i * m + k + s];
    }
}

int main(void)
{
    for (int i = 0; i < M; i++)
        all.table[i] = 6 * i + 4;
    FILL(all.keys, 1);
    FILL(all.rows, 2);
    all.keys[0] = 0;
    search(N, M, all.table, all.keys, all.before, all.after);
    within_rows(N, M, all.table, all.rows, all.merged);
    show("all", &all, sizeof all);
}
