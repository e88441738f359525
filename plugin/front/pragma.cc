/* Parses each `#pragma accel` line when GCC's parser reaches it. */
#include "plugin/front/c-api.h"

#include "plugin/front/attach.h"
#include "plugin/front/clauses.h"
#include "plugin/front/early-pragma.h"
#include "plugin/front/pragma.h"
#include "plugin/front/routine.h"
#include "plugin/front/spelling.h"

namespace accel
{
namespace
{

struct directive_rule {
    const char *keyword;
    directive_kind kind;
};

const directive_rule directive_rules[] = {
    {"parallel", directive_kind::parallel}, {"seq", directive_kind::seq},
    {"atomic", directive_kind::atomic},     {"routine", directive_kind::routine},
    {"data", directive_kind::data},         {"enter", directive_kind::enter},
    {"exit", directive_kind::exit},         {"update", directive_kind::update},
    {"graph", directive_kind::graph},       {"task", directive_kind::task},
};

const directive_rule *parse_keyword(token_stream &tokens)
{
    const token &written = tokens.take();
    const std::string word = written.word();
    word_list keywords;
    for (const directive_rule &rule : directive_rules) {
        if (word == rule.keyword)
            return &rule;
        keywords.push_back(rule.keyword);
    }
    std::string advice = suggest_for_foreign_directive(word);
    if (advice.empty())
        advice = suggest_among(word, keywords);
    const std::string problem =
        word.empty() ? "'#pragma accel' needs a directive" : "unknown directive " + quoted(word);
    tokens.fail(written.location, problem + advice);
    return nullptr;
}

bool is_inside_function()
{
    return current_function_decl && building_stmt_list_p();
}

std::string default_name(location_t location)
{
    return IDENTIFIER_POINTER(DECL_NAME(current_function_decl)) +
           (":" + std::to_string(LOCATION_LINE(location)));
}

void handle_pragma(cpp_reader * /*reader*/)
{
    auto parsed = std::make_unique<parsed_directive>();
    parsed->location = input_location;
    token_stream tokens;
    const directive_rule *rule = parse_keyword(tokens);
    if (!rule)
        return;
    parsed->kind = rule->kind;
    parsed->keyword = rule->keyword;
    if (rule->kind != directive_kind::routine && !is_inside_function()) {
        error_at(parsed->location, "%<#pragma accel %s%> must be inside a function", rule->keyword);
        return;
    }
    std::vector<tree> values = parse_clauses(tokens, *parsed);
    parsed->malformed = tokens.failed();
    if (rule->kind == directive_kind::routine) {
        if (!parsed->malformed)
            expect_routine(parsed->location);
    } else if (pch_file) {
        /* The records of directives would not be saved with the header. */
        report_ignored(*parsed, "cannot be kept in a precompiled header");
    } else {
        if (parsed->name.empty() && rule->kind != directive_kind::graph &&
            rule->kind != directive_kind::task)
            parsed->name = default_name(parsed->location);
        /* A malformed directive stays, so that those inside it are not called misplaced. */
        if (parsed->malformed)
            values.clear();
        place_marker(build_begin_marker(std::move(parsed), values));
    }
}

void define_feature_macro()
{
    /* Under -save-temps and ccache the compiler reads text that takes no more definitions. */
    if (cpp_get_options(parse_in)->preprocessed)
        return;
    /* With -g3 a callback passes macros to the debug information, which is not set up yet. */
    cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);
    const auto on_define = callbacks->define;
    callbacks->define = nullptr;
    cpp_define(parse_in, "__ACCEL__=1");
    callbacks->define = on_define;
}

void on_pragmas(void * /*event*/, void * /*data*/)
{
    define_feature_macro();
    /* In this mode, which distributed builds use, GCC 12 drops the pragmas that it knows. */
    if (flag_preprocess_only && cpp_get_options(parse_in)->directives_only)
        return;
    /* As a pragma rather than a namespace, so that misspelt directives reach the handler too. */
    c_register_pragma_with_expansion(nullptr, "accel", handle_pragma);
    handle_directives_after_pragmas_early();
}

} // namespace

void register_pragma(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PRAGMAS, on_pragmas, nullptr);
    register_routines(plugin_name);
}

} // namespace accel
