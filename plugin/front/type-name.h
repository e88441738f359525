/* Type names in clauses, for casts and sizeof. */
#ifndef ACCEL_PLUGIN_FRONT_TYPE_NAME_H
#define ACCEL_PLUGIN_FRONT_TYPE_NAME_H

#include "plugin/front/tokens.h"

namespace accel
{

bool starts_type_name(const token &first);

/* Parses "( type-name )". The result means nothing if the stream has failed. */
c_type_name parse_parenthesized_type_name(token_stream &tokens);

} // namespace accel

#endif
