/* Two drawings have one shape if their texts are the same. */
#include "libgomp-offload/graph/dot.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHAPES = 32 };

/* Those of one name that have been written. */
struct shapes {
    const char *name;
    unsigned count;
    uint64_t hashes[MOST_SHAPES];
    struct shapes *next;
};

static struct shapes *written;

/* For a place within quotes. Graphviz would also take "&lt;" and the like for a character. */
static void print_escaped(FILE *out, const char *text)
{
    for (; *text; text++)
        if (*text == '&')
            fputs("&amp;", out);
        else
            fprintf(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
}

static void print_quoted(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s\"", before);
    print_escaped(out, text);
    fputc('"', out);
}

static void print_task(FILE *out, const struct drawing *drawing, size_t task)
{
    print_quoted(out, "    ", drawing->tasks[task]);
    fputs(" [label=\"", out);
    print_escaped(out, drawing->tasks[task]);
    for (size_t i = 0; i < drawing->loop_count; i++) {
        const struct drawn_loop *loop = &drawing->loops[i];
        if (loop->task != task)
            continue;
        fputs("\\n", out);
        print_escaped(out, loop->origin->name);
        fprintf(out, " on %s%s", loop->device, loop->is_known ? "" : ", arrays unknown");
    }
    fputs("\"];\n", out);
}

static bool joins_the_same(const struct drawn_edge *edge, const struct drawn_edge *other)
{
    return edge->from == other->from && edge->to == other->to;
}

/* An array that the two tasks call by different names has both. */
static void print_arrays(FILE *out, const struct drawing *drawing, const struct drawn_edge *first)
{
    for (const struct drawn_edge *edge = first; edge < drawing->edges + drawing->edge_count;
         edge++) {
        if (!joins_the_same(edge, first))
            continue;
        fputs(edge == first ? "" : "\\n", out);
        print_escaped(out, edge->from_array);
        if (strcmp(edge->from_array, edge->to_array) != 0) {
            fputs(" = ", out);
            print_escaped(out, edge->to_array);
        }
    }
}

static void print_edge(FILE *out, const struct drawing *drawing, const struct drawn_edge *edge)
{
    for (const struct drawn_edge *earlier = drawing->edges; earlier < edge; earlier++)
        if (joins_the_same(earlier, edge))
            return;
    print_quoted(out, "    ", drawing->tasks[edge->from]);
    print_quoted(out, " -> ", drawing->tasks[edge->to]);
    fputs(" [label=\"", out);
    print_arrays(out, drawing, edge);
    fputs("\"];\n", out);
}

/* For the caller to free. */
static char *print_drawing(const struct drawing *drawing)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    print_quoted(out, "digraph ", drawing->name);
    fputs(" {\n    node [shape=box];\n", out);
    for (size_t task = 0; task < drawing->task_count; task++)
        print_task(out, drawing, task);
    for (size_t i = 0; i < drawing->edge_count; i++)
        print_edge(out, drawing, &drawing->edges[i]);
    fputs("}\n", out);
    fclose(out);
    return text;
}

static struct shapes *find_shapes(const char *name)
{
    for (struct shapes *shapes = written; shapes; shapes = shapes->next)
        if (strcmp(shapes->name, name) == 0)
            return shapes;
    struct shapes *shapes = new_zeroed(1, sizeof *shapes);
    *shapes = (struct shapes){name, .next = written};
    return written = shapes;
}

/* From 1, or 0 if it is not to be written. */
static unsigned number_shape(const char *name, uint64_t hash)
{
    process_lock();
    struct shapes *shapes = find_shapes(name);
    unsigned at = 0;
    while (at < shapes->count && shapes->hashes[at] != hash)
        at++;
    bool is_new = at == shapes->count && at < MOST_SHAPES;
    if (is_new)
        shapes->hashes[shapes->count++] = hash;
    process_unlock();
    return is_new ? at + 1 : 0;
}

static char *make_path(const char *folder, const char *name, unsigned number)
{
    char *path = number == 1 ? new_text("%s/%s.dot", folder, name)
                             : new_text("%s/%s-%u.dot", folder, name, number);
    for (char *at = path + strlen(folder) + 1; (at = strpbrk(at, "/:"));)
        *at = '_';
    return path;
}

void dot_write(const struct drawing *drawing, const char *folder)
{
    char *text = print_drawing(drawing);
    unsigned number = number_shape(drawing->name, hash_bytes(text, strlen(text)));
    if (number > 0) {
        char *path = make_path(folder, drawing->name, number);
        make_folder(folder, 0777);
        if (!write_file(path, text, strlen(text)) && number == 1)
            say("cannot write '%s': %s; check ACCEL_DUMP", path, strerror(errno));
        free(path);
    }
    free(text);
}
