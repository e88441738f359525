#include "plugin/runtime.h"

#include <cgraph.h>
#include <gimple-expr.h>
#include <stor-layout.h>

namespace accel
{

tree string_pointer(const std::string &text)
{
    return build_string_literal(static_cast<unsigned>(text.size() + 1), text.c_str());
}

tree build_record(const char *name, const std::vector<tree> &members, size_t size)
{
    tree type = make_node(RECORD_TYPE), fields = NULL_TREE;
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (tree member : members) {
        tree field = build_decl(BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, TREE_TYPE(member));
        DECL_CHAIN(field) = fields;
        fields = field;
        CONSTRUCTOR_APPEND_ELT(elements, field, member);
    }
    /* `#pragma pack` and -fpack-struct are for the program's own structures. */
    const unsigned packing = std::exchange(maximum_field_alignment, 0);
    finish_builtin_struct(type, name, fields, NULL_TREE);
    maximum_field_alignment = packing;
    gcc_assert(tree_to_uhwi(TYPE_SIZE_UNIT(type)) == size);
    tree record = build_constructor(type, elements);
    TREE_STATIC(record) = TREE_CONSTANT(record) = 1;
    return record;
}

tree define_static(const char *name, tree value, location_t location)
{
    tree variable = build_decl(location, VAR_DECL, create_tmp_var_name(name), TREE_TYPE(value));
    TREE_STATIC(variable) = TREE_USED(variable) = TREE_ADDRESSABLE(variable) = 1;
    DECL_ARTIFICIAL(variable) = DECL_IGNORED_P(variable) = 1;
    DECL_INITIAL(variable) = value;
    varpool_node::finalize_decl(variable);
    return variable;
}

tree call_runtime_as(const char *name, tree type, std::vector<tree> arguments)
{
    tree function = build_fn_decl(name, type);
    DECL_VISIBILITY(function) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(function) = 1;
    return build_call_array(TREE_TYPE(type), build_fold_addr_expr(function),
                            static_cast<int>(arguments.size()), arguments.data());
}

tree call_runtime(const char *name, tree result, std::vector<tree> arguments)
{
    std::vector<tree> types(arguments.size());
    std::transform(arguments.begin(), arguments.end(), types.begin(), [](tree argument) {
        return POINTER_TYPE_P(TREE_TYPE(argument)) ? ptr_type_node : TREE_TYPE(argument);
    });
    tree type = build_function_type_array(result, static_cast<int>(types.size()), types.data());
    return call_runtime_as(name, type, std::move(arguments));
}

} // namespace accel
