#include "plugin/front/c-api.h"

#include "plugin/front/early-pragma.h"
#include "plugin/front/tokens.h"

namespace accel
{
namespace
{

decltype(cpp_callbacks::line_change) on_line_of_gcc;

/* The parser never looks past the end of a pragma, so it is then just where the lexer is. */
bool follows_parsers_pragma;

/* GCC does not tell which number it has given to a plugin's pragma. */
bool is_loop_or_atomic_directive(cpp_reader *reader, const cpp_token *pragma)
{
    if (pragma->val.pragma < PRAGMA_FIRST_EXTERNAL)
        return false;
    const std::string word = peek_word(reader, 0);
    return word == "parallel" || word == "seq" || word == "atomic";
}

void on_line(cpp_reader *reader, const cpp_token *first, int in_macro_arguments)
{
    on_line_of_gcc(reader, first, in_macro_arguments);
    const bool is_pragma = first->type == CPP_PRAGMA && !in_macro_arguments;
    const bool is_early =
        is_pragma && follows_parsers_pragma && is_loop_or_atomic_directive(reader, first);
    follows_parsers_pragma = is_pragma && first->val.pragma < PRAGMA_FIRST_EXTERNAL;
    if (!is_early)
        return;
    c_invoke_pragma_handler(first->val.pragma);
    auto *hidden = const_cast<cpp_token *>(first);
    hidden->type = CPP_PADDING;
    hidden->val.source = nullptr;
}

} // namespace

void handle_directives_after_pragmas_early()
{
    if (!flag_preprocess_only)
        on_line_of_gcc = std::exchange(cpp_get_callbacks(parse_in)->line_change, on_line);
}

} // namespace accel
