/* The passes. Offloading runs once for the whole file, after every function has been lowered and
   before any is optimised. All routines and loops are read before any loop is rewritten, since one
   may call the function that holds another. */
#include "plugin/middle/gimple.h"

#include <context.h>
#include <tree-pass.h>

#include "plugin/hold/holds.h"
#include "plugin/middle/routine.h"
#include "plugin/middle/translate.h"
#include "plugin/offload.h"
#include "plugin/options.h"

namespace accel
{
namespace
{

struct function_work {
    function *source;
    std::vector<marked_loop> loops;
    std::vector<std::pair<const marked_loop *, loop_contents>> launches;
    std::vector<launch_site> sites;
};

bool calls_marker(const cgraph_node *node)
{
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
        if (marker_kind_of(call->callee->decl) != marker_kind::none)
            return true;
    return false;
}

/* A loop inside one that runs in parallel belongs to its nest. Otherwise it stands alone. */
void translate_loops(function_work &work)
{
    for (const marked_loop &loop : work.loops) {
        bool is_inner =
            std::any_of(work.launches.begin(), work.launches.end(), [&](const auto &outer) {
                return outer.second.chunk && outer.first->contains(gimple_bb(loop.begin));
            });
        if (is_inner)
            check_inner_loop(loop);
        else
            work.launches.emplace_back(&loop, translate(loop));
    }
}

void rewrite(function_work &work)
{
    for (const auto &launch : work.launches)
        work.sites.push_back(insert_launch(*launch.first, launch.second));
    remove_markers();
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
}

/* The compiler for an OpenMP or OpenACC target could not link a launch. */
void find_loops(function_work &work)
{
    work.loops = find_marked_loops();
    if (!cgraph_node::get(work.source->decl)->offloadable)
        return;
    for (const marked_loop &loop : std::exchange(work.loops, {}))
        warn_or_fail(loop.clauses->location, "loop runs sequentially: %s",
                     "it is in code for an OpenMP or OpenACC target");
}

std::vector<function *> exported_routines()
{
    std::vector<function *> routines;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node)
        if (is_exported_routine(node->decl))
            routines.push_back(DECL_STRUCT_FUNCTION(node->decl));
    std::reverse(routines.begin(), routines.end());
    return routines;
}

bool has_work()
{
    static const bool has_routines = [] {
        cgraph_node *node;
        FOR_EACH_DEFINED_FUNCTION(node)
        if (is_exported_routine(node->decl))
            return true;
        return false;
    }();
    return has_markers() || has_routines;
}

void translate_routines()
{
    for (function *routine : exported_routines()) {
        push_cfun(routine);
        translate_routine();
        pop_cfun();
    }
}

void offload_all()
{
    std::vector<function_work> functions;
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node)
        if (calls_marker(node))
            functions.push_back({DECL_STRUCT_FUNCTION(node->decl), {}, {}, {}});
    std::sort(functions.begin(), functions.end(), [](const auto &one, const auto &other) {
        return one.source->funcdef_no < other.source->funcdef_no;
    });
    for (auto step : {find_loops, translate_loops, rewrite})
        for (function_work &work : functions) {
            push_cfun(work.source);
            step(work);
            pop_cfun();
        }
    file_launches launches;
    for (function_work &work : functions)
        launches[work.source] = std::move(work.sites);
    add_holds(launches);
}

/* Host threads would spoil the counts of -fprofile-generate. -pthread makes the same choice. */
void count_atomically()
{
    if (!global_options_set.x_flag_profile_update)
        flag_profile_update = PROFILE_UPDATE_PREFER_ATOMIC;
}

pass_data describe_pass(opt_pass_type type, const char *name)
{
    return {type, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0};
}

struct offload_pass : simple_ipa_opt_pass {
    offload_pass() : simple_ipa_opt_pass(describe_pass(SIMPLE_IPA_PASS, "accel"), g)
    {
    }

    bool gate(function *) override
    {
        return has_work();
    }

    unsigned execute(function *) override
    {
        count_atomically();
        translate_routines();
        offload_all();
        return 0;
    }
};

/* At -O0 GCC drops the body of a C99 `inline` function, unless that function is to be optimised.
   This file never emits it, so saying so changes no code. */
struct keep_inlines_pass : gimple_opt_pass {
    keep_inlines_pass() : gimple_opt_pass(describe_pass(GIMPLE_PASS, "*accel_keep_inlines"), g)
    {
    }

    bool gate(function *) override
    {
        return has_work();
    }

    unsigned execute(function *caller) override
    {
        for (cgraph_edge *call = cgraph_node::get(caller->decl)->callees; call;
             call = call->next_callee) {
            tree callee = call->callee->decl;
            if (!call->callee->definition || !DECL_EXTERNAL(callee) || opt_for_fn(callee, optimize))
                continue;
            gcc_options optimising = global_options;
            optimising.x_optimize = 1;
            DECL_FUNCTION_SPECIFIC_OPTIMIZATION(callee) =
                build_optimization_node(&optimising, &global_options_set);
        }
        return 0;
    }
};

void add_pass(const char *plugin_name, opt_pass *pass, pass_positioning_ops side,
              const char *neighbour)
{
    register_pass_info placement = {pass, neighbour, 1, side};
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &placement);
}

} // namespace

void register_offload_passes(const char *plugin_name)
{
    add_pass(plugin_name, new keep_inlines_pass, PASS_POS_INSERT_AFTER, "*build_cgraph_edges");
    add_pass(plugin_name, new offload_pass, PASS_POS_INSERT_BEFORE, "*free_lang_data");
}

} // namespace accel
