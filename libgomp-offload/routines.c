/* Follows a loop's imports to the routines that the program was linked with, and checks each. */
#include "libgomp-offload/routines.h"

#include "codegen/air/form.h"
#include "codegen/air/text.h"
#include "codegen/air/vector.h"
#include "codegen/air/verify.h"
#include "codegen/plan/link.h"

#include <stdlib.h>
#include <string.h>

static const char update_runtime[] = "install the release of accel that compiled it";

struct found_routine {
    const struct accel_routine *record;
    struct air_function *function;
    struct link_unit unit;
    bool is_complete; /* so are all that it imports */
};

struct search {
    struct air_function *arena;
    VECTOR(struct found_routine *) found;
    struct setback *setback;
};

static bool find_imports(struct search *search, struct link_unit *unit);

/* A fault of null is none. */
static bool check_air(const char *fault, const char *owner, struct setback *setback)
{
    return !fault ||
           setback_note(setback, update_runtime, "%s AIR cannot be read (%s)", owner, fault);
}

static struct air_function *read_air(const char *text, const char *owner, struct setback *setback)
{
    char *error = NULL;
    struct air_function *function = air_parse(text, &error);
    if (function)
        error = air_verify(function);
    if (check_air(error, owner, setback))
        return function;
    free(error);
    air_function_free(function);
    return NULL;
}

struct air_function *routines_read_air(const char *text, const char *owner, struct setback *setback)
{
    struct air_function *function = read_air(text, owner, setback);
    if (!function || check_air(form_fault_of_plan(function), owner, setback))
        return function;
    air_function_free(function);
    return NULL;
}

static bool check_import(const struct accel_import *import, const char *name,
                         struct setback *setback)
{
    const struct accel_routine *routine = import->routine;
    if (!routine)
        return setback_note(setback,
                            "compile its definition with the plugin and '#pragma accel routine'",
                            "the program has no device code for the routine '%s'", name);
    if (routine->version > ACCEL_ABI_VERSION)
        return setback_note(setback, update_runtime, "the routine '%s' is from a newer compiler",
                            name);
    if (routine->code != import->code)
        return setback_note(setback, "make that one a routine too",
                            "another definition of '%s' has taken the routine's place", name);
    if (!routine->air)
        return setback_note(setback, NULL, "the routine '%s' cannot run in parallel: %s", name,
                            routine->refusal);
    return strcmp(routine->signature, import->signature) == 0 ||
           setback_note(setback, "declare it in one header for both files",
                        "the routine '%s' is called as '%s' but defined as '%s'", name,
                        import->signature, routine->signature);
}

static struct found_routine *read_routine(struct search *search, const struct accel_routine *record,
                                          const char *name)
{
    struct air_function *function = read_air(
        record->air, air_format(search->arena, "the routine '%s's", name), search->setback);
    if (!function)
        return NULL;
    struct found_routine *routine = air_allocate(search->arena, 1, sizeof *routine);
    *routine = (struct found_routine){
        record, function,
        .unit = {function, record->slots, .slot_count = (unsigned)record->slot_count}};
    VECTOR_PUSH(search->arena, search->found, routine);
    routine->is_complete = find_imports(search, &routine->unit);
    return routine;
}

static const struct link_unit *find_routine(struct search *search,
                                            const struct accel_import *import, const char *name)
{
    if (!check_import(import, name, search->setback))
        return NULL;
    struct found_routine *routine = NULL;
    VECTOR_EACH(earlier, search->found)
        if ((*earlier)->record == import->routine)
            routine = *earlier;
    if (!routine)
        routine = read_routine(search, import->routine, name);
    else if (!routine->is_complete)
        setback_note(search->setback, "rewrite it as a loop", "the routine '%s' is recursive",
                     name);
    return routine && routine->is_complete ? &routine->unit : NULL;
}

static bool find_imports(struct search *search, struct link_unit *unit)
{
    unit->imports = air_allocate(search->arena, unit->slot_count, sizeof(struct link_unit *));
    AIR_EACH_VALUE(import, unit->function->body.first) {
        if (import->op != AIR_IMPORT)
            continue;
        unit->imports[import->number] = find_routine(
            search, (const struct accel_import *)(uintptr_t)unit->slots[import->number],
            import->text);
        if (!unit->imports[import->number])
            return false;
    }
    return true;
}

static void link_and_verify(struct air_function *function, const struct link_unit *loop,
                            struct setback *setback)
{
    const char *refusal = link_routines(function, loop);
    char *fault = refusal ? NULL : air_verify(function);
    if (refusal)
        setback_note(setback, NULL, "%s", refusal);
    else if (fault)
        setback_note(setback, "please report it", "accel has a fault in linking it (%s)", fault);
    free(fault);
}

bool routines_link(struct air_function *function, struct accel_loop *descriptor,
                   const uint64_t *slots, struct setback *setback)
{
    struct search search = {function, .setback = setback};
    struct link_unit loop = {function, slots, .slot_count = (unsigned)descriptor->slot_count};
    const char *fault = form_count_slots(function) > descriptor->slot_count
                            ? "it uses more slots than it has"
                            : form_fault_of_nest(function);
    if (check_air(fault, "its", setback) && find_imports(&search, &loop) && search.found.count)
        link_and_verify(function, &loop, setback);
    VECTOR_EACH(routine, search.found) {
        descriptor->local_bytes += (*routine)->record->local_bytes;
        air_function_free((*routine)->function);
    }
    return !setback->cause;
}
