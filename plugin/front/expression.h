/* C expressions in clauses. GCC does not export its expression parser, only what builds the trees.
   Each function returns error_mark_node once the stream has failed. */
#ifndef ACCEL_PLUGIN_FRONT_EXPRESSION_H
#define ACCEL_PLUGIN_FRONT_EXPRESSION_H

#include "plugin/front/tokens.h"

namespace accel
{

/* A conditional expression, as a folded rvalue. */
tree parse_value(token_stream &tokens);
/* The same, of an integer type. `what` names it in the error. */
tree parse_integer(token_stream &tokens, const std::string &what);
/* The same, compared with zero: an int that is 0 or 1. */
tree parse_condition(token_stream &tokens);

/* A name, a constant or an expression in parentheses. Arrays have not decayed. */
tree parse_primary(token_stream &tokens);
/* Applies the ".member" or "->member" that comes next to `object`. */
tree parse_member(token_stream &tokens, tree object);

/* Reads `operand`: an array becomes a pointer. */
tree rvalue_of(location_t location, tree operand);
/* Makes a tree of the C front end fit for the rest of GCC. */
tree folded(tree expression);

} // namespace accel

#endif
