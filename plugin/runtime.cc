#include "plugin/runtime.h"

#include <attribs.h>
#include <cgraph.h>
#include <gimple-expr.h>
#include <stor-layout.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

tree declare_hold(tree name)
{
    tree type =
        build_array_type_nelts(uint64_type_node, sizeof(struct accel_hold) / sizeof(uint64_t));
    tree hold = build_decl(BUILTINS_LOCATION, VAR_DECL, name, type);
    DECL_EXTERNAL(hold) = TREE_PUBLIC(hold) = TREE_USED(hold) = TREE_ADDRESSABLE(hold) = 1;
    DECL_ARTIFICIAL(hold) = DECL_IGNORED_P(hold) = 1;
    DECL_VISIBILITY(hold) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(hold) = 1;
    /* Even code without -fPIC may end up in a library, and dlopen has little room for any other
       model. In a program, the linker puts a faster one in its place. */
    DECL_ATTRIBUTES(hold) = make_attribute("tls_model", "global-dynamic", NULL_TREE);
    set_decl_tls_model(hold, TLS_MODEL_GLOBAL_DYNAMIC);
    return hold;
}

} // namespace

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

tree hold_address()
{
    tree name = get_identifier("accel_hold");
    varpool_node *known = varpool_node::get_for_asmname(name);
    return fold_convert(ptr_type_node,
                        build_fold_addr_expr(known ? known->decl : declare_hold(name)));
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
