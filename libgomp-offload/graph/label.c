/* A name tells only of the innermost graph and task, so recursion makes no new ones. What has been
   looked up hangs from the directive or the loop, in lists that are read without a lock. */
#include "libgomp-offload/graph/label.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

/* The label that a directive has within another. */
struct nesting {
    const struct label *outer;
    struct label *label;
    struct nesting *next;
};

static struct label *labels;

static bool find_rule_by_name(const char *name, struct choice *rule)
{
    return choice_find(settings_get()->device_rules, name, rule) == CHOICE_FOUND &&
           rule->is_by_name;
}

static char *make_name(const struct accel_node *node, bool is_task, const char *graph)
{
    const char *dot = graph ? "." : "", *prefix = graph ? graph : "";
    return node->name ? new_text("%s%s%s", prefix, dot, node->name)
                      : new_text("%s%s%s:%u", prefix, dot, is_task ? "task" : "graph", node->line);
}

static struct label *find_label(const struct label *wanted, bool has_own_rule)
{
    struct label *label = labels;
    while (label && (label->is_task != wanted->is_task || strcmp(label->name, wanted->name) != 0 ||
                     (!has_own_rule && label->rule != wanted->rule)))
        label = label->next;
    return label;
}

static struct label *intern(const struct accel_node *node, bool is_task, const struct label *outer)
{
    const char *graph = is_task && outer ? outer->graph : NULL;
    char *name = make_name(node, is_task, graph);
    struct label wanted = {name, is_task ? graph : name, is_task, outer ? outer->rule : NULL,
                           .next = labels};
    struct choice rule;
    bool has_own_rule = find_rule_by_name(name, &rule);
    struct label *label = find_label(&wanted, has_own_rule);
    if (label) {
        free(name);
        return label;
    }
    if (has_own_rule)
        wanted.rule = memcpy(new_zeroed(1, sizeof rule), &rule, sizeof rule);
    labels = new_zeroed(1, sizeof *labels);
    *labels = wanted;
    return labels;
}

struct label *label_of(struct accel_node *node, bool is_task, const struct label *outer)
{
    struct nesting *nesting = __atomic_load_n(&node->state, __ATOMIC_ACQUIRE);
    while (nesting && nesting->outer != outer)
        nesting = nesting->next;
    if (nesting)
        return nesting->label;
    settings_get(); /* not for the first time under the lock */
    nesting = new_zeroed(1, sizeof *nesting);
    process_lock();
    *nesting = (struct nesting){outer, intern(node, is_task, outer), node->state};
    __atomic_store_n(&node->state, nesting, __ATOMIC_RELEASE);
    process_unlock();
    return nesting->label;
}

/* A rule for the `name` clause comes first, and one for the function last. */
static struct loop *new_alias(const struct label *label, struct loop *loop)
{
    bool has_clause = !strchr(loop->name, ':');
    char *name = label->is_task && !has_clause ? new_text("%s", label->name)
                                               : new_text("%s.%s", label->name, loop->name);
    struct choice rule;
    if ((has_clause && find_rule_by_name(loop->name, &rule)) || find_rule_by_name(name, &rule))
        return loop_new_alias(loop, label, name, &rule);
    const struct choice *own = loop->has_rule ? &loop->rule : NULL;
    return loop_new_alias(loop, label, name, label->rule ? label->rule : own);
}

static struct loop *find_alias(const struct label *label, const struct loop *loop)
{
    struct loop *alias = loop->next_alias;
    while (alias && alias->label != label)
        alias = alias->next_alias;
    return alias;
}

struct loop *label_apply(const struct label *label, struct loop *loop)
{
    struct loop *alias = find_alias(label, loop);
    if (alias)
        return alias;
    process_lock();
    alias = find_alias(label, loop);
    alias = alias ? alias : new_alias(label, loop);
    process_unlock();
    return alias;
}
