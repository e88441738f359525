#include "plugin/middle/routine-symbols.h"

#include <gimplify.h>
#include <target.h>

extern "C" {
#include "libgomp-offload/abi.h"
}

namespace accel
{
namespace
{

/* Types are spelt by what matters to a call, so that files may name them differently. */
std::string spell_type(tree type)
{
    if (POINTER_TYPE_P(type))
        return may_write_through(type) ? "void *" : "const void *";
    std::string bits = std::to_string(int_size_in_bytes(type) * BITS_PER_UNIT);
    if (INTEGRAL_TYPE_P(type))
        return TREE_CODE(type) == BOOLEAN_TYPE ? "_Bool"
                                               : (TYPE_UNSIGNED(type) ? "uint" : "int") + bits;
    if (SCALAR_FLOAT_TYPE_P(type))
        return "float" + bits;
    if (!RECORD_OR_UNION_TYPE_P(type))
        return VOID_TYPE_P(type) ? "void" : spell_type(TREE_TYPE(type)) + "[" + bits + " bits]";
    std::string members;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        members += spell_type(TREE_TYPE(field)) + "; ";
    return "{" + members + bits + " bits}";
}

std::string spell_signature(tree result, const std::vector<tree> &parameters)
{
    std::string list;
    for (tree type : parameters)
        list += (list.empty() ? "" : ", ") + spell_type(type);
    return spell_type(result) + " (" + list + ")";
}

tree text_or_null(const std::string &text)
{
    return text.empty()
               ? null_pointer_node
               : build_string_literal(static_cast<unsigned>(text.size() + 1), text.c_str());
}

/* Every record here is made of words of a pointer's size. */
tree declare_words(tree name, size_t count)
{
    tree variable =
        build_decl(UNKNOWN_LOCATION, VAR_DECL, name, build_array_type_nelts(ptr_type_node, count));
    TREE_USED(variable) = TREE_ADDRESSABLE(variable) = 1;
    DECL_ARTIFICIAL(variable) = DECL_IGNORED_P(variable) = 1;
    SET_DECL_ASSEMBLER_NAME(variable, name);
    return variable;
}

/* With a section of its own, it keeps nothing alive that the linker could otherwise discard. */
tree define_words(tree variable, const std::vector<tree> &words)
{
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (tree word : words) {
        tree index = size_int(vec_safe_length(elements));
        CONSTRUCTOR_APPEND_ELT(elements, index, fold_convert(ptr_type_node, word));
    }
    tree contents = build_constructor(TREE_TYPE(variable), elements);
    TREE_STATIC(contents) = TREE_CONSTANT(contents) = TREE_STATIC(variable) = 1;
    DECL_EXTERNAL(variable) = 0;
    DECL_INITIAL(variable) = contents;
    std::string section = std::string(".data.") + IDENTIFIER_POINTER(DECL_NAME(variable));
    set_decl_section_name(variable, section.c_str());
    varpool_node::finalize_decl(variable);
    varpool_node::get(variable)->analyze();
    return variable;
}

tree define_local_words(const char *prefix, const std::vector<tree> &words)
{
    return define_words(declare_words(create_tmp_var_name(prefix), words.size()), words);
}

/* It is a weak reference until this file defines it. */
tree record_of(tree routine)
{
    std::string symbol =
        targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(routine)));
    tree name = get_identifier((ACCEL_ROUTINE_PREFIX + symbol).c_str());
    if (varpool_node *known = varpool_node::get_for_asmname(name))
        return known->decl;
    tree record = declare_words(name, sizeof(accel_routine) / sizeof(void *));
    TREE_PUBLIC(record) = DECL_EXTERNAL(record) = DECL_WEAK(record) = 1;
    DECL_ATTRIBUTES(record) = tree_cons(get_identifier("weak"), NULL_TREE, NULL_TREE);
    DECL_VISIBILITY(record) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(record) = 1;
    varpool_node::get_create(record);
    return record;
}

tree address_of(tree object)
{
    if (DECL_P(object))
        TREE_ADDRESSABLE(object) = 1;
    return build_fold_addr_expr(object);
}

tree own_code(tree routine)
{
    symtab_node *alias = cgraph_node::get(routine)->noninterposable_alias();
    return alias ? address_of(alias->decl) : null_pointer_node;
}

tree define_slots(const std::vector<capture> &passed)
{
    std::vector<tree> addresses(passed.size());
    std::transform(passed.begin(), passed.end(), addresses.begin(),
                   [](const capture &captured) { return address_of(captured.variable); });
    return passed.empty() ? null_pointer_node
                          : address_of(define_local_words("accel_slots", addresses));
}

} // namespace

void export_routine(tree routine, const routine_contents &contents)
{
    std::vector<tree> parameters;
    for (tree parameter = DECL_ARGUMENTS(routine); parameter; parameter = DECL_CHAIN(parameter))
        parameters.push_back(TREE_TYPE(parameter));
    tree record = record_of(routine);
    DECL_ATTRIBUTES(record) = NULL_TREE;
    DECL_WEAK(record) = DECL_WEAK(routine);
    DECL_VISIBILITY(record) = DECL_VISIBILITY(routine);
    define_words(record, {size_int(ACCEL_ABI_VERSION), own_code(routine),
                          text_or_null(spell_signature(TREE_TYPE(TREE_TYPE(routine)), parameters)),
                          text_or_null(contents.air), text_or_null(contents.refusal),
                          define_slots(contents.passed), size_int(contents.passed.size()),
                          size_int(contents.local_bytes)});
}

tree import_for(const gcall *call)
{
    static std::map<std::pair<tree, std::string>, tree> imports;
    std::vector<tree> parameters(gimple_call_num_args(call));
    for (unsigned i = 0; i < parameters.size(); i++)
        parameters[i] = parameter_type(call, i);
    tree callee = gimple_call_fndecl(call);
    std::string signature = spell_signature(gimple_call_return_type(call), parameters);
    tree &import = imports[{callee, signature}];
    if (!import)
        import = define_local_words("accel_import", {address_of(record_of(callee)),
                                                     address_of(callee), text_or_null(signature)});
    return import;
}

bool may_write_through(tree type)
{
    return POINTER_TYPE_P(type) && !TYPE_READONLY(strip_array_types(TREE_TYPE(type)));
}

tree parameter_type(const gcall *call, unsigned index)
{
    tree declared = chain_index(static_cast<int>(index), TYPE_ARG_TYPES(gimple_call_fntype(call)));
    return declared ? TREE_VALUE(declared) : TREE_TYPE(gimple_call_arg(call, index));
}

} // namespace accel
