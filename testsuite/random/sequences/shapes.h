/* The marked loops of all scenarios, which call them or copy their bodies. Each has a name and uses
   the same variables wherever it stands, so its kernel is built once for all programs. launches.py
   draws each argument by its parameter's name. */

static void fill(cell *to, int n, cell k)
{
#pragma accel parallel name(fill)
    for (int i = 0; i < n; i++)
        to[i] = i * k + 1;
}

static void map(cell *to, const cell *from, int n, cell k)
{
#pragma accel parallel name(map)
    for (int i = 0; i < n; i++)
        to[i] = from[i] * 3 + k;
}

static void bump(cell *to, int n, cell k)
{
#pragma accel parallel name(bump)
    for (cell *at = to; at < to + n; at++)
        *at = (*at >> 7) + *at * 5 + k;
}

static void scale(cell *to, const cell *from, const cell *one, int n)
{
#pragma accel parallel name(scale)
    for (int i = n - 1; i >= 0; i--)
        to[i] += from[i] * *one;
}

static void spread(cell *to, const cell *from, int n, int step)
{
#pragma accel parallel name(spread)
    for (int i = 0; i < n / step; i++)
        to[i * step] = from[i] + 1;
}

static void box(cell *to, int width, int height, int pitch, cell k)
{
#pragma accel parallel name(box) threads(16, 4)
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            to[y * pitch + x] = x + y * k;
}

static void smooth(cell *to, const cell *from, int n)
{
#pragma accel parallel name(smooth)
    for (int i = 0; i < n; i++)
        to[i] = (i > 0 ? from[i - 1] : 0) + from[i] + (i + 1 < n ? from[i + 1] : 0);
}

static void relax(cell *to, const cell *from, int width, int height, int pitch)
{
#pragma accel parallel name(relax) threads(16, 4)
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++)
            to[y * pitch + x] = from[y * pitch + x - 1] + from[y * pitch + x + 1] +
                                from[(y - 1) * pitch + x] + from[(y + 1) * pitch + x];
}

static void mark(cell *to, const cell *from, int n, cell k)
{
#pragma accel parallel name(mark)
    for (int i = 0; i < n; i++)
        if (from[i] & 4)
            to[i] = k;
}

static void scatter(cell *to, const cell *from, const int *order, int count)
{
#pragma accel parallel name(scatter)
    for (int i = 0; i < count; i++)
        to[order[i]] = from[i] + i;
}

static void gather(cell *to, const cell *from, const int *order, int count)
{
#pragma accel parallel name(gather)
    for (int i = 0; i < count; i++)
        to[i] = from[order[i]] + i;
}

static void rotate(int *order, cell k)
{
#pragma accel parallel name(rotate)
    for (int i = 0; i < INDEXED; i++)
        order[i] = (order[i] + k) % INDEXED;
}

static void sparse(cell *to, const cell *from, const int *order, const int *starts)
{
#pragma accel parallel name(sparse)
    for (int row = 0; row < FEW; row++)
        for (int i = starts[row]; i < starts[row + 1]; i++)
            to[row] += from[order[i]];
}

static cell total(const cell *from, int n)
{
    cell sum = 0;
#pragma accel parallel name(total)
    for (int i = 0; i < n; i++)
        sum += from[i] * (i + 1);
    return sum;
}

static void add_up(cell *one, const cell *from, int n)
{
#pragma accel parallel name(add_up)
    for (int i = 0; i < n; i++)
        *one += from[i];
}

static void histogram(cell *to, const cell *from, int n)
{
#pragma accel parallel name(histogram)
    for (int i = 0; i < n; i++)
        to[from[i] % FEW]++;
}

static void exchange_rows(cell *to, double **rows)
{
#pragma accel parallel name(exchange_rows)
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            to[y * COLUMNS + x] += (cell)rows[y][x];
            rows[y][x] = to[y * COLUMNS + x] % 1024;
        }
}

static void advance(const struct mesh *state)
{
#pragma accel parallel name(advance)
    for (int i = 0; i < state->count; i++)
        state->next[i] = state->now[i] * state->factor + state->edge[i];
}

static void weigh(struct item *items, const cell *from)
{
#pragma accel parallel name(weigh)
    for (int i = 0; i < FEW; i++) {
        items[i].low = from[i] + items[i].high;
        items[i].weight = (items[i].key + from[i]) % 1024;
    }
}

static void spell(char *letters, const cell *from)
{
#pragma accel parallel name(spell)
    for (int i = 0; i < FEW; i++)
        letters[i] = 'a' + from[i] % 26;
}

/* Leaves last values in globals, and reads one that has no pointer to it. */
static void use_globals(cell *to, int n)
{
#pragma accel parallel name(use_globals)
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < 4; j++)
            work[j] = to[i] + weights[j];
        bias = work[i % 4];
        to[i] = bias + weights[i % FEW];
    }
}

/* After a NaN, a kernel that has already changed `to` must be taken back. */
static cell peak(cell *to, int n, cell k)
{
    double most = 0;
#pragma accel parallel name(peak)
    for (int i = 0; i < n; i++) {
        double value = i == 5 && k % 3 == 0 ? NAN : to[i] % 1024;
        most = most > value ? most : value;
        to[i] += k;
    }
    return isnan(most) ? 0 : (cell)most;
}

static void checked(cell *to, int n, int step)
{
#pragma accel parallel name(checked)
    for (int i = 0; i < n; i++) {
        assert(to[i] % step < 4);
        to[i] += step;
    }
}

static void prefix(cell *to, int n)
{
#pragma accel parallel name(prefix)
    for (int i = 1; i < n; i++)
        to[i] += to[i - 1];
}

static cell search(const cell *from, int n)
{
    int at;
#pragma accel parallel name(search)
    for (at = 0; at < n; at++)
        if (from[at] % 32 == 0)
            break;
    return at;
}

static void call_unseen(cell *to)
{
#pragma accel parallel name(call_unseen)
    for (int i = 0; i < 3; i++)
        unseen(to + i, FEW);
}

static void widen(cell *to, const cell *from, int n)
{
#pragma accel parallel name(widen)
    for (int i = 0; i < n; i++)
        to[i] = (cell)(from[i] * 0.5L) + i;
}

static void placed(cell *to, const cell *from, int n, cell k)
{
#pragma accel parallel name(placed) if (k % 3) device(k % 2 ? "host" : "opencl")
    for (int i = 0; i < n; i++)
        to[i] ^= from[i] + k;
}

static void ranged(cell *to, const cell *from, int n)
{
#pragma accel parallel name(ranged) in(from [0:n])inout(to [0:n])
    for (int i = 0; i < n; i++)
        to[i] -= from[i] / 2;
}
