/* Copies expressions from one function into another, with new variables for the old one's. */
#ifndef ACCEL_PLUGIN_MIDDLE_STAND_INS_H
#define ACCEL_PLUGIN_MIDDLE_STAND_INS_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* The type of a pointer to a variable-length array mentions variables, so it becomes void *. */
tree fixed_type(tree type);

class stand_ins
{
public:
    explicit stand_ins(tree function);

    /* A local that replaces `variable`. Automatic variables get one unasked. */
    tree give_own(tree variable);
    /* A local pointer, through which `variable` is reached from now on. */
    tree give_pointer(tree variable);
    /* Takes null too. */
    tree copy(tree expression);

    tree new_variable(tree type);
    tree new_label();
    /* All the new variables, as a chain. */
    tree variables() const;

private:
    tree copy_address(tree reference);

    tree m_function, m_variables = NULL_TREE;
    std::map<tree, tree> m_replacements;
};

} // namespace accel

#endif
