/* Pieces of messages about words that the grammar does not have. Each suggestion starts with "; ".
 */
#ifndef ACCEL_PLUGIN_FRONT_SPELLING_H
#define ACCEL_PLUGIN_FRONT_SPELLING_H

#include "plugin/gcc.h"

namespace accel
{

using word_list = std::vector<const char *>;

std::string quoted(const std::string &word);
/* "'a', 'b' or 'c'" */
std::string list_of_choices(const word_list &words);

/* Offers the choice that `word` nearly spells, or else all of them. */
std::string suggest_among(const std::string &word, const word_list &choices);

/* What to write for a directive of OpenMP or OpenACC; empty if `word` is not one. */
std::string suggest_for_foreign_directive(const std::string &word);
/* The same for a clause. `modifier` is the first word in its parentheses, as in map(to: ...). */
std::string suggest_for_foreign_clause(const std::string &word, const std::string &modifier);

} // namespace accel

#endif
