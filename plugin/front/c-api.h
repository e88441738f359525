/* What the plugin uses of GCC's C front end. The compilers of other languages and lto1 lack these
   symbols, so each is declared weak: one that is missing here stops them loading the plugin. */
#ifndef ACCEL_PLUGIN_FRONT_C_API_H
#define ACCEL_PLUGIN_FRONT_C_API_H

/* c-common.h must be the one to include diagnostic-core.h, so this file comes before gcc.h and
   holds that header back. */
#define GCC_DIAGNOSTIC_CORE_H
#include "plugin/gcc.h"
#undef GCC_DIAGNOSTIC_CORE_H

#include <bversion.h>
#include <c-family/c-common.h>
#include <c-family/c-pragma.h>
#include <c-tree.h>

namespace accel
{

/* g++ keeps default arguments in a function's type, and a redeclaration must not repeat them. */
template <typename symbol> struct without_defaults {
    using type = symbol;
};
template <typename result, typename... parameters> struct without_defaults<result(parameters...)> {
    using type = result(parameters...);
};

} // namespace accel

/* NOLINTBEGIN(bugprone-macro-parentheses, readability-redundant-declaration) */
#define ACCEL_WEAK(symbol)                                                                         \
    extern accel::without_defaults<decltype(symbol)>::type symbol __attribute__((weak))

ACCEL_WEAK(add_stmt);
ACCEL_WEAK(build_array_declarator);
ACCEL_WEAK(build_array_ref);
ACCEL_WEAK(build_binary_op);
ACCEL_WEAK(build_component_ref);
ACCEL_WEAK(build_compound_expr);
ACCEL_WEAK(build_conditional_expr);
ACCEL_WEAK(build_external_ref);
ACCEL_WEAK(build_id_declarator);
ACCEL_WEAK(build_indirect_ref);
ACCEL_WEAK(build_null_declspecs);
ACCEL_WEAK(build_unary_op);
ACCEL_WEAK(c_build_function_call_vec);
ACCEL_WEAK(c_cast_expr);
ACCEL_WEAK(c_expr_sizeof_expr);
ACCEL_WEAK(c_expr_sizeof_type);
ACCEL_WEAK(c_fully_fold);
ACCEL_WEAK(c_invoke_pragma_handler);
ACCEL_WEAK(c_objc_common_truthvalue_conversion);
ACCEL_WEAK(c_register_pragma_with_expansion);
ACCEL_WEAK(c_sizeof_or_alignof_type);
ACCEL_WEAK(convert_lvalue_to_rvalue);
ACCEL_WEAK(cpp_define);
ACCEL_WEAK(cpp_get_callbacks);
ACCEL_WEAK(cpp_get_options);
ACCEL_WEAK(cpp_peek_token);
ACCEL_WEAK(current_stmt_tree);
ACCEL_WEAK(declspecs_add_type);
ACCEL_WEAK(finish_declspecs);
ACCEL_WEAK(groktypename);
ACCEL_WEAK(keep_next_level);
ACCEL_WEAK(lookup_name);
ACCEL_WEAK(make_pointer_declarator);
ACCEL_WEAK(mark_exp_read);
ACCEL_WEAK(parse_in);
ACCEL_WEAK(pch_file);
ACCEL_WEAK(pragma_lex);
ACCEL_WEAK(pushdecl);
ACCEL_WEAK(set_array_declarator_inner);
ACCEL_WEAK(xref_tag);

#undef ACCEL_WEAK
/* NOLINTEND(bugprone-macro-parentheses, readability-redundant-declaration) */

#endif
