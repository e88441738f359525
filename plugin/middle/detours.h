/* The expressions by which a chunk's statements reach its own copies of arrays. */
#ifndef ACCEL_PLUGIN_MIDDLE_DETOURS_H
#define ACCEL_PLUGIN_MIDDLE_DETOURS_H

#include "plugin/middle/stand-ins.h"

namespace accel
{

/* The displacements that an access may need. */
struct detour {
    std::set<unsigned> numbers;
    bool is_sure = false; /* it always needs the only one; otherwise its address tells */
};

class detour_builder
{
public:
    /* The displacements lie in `slots`, from `first_slot` on. */
    detour_builder(stand_ins &names, tree slots, unsigned first_slot);

    /* These take expressions of the chunk, which they may change. */
    tree address(tree original, const detour &way);
    tree reference(tree original, const detour &way);

    /* The statements that the chunk must start with, or null. */
    tree prologue() const;

private:
    tree field(unsigned number, size_t offset, tree type);
    tree displaced(tree original, unsigned number);
    tree lies_in(tree original, unsigned number);
    tree moved(tree pointer, tree reached, const detour &way);

    stand_ins &m_names;
    tree m_slots, m_prologue = NULL_TREE;
    unsigned m_first_slot;
    std::map<unsigned, tree> m_fields; /* by slot */
};

/* A pointer into a copy, given that `start` stands for `original` there, as one into the array. */
tree back_from_detour(tree pointer, tree start, tree original);

} // namespace accel

#endif
