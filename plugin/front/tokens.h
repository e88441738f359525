/* The tokens of one directive, after macro expansion, and the reporting of its first error. */
#ifndef ACCEL_PLUGIN_FRONT_TOKENS_H
#define ACCEL_PLUGIN_FRONT_TOKENS_H

#include "plugin/front/c-api.h"

namespace accel
{

struct token {
    cpp_ttype type; /* keywords are CPP_NAME; the end of the line is CPP_EOF */
    tree value;
    location_t location;

    /* The spelling of a name or keyword; empty for any other token. */
    std::string word() const;
    /* Which of C's keywords this is, else RID_MAX. */
    rid keyword() const;
};

/* After an error the stream stands at its end and stays silent, so parsers unwind by themselves. */
class token_stream
{
public:
    /* Reads the rest of the pragma that GCC is handling. */
    token_stream();
    /* Fails if there are too many. */
    void check_length();

    const token &peek(size_t ahead = 0) const;
    bool at(cpp_ttype type) const;
    const token &take();
    /* Takes the next token if it has this type. */
    bool accept(cpp_ttype type);
    /* Takes a token of this type, or fails with "expected `what`". */
    bool expect(cpp_ttype type, const char *what);

    /* These three return error_mark_node. `abandon` is for errors that GCC has reported. */
    tree fail(location_t location, const std::string &message);
    tree fail_expecting(const char *what);
    tree abandon();
    bool failed() const;

private:
    friend class nesting_level;

    std::vector<token> tokens;
    size_t position = 0;
    unsigned depth = 0;
    bool has_failed = false;
};

/* One level of a recursive parser. Fails the stream when there are too many. */
class nesting_level
{
public:
    explicit nesting_level(token_stream &stream);
    nesting_level(const nesting_level &) = delete;
    nesting_level &operator=(const nesting_level &) = delete;
    ~nesting_level();

private:
    token_stream &tokens;
};

/* A name that the preprocessor has yet to read, as it is written; or "" for another token. */
std::string peek_word(cpp_reader *reader, int ahead);

} // namespace accel

#endif
