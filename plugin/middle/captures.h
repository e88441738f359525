/* How each variable that a loop mentions gets into it and out again. */
#ifndef ACCEL_PLUGIN_MIDDLE_CAPTURES_H
#define ACCEL_PLUGIN_MIDDLE_CAPTURES_H

#include "plugin/middle/marked-loop.h"

namespace accel
{

enum class passing {
    none,       /* it lives and dies within an iteration */
    by_value,   /* a scalar, copied to a slot */
    by_members, /* each of its scalars has a capture of its own, by value */
    by_address  /* its address is in a slot */
};

struct capture {
    tree variable; /* a declaration, an SSA name, a string, or a member of one */
    passing how = passing::none;
    unsigned slot = 0;
    /* The loop may assign it. The next slot holds its flag. */
    bool is_written = false;
    /* And it is wanted afterwards. */
    bool is_yielded = false;
    /* No iteration uses it before assigning it, and every assignment names it. */
    bool is_private = false;
    /* If it is passed by value but pointers may lead to it, the slot with its address. */
    bool has_alias = false;
    /* The loop reaches it by its name alone. */
    bool is_only_named = false;
    unsigned alias_slot = 0;

    /* The variable that it is, or is a member of. */
    tree whole() const;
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

    /* The variables in memory that the loop may change, and that are small enough to pass by value.
     */
    std::vector<tree> splittable() const;
    /* Passes one of them by value, given which of its members change. Call it before `of`. */
    void split(tree variable, const std::set<unsigned> &changed);
    /* The same, with every member changed and wanted afterwards. */
    void split_on_trial(tree variable);
    /* What is passed by value for a variable, in order. */
    std::vector<capture> members(tree variable) const;
    /* The written variables and members that an assignment to `target` raises the flags of. */
    std::vector<tree> flagged_in(tree target) const;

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
    bool is_own_to_iteration(tree variable) const;
    bool is_wanted_afterwards(tree variable);
    capture pass_members(capture whole);
    capture decide(tree variable);
    capture assign_slots(capture chosen);

    const marked_loop &m_loop;
    std::map<tree, usage> m_usages;
    std::map<tree, capture> m_decided, m_addresses;
    std::map<tree, std::set<unsigned>> m_changed_members; /* of the variables that are split */
    std::vector<capture> m_passed;
    unsigned m_slot_count = 0;
};

/* What a statement may assign by name: its left side, and what a call is given the address of. */
std::vector<tree> targets_of(const gimple *statement);
bool is_variable(tree node);
/* Whether one slot can hold the type. */
bool is_scalar_type(tree type);

} // namespace accel

#endif
