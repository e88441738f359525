#include "plugin/front/atomic.h"

#include <gimple-expr.h>
#include <gimplify.h>
#include <memmodel.h>

#include "plugin/concurrency.h"
#include "plugin/front/attach.h"
#include "plugin/front/markers.h"
#include "plugin/front/statements.h"
#include "plugin/middle/names.h"

namespace accel
{
namespace
{

bool is_step(tree_code code)
{
    return code == PREINCREMENT_EXPR || code == PREDECREMENT_EXPR || code == POSTINCREMENT_EXPR ||
           code == POSTDECREMENT_EXPR;
}

/* The places in an expression where `target` is read. A SAVE_EXPR may have its value already. */
std::vector<tree *> uses_of(tree target, tree *expression)
{
    std::vector<tree *> uses;
    visit_each_place(expression, [&](tree *node) {
        if (TREE_CODE(*node) == SAVE_EXPR)
            return false;
        bool is_use = TREE_CODE(*node) == TREE_CODE(target) &&
                      operand_equal_p(*node, target, OEP_LEXICOGRAPHIC | OEP_MATCH_SIDE_EFFECTS);
        if (is_use)
            uses.push_back(node);
        return !is_use;
    });
    return uses;
}

/* The outermost change to something that uses its old value; failing that, a plain assignment. */
tree *find_update(tree *statement)
{
    tree *found = nullptr;
    visit_trees(statement, [&](tree *node) {
        tree_code code = TREE_CODE(*node);
        if (!found &&
            (is_step(code) || (code == MODIFY_EXPR &&
                               !uses_of(TREE_OPERAND(*node, 0), &TREE_OPERAND(*node, 1)).empty())))
            found = node;
        return !found && code != STATEMENT_LIST && code != BIND_EXPR && code != TARGET_EXPR;
    });
    return found || TREE_CODE(*statement) != MODIFY_EXPR ? found : statement;
}

bool fits_an_atomic(tree target)
{
    tree type = TREE_TYPE(target);
    bool is_bit_field =
        TREE_CODE(target) == COMPONENT_REF && DECL_BIT_FIELD_TYPE(TREE_OPERAND(target, 1));
    return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type)) &&
           int_size_in_bytes(type) <= 8 && !is_bit_field;
}

/* What an increment or a decrement makes of `target`. */
tree stepped(tree update, tree target)
{
    tree_code code = TREE_CODE(update);
    tree amount = TREE_OPERAND(update, 1);
    bool rises = code == PREINCREMENT_EXPR || code == POSTINCREMENT_EXPR;
    tree type = TREE_TYPE(target);
    if (POINTER_TYPE_P(type)) {
        amount = fold_convert(sizetype, amount);
        return build2(POINTER_PLUS_EXPR, type, target,
                      rises ? amount : fold_build1(NEGATE_EXPR, sizetype, amount));
    }
    /* A narrow type is promoted, so it may wrap around. */
    tree wide = INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) < TYPE_PRECISION(integer_type_node)
                    ? integer_type_node
                    : type;
    return fold_convert(type, build2(rises ? PLUS_EXPR : MINUS_EXPR, wide,
                                     fold_convert(wide, target), fold_convert(wide, amount)));
}

/* Whether it is the kind of value that nearly always differs from the old one. */
bool accumulates(tree value)
{
    while (CONVERT_EXPR_P(value))
        value = TREE_OPERAND(value, 0);
    tree_code code = TREE_CODE(value);
    return code == PLUS_EXPR || code == MINUS_EXPR || code == POINTER_PLUS_EXPR ||
           code == BIT_AND_EXPR || code == BIT_IOR_EXPR || code == BIT_XOR_EXPR;
}

bool can_be_duplicated(tree value)
{
    bool can = true;
    visit_trees(&value, [&](tree *node) {
        tree_code code = TREE_CODE(*node);
        return can &= code != SAVE_EXPR && code != TARGET_EXPR && code != BIND_EXPR &&
                      code != STATEMENT_LIST;
    });
    return can;
}

tree sequence(tree first, tree second)
{
    return build2(COMPOUND_EXPR, TREE_TYPE(second), first, second);
}

tree assign(tree target, tree value)
{
    return build2(MODIFY_EXPR, void_type_node, target, value);
}

/* It is constant for as long as its caller runs, so GCC may move it out of loops. */
tree call_concurrency_test()
{
    tree test =
        build_fn_decl(concurrency_test, build_function_type_list(integer_type_node, NULL_TREE));
    TREE_READONLY(test) = 1;
    DECL_ATTRIBUTES(test) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    DECL_VISIBILITY(test) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(test) = 1;
    return build_call_expr(test, 0);
}

class rewriter
{
public:
    rewriter(tree update, location_t location);
    /* An expression with the value of the update. `marker` may be null. */
    tree rewritten(tree marker, bool is_always_atomic = false);

private:
    tree new_temporary(tree value);
    void evaluate_operands(tree *value);
    void express_value();
    tree as_type(tree type, tree value) const;
    tree call_atomic(built_in_function for_one_byte, std::vector<tree> arguments) const;
    tree atomic_update();

    tree m_update, m_target, m_type, m_bits;
    location_t m_location;
    tree m_prelude; /* declares the temporaries */
    tree m_old = NULL_TREE, m_new = NULL_TREE, m_address = NULL_TREE;
    tree m_value = NULL_TREE; /* the new one, from m_old */
};

rewriter::rewriter(tree update, location_t location)
    : m_update(update), m_target(TREE_OPERAND(update, 0)),
      m_type(TYPE_MAIN_VARIANT(TREE_TYPE(m_target))),
      m_bits(build_nonstandard_integer_type(int_size_in_bytes(m_type) * BITS_PER_UNIT, true)),
      m_location(location), m_prelude(void_node)
{
}

tree rewriter::new_temporary(tree value)
{
    tree variable = create_tmp_var_raw(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    DECL_SOURCE_LOCATION(variable) = m_location;
    tree start = build4(TARGET_EXPR, TREE_TYPE(variable), variable, value, NULL_TREE, NULL_TREE);
    TREE_SIDE_EFFECTS(start) = 1;
    m_prelude = sequence(m_prelude, start);
    return variable;
}

/* Evaluates once, beforehand, whatever is always needed and does not involve the target. */
void rewriter::evaluate_operands(tree *value)
{
    tree_code code = TREE_CODE(*value);
    if (uses_of(m_target, value).empty()) {
        if (!TREE_CONSTANT(*value) && !VOID_TYPE_P(TREE_TYPE(*value)))
            *value = new_temporary(*value);
    } else if (code == CALL_EXPR) {
        for (int i = 0; i < call_expr_nargs(*value); i++)
            evaluate_operands(&CALL_EXPR_ARG(*value, i));
    } else if (code == COND_EXPR) {
        evaluate_operands(&COND_EXPR_COND(*value));
    } else if (UNARY_CLASS_P(*value) || BINARY_CLASS_P(*value) || COMPARISON_CLASS_P(*value)) {
        for (int i = 0; i < TREE_OPERAND_LENGTH(*value); i++)
            evaluate_operands(&TREE_OPERAND(*value, i));
    }
}

tree rewriter::as_type(tree type, tree value) const
{
    return SCALAR_FLOAT_TYPE_P(m_type) ? build1(VIEW_CONVERT_EXPR, type, value)
                                       : fold_convert(type, value);
}

tree rewriter::call_atomic(built_in_function for_one_byte, std::vector<tree> arguments) const
{
    auto code =
        static_cast<built_in_function>(for_one_byte + exact_log2(int_size_in_bytes(m_type)));
    arguments.insert(arguments.begin(), unshare_expr(m_address));
    return build_call_expr_loc_array(m_location, builtin_decl_explicit(code),
                                     static_cast<int>(arguments.size()), arguments.data());
}

tree rewriter::atomic_update()
{
    tree relaxed = build_int_cst(integer_type_node, MEMMODEL_RELAXED);
    tree seen = new_temporary(build_zero_cst(m_bits));
    TREE_ADDRESSABLE(seen) = 1;
    tree is_done = call_atomic(
        BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1,
        {build_fold_addr_expr(seen), as_type(m_bits, m_new), boolean_false_node, relaxed, relaxed});
    /* A maximum seldom changes, and then threads need not queue for it. */
    if (!accumulates(m_value))
        is_done = build2(TRUTH_ORIF_EXPR, boolean_type_node,
                         build2(EQ_EXPR, boolean_type_node, as_type(m_bits, m_new), seen), is_done);
    tree attempt = sequence(sequence(assign(m_old, as_type(m_type, seen)), assign(m_new, m_value)),
                            build1(EXIT_EXPR, void_type_node, is_done));
    tree loop = build1(LOOP_EXPR, void_type_node, attempt);
    TREE_SIDE_EFFECTS(loop) = 1;
    return sequence(
        assign(seen, fold_convert(m_bits, call_atomic(BUILT_IN_ATOMIC_LOAD_1, {relaxed}))), loop);
}

void rewriter::express_value()
{
    if (is_step(TREE_CODE(m_update))) {
        m_value = stepped(m_update, m_old);
        return;
    }
    m_value = unshare_expr(TREE_OPERAND(m_update, 1));
    evaluate_operands(&m_value);
    for (tree *use : uses_of(m_target, &m_value))
        *use = m_old;
}

tree rewriter::rewritten(tree marker, bool is_always_atomic)
{
    m_old = new_temporary(build_zero_cst(m_type));
    m_new = new_temporary(build_zero_cst(m_type));
    express_value();
    if (tree base = get_base_address(m_target); base && DECL_P(base))
        TREE_ADDRESSABLE(base) = 1;
    m_address = build_fold_addr_expr(m_target);
    if (!DECL_P(m_target)) {
        m_address = new_temporary(m_address);
        DECL_NAME(m_address) = get_identifier(user_name(m_target).c_str());
    }
    tree place = DECL_P(m_target) ? m_target : build1(INDIRECT_REF, m_type, m_address);
    tree plain = sequence(sequence(assign(m_old, place), assign(m_new, unshare_expr(m_value))),
                          assign(unshare_expr(place), m_new));
    tree change = atomic_update();
    if (!is_always_atomic && can_be_duplicated(m_value))
        change = build3(COND_EXPR, void_type_node, call_concurrency_test(), change, plain);
    if (marker)
        change = sequence(marker, change);
    tree_code code = TREE_CODE(m_update);
    bool gives_old = code == POSTINCREMENT_EXPR || code == POSTDECREMENT_EXPR;
    tree whole = sequence(sequence(m_prelude, change), gives_old ? m_old : m_new);
    SET_EXPR_LOCATION(whole, EXPR_LOC_OR_LOC(m_update, m_location));
    return whole;
}

bool could_be_reduction(tree update, tree statement)
{
    while (CONVERT_EXPR_P(statement) || TREE_CODE(statement) == COMPOUND_EXPR)
        statement = TREE_OPERAND(statement, TREE_CODE(statement) == COMPOUND_EXPR);
    return update == statement && DECL_P(TREE_OPERAND(update, 0));
}

void lower(tree *marker, tree *statement)
{
    parsed_directive &parsed = *directive_begun_by(*marker);
    parsed.attached = true;
    tree *update = parsed.malformed || seen_error() ? nullptr : find_update(statement);
    if (update && !fits_an_atomic(TREE_OPERAND(*update, 0))) {
        report_ignored(parsed, "needs a whole integer, pointer, float or double");
        update = nullptr;
    }
    tree kept = update && could_be_reduction(*update, *statement) ? *marker : NULL_TREE;
    if (update)
        *update = rewriter(*update, parsed.location).rewritten(kept);
    if (kept)
        *marker = build_empty_stmt(parsed.location);
    else
        remove_begin_marker(marker);
}

} // namespace

tree atomic_assignment(tree target, tree value, location_t location)
{
    if (!fits_an_atomic(target))
        return NULL_TREE;
    return rewriter(assign(target, value), location).rewritten(NULL_TREE, true);
}

void lower_atomic_directives(tree *function_body)
{
    visit_trees(function_body, [](tree *node) {
        if (TREE_CODE(*node) != STATEMENT_LIST)
            return true;
        for (tree_stmt_iterator at = tsi_start(*node); !tsi_end_p(at); tsi_next(&at)) {
            const parsed_directive *parsed = directive_begun_by(tsi_stmt(at));
            tree *next = statements_after(at).first;
            if (!parsed || parsed->kind != directive_kind::atomic || !next)
                continue;
            if (holds_openmp_atomic(*next))
                remove_begin_marker(tsi_stmt_ptr(at));
            else if (is_update(*next))
                lower(tsi_stmt_ptr(at), next);
        }
        return true;
    });
}

} // namespace accel
