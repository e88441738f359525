/* Finds a marked loop's own variables, and the irregular ways in and out of a statement. */
#include "plugin/front/statements.h"

#include "plugin/front/loop-body.h"
#include "plugin/front/markers.h"
#include "plugin/front/spelling.h"

namespace accel
{
namespace
{

constexpr const char *use_a_flag = " leaves it early; use 'continue' and a flag instead";

/* Null unless `statement` is a loop or a `switch`. */
tree body_of(tree statement)
{
    switch (TREE_CODE(statement)) {
    case FOR_STMT:
        return FOR_BODY(statement);
    case WHILE_STMT: /* NOLINT(bugprone-branch-clone): the macros only happen to agree */
        return WHILE_BODY(statement);
    case DO_STMT:
        return DO_BODY(statement);
    case SWITCH_STMT:
        return SWITCH_STMT_BODY(statement);
    default:
        return NULL_TREE;
    }
}

/* From GCC 15 on, loops, `break` and `continue` can have a name among their operands. */
tree name_of(tree statement)
{
    for (int i = 0; i < TREE_OPERAND_LENGTH(statement); i++)
        if (tree operand = TREE_OPERAND(statement, i); operand && TREE_CODE(operand) == LABEL_DECL)
            return operand;
    return NULL_TREE;
}

/* Whether a `break`, `continue` or case label in the body of `statement` belongs to it. */
bool captures(tree statement, tree_code code)
{
    if (!body_of(statement))
        return false;
    return code == BREAK_STMT || (code == CASE_LABEL_EXPR) == (TREE_CODE(statement) == SWITCH_STMT);
}

/* The first statement with this code that belongs to something outside `root`. */
tree find_uncaptured(tree root, tree_code code)
{
    tree found = NULL_TREE;
    std::set<tree> capturing_bodies;
    visit_trees(&root, [&](tree *node) {
        if (found || capturing_bodies.count(*node))
            return false;
        if (TREE_CODE(*node) == code)
            found = *node;
        else if (captures(*node, code))
            capturing_bodies.insert(body_of(*node));
        return true;
    });
    return found;
}

void refuse_at(directive &record, tree statement, const std::string &text)
{
    if (statement)
        refuse(record, EXPR_LOC_OR_LOC(statement, record.loop_location), text);
}

void check_structured_jumps(tree loop, directive &record)
{
    /* The test and the step can hold statement expressions, which act on the loop around. */
    for (tree part : {FOR_COND(loop), FOR_BODY(loop), FOR_EXPR(loop)})
        refuse_at(record, find_uncaptured(part, BREAK_STMT), quoted("break") + use_a_flag);
    refuse_at(record, find_uncaptured(loop, CONTINUE_STMT),
              "'continue' in its header leaves it early; move that into the body");
    refuse_at(record, find_uncaptured(loop, CASE_LABEL_EXPR),
              "a 'switch' outside it jumps to this label; move the label out of the loop");
}

bool is_computed_goto(tree statement)
{
    return TREE_CODE(statement) == GOTO_EXPR &&
           TREE_CODE(GOTO_DESTINATION(statement)) != LABEL_DECL;
}

void check_statement(tree statement, directive &record)
{
    if (TREE_CODE(statement) == RETURN_EXPR)
        refuse_at(record, statement, quoted("return") + use_a_flag);
    else if (is_computed_goto(statement))
        refuse_at(record, statement, "a computed 'goto' may leave it early; use 'switch' instead");
    else if (needs_openmp(statement))
        refuse_at(record, statement,
                  "an OpenMP or OpenACC construct inside it is not handled yet; remove that one");
}

/* `inside` holds the loop's statements and the labels that it defines. */
void check_jump(const jump &each, const std::set<tree> &inside, directive &record)
{
    const bool from_inside = inside.count(each.statement) > 0;
    const bool to_inside = inside.count(each.label) > 0;
    const std::string label = quoted(key_of(each.label).second);
    if (TREE_CODE(each.statement) == ADDR_EXPR) {
        if (to_inside)
            refuse_at(record, each.statement,
                      "the address of its label " + label + " is taken; use 'switch' instead");
    } else if (from_inside && !to_inside) {
        refuse_at(record, each.statement, "the jump to " + label + use_a_flag);
    } else if (to_inside && !from_inside) {
        refuse_at(record, each.statement,
                  "the jump to " + label + " enters it midway; move the label out of the loop");
    }
}

void note_variable(tree declaration, directive &record)
{
    if (VAR_P(declaration) && !is_global_var(declaration))
        record.declared_inside.insert(key_of(declaration));
}

void note_variables_of(tree node, directive &record)
{
    if (TREE_CODE(node) == BIND_EXPR) {
        for (tree each = BIND_EXPR_VARS(node); each; each = DECL_CHAIN(each))
            note_variable(each, record);
    } else if (TREE_CODE(node) == COMPOUND_LITERAL_EXPR) {
        note_variable(COMPOUND_LITERAL_EXPR_DECL(node), record);
    } else if (TREE_CODE(node) == TARGET_EXPR) {
        note_variable(TARGET_EXPR_SLOT(node), record);
    }
}

tree label_defined_by(tree node)
{
    if (TREE_CODE(node) == LABEL_EXPR)
        return LABEL_EXPR_LABEL(node);
    return body_of(node) ? name_of(node) : NULL_TREE;
}

/* The expressions in `root`, and the labels that it defines. */
std::set<tree> contents_of(tree root)
{
    std::set<tree> inside;
    visit_trees(&root, [&](tree *node) {
        if (EXPR_P(*node))
            inside.insert(*node);
        if (tree label = label_defined_by(*node))
            inside.insert(label);
        return true;
    });
    return inside;
}

} // namespace

std::vector<jump> jumps_in(tree function_body)
{
    std::vector<jump> jumps;
    visit_trees(&function_body, [&](tree *node) {
        const tree_code code = TREE_CODE(*node);
        if (code == ASM_EXPR) {
            for (tree each = ASM_LABELS(*node); each; each = TREE_CHAIN(each))
                jumps.push_back({*node, TREE_VALUE(each)});
        } else if (code == GOTO_EXPR || code == ADDR_EXPR || code == BREAK_STMT ||
                   code == CONTINUE_STMT) {
            if (tree label = name_of(*node))
                jumps.push_back({*node, label});
        }
        return true;
    });
    return jumps;
}

void examine_loop(tree loop, const std::vector<jump> &jumps, directive &record)
{
    check_structured_jumps(loop, record);
    visit_trees(&loop, [&](tree *node) {
        check_statement(*node, record);
        note_variables_of(*node, record);
        return true;
    });
    const std::set<tree> inside = contents_of(loop);
    for (const jump &each : jumps) {
        if (TREE_CODE(each.statement) == BREAK_STMT && each.label == name_of(loop))
            refuse_at(record, each.statement, quoted("break") + use_a_flag);
        check_jump(each, inside, record);
    }
}

tree find_jump_into(tree statement, const std::vector<jump> &jumps)
{
    const std::set<tree> inside = contents_of(statement);
    for (const jump &each : jumps)
        if (inside.count(each.label) && !inside.count(each.statement))
            return each.statement;
    return find_uncaptured(statement, CASE_LABEL_EXPR);
}

tree find_untracked_exit(tree statement, const std::vector<jump> &jumps)
{
    const std::set<tree> inside = contents_of(statement);
    tree computed = NULL_TREE;
    visit_trees(&statement, [&](tree *node) {
        computed = is_computed_goto(*node) ? *node : computed;
        return true;
    });
    for (const jump &each : jumps) {
        if (inside.count(each.label))
            continue;
        if (TREE_CODE(each.statement) == ASM_EXPR && inside.count(each.statement))
            return each.statement;
        if (TREE_CODE(each.statement) == ADDR_EXPR && computed)
            return computed;
    }
    return NULL_TREE;
}

unsigned nest_depth(tree statement)
{
    unsigned deepest = 0;
    visit_trees(&statement, [&](tree *node) {
        if (TREE_CODE(*node) == FOR_STMT) {
            deepest = std::max(deepest, 1 + nest_depth(FOR_BODY(*node)));
            return false;
        }
        if (is_openmp_construct(*node) && is_openmp_loop(*node))
            deepest = std::max(deepest, 1 + nest_depth(OMP_BODY(*node)));
        return !is_openmp_construct(*node);
    });
    return deepest;
}

} // namespace accel
