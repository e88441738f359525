/* Reads a directive's tokens from GCC's preprocessor. */
#include "plugin/front/tokens.h"

namespace accel
{

constexpr unsigned nesting_limit = 256;
/* Chains such as p->p->p nest GCC's trees without recursion here, and take it quadratic time. */
constexpr size_t most_tokens = 4096;

std::string token::word() const
{
    return type == CPP_NAME ? IDENTIFIER_POINTER(value) : "";
}

rid token::keyword() const
{
    return type == CPP_NAME && C_IS_RESERVED_WORD(value) ? C_RID_CODE(value) : RID_MAX;
}

std::string peek_word(cpp_reader *reader, int ahead)
{
    const cpp_token *next = cpp_peek_token(reader, ahead);
    return next->type == CPP_NAME ? reinterpret_cast<const char *>(NODE_NAME(next->val.node.node))
                                  : "";
}

token_stream::token_stream()
{
    token next = {};
    do {
        next.type = pragma_lex(&next.value, &next.location);
        tokens.push_back(next);
    } while (next.type != CPP_EOF);
}

void token_stream::check_length()
{
    if (tokens.size() > most_tokens + 1)
        fail(tokens.front().location, "a directive has at most " + std::to_string(most_tokens) +
                                          " tokens; compute values before it, or split it");
}

const token &token_stream::peek(size_t ahead) const
{
    return tokens[std::min(position + ahead, tokens.size() - 1)];
}

bool token_stream::at(cpp_ttype type) const
{
    return peek().type == type;
}

const token &token_stream::take()
{
    const token &next = peek();
    position++;
    return next;
}

bool token_stream::accept(cpp_ttype type)
{
    if (!at(type))
        return false;
    take();
    return true;
}

bool token_stream::expect(cpp_ttype type, const char *what)
{
    if (accept(type))
        return true;
    fail_expecting(what);
    return false;
}

tree token_stream::fail(location_t location, const std::string &message)
{
    if (!has_failed)
        error_at(location, "%s", message.c_str());
    return abandon();
}

tree token_stream::fail_expecting(const char *what)
{
    const char *where = at(CPP_EOF) ? " before the end of the directive" : "";
    return fail(peek().location, std::string("expected ") + what + where);
}

tree token_stream::abandon()
{
    has_failed = true;
    position = tokens.size();
    return error_mark_node;
}

bool token_stream::failed() const
{
    return has_failed;
}

nesting_level::nesting_level(token_stream &stream) : tokens(stream)
{
    if (++tokens.depth > nesting_limit)
        tokens.fail(tokens.peek().location,
                    "expression is nested more than " + std::to_string(nesting_limit) + " deep");
}

nesting_level::~nesting_level()
{
    tokens.depth--;
}

} // namespace accel
