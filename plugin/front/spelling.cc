/* Suggestions for misspelt words, and for the words of OpenMP and OpenACC. */
#include "plugin/front/spelling.h"

#include <spellcheck.h>

namespace accel
{
namespace
{

struct translation {
    const char *words; /* separated by spaces */
    const char *advice;
};

const translation foreign_directives[] = {
    {"for loop kernels teams distribute simd", "did you mean 'parallel'?"},
    {"target", "use 'parallel' before a loop, or 'data' to keep ranges on the device"},
    {"serial ordered", "did you mean 'seq'?"},
    {"critical", "did you mean 'atomic'?"},
    {"declare", "did you mean 'routine'?"},
    {"sections taskgroup taskgraph", "did you mean 'graph'?"},
    {"section", "did you mean 'task'?"},
    {"wait taskwait barrier", "remove it: results are ready when a loop or graph ends"},
};

const translation foreign_clauses[] = {
    {"for loop do simd teams distribute", "remove it: 'parallel' alone marks the loop"},
    {"data", "remove it: write 'enter' or 'exit' alone"},
    {"copyin pcopyin present_or_copyin map:to", "did you mean 'in'?"},
    {"copyout pcopyout present_or_copyout map:from", "did you mean 'out'?"},
    {"copy pcopy present_or_copy map map:tofrom", "did you mean 'inout'?"},
    {"create pcreate present_or_create delete map:alloc map:release map:delete",
     "did you mean 'scratch'?"},
    {"self from", "did you mean 'host'?"},
    {"to", "did you mean 'device'?"},
    {"num_threads thread_limit vector_length num_workers", "did you mean 'threads'?"},
    {"firstprivate", "remove it: a variable that the loop only reads needs no clause"},
    {"lastprivate linear", "remove it: variables hold their sequential values after the loop"},
    {"shared default defaultmap", "remove it: what is shared is worked out from the loop"},
    {"present", "remove it: data already on the device is found without a clause"},
    {"schedule dist_schedule gang worker vector num_gangs num_teams tile proc_bind simdlen",
     "remove it: iterations are mapped to threads automatically"},
    {"nowait async wait depend", "use 'graph' and 'task' to overlap work"},
    {"seq", "write '#pragma accel seq' before the inner loop"},
    {"read", "remove the directive, and use '__atomic_load_n'"},
    {"write update capture", "remove it: 'atomic' takes its form from the statement"},
};

template <size_t count>
std::string translate(const translation (&table)[count], const std::string &word)
{
    for (const translation &entry : table) {
        const std::string words = std::string(" ") + entry.words + " ";
        if (words.find(" " + word + " ") != std::string::npos)
            return std::string("; ") + entry.advice;
    }
    return "";
}

} // namespace

std::string quoted(const std::string &word)
{
    return "'" + word + "'";
}

std::string list_of_choices(const word_list &words)
{
    std::string text;
    for (size_t index = 0; index < words.size(); index++) {
        if (index > 0)
            text += index + 1 == words.size() ? " or " : ", ";
        text += quoted(words[index]);
    }
    return text;
}

std::string suggest_among(const std::string &word, const word_list &choices)
{
    auto_vec<const char *> candidates;
    for (const char *choice : choices)
        candidates.safe_push(choice);
    if (const char *closest = find_closest_string(word.c_str(), &candidates))
        return "; did you mean " + quoted(closest) + "?";
    return "; expected " + list_of_choices(choices);
}

std::string suggest_for_foreign_directive(const std::string &word)
{
    return translate(foreign_directives, word);
}

std::string suggest_for_foreign_clause(const std::string &word, const std::string &modifier)
{
    const std::string specific = translate(foreign_clauses, word + ":" + modifier);
    return specific.empty() ? translate(foreign_clauses, word) : specific;
}

} // namespace accel
