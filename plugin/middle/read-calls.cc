/* A call is a library function that AIR has an operation for, or is replaced by its callee. */
#include "plugin/middle/checks.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"

#include <stringpool.h>

#include <attribs.h>

namespace accel
{
namespace
{

std::string plain_name(tree callee)
{
    static const std::string prefix = "__builtin_";
    std::string name = user_name(callee);
    return name.compare(0, prefix.size(), prefix) == 0 ? name.substr(prefix.size()) : name;
}

/* The function's lowered body, if this file has the one that will run. */
function *body_of(tree callee)
{
    cgraph_node *node = cgraph_node::get(callee);
    if (!node || DECL_WEAK(callee) || lookup_attribute("ifunc", DECL_ATTRIBUTES(callee)))
        return nullptr;
    function *source = DECL_STRUCT_FUNCTION(node->ultimate_alias_target()->decl);
    return source && source->cfg ? source : nullptr;
}

bool is_fortified(tree callee)
{
    return DECL_EXTERNAL(callee) && DECL_IN_SYSTEM_HEADER(callee) && user_name(callee)[0] != '_' &&
           lookup_attribute("artificial", DECL_ATTRIBUTES(callee));
}

bool is_numeric(tree callee)
{
    tree arguments = TYPE_ARG_TYPES(TREE_TYPE(callee));
    return TREE_READONLY(callee) || (arguments && FLOAT_TYPE_P(TREE_VALUE(arguments)));
}

std::string why_not_called(tree callee, const std::string &name)
{
    if (fndecl_built_in_p(callee) && is_numeric(callee))
        return "'" + name + "' is not available on devices yet";
    return "it calls '" + name +
           "', whose effects are unknown here; move the call out of the loop" +
           (fndecl_built_in_p(callee) || DECL_IN_SYSTEM_HEADER(callee)
                ? ""
                : ", define it in this file, or mark its prototype and definition with '#pragma "
                  "accel routine'");
}

} // namespace

bool reader::can_copy_in(gcall *call, tree callee, const std::string &name)
{
    bool matches =
        !gimple_call_chain(call) && !stdarg_p(TREE_TYPE(callee)) &&
        list_length(DECL_ARGUMENTS(callee)) == static_cast<int>(gimple_call_num_args(call)) &&
        useless_type_conversion_p(gimple_call_return_type(call), TREE_TYPE(DECL_RESULT(callee)));
    if (!matches)
        refuse("'" + name + "' is nested, takes variable arguments or does not match this call");
    return !m_refused;
}

void reader::pass_arguments(gcall *call, frame &callee)
{
    frame *caller = m_frame;
    unsigned index = 0;
    for (tree param = DECL_ARGUMENTS(callee.source->decl); param; param = DECL_CHAIN(param)) {
        m_frame = &callee;
        place to = locate(param);
        if (AGGREGATE_TYPE_P(TREE_TYPE(param)))
            air_add(&m_builder, AIR_FORGET, AIR_VOID, 1, &to.pointer);
        m_frame = caller;
        assign(to, TREE_TYPE(param), gimple_call_arg(call, index++));
    }
}

void reader::copy_in(gcall *call, function *source)
{
    tree target = gimple_call_lhs(call), type = gimple_call_return_type(call);
    air_position position = m_builder.position;
    frame callee;
    callee.source = source;
    callee.caller = m_frame;
    callee.call_statement = call;
    callee.call = position;
    callee.start = air_block_new(m_function, &m_function->body, nullptr);
    callee.continuation = air_block_new(m_function, &m_function->body, nullptr);
    callee.returned = target ? new_region(type, user_name(source->decl)) : nullptr;
    pass_arguments(call, callee);
    if (target)
        air_add(&m_builder, AIR_FORGET, AIR_VOID, 1, &callee.returned);
    air_jump(&m_builder, callee.start, 0, nullptr);

    m_frame = &callee;
    note_finite_math();
    m_builder.block = callee.start;
    air_jump(&m_builder, block_for(single_succ(ENTRY_BLOCK_PTR_FOR_FN(source))), 0, nullptr);
    basic_block block;
    FOR_EACH_BB_FN(block, source)
        read_block(block);
    if (m_has_recursion)
        forget_frame(callee);
    m_frame = callee.caller;
    m_builder.block = callee.continuation;
    m_builder.position = position;

    if (!target)
        return;
    place result = whole_region(callee.returned, type);
    if (!is_scalar_type(type))
        copy(locate(target), &result, type);
    else
        store(locate(target), type, load(result, type));
}

void reader::read_call(gcall *call)
{
    if (is_directive_function(gimple_call_fndecl(call)))
        return;
    if (marker_kind_of(call) != marker_kind::none)
        return read_marker(call);
    if (is_annotation(call) || is_sanitizer_call(call))
        return;
    if (gimple_call_internal_p(call))
        return read_internal_call(call);
    tree callee = gimple_call_fndecl(call);
    if (!callee)
        return refuse("it calls a function through a pointer, so the effects are unknown");
    std::string name = plain_name(callee);
    if (m_loop.is_unmarked() && read_unmarked_call(call, name))
        return;
    /* Under _FORTIFY_SOURCE, memcpy and its like have inline bodies that only add a check. */
    if (function *source = is_fortified(callee) ? nullptr : body_of(callee)) {
        frame *active = m_frame;
        while (active && active->source != source)
            active = active->caller;
        if (active == &m_root)
            refuse("it calls '" + name + "', which holds the loop itself");
        if (active && m_loop.is_unmarked())
            refuse("'" + name + "' is recursive");
        if (can_copy_in(call, source->decl, name))
            active ? read_recursion(call, *active, name) : copy_in(call, source);
    } else if (is_routine(callee) && !fndecl_built_in_p(callee)) {
        read_routine_call(call, name);
    } else if (!read_stack_call(call) && !read_heap_call(call, name) &&
               !read_atomic_call(call, name) && !read_library_call(call, name)) {
        refuse(why_not_called(callee, name));
    }
    for (tree target : targets_of(call))
        note_assignment(target);
}

} // namespace accel
