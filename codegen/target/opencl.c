/* OpenCL C 1.2. Integers are unsigned, so that they wrap; the language itself takes shift amounts
   modulo the width. A region is an array of bytes, reached through types that may alias.

   The fields that this dialect adds to those of writer.h:
     $t $s  the result's type, and its signed twin; $S is that of operand 0
     $w the result's width    $m the memory that an access reaches, as an lvalue
     $f the function that a `math` calls
     $a how the name of an atomic function begins    $o a fence, if an atomic keeps order */
#include "codegen/target/target.h"

#include "codegen/air/atomic.h"
#include "codegen/math/functions.h"
#include "codegen/target/writer.h"

#include <inttypes.h>

enum { VARIABLES_PER_LINE = 12 };

static const char *const types[AIR_TYPE_COUNT] = {
    [AIR_VOID] = "uint4", [AIR_I1] = "bool",   [AIR_I32] = "uint",
    [AIR_I64] = "ulong",  [AIR_F32] = "float", [AIR_F64] = "double"};
static const char *const signed_types[AIR_TYPE_COUNT] = {[AIR_I32] = "int", [AIR_I64] = "long"};

static const char *const patterns[AIR_OP_COUNT] = {
    [AIR_PARAM] = "$d = param$#;",
    [AIR_ADD] = "$d = $0 + $1;",
    [AIR_SUB] = "$d = $0 - $1;",
    [AIR_MUL] = "$d = $0 * $1;",
    [AIR_SDIV] = "$d = ($s)$0 / ($s)$1;",
    [AIR_UDIV] = "$d = $0 / $1;",
    [AIR_SREM] = "$d = ($s)$0 % ($s)$1;",
    [AIR_UREM] = "$d = $0 % $1;",
    [AIR_AND] = "$d = $0 & $1;",
    [AIR_OR] = "$d = $0 | $1;",
    [AIR_XOR] = "$d = $0 ^ $1;",
    [AIR_SHL] = "$d = $0 << $1;",
    [AIR_LSHR] = "$d = $0 >> $1;",
    [AIR_ASHR] = "$d = ($s)$0 >> $1;",
    [AIR_SMIN] = "$d = min(($s)$0, ($s)$1);",
    [AIR_SMAX] = "$d = max(($s)$0, ($s)$1);",
    [AIR_UMIN] = "$d = min($0, $1);",
    [AIR_UMAX] = "$d = max($0, $1);",
    [AIR_POPCOUNT] = "$d = popcount($0);",
    [AIR_CLZ] = "$d = clz($0);",
    [AIR_SWRAP] = "$d = ($s)($0 << ($w - $#)) >> ($w - $#);",
    [AIR_UWRAP] = "$d = $0 << ($w - $#) >> ($w - $#);",

    [AIR_FADD] = "$d = $0 + $1;",
    [AIR_FSUB] = "$d = $0 - $1;",
    [AIR_FMUL] = "$d = $0 * $1;",
    [AIR_FDIV] = "$d = $0 / $1;",
    [AIR_FMA] = "$d = fma($0, $1, $2);",
    [AIR_FMIN] = "$d = fmin($0, $1);",
    [AIR_FMAX] = "$d = fmax($0, $1);",
    [AIR_COPYSIGN] = "$d = copysign($0, $1);",
    [AIR_FNEG] = "$d = -$0;",
    [AIR_FABS] = "$d = fabs($0);",
    [AIR_SQRT] = "$d = sqrt($0);",
    [AIR_FLOOR] = "$d = floor($0);",
    [AIR_CEIL] = "$d = ceil($0);",
    [AIR_FTRUNC] = "$d = trunc($0);",
    [AIR_RINT] = "$d = rint($0);",

    [AIR_EQ] = "$d = $0 == $1;",
    [AIR_NE] = "$d = $0 != $1;",
    [AIR_SLT] = "$d = ($S)$0 < ($S)$1;",
    [AIR_SLE] = "$d = ($S)$0 <= ($S)$1;",
    [AIR_ULT] = "$d = $0 < $1;",
    [AIR_ULE] = "$d = $0 <= $1;",
    [AIR_FEQ] = "$d = $0 == $1;",
    [AIR_FNE] = "$d = $0 != $1;",
    [AIR_FLT] = "$d = $0 < $1;",
    [AIR_FLE] = "$d = $0 <= $1;",
    [AIR_SELECT] = "$d = $0 ? $1 : $2;",

    [AIR_SEXT] = "$d = ($S)$0;",
    [AIR_ZEXT] = "$d = $0;",
    [AIR_TRUNC] = "$d = ($t)$0;",
    [AIR_SITOF] = "$d = ($t)($S)$0;",
    [AIR_UITOF] = "$d = ($t)$0;",
    /* These may have moved out of their guards, and a cast is undefined out of range. */
    [AIR_FTOSI] = "$d = convert_$s_sat($0);",
    [AIR_FTOUI] = "$d = convert_$t_sat($0);",
    [AIR_FCONVERT] = "$d = ($t)$0;",
    [AIR_BITCAST] = "$d = as_$t($0);",

    [AIR_PRIVATE] = "__private uchar $d[$z] __attribute__((aligned(16)));",
    [AIR_LOCAL] = "__local uchar $d[$z] __attribute__((aligned(16)));",
    [AIR_LOAD] = "$d = $m;",
    [AIR_STORE] = "$m = $2;",
    [AIR_RETURN] = "return;",
    [AIR_THREAD] = "$d = (uint)get_local_id($#);",
    [AIR_GROUP] = "$d = (uint)get_group_id($#);",
    [AIR_GROUPS] = "$d = (uint)get_num_groups($#);",
    [AIR_BARRIER] = "barrier(CLK_LOCAL_MEM_FENCE);",
    [AIR_PART] = "$d = $0.s$#;",
};

static const char *const math_patterns[] = {
    [MATH_UNARY] = "$d = $f($0);",
    [MATH_BINARY] = "$d = $f($0, $1);",
    [MATH_SCALING] = "$d = $f($0, convert_int_sat($1));",
};

static const char *const atomic_patterns[ATOMIC_KIND_COUNT] = {
    [ATOMIC_LOAD] = "$o$d = $a_or(&$m, $2);$o",
    [ATOMIC_EXCHANGE] = "$o$d = $a_xchg(&$m, $2);$o",
    [ATOMIC_COMPARE] = "$o$d = $a_cmpxchg(&$m, $4, $2);$o",
    [ATOMIC_ADD] = "$o$d = $a_add(&$m, $2);$o",
    [ATOMIC_AND] = "$o$d = $a_and(&$m, $2);$o",
    [ATOMIC_OR] = "$o$d = $a_or(&$m, $2);$o",
    [ATOMIC_XOR] = "$o$d = $a_xor(&$m, $2);$o",
};

static const char *choose_pattern(const struct air_value *value)
{
    if (value->op == AIR_STORE && (value->flags & AIR_IS_ADDS))
        return "$a_add(&$m, $2);";
    if (value->op == AIR_STORE && value->number == AIR_WIDE_BYTES)
        return "$m = (uint4)($2, $3, $4, $5);";
    if (value->op == AIR_BARRIER && (value->flags & AIR_IS_ORDERED))
        return "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
    if (air_is_atomic(value))
        return atomic_patterns[air_atomic_change(value).kind];
    if (value->op == AIR_MATH)
        return math_patterns[math_functions[value->number].shape];
    if (value->op == AIR_PARAM && value->type == AIR_PTR)
        return NULL;
    if (value->op == AIR_BITCAST && value->type == AIR_I1)
        return "$d = $0;";
    return patterns[value->op];
}

bool target_opencl_has(const struct air_value *value)
{
    return choose_pattern(value) != NULL;
}

static const char *spell_constant(struct writer *writer, const struct air_value *constant)
{
    if (constant->type == AIR_I1)
        return constant->number ? "true" : "false";
    const char *suffix = air_type_bits(constant->type) == 64 ? "ul" : "u";
    if (air_type_is_float(constant->type))
        return air_format(writer->arena, "as_%s(0x%" PRIx64 "%s)", types[constant->type],
                          constant->number, suffix);
    return air_format(writer->arena, constant->number >> 24 ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s",
                      constant->number, suffix);
}

/* A param's offset may lead outside its buffer, so the two offsets are added first. */
static const char *spell_access(struct writer *writer, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    const char *base = writer_name(writer, region);
    const char *offset = writer_name(writer, air_operand(access, 1));
    if (region->op == AIR_PARAM)
        offset = air_format(writer->arena, "(%s_offset + %s)", base, offset);
    const char *space = region->op == AIR_PRIVATE ? "private"
                        : region->op == AIR_LOCAL ? "local"
                                                  : "global";
    const char *type = access->number == 1                ? "uchar"
                       : access->number == 2              ? "ushort"
                       : access->number == AIR_WIDE_BYTES ? "uint4"
                                                          : types[accessed_type(access)];
    return air_format(writer->arena, "*(__%s %sany_%s *)(%s + %s)", space,
                      access->op == AIR_LOAD ? "const " : "", type, base, offset);
}

static const char *spell_field(struct writer *writer, const struct air_value *value, char letter)
{
    switch (letter) {
    case 't':
        return types[value->type];
    case 's':
        return signed_types[value->type];
    case 'S':
        return signed_types[air_operand(value, 0)->type];
    case 'f':
        return math_functions[value->number].name;
    case 'a':
        return value->number == 4 ? "atomic" : "atom";
    case 'o':
        return value->flags & AIR_IS_ORDERED ? " mem_fence(CLK_GLOBAL_MEM_FENCE); " : "";
    case 'w':
        return air_format(writer->arena, "%u", air_type_bits(value->type));
    default:
        return spell_access(writer, value);
    }
}

static bool has_wide_atomics(const struct air_function *kernel)
{
    AIR_EACH_NESTED(value, &kernel->body)
        if (air_is_wide_atomic(value))
            return true;
    return false;
}

static void write_preamble(struct writer *writer)
{
    static const char *const moved_types[] = {"uchar", "ushort", "uint",  "uint4",
                                              "ulong", "float",  "double"};
    bool has_double = writer->mentions[AIR_F64];
    fputs("#pragma OPENCL FP_CONTRACT OFF\n", writer->out);
    if (has_double)
        fputs("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", writer->out);
    if (has_wide_atomics(writer->kernel))
        fputs("#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
              "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n",
              writer->out);
    fputc('\n', writer->out);
    for (size_t i = 0; i < sizeof moved_types / sizeof *moved_types - !has_double; i++)
        fprintf(writer->out, "typedef %s __attribute__((may_alias)) any_%s;\n", moved_types[i],
                moved_types[i]);
}

static void declare_params(struct writer *writer)
{
    static const char *const regions[] = {
        [REGION_UNCHANGING] = "__global const uchar *restrict $d, long $d_offset",
        [REGION_READ] = "__global const uchar *$d, long $d_offset",
        [REGION_WRITTEN] = "__global uchar *$d, long $d_offset",
    };
    const enum region_use *uses = find_region_uses(writer->kernel, writer->arena);
    for (const struct air_value **param = list_params(writer->kernel, writer->arena); *param;
         param++) {
        const char *pattern =
            (*param)->type == AIR_PTR ? regions[uses[(*param)->id]] : "$t param$#";
        write_statement(writer, air_format(writer->arena, "%s%s", pattern, param[1] ? "," : ""),
                        *param, NULL);
    }
}

static void declare_variables(struct writer *writer, enum air_type type)
{
    unsigned count = writer->variable_counts[type];
    for (unsigned i = 0; i < count; i++) {
        if (i % VARIABLES_PER_LINE == 0)
            fprintf(writer->out, "    %s ", types[type]);
        bool ends_line = i + 1 == count || (i + 1) % VARIABLES_PER_LINE == 0;
        fprintf(writer->out, "%s%u%s", writer->dialect->prefixes[type], i,
                ends_line ? ";\n" : ", ");
    }
}

static void open_kernel(struct writer *writer)
{
    const unsigned *group = writer->kernel->group;
    write_preamble(writer);
    fprintf(writer->out, "\n__kernel __attribute__((reqd_work_group_size(%u, %u, %u))) void %s(\n",
            group[0], group[1], group[2], writer->kernel->name);
    declare_params(writer);
    fputs(")\n{\n", writer->out);
    for (enum air_type type = AIR_VOID; type <= AIR_F64; type++)
        declare_variables(writer, type);
}

static const struct dialect opencl = {
    .prefixes = {[AIR_VOID] = "q",
                 [AIR_I1] = "b",
                 [AIR_I32] = "w",
                 [AIR_I64] = "l",
                 [AIR_F32] = "f",
                 [AIR_F64] = "d",
                 [AIR_PTR] = "region"},
    .copy = "$d = $0;",
    .label = "$l:;",
    .jump = "goto $l;",
    .jump_if = "if ($0) goto $l;",
    .jump_unless = "if (!$0) goto $l;",
    .pattern = choose_pattern,
    .constant = spell_constant,
    .field = spell_field,
    .open = open_kernel,
};

char *target_opencl(const struct air_function *kernel)
{
    return write_kernel(&opencl, kernel);
}
