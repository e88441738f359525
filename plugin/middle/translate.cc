#include "plugin/middle/translate.h"

#include "plugin/middle/chunk.h"
#include "plugin/middle/distinct.h"
#include "plugin/middle/dump.h"
#include "plugin/middle/reader.h"
#include "plugin/middle/self-copies.h"
#include "plugin/middle/splitting.h"
#include "plugin/middle/sharing.h"
#include "plugin/options.h"

extern "C" {
#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "codegen/analysis/analysis.h"
#include "codegen/plan/plan.h"
#include "codegen/schedule/nest.h"
}

namespace accel
{
namespace
{

const char sequentially[] = "loop runs sequentially";
const char on_threads[] = "loop runs on host threads";
const char in_order[] = "inner loop runs in order within each thread";

/* GCC keeps quiet about system headers, and the user cannot change them. */
location_t visible(location_t location, const directive &clauses)
{
    location = expansion_point_location_if_in_system_header(location);
    return in_system_header_at(location) ? clauses.loop_location : location;
}

void complain(const directive &clauses, const char *outcome, const refusal &cause,
              const std::vector<refusal> &notes = {})
{
    auto_diagnostic_group group;
    location_t location = visible(cause.location, clauses);
    if (!warn_or_fail(location, "%s: %s", outcome, cause.text.c_str()))
        return;
    for (const refusal &note : notes)
        inform(visible(note.location, clauses), "%s", note.text.c_str());
    if (notes.empty() && location != clauses.loop_location)
        inform(clauses.location, "the loop is marked here");
}

void complain(const directive &clauses, const char *outcome, const reader &source,
              const finding &found)
{
    std::vector<refusal> notes;
    for (const remark &note : found.notes)
        if (note.text)
            notes.push_back({source.location_of(note.position), note.text});
    complain(clauses, outcome, {source.location_of(found.cause.position), found.cause.text}, notes);
}

loop_contents sequential(const std::string &cause)
{
    loop_contents contents;
    contents.text = cause;
    return contents;
}

loop_contents refused(const directive &clauses, const refusal &cause)
{
    complain(clauses, sequentially, cause);
    return sequential(cause.text);
}

void report(const directive &clauses, const reader &source, const verdict &reached)
{
    inform(clauses.location, "loop %qs can run in parallel", clauses.name.c_str());
    for (unsigned i = 0; i < reached.report.count; i++)
        inform(visible(source.location_of(reached.report.items[i].position), clauses), "%s",
               reached.report.items[i].text);
}

loop_contents package(const marked_loop &loop, captures &captured, displacements &displaced,
                      const air_function *analysed)
{
    if (c_text fault{air_verify(analysed), free})
        return refused(*loop.clauses,
                       {loop.clauses->loop_location,
                        std::string("accel has a fault; please report it: ") + fault.get()});
    std::unique_ptr<plan, decltype(&plan_free)> planned(plan_new(analysed), plan_free);
    if (std::unique_ptr<refusal> cause = displaced.settle(*planned))
        return refused(*loop.clauses, *cause);
    loop_contents contents;
    contents.text = c_text(air_print(analysed), free).get();
    contents.chunk = build_chunk(loop, captured, *planned, displaced);
    contents.passed = captured.passed();
    contents.slot_count = captured.slot_count();
    if (options.dump_folder)
        dump_loop(*loop.clauses, contents.text);
    return contents;
}

/* Why no device can run the loop, or null. */
std::unique_ptr<refusal> find_host_cause(const reader &source, const air_function *function)
{
    const air_value *cause = air_host_cause(function);
    if (!cause)
        return nullptr;
    return std::make_unique<refusal>(refusal{source.location_of(cause->position), cause->text});
}

/* What devices lack often hides from analysis what it would otherwise accept, so it comes first. */
loop_contents refused_twice(const directive &clauses, const refusal &lack, const reader &source,
                            const remark &cause)
{
    complain(clauses, sequentially, lack,
             {{source.location_of(cause.position),
               std::string("nor can host threads run it: ") + cause.text}});
    return sequential(lack.text);
}

loop_contents read_and_analyse(const marked_loop &loop, sharing &shared)
{
    std::unique_ptr<air_function, decltype(&air_function_free)> owner(
        air_function_new(loop.clauses->name.c_str()), air_function_free);
    air_function *function = owner.get();
    const directive &clauses = *loop.clauses;
    remove_self_copies(loop);
    captures captured(loop);
    shared.apply(captured);
    split_variables(loop, captured);
    reader source(loop, captured, function);
    source.read();
    if (source.refused())
        return refused(clauses, *source.refused());
    /* The chunk keeps even the variables that analysis finds no need for. */
    uint64_t local_bytes = nest_private_bytes(function);
    displacements displaced(source, function);
    std::unique_ptr<refusal> lack = find_host_cause(source, function);
    flag_distinct_pointers(function, captured);
    verdict reached = analyse_loop(function, options.report);
    if (shared.widen(source.atomically_updated(), reached.refusal.cause.text))
        return read_and_analyse(loop, shared);
    if (reached.refusal.cause.text && lack)
        return refused_twice(clauses, *lack, source, reached.refusal.cause);
    if (reached.refusal.cause.text) {
        complain(clauses, sequentially, source, reached.refusal);
        return sequential(reached.refusal.cause.text);
    }
    loop_contents contents = package(loop, captured, displaced, function);
    if (!contents.chunk)
        return contents;
    contents.local_bytes = local_bytes;
    lack = find_host_cause(source, function);
    if (lack)
        complain(clauses, on_threads, *lack);
    else if (reached.inner_refusal.cause.text)
        complain(clauses, in_order, source, reached.inner_refusal);
    if (options.report && !lack)
        report(clauses, source, reached);
    return contents;
}

} // namespace

loop_contents translate(const marked_loop &loop)
{
    const directive &clauses = *loop.clauses;
    if (clauses.refused)
        return refused(clauses, *clauses.refused);
    if (loop.has_abnormal_exit)
        return refused(clauses,
                       {clauses.loop_location,
                        "an exception or a 'longjmp' could leave it, which is not handled yet"});
    if (!loop.end || !loop.header || !loop.exit)
        return refused(clauses, {clauses.loop_location,
                                 "its number of iterations is not known when it starts; its test "
                                 "must compare counters with bounds"});
    sharing shared(loop);
    return read_and_analyse(loop, shared);
}

void check_inner_loop(const marked_loop &loop)
{
    if (loop.clauses->refused)
        complain(*loop.clauses, in_order, *loop.clauses->refused);
}

} // namespace accel
