/* The clauses of a directive. */
#ifndef ACCEL_PLUGIN_FRONT_CLAUSES_H
#define ACCEL_PLUGIN_FRONT_CLAUSES_H

#include "plugin/front/tokens.h"

#include "plugin/front/markers.h"

namespace accel
{

/* Parses the rest of the line into `parsed`, whose kind and keyword are set. Returns the values
   that its begin marker takes after the id. */
std::vector<tree> parse_clauses(token_stream &tokens, parsed_directive &parsed);

} // namespace accel

#endif
