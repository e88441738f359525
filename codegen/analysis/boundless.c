/* However far a subscript goes, it stays within the object that its pointer leads into. So two
   arrays are apart if they are known to be different objects. */
#include "codegen/analysis/boundless.h"

#include "codegen/analysis/sums.h"

static struct air_value *declared_size(const struct analysis *analysis,
                                       const struct air_value *region)
{
    AIR_EACH_VALUE(extent, analysis->loop->block)
        if (extent->op == AIR_EXTENT && (extent->flags & AIR_IS_OBJECT) &&
            air_operand(extent, 0) == region)
            return air_operand(extent, 2);
    return NULL;
}

/* What the launch must find for the two to be apart, or null if it cannot tell. */
static struct air_value *build_separation(struct analysis *analysis, struct air_value *boundless,
                                          struct air_value *other)
{
    struct air_builder host = host_builder(analysis);
    if (boundless->op == AIR_ROWS || other->op == AIR_ROWS)
        return NULL;
    struct air_value *size = declared_size(analysis, other);
    struct air_value *distance =
        air_binary(&host, AIR_SUB, air_resize(&host, AIR_I64, false, boundless),
                   air_resize(&host, AIR_I64, false, other));
    unsigned own_object = AIR_IS_OBJECT | AIR_IS_DISTINCT;
    if ((boundless->flags & own_object) && (other->flags & own_object))
        return air_binary_constant(&host, AIR_NE, distance, 0);
    return size ? air_binary(&host, AIR_ULT, size, distance) : NULL;
}

/* Returns a written array that this one may overlap, or null. */
static const struct array *separate(struct analysis *analysis, const struct array *array)
{
    VECTOR_EACH(other, analysis->arrays) {
        if (!other->is_written)
            continue;
        struct air_value *apart =
            other == array ? NULL : build_separation(analysis, array->region, other->region);
        if (!apart)
            return other;
        require(
            analysis, apart,
            air_format(analysis->function, "'%s' may reach into '%s'", array->name, other->name));
    }
    return NULL;
}

static bool note_host_cause(struct analysis *analysis, air_position position, const char *text)
{
    struct air_builder host = host_builder(analysis);
    host.position = position;
    air_add(&host, AIR_HOST, AIR_VOID, 0, NULL)->text = text;
    return true;
}

bool accept_boundless(struct analysis *analysis, const struct air_value *access)
{
    struct air_function *function = analysis->function;
    const struct array *array = array_of(analysis, access);
    bool is_in_rows = array->region->op == AIR_ROWS;
    const char *cause =
        air_format(function, "there is no telling how much of '%s' it reaches", array->name);
    if (analysis->is_host_loop)
        return access->op == AIR_LOAD ? note_host_cause(analysis, access->position, cause)
                                      : refuse(analysis, access->position, "%s", cause);
    const char *advice =
        is_in_rows ? "keep linked data in arrays, and test subscripts against their bounds"
                   : air_format(function, "say so with a clause such as '%s(%s[0:LENGTH])'",
                                array->is_written ? "inout" : "in", array->name);
    bool is_trusted = (analysis->loop->flags & AIR_IS_INDEPENDENT) && !has_candidates(array);
    const struct array *overlap = is_trusted ? NULL : separate(analysis, array);
    if (overlap && overlap != array)
        return refuse(analysis, access->position, "%s, or whether that overlaps '%s'; %s", cause,
                      overlap->name,
                      is_in_rows ? "if it never does, add the 'independent' clause" : advice);
    if (overlap)
        return refuse(analysis, access->position, "%s; %s", cause,
                      is_in_rows && !has_candidates(array)
                          ? "if each iteration keeps to its own part, add the 'independent' clause"
                          : advice);
    return note_host_cause(analysis, access->position,
                           air_format(function, "%s; %s", cause, advice));
}
