/* A scalar that a loop updates atomically is fastest as a reduction, with a copy in each thread.
   So translation first tries that, and shares more each time that analysis refuses the loop. */
#ifndef ACCEL_PLUGIN_MIDDLE_SHARING_H
#define ACCEL_PLUGIN_MIDDLE_SHARING_H

#include "plugin/middle/captures.h"

namespace accel
{

class sharing
{
public:
    /* While this lives, the `atomic` updates that could be reductions may be plain in the GIMPLE.
     */
    explicit sharing(const marked_loop &loop);
    ~sharing();
    sharing(const sharing &) = delete;
    sharing &operator=(const sharing &) = delete;

    void apply(captures &captured) const;

    /* After an analysis that found atomics on these scalars' copies: whether to start again. */
    bool widen(const std::vector<tree> &updated, bool was_refused);

private:
    struct plain_update {
        gcall *test;
        gassign *stand_in;
    };

    void make_updates_atomic();

    const marked_loop &m_loop;
    std::vector<tree> m_shared;
    std::vector<plain_update> m_plain;
};

} // namespace accel

#endif
