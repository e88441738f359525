/* Host functions that scenarios call. The compiler cannot see through a weak one. */

static cell as_variable(cell value)
{
    return value;
}

static cell get(const cell *cells, int index)
{
    return cells[index];
}

static void put(cell *cell_at, cell value)
{
    *cell_at += value;
}

static void swap(cell **one, cell **other)
{
    cell *old = *one;
    *one = *other;
    *other = old;
}

static void wrap_edges(cell *cells, int width, int height, int pitch)
{
    for (int y = 0; y < height; y++)
        cells[y * pitch] = cells[y * pitch + width - 1];
    for (int x = 0; x < width; x++)
        cells[x] = cells[(height - 1) * pitch + x];
}

static cell halve(cell *cells, int count)
{
    if (count == 1)
        return cells[0]++;
    cell left = halve(cells, count / 2);
    return mix(left, halve(cells + count / 2, count - count / 2));
}

static struct block reversed(struct block block)
{
    struct block result;
    for (int i = 0; i < FEW; i++)
        result.values[i] = block.values[FEW - 1 - i];
    return result;
}

static cell appraise(struct item item)
{
    return item.key + item.low + (cell)item.weight;
}

static int compare_cells(const void *one, const void *other)
{
    return (*(const cell *)one > *(const cell *)other) -
           (*(const cell *)one < *(const cell *)other);
}

__attribute__((weak)) cell unseen(cell *cells, int count)
{
    cells[count / 2]++;
    return digest(cells, count);
}

__attribute__((weak, pure)) cell unseen_reader(const cell *cells, int count)
{
    return digest(cells, count);
}

__attribute__((weak)) cell unseen_caller(helper *callee, cell *first, cell *second, cell seen)
{
    seen = callee(first, second, seen, 1);
    return mix(seen, first[1] + second[2]);
}

static cell *renewed(cell *old, int count)
{
    cell seed = old[count / 3];
    free(old);
    return sow(malloc(count * sizeof *old), count, seed);
}

static void through_file(cell *to, const cell *from, size_t count)
{
    FILE *file = tmpfile();
    if (!file || fwrite(from, sizeof *from, count, file) != count || fseek(file, 0, SEEK_SET) ||
        fread(to, sizeof *to, count, file) != count)
        abort();
    fclose(file);
}

static void count_out(cell **cells)
{
    (*cells)[3] += (*cells)[4];
}

struct job {
    helper *callee;
    cell *first, *second, seen;
    pthread_t thread;
};

static void *run_job(void *argument)
{
    struct job *job = argument;
    job->seen = job->callee(job->first, job->second, job->seen, 1);
    return NULL;
}

static cell in_thread(helper *callee, cell *first, cell *second, cell seen)
{
    struct job job = {callee, first, second, seen};
    if (pthread_create(&job.thread, NULL, run_job, &job) || pthread_join(job.thread, NULL))
        abort();
    return job.seen;
}

static cell side_by_side(helper *callee, cell *first, cell *second, cell seen)
{
    struct job job = {callee, first, first, seen};
    if (pthread_create(&job.thread, NULL, run_job, &job))
        abort();
    seen = callee(second, second, seen, 1);
    pthread_join(job.thread, NULL);
    return mix(seen, job.seen);
}
