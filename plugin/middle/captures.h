/* How each variable that a loop mentions gets into it and out again. */
#ifndef ACCEL_PLUGIN_MIDDLE_CAPTURES_H
#define ACCEL_PLUGIN_MIDDLE_CAPTURES_H

#include "plugin/middle/marked-loop.h"

namespace accel
{

enum class passing {
    none,      /* it lives and dies within an iteration */
    by_value,  /* a scalar, copied to a slot */
    by_address /* its address is in a slot */
};

struct capture {
    tree variable; /* a declaration, an SSA name or a string */
    passing how = passing::none;
    unsigned slot = 0;
    /* The loop may assign it, and it is wanted afterwards. The next slot holds its flag. */
    bool is_yielded = false;
    /* No iteration uses it before assigning it, and every assignment names it. */
    bool is_private = false;
    /* If it is passed by value but pointers may lead to it, the slot with its address. */
    bool has_alias = false;
    /* The loop reaches it by its name alone. */
    bool is_only_named = false;
    unsigned alias_slot = 0;
};

class captures
{
public:
    /* Studies the current function. */
    explicit captures(const marked_loop &loop);

    /* For a variable of the loop's function, or a global that its own statements mention. */
    capture of(tree variable);
    /* Leaves a variable in its own memory, for all iterations to share. Call it before `of`. */
    void share(tree variable);
    /* For a global or a string that a called function mentions. */
    capture address_of(tree object);

    /* Those that need slots, in slot order. */
    const std::vector<capture> &passed() const;
    unsigned slot_count() const;
    /* The globals that a `private` clause makes local to an iteration. */
    std::vector<tree> private_globals() const;

private:
    struct usage {
        std::set<basic_block> uses_first, assigns; /* the blocks that do so */
        bool is_assigned_inside = false, is_address_taken_inside = false;
        bool is_mentioned_outside = false;
    };

    void note_statement(gimple *statement);
    void note_use(tree variable, basic_block block);
    bool is_live_at(tree variable, basic_block start, bool within_loop);
    bool is_own_to_iteration(tree variable);
    capture decide(tree variable);
    capture assign_slots(capture chosen);

    const marked_loop &m_loop;
    std::map<tree, usage> m_usages;
    std::map<tree, capture> m_decided, m_addresses;
    std::vector<capture> m_passed;
    unsigned m_slot_count = 0;
};

bool is_variable(tree node);
/* Whether one slot can hold the type. */
bool is_scalar_type(tree type);

} // namespace accel

#endif
