#include "plugin/hold/calls.h"

#include "plugin/directive.h"
#include "plugin/hold/library.h"
#include "plugin/middle/checks.h"

#include <attribs.h>
#include <gimplify.h>
#include <varasm.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

constexpr int reads_and_writes = ACCEL_READS | ACCEL_WRITES;

/* Spells out a library function's letters for one call. Its steps say whether they could. */
class argument_reader
{
public:
    argument_reader(const gcall *call, const library_function &known)
        : m_call(call), m_letters(known.arguments), m_effect{known.kind, {}}
    {
    }

    call_effect read();

private:
    tree argument(unsigned index) const;
    tree buffer_length() const;
    bool add(unsigned index, tree bytes, int access);
    bool add_object(unsigned index, int access);
    bool add_variable(unsigned index);
    bool add_printed(unsigned index, bool has_precision);
    bool read_format(unsigned index);
    bool read_argument(unsigned index);

    const gcall *m_call;
    std::string m_letters;
    call_effect m_effect;
};

tree argument_reader::argument(unsigned index) const
{
    return gimple_call_arg(m_call, index);
}

tree argument_reader::buffer_length() const
{
    tree length = size_one_node;
    for (unsigned i = 0; i < m_letters.size(); i++)
        if (m_letters[i] == 'n')
            length = fold_build2(MULT_EXPR, sizetype, length, fold_convert(sizetype, argument(i)));
    return length;
}

bool argument_reader::add(unsigned index, tree bytes, int access)
{
    m_effect.ranges.push_back({argument(index), bytes, access});
    return POINTER_TYPE_P(TREE_TYPE(argument(index)));
}

bool argument_reader::add_object(unsigned index, int access)
{
    if (integer_zerop(argument(index)))
        return true;
    tree declared =
        chain_index(static_cast<int>(index), TYPE_ARG_TYPES(gimple_call_fntype(m_call)));
    if (!declared || !POINTER_TYPE_P(TREE_VALUE(declared)))
        return false;
    tree bytes = TYPE_SIZE_UNIT(TREE_TYPE(TREE_VALUE(declared)));
    return bytes ? add(index, bytes, access) : add_variable(index);
}

bool argument_reader::add_variable(unsigned index)
{
    tree pointer = argument(index);
    tree variable =
        TREE_CODE(pointer) == ADDR_EXPR ? get_base_address(TREE_OPERAND(pointer, 0)) : NULL_TREE;
    if (!variable || !VAR_P(variable) || !tree_fits_uhwi_p(DECL_SIZE_UNIT(variable)))
        return false;
    m_effect.ranges.push_back(
        {build_fold_addr_expr(variable), DECL_SIZE_UNIT(variable), reads_and_writes});
    return true;
}

/* With a precision, the characters need not have an end. */
bool argument_reader::add_printed(unsigned index, bool has_precision)
{
    if (index >= gimple_call_num_args(m_call))
        return false;
    if (!has_precision || c_getstr(argument(index)))
        return add(index, NULL_TREE, ACCEL_READS);
    m_effect.kind = call_kind::reads_anything;
    return true;
}

/* A format that is not a literal can only follow the pointers that it is given. */
bool argument_reader::read_format(unsigned index)
{
    const char *format = c_getstr(argument(index));
    if (!format) {
        for (unsigned i = index + 1; i < gimple_call_num_args(m_call); i++)
            if (POINTER_TYPE_P(TREE_TYPE(argument(i))))
                return false;
        return add(index, NULL_TREE, ACCEL_READS);
    }
    while ((format = strchr(format, '%'))) {
        std::string modifiers(format + 1, strspn(format + 1, "-+ #'0123456789.*hlLqjzt"));
        char conversion = format[1 + modifiers.size()];
        if (!conversion || !strchr("%maAcdeEfFgGiopsuxX", conversion))
            return false;
        index += static_cast<unsigned>(std::count(modifiers.begin(), modifiers.end(), '*')) +
                 !strchr("%m", conversion);
        if (conversion == 's' && !add_printed(index, strpbrk(modifiers.c_str(), ".l")))
            return false;
        format += modifiers.size() + 2;
    }
    return true;
}

bool argument_reader::read_argument(unsigned index)
{
    bool writes_all = m_effect.kind == call_kind::copy || m_effect.kind == call_kind::fill;
    switch (m_letters[index]) {
    case 'S':
        return !has_memory_streams();
    case 'F':
        return read_format(index);
    case 's':
        return add(index, NULL_TREE, ACCEL_READS);
    case 'o':
        return add_object(index, reads_and_writes);
    case 'b':
        return add_variable(index);
    case 'r':
        return add(index, buffer_length(), ACCEL_READS);
    case 'l':
        return add(index, buffer_length(), ACCEL_READS | ACCEL_AT_MOST);
    case 'w':
        return add(index, buffer_length(), writes_all ? ACCEL_WRITES : reads_and_writes);
    default:
        return true;
    }
}

call_effect argument_reader::read()
{
    bool is_understood = gimple_call_num_args(m_call) >= m_letters.size();
    for (unsigned i = 0; is_understood && i < m_letters.size(); i++)
        is_understood = read_argument(i);
    return is_understood ? m_effect : call_effect{call_kind::unseen, {}};
}

function *body_of(tree callee)
{
    cgraph_node *node = cgraph_node::get(callee);
    function *source = node ? DECL_STRUCT_FUNCTION(node->ultimate_alias_target()->decl) : nullptr;
    return source && source->cfg && !lookup_attribute("ifunc", DECL_ATTRIBUTES(callee)) ? source
                                                                                        : nullptr;
}

/* A system header's inline body only stands in for the library's function. */
bool is_from_library(tree callee)
{
    return DECL_EXTERNAL(callee) && (!body_of(callee) || DECL_IN_SYSTEM_HEADER(callee));
}

bool may_be_interposed(tree callee)
{
    return !DECL_DECLARED_INLINE_P(callee) && flag_semantic_interposition &&
           !decl_binds_to_current_def_p(callee);
}

/* A pure function of another file may run loops. */
call_kind kind_by_attributes(const gcall *call, tree callee)
{
    int flags = gimple_call_flags(call);
    if (flags & ECF_CONST)
        return call_kind::bounded;
    return (flags & ECF_PURE) && is_of_system(callee) ? call_kind::reads_anything
                                                      : call_kind::unseen;
}

} // namespace

call_effect effect_of(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    if (gimple_call_internal_p(call) || is_sanitizer_call(call) || is_directive_function(callee))
        return {call_kind::bounded, {}};
    if (!callee)
        return {call_kind::unseen, {}};
    const library_function *known =
        is_from_library(callee) ? find_library_function(callee) : nullptr;
    if (known)
        return argument_reader(call, *known).read();
    return {defined_callee(call) ? call_kind::defined : kind_by_attributes(call, callee), {}};
}

function *defined_callee(const gcall *call)
{
    function *body = likely_callee(call);
    return body && !may_be_interposed(gimple_call_fndecl(call)) ? body : nullptr;
}

function *likely_callee(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    return callee && !DECL_WEAK(callee) ? body_of(callee) : nullptr;
}

} // namespace accel
