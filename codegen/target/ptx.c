/* PTX, in the first version that has sm_50, so that any driver takes it. Floating-point operations
   name their rounding, which stops ptxas from fusing them, and none flushes denormals.

   The fields that this dialect adds to those of writer.h:
     $b $u $s $f  the result's type as bits, unsigned, signed or float; capitals for operand 0's
     $w the result's width    $a a constant shift amount    $x the axis
     $p $v $c  an access's address: a register, the two values that it adds up, and a constant
     $r the memory that an access reaches    $m that, and the type that it moves
     $o a fence, if an atomic keeps order */
#include "codegen/target/target.h"

#include "codegen/air/atomic.h"
#include "codegen/air/evaluate.h"
#include "codegen/target/writer.h"

#include <inttypes.h>

enum { LONGEST_SEARCH = 128 };

/* PTX takes a 32-bit amount, and clamps it where AIR wraps it. */
#define AMOUNT "cvt.u32.$u %amount, $1;\nand.b32 %amount, %amount, $w - 1;\n"
#define ADDRESS "add.s64 $p, $v;\n"

static const char *const patterns[AIR_OP_COUNT] = {
    [AIR_PARAM] = "ld.param.$b $d, [param$#];",
    [AIR_ADD] = "add.$s $d, $0, $1;",
    [AIR_SUB] = "sub.$s $d, $0, $1;",
    [AIR_MUL] = "mul.lo.$s $d, $0, $1;",
    [AIR_SDIV] = "div.$s $d, $0, $1;",
    [AIR_UDIV] = "div.$u $d, $0, $1;",
    [AIR_SREM] = "rem.$s $d, $0, $1;",
    [AIR_UREM] = "rem.$u $d, $0, $1;",
    [AIR_AND] = "and.$b $d, $0, $1;",
    [AIR_OR] = "or.$b $d, $0, $1;",
    [AIR_XOR] = "xor.$b $d, $0, $1;",
    [AIR_SHL] = (AMOUNT "shl.$b $d, $0, %amount;"),
    [AIR_LSHR] = (AMOUNT "shr.$u $d, $0, %amount;"),
    [AIR_ASHR] = (AMOUNT "shr.$s $d, $0, %amount;"),
    [AIR_SMIN] = "min.$s $d, $0, $1;",
    [AIR_SMAX] = "max.$s $d, $0, $1;",
    [AIR_UMIN] = "min.$u $d, $0, $1;",
    [AIR_UMAX] = "max.$u $d, $0, $1;",
    [AIR_POPCOUNT] = "popc.$b %amount, $0;\ncvt.$u.u32 $d, %amount;",
    [AIR_CLZ] = "clz.$b %amount, $0;\ncvt.$u.u32 $d, %amount;",
    [AIR_SWRAP] = "bfe.$s $d, $0, 0, $#;",
    [AIR_UWRAP] = "bfe.$u $d, $0, 0, $#;",

    [AIR_FADD] = "add.rn.$f $d, $0, $1;",
    [AIR_FSUB] = "sub.rn.$f $d, $0, $1;",
    [AIR_FMUL] = "mul.rn.$f $d, $0, $1;",
    [AIR_FDIV] = "div.rn.$f $d, $0, $1;",
    [AIR_FMA] = "fma.rn.$f $d, $0, $1, $2;",
    [AIR_FMIN] = "min.$f $d, $0, $1;",
    [AIR_FMAX] = "max.$f $d, $0, $1;",
    [AIR_COPYSIGN] = "copysign.$f $d, $1, $0;", /* the sign comes first */
    [AIR_FNEG] = "neg.$f $d, $0;",
    [AIR_FABS] = "abs.$f $d, $0;",
    [AIR_SQRT] = "sqrt.rn.$f $d, $0;",
    [AIR_FLOOR] = "cvt.rmi.$f.$f $d, $0;",
    [AIR_CEIL] = "cvt.rpi.$f.$f $d, $0;",
    [AIR_FTRUNC] = "cvt.rzi.$f.$f $d, $0;",
    [AIR_RINT] = "cvt.rni.$f.$f $d, $0;",

    [AIR_EQ] = "setp.eq.$U $d, $0, $1;",
    [AIR_NE] = "setp.ne.$U $d, $0, $1;",
    [AIR_SLT] = "setp.lt.$S $d, $0, $1;",
    [AIR_SLE] = "setp.le.$S $d, $0, $1;",
    [AIR_ULT] = "setp.lt.$U $d, $0, $1;",
    [AIR_ULE] = "setp.le.$U $d, $0, $1;",
    [AIR_FEQ] = "setp.eq.$F $d, $0, $1;",
    [AIR_FNE] = "setp.neu.$F $d, $0, $1;",
    [AIR_FLT] = "setp.lt.$F $d, $0, $1;",
    [AIR_FLE] = "setp.le.$F $d, $0, $1;",
    [AIR_SELECT] = "selp.$b $d, $1, $2, $0;",

    [AIR_SEXT] = "cvt.$s.$S $d, $0;",
    [AIR_ZEXT] = "cvt.$u.$U $d, $0;",
    [AIR_TRUNC] = "cvt.$u.$U $d, $0;",
    [AIR_SITOF] = "cvt.rn.$f.$S $d, $0;",
    [AIR_UITOF] = "cvt.rn.$f.$U $d, $0;",
    [AIR_FTOSI] = "cvt.rzi.$s.$F $d, $0;",
    [AIR_FTOUI] = "cvt.rzi.$u.$F $d, $0;",
    [AIR_FCONVERT] = "cvt.rn.f32.f64 $d, $0;",
    [AIR_BITCAST] = "mov.$b $d, $0;",

    [AIR_PRIVATE] = ".local .align 16 .b8 $d_bytes[$z];\nmov.u64 $d, $d_bytes;",
    [AIR_LOCAL] = ".shared .align 16 .b8 $d_bytes[$z];\nmov.u64 $d, $d_bytes;",
    [AIR_LOAD] = (ADDRESS "ld.$m $d, [$p$c];"),
    [AIR_STORE] = (ADDRESS "st.$m [$p$c], $2;"),
    [AIR_RETURN] = "ret;",
    [AIR_THREAD] = "mov.u32 $d, %tid.$x;",
    [AIR_GROUP] = "mov.u32 $d, %ctaid.$x;",
    [AIR_GROUPS] = "mov.u32 $d, %nctaid.$x;",
    [AIR_BARRIER] = "bar.sync 0;",
    [AIR_MMA] = (".reg .f64 $d_<4>;\nmma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                 "{$d_0, $d_1, $d_2, $d_3}, {$0, $1}, {$2}, {$3, $4, $5, $6};"),
    [AIR_PART] = "mov.$b $d, $0_$#;",
};

static const char *const constant_shifts[AIR_OP_COUNT] = {
    [AIR_SHL] = "shl.$b $d, $0, $a;",
    [AIR_LSHR] = "shr.$u $d, $0, $a;",
    [AIR_ASHR] = "shr.$s $d, $0, $a;",
};

/* A volatile load is a relaxed one, and the fences on both sides make either kind sequentially
   consistent. */
static const char *const atomic_patterns[ATOMIC_KIND_COUNT] = {
    [ATOMIC_LOAD] = (ADDRESS "$old.volatile.$m $d, [$p$c];$o"),
    [ATOMIC_EXCHANGE] = (ADDRESS "$oatom.$r.exch.$b $d, [$p$c], $2;$o"),
    [ATOMIC_COMPARE] = (ADDRESS "$oatom.$r.cas.$b $d, [$p$c], $4, $2;$o"),
    [ATOMIC_ADD] = (ADDRESS "$oatom.add.$m $d, [$p$c], $2;$o"),
    [ATOMIC_AND] = (ADDRESS "$oatom.$r.and.$b $d, [$p$c], $2;$o"),
    [ATOMIC_OR] = (ADDRESS "$oatom.$r.or.$b $d, [$p$c], $2;$o"),
    [ATOMIC_XOR] = (ADDRESS "$oatom.$r.xor.$b $d, [$p$c], $2;$o"),
};

/* A root is no denormal, and nor is its reciprocal, so one step of Newton's rounds correctly and no
   slow path is needed. At 0 and infinity the residual is a NaN, which `min` drops. */
static const char reciprocal_of_root[] =
    "rcp.approx.ftz.f32 $d, $1;\nneg.f32 %residual, $1;\nfma.rn.f32 %residual, %residual, $d, $0;\n"
    "min.f32 %residual, %residual, $0;\nfma.rn.f32 $d, $d, %residual, $d;";

static bool is_one(const struct air_value *value)
{
    return value->op == AIR_CONST && air_to_double(value->type, value->number) == 1;
}

static const char *choose_pattern(const struct air_value *value)
{
    if (constant_shifts[value->op] && air_operand(value, 1)->op == AIR_CONST)
        return constant_shifts[value->op];
    if (value->op == AIR_STORE && (value->flags & AIR_IS_ADDS))
        return ADDRESS "red.add.$m [$p$c], $2;";
    if (value->op == AIR_LOAD && value->number == AIR_WIDE_BYTES)
        return ADDRESS ".reg .b32 $d_<4>;\nld.$r.v4.b32 {$d_0, $d_1, $d_2, $d_3}, [$p$c];";
    if (value->op == AIR_STORE && value->number == AIR_WIDE_BYTES)
        return ADDRESS "st.$r.v4.b32 [$p$c], {$2, $3, $4, $5};";
    if (air_is_atomic(value))
        return atomic_patterns[air_atomic_change(value).kind];
    if (value->op == AIR_PARAM && value->type == AIR_PTR)
        return "ld.param.b64 $d, [param$#];\ncvta.to.global.u64 $d, $d;";
    if (value->op == AIR_SELECT && value->type == AIR_I1)
        return "mov.pred $d, $2;\n@$0 mov.pred $d, $1;";
    if (value->op == AIR_ZEXT && air_operand(value, 0)->type == AIR_I1)
        return "selp.$u $d, 1, 0, $0;";
    if (value->op == AIR_FDIV && is_one(air_operand(value, 0)) && value->type == AIR_F32 &&
        air_operand(value, 1)->op == AIR_SQRT)
        return reciprocal_of_root;
    if (value->op == AIR_FDIV && is_one(air_operand(value, 0)))
        return value->type == AIR_F32 && (value->flags & AIR_IS_ROUGH)
                   ? "rcp.approx.ftz.f32 $d, $1;"
                   : "rcp.rn.$f $d, $1;";
    if (value->op == AIR_FCONVERT && value->type == AIR_F64)
        return "cvt.f64.f32 $d, $0;";
    return patterns[value->op];
}

bool target_ptx_has(const struct air_value *value)
{
    return choose_pattern(value) != NULL;
}

static const char *spell_constant(struct writer *writer, const struct air_value *constant)
{
    switch (constant->type) {
    case AIR_I1:
        return constant->number ? "%true" : "%false";
    case AIR_F32:
        return air_format(writer->arena, "0f%08" PRIX64, constant->number);
    case AIR_F64:
        return air_format(writer->arena, "0d%016" PRIX64, constant->number);
    default:
        return air_format(writer->arena, "%" PRId64, air_signed(constant->type, constant->number));
    }
}

static const char *spell_type(struct writer *writer, char kind, enum air_type type)
{
    return type == AIR_I1 ? "pred" : air_format(writer->arena, "%c%u", kind, air_type_bits(type));
}

static const char *spell_space(const struct air_value *access)
{
    enum air_op region = air_operand(access, 0)->op;
    bool is_readonly = access->op == AIR_LOAD && (access->flags & AIR_IS_READONLY);
    return region == AIR_PRIVATE ? "local"
           : region == AIR_LOCAL ? "shared"
           : is_readonly         ? "global.nc"
                                 : "global";
}

/* A narrow load fills the rest of its register with zeros. */
static const char *spell_access(struct writer *writer, const struct air_value *access)
{
    char kind = air_type_is_float(accessed_type(access)) ? 'f' : 'u';
    return air_format(writer->arena, "%s.%c%" PRIu64, spell_space(access), kind,
                      8 * access->number);
}

/* ptxas does not always move a constant into the instruction by itself. */
static const struct air_value *varying_part(const struct air_value *access)
{
    const struct air_value *offset = air_operand(access, 1);
    bool is_split = offset->op == AIR_ADD && air_operand(offset, 1)->op == AIR_CONST &&
                    air_operand(offset, 1)->number - INT32_MIN <= UINT32_MAX;
    return is_split ? air_operand(offset, 0) : offset;
}

static const char *spell_displacement(struct writer *writer, const struct air_value *access)
{
    const struct air_value *offset = air_operand(access, 1);
    if (varying_part(access) == offset)
        return "";
    return air_format(writer->arena, "+%s", writer_name(writer, air_operand(offset, 1)));
}

static const char *spell_address(struct writer *writer, const struct air_value *access)
{
    struct air_value address = writer_temporary(writer, access, AIR_I64);
    return writer_name(writer, &address);
}

/* Nor does it see that an offset which follows an earlier one needs no addition of the region. */
static const char *spell_summands(struct writer *writer, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0), *offset = varying_part(access);
    const struct air_value *earlier = offset->op == AIR_ADD ? access->previous : NULL;
    for (unsigned steps = 0; earlier && steps < LONGEST_SEARCH;
         earlier = earlier->previous, steps++)
        for (unsigned side = 0;
             side < 2 && air_is_access(earlier) && air_operand(earlier, 0) == region; side++)
            if (varying_part(earlier) == air_operand(offset, side))
                return air_format(writer->arena, "%s, %s", spell_address(writer, earlier),
                                  writer_name(writer, air_operand(offset, !side)));
    return air_format(writer->arena, "%s, %s", writer_name(writer, region),
                      writer_name(writer, offset));
}

static const char *spell_field(struct writer *writer, const struct air_value *value, char letter)
{
    unsigned width = air_type_bits(value->type);
    switch (letter) {
    case 'w':
        return air_format(writer->arena, "%u", width);
    case 'a':
        return air_format(writer->arena, "%" PRIu64, air_operand(value, 1)->number & (width - 1));
    case 'x':
        return (const char *[]){"x", "y", "z"}[value->number];
    case 'o':
        return value->flags & AIR_IS_ORDERED ? " membar.gl; " : "";
    case 'p':
        return spell_address(writer, value);
    case 'v':
        return spell_summands(writer, value);
    case 'c':
        return spell_displacement(writer, value);
    case 'r':
        return spell_space(value);
    case 'm':
        return spell_access(writer, value);
    case 'U':
    case 'S':
    case 'F':
        return spell_type(writer, (char)(letter - 'A' + 'a'), air_operand(value, 0)->type);
    default:
        return spell_type(writer, letter, value->type);
    }
}

static void declare_registers(struct writer *writer)
{
    for (enum air_type type = AIR_I1; type < AIR_TYPE_COUNT; type++)
        if (writer->variable_counts[type])
            fprintf(writer->out, "    .reg .%s %s<%u>;\n",
                    spell_type(writer, air_type_is_float(type) ? 'f' : 'b', type),
                    writer->dialect->prefixes[type], writer->variable_counts[type]);
    write_statement(writer,
                    ".reg .b32 %amount;\n.reg .f32 %residual;\n.reg .pred %false, %true;\n"
                    "setp.ne.u32 %false, 0, 0;\nsetp.eq.u32 %true, 0, 0;",
                    NULL, NULL);
}

/* Only `mma` and adding doubles atomically need a later version. */
static const char *choose_version(const struct air_function *kernel)
{
    AIR_EACH_NESTED(value, &kernel->body)
        if (value->op == AIR_MMA)
            return ".version 7.8\n.target sm_90";
    AIR_EACH_NESTED(value, &kernel->body)
        if (air_is_atomic(value) && value->type == AIR_F64)
            return ".version 5.0\n.target sm_60";
    return ".version 4.0\n.target sm_50";
}

static void open_entry(struct writer *writer)
{
    const struct air_function *kernel = writer->kernel;
    fprintf(writer->out, "%s\n.address_size 64\n\n.visible .entry %s(\n", choose_version(kernel),
            kernel->name);
    for (const struct air_value **param = list_params(writer->kernel, writer->arena); *param;
         param++)
        write_statement(writer, param[1] ? ".param .$b param$#," : ".param .$b param$#", *param,
                        NULL);
    fprintf(writer->out, ")\n.reqntid %u, %u, %u\n{\n", kernel->group[0], kernel->group[1],
            kernel->group[2]);
    declare_registers(writer);
}

static const struct dialect ptx = {
    .prefixes = {[AIR_VOID] = "%whole",
                 [AIR_I1] = "%p",
                 [AIR_I32] = "%r",
                 [AIR_I64] = "%rd",
                 [AIR_F32] = "%f",
                 [AIR_F64] = "%fd",
                 [AIR_PTR] = "%region"},
    .copy = "mov.$b $d, $0;",
    .label = "$l:",
    .jump = "bra $l;",
    .jump_if = "@$0 bra $l;",
    .jump_unless = "@!$0 bra $l;",
    .pattern = choose_pattern,
    .constant = spell_constant,
    .field = spell_field,
    .open = open_entry,
};

char *target_ptx(const struct air_function *kernel)
{
    return write_kernel(&ptx, kernel);
}
