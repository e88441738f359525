/* The front end's own view of directive records and markers; see plugin/directive.h. */
#ifndef ACCEL_PLUGIN_FRONT_MARKERS_H
#define ACCEL_PLUGIN_FRONT_MARKERS_H

#include "plugin/directive.h"

extern "C" {
#include "libgomp-offload/abi-data.h"
}

namespace accel
{

/* A range that the runtime is told of, as abi-data.h describes. */
struct kept_range {
    std::string name;
    accel_clause clause;
    unsigned dimension_count;
    uint64_t pointer_dimensions;
    std::vector<marker_argument> arguments;
};

/* A directive, with what must be remembered until its function has been parsed. */
struct parsed_directive : directive {
    const char *keyword = nullptr;
    location_t collapse_location = UNKNOWN_LOCATION;
    bool malformed = false; /* an error has been reported, so more would only be noise */
    bool attached = false;
    std::vector<kept_range> kept_ranges;
    std::string need_for_openmp; /* why its loop has not given way; see openmp-loop.h */
};

/* Records why `loop` cannot be offloaded, unless it has a reason already. */
void refuse(directive &loop, location_t location, const std::string &text);

void mark_directive_function(tree function);

/* Keeps the marker functions from the garbage collector. */
void register_marker_roots(const char *plugin_name);

/* Files `parsed` under a new id and returns the call begin(id, values...). */
tree build_begin_marker(std::unique_ptr<parsed_directive> parsed, std::vector<tree> values);
/* Makes a begin marker pass one more value. */
marker_argument add_marker_argument(tree *begin, tree value);
/* The call end(id) that closes `begin`. */
tree build_end_marker(tree begin);
/* The directive of a begin marker; null for any other tree. */
parsed_directive *directive_begun_by(tree statement);
/* Whether it is the begin marker of a `parallel` or a `seq`. */
bool begins_loop_directive(tree statement);
/* Replaces a begin marker that has no end marker by an empty statement. */
void remove_begin_marker(tree *statement);

} // namespace accel

#endif
