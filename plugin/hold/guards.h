/* Adds calls of abi-hold.h to the current function, each behind a test that the hold is active. */
#ifndef ACCEL_PLUGIN_HOLD_GUARDS_H
#define ACCEL_PLUGIN_HOLD_GUARDS_H

#include "plugin/hold/calls.h"

namespace accel
{

/* Statements that run together while the hold is active. */
class guard
{
public:
    /* `hold` is a variable with the hold's address. */
    guard(tree hold, location_t location);

    /* Calls accel_hold_`name`, with the place as one more argument. */
    guard &call(const char *name, std::vector<tree> arguments = {}, tree result = void_type_node);
    guard &announce(std::vector<byte_range> ranges);
    guard &announce_block(tree block, int access);
    guard &add(gimple_seq statements);
    /* They are skipped also while `flag`, which is 0 or 1, is set. */
    guard &unless(tree flag);

    /* Each of these does nothing if there are no statements. */
    void insert_on(edge way);
    void insert_before(gimple *statement);
    void insert_after(gimple *statement);
    /* The call then runs only while the hold is not active. */
    void insert_in_place_of(gcall *call);

private:
    basic_block branch_on(edge way);

    tree m_hold, m_exception = integer_zero_node;
    location_t m_location;
    gimple_seq m_statements = nullptr;
};

/* Puts statements on an edge, with no test, and returns the edge that follows them. */
edge append_on(edge way, const std::vector<tree> &statements, location_t location);
/* "file:line" */
tree place_text(location_t location);
/* The member of struct accel_hold at this offset. */
tree hold_member(tree hold, size_t offset, tree type = unsigned_char_type_node);
/* A statement that sets a variable to the address of the hold. */
tree find_hold_once(tree variable);

} // namespace accel

#endif
