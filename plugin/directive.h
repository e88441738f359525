/* What the front end leaves for the rest of the plugin: a record of each directive, and calls to
   marker functions where it stood. Records hold no trees, which the collector would free.

       for (init; test; step) body

   becomes

       init; begin(id, clause values...); for (; test; step) body; end(id);

   front/atomic.h says what `atomic` leaves. middle/marked-loop.h removes all markers. The
   directives for data and graphs leave none; see front/lowering.h. */
#ifndef ACCEL_PLUGIN_DIRECTIVE_H
#define ACCEL_PLUGIN_DIRECTIVE_H

#include "plugin/gcc.h"

namespace accel
{

enum class directive_kind {
    parallel,
    seq,
    atomic,
    routine,
    data,
    enter,
    exit,
    update,
    graph,
    task
};

/* Identifies a variable even after OpenMP's lowering has copied its declaration. */
using variable_key = std::pair<location_t, std::string>;
variable_key key_of(tree variable);

/* Which argument of the begin marker holds a clause's value. The id is argument 0. */
using marker_argument = unsigned;
constexpr marker_argument no_argument = 0;

/* A range of a data clause, as bytes around its base pointer. */
struct data_range {
    marker_argument base;       /* `a` in a[lo:n], as a pointer */
    marker_argument begin, end; /* signed 64-bit byte offsets from the base */
    bool is_private;            /* each iteration has its own copy of it */
};

/* Why a loop cannot be offloaded, and where. The text completes "loop runs sequentially: ". */
struct refusal {
    location_t location;
    std::string text;
};

struct directive {
    directive_kind kind;
    location_t location;      /* of the pragma */
    location_t loop_location; /* of the `for` */
    std::string name;         /* the `name` clause, else for a loop function:line */
    unsigned collapse = 1;
    bool independent = false, groups = false;
    marker_argument condition = no_argument; /* an int, 0 or 1 */
    marker_argument device = no_argument;    /* a const char * */
    std::vector<marker_argument> threads;    /* signed 64-bit */
    std::vector<data_range> ranges;          /* of data clauses and `private` */
    std::set<variable_key> privates;         /* of the `private` clause */
    std::set<variable_key> declared_inside;  /* automatic variables of the loop's body */
    std::unique_ptr<refusal> refused;        /* an early exit, or a clause not handled yet */
};

enum class marker_kind { none, begin, end };

/* Whether a call to `callee`, which may be null, is a marker. */
marker_kind marker_kind_of(tree callee);
/* The directive that a marker's first argument names. */
const directive &directive_of(tree id);
/* Whether this translation unit has any marker. */
bool has_markers();

/* Whether `callee`, which may be null, is a function of abi-data.h or abi-graph.h. Inside a loop
   that runs in parallel, those do nothing. */
bool is_directive_function(tree callee);

/* A function is a routine if any of its declarations has the directive. */
void mark_routine(tree function);
bool is_routine(tree function);

} // namespace accel

#endif
