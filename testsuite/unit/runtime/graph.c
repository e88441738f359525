/* Graphs and tasks around a loop written in AIR, for (i = 0; i < n; i++) out[i] = in[i]. */
#include "libgomp-offload/abi-graph.h"
#include "libgomp-offload/graph/scope.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <malloc.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

static const char air[] =
    "air 1\n"
    "function \"copy\" {\n"
    "b0:\n"
    "  %in: ptr = param #0 \"in\"\n"
    "  %out: ptr = param #1 \"out\"\n"
    "  level i64 4\n"
    "  array %in, i64 1 \"in\"\n"
    "  touch i1 1, i64 0, i64 0, i64 16, i64 0, i64 4, i64 0, i64 3 #4 exact\n"
    "  array %out, i64 1 \"out\"\n"
    "  touch i1 1, i64 0, i64 0, i64 16, i64 0, i64 4, i64 0, i64 3 #4 writes exact\n"
    "  %loop = loop i64 4 level {\n"
    "  b1(%i: i64):\n"
    "    %at: i64 = mul %i, i64 4\n"
    "    %value: i32 = load %in, %at #4\n"
    "    store %out, %at, %value #4\n"
    "    next\n"
    "  }\n"
    "  return\n"
    "}\n";

#define NODE(name) (&(struct accel_node){ACCEL_ABI_VERSION, 7, "a.c", name, NULL})

static struct accel_loop plain = {ACCEL_ABI_VERSION, 3, "a.c", "copy:3", air, .slot_count = 2};
static struct accel_loop named = {ACCEL_ABI_VERSION, 5, "a.c", "own", air, .slot_count = 2};

__attribute__((noinline)) static struct loop *find(struct accel_loop *loop)
{
    return scope_find_loop(loop, SCOPE_CALLER);
}

static bool is_called(struct accel_loop *loop, const char *name)
{
    return strcmp(find(loop)->name, name) == 0;
}

UNIT_TEST(loops_are_named_after_their_tasks)
{
    struct accel_node *graph = NODE("blur"), *task = NODE("red"), *inner = NODE(NULL);
    accel_graph_begin(graph, NULL);
    CU_ASSERT(is_called(&plain, "blur.copy:3") && is_called(&named, "blur.own"));
    accel_task_begin(task, NULL);
    CU_ASSERT(is_called(&plain, "blur.red") && is_called(&named, "blur.red.own"));
    accel_graph_begin(inner, NULL);
    accel_task_begin(NODE(NULL), NULL);
    CU_ASSERT(is_called(&plain, "graph:7.task:7"));
    accel_graph_end(inner);
    struct loop *alias = find(&plain);
    CU_ASSERT_STRING_EQUAL(alias->place, "a.c:3: loop 'blur.red'");
    accel_task_end(task);
    accel_task_begin(NODE("red"), NULL);
    CU_ASSERT_PTR_EQUAL(find(&plain), alias);
    accel_graph_end(graph);
    CU_ASSERT_PTR_EQUAL(find(&plain), alias->origin);
}

UNIT_TEST(tasks_share_a_parsed_loop)
{
    struct accel_node *graph = NODE("g");
    accel_graph_begin(graph, NULL);
    struct loop *alias = find(&plain);
    CU_ASSERT(loop_parse(alias, &plain, NULL) && alias->function == alias->origin->function);
    CU_ASSERT(loop_is_news(alias, "cause") && !loop_is_news(alias->origin, "cause"));
}

static enum choice_kind find_rule(const char *graph_name, const char *task, struct accel_loop *loop)
{
    struct accel_node *graph = NODE(graph_name);
    accel_graph_begin(graph, NULL);
    accel_task_begin(NODE(task), NULL);
    enum choice_kind kind = find(loop)->rule.kind;
    accel_graph_end(graph);
    return kind;
}

UNIT_TEST(the_closest_rule_wins)
{
    setenv("ACCEL_DEVICE", "g.red=host,g=cuda,own=seq,copy=gpu,host", 1);
    CU_ASSERT_EQUAL(find_rule("g", "red", &plain), CHOICE_HOST);
    CU_ASSERT_EQUAL(find_rule("g", "blue", &plain), CHOICE_CUDA);
    CU_ASSERT_EQUAL(find_rule("g", "blue", &named), CHOICE_SEQ);
    CU_ASSERT_EQUAL(find_rule("h", "red", &plain), CHOICE_GPU);
    accel_graph_begin(NODE("g"), NULL);
    CU_ASSERT_EQUAL(find_rule("h", "red", &plain), CHOICE_CUDA);
}

UNIT_TEST(the_innermost_clause_wins)
{
    char text[] = "g.a=cuda";
    struct accel_node *task = NODE("a");
    accel_graph_begin(NODE("g"), "host");
    accel_task_begin(task, text);
    text[0] = 'x';
    CU_ASSERT_STRING_EQUAL(scope_find_clause(find(&plain), "seq"), "seq");
    CU_ASSERT_STRING_EQUAL(scope_find_clause(find(&plain), NULL), "g.a=cuda");
    accel_task_end(task);
    accel_task_begin(NODE("b"), "g.a=cuda");
    CU_ASSERT_STRING_EQUAL(scope_find_clause(find(&plain), ""), "host");
}

static jmp_buf escape;

__attribute__((noinline)) static void jump_out(void)
{
    volatile char depth[256] = {0};
    static struct accel_node graph = {ACCEL_ABI_VERSION, .name = "left"};
    accel_graph_begin(&graph, NULL);
    longjmp(escape, 1 + depth[0]);
}

UNIT_TEST(longjmp_leaves_a_graph)
{
    accel_graph_begin(NODE("g"), NULL);
    if (!setjmp(escape))
        jump_out();
    CU_ASSERT(is_called(&plain, "g.copy:3"));
}

UNIT_TEST(a_name_outlasts_its_directive)
{
    char *name = new_text("gone");
    struct accel_node *graph = NODE(name);
    accel_graph_begin(graph, NULL);
    struct loop *alias = find(&plain);
    memset(name, 'x', strlen(name));
    free(name);
    CU_ASSERT(is_called(&named, "gone.own") && strcmp(alias->name, "gone.copy:3") == 0);
}

UNIT_TEST(executions_leave_memory_flat)
{
    struct accel_node *graph = NODE("g"), *task = NODE("t");
    volatile size_t before = 0;
    for (volatile int i = 0; i < 100000; i++) {
        before = i == 100 ? mallinfo2().uordblks : before;
        accel_graph_begin(graph, "host");
        accel_task_begin(task, NULL);
        find(&plain);
        if (i % 3 == 0 && !setjmp(escape))
            jump_out();
        if (i % 9 == 0)
            accel_graph_end(graph);
    }
    CU_ASSERT(mallinfo2().uordblks < before + 4096);
}

static void run_task(const char *name, uint32_t *out, const uint32_t *in)
{
    struct accel_node *task = NODE(name);
    accel_task_begin(task, "seq");
    accel_launch(&plain, (uint64_t[]){(uintptr_t)in, (uintptr_t)out}, 1, NULL, 0, &accel_hold);
    accel_task_end(task);
}

static void run_graph(bool overwrites)
{
    static uint32_t a[4], b[4], c[4], d[4];
    struct accel_node *graph = NODE("g");
    accel_graph_begin(graph, NULL);
    run_task("first", b, a);
    run_task("\"&\\", c, b);
    run_task("last", overwrites ? a : d, overwrites ? d : a);
    accel_graph_end(graph);
}

/* The text lasts until the next call. */
static const char *read_dump(const char *name)
{
    static char text[1024];
    FILE *file = fopen(scratch_path(name), "re");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    return text;
}

UNIT_TEST(each_shape_is_drawn_once)
{
    unsetenv("ACCEL_DEVICE");
    setenv("ACCEL_DUMP", scratch_path("dump"), 1);
    for (unsigned i = 0; i < 4; i++)
        run_graph(i % 2);
    CU_ASSERT_STRING_EQUAL(read_dump("dump/g.dot"),
                           "digraph \"g\" {\n"
                           "    node [shape=box];\n"
                           "    \"g.first\" [label=\"g.first\\ncopy:3 on seq\"];\n"
                           "    \"g.\\\"&amp;\\\\\" [label=\"g.\\\"&amp;\\\\\\ncopy:3 on seq\"];\n"
                           "    \"g.last\" [label=\"g.last\\ncopy:3 on seq\"];\n"
                           "    \"g.first\" -> \"g.\\\"&amp;\\\\\" [label=\"out = in\"];\n"
                           "}\n");
    CU_ASSERT(strstr(read_dump("dump/g-2.dot"), "\"g.first\" -> \"g.last\" [label=\"in = out\"]") !=
              NULL);
    CU_ASSERT_STRING_EQUAL(read_dump("dump/g-3.dot"), "");
}
