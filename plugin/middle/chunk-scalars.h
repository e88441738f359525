/* The scalars of a chunk: how they come out of its slots, and what it leaves there for
   reduction_add_chunk. Each function returns statements to add to the chunk. */
#ifndef ACCEL_PLUGIN_MIDDLE_CHUNK_SCALARS_H
#define ACCEL_PLUGIN_MIDDLE_CHUNK_SCALARS_H

#include "plugin/middle/captures.h"
#include "plugin/middle/stand-ins.h"

struct plan;
struct reduction;

namespace accel
{

class chunk_scalars
{
public:
    chunk_scalars(const captures &captured, const plan &analysed, stand_ins &own, tree slots);

    tree read_slots();
    /* What must follow the copy of one of the loop's own statements. May be null. */
    tree note(const gimple *statement);
    tree write_slots();

private:
    /* For the slot after an ordered reduction's. */
    struct watch {
        tree flag;
        tree first_bits; /* if it watches for NaNs: what the variable started as */
    };

    tree start_watch(tree variable, const reduction &reduced);
    tree raise_flag(tree variable, const watch &watched);

    const captures &m_captured;
    stand_ins &m_stand_ins;
    tree m_slots;
    std::map<unsigned, const reduction *> m_reductions; /* by slot */
    std::map<tree, watch> m_watches;
};

} // namespace accel

#endif
