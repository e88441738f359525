/* Functions that run marked loops on their parameters, locals and results. */

static struct block block_from(const cell *from)
{
    struct block result;
    map(result.values, from, FEW, 1);
    return result;
}

static struct block bumped(struct block block)
{
    bump(block.values, FEW, 3);
    return block;
}

static cell use_block(struct block block, cell *to)
{
    map(to, block.values, FEW, 2);
    fill(block.values, FEW / 2, 5);
    return block.values[1];
}

static void through_scratch(cell *to, const cell *from, int n)
{
    cell *scratch = malloc(n * sizeof *scratch);
    smooth(scratch, from, n);
    memcpy(to, scratch, n * sizeof *scratch);
    free(scratch);
}
