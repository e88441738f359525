#include "codegen/target/spirv/memory.h"

#include "codegen/air/atomic.h"
#include "codegen/target/params.h"

#include <sys/param.h>

enum { REGION_ALIGNMENT = 16 };

static const SpvOp atomic_ops[ATOMIC_KIND_COUNT] = {
    [ATOMIC_EXCHANGE] = SpvOpAtomicExchange, [ATOMIC_ADD] = SpvOpAtomicIAdd,
    [ATOMIC_AND] = SpvOpAtomicAnd,           [ATOMIC_OR] = SpvOpAtomicOr,
    [ATOMIC_XOR] = SpvOpAtomicXor,           [ATOMIC_LOAD] = SpvOpAtomicOr,
};

static SpvStorageClass space_of(const struct air_value *region)
{
    return region->op == AIR_PRIVATE ? SpvStorageClassFunction
           : region->op == AIR_LOCAL ? SpvStorageClassWorkgroup
                                     : SpvStorageClassCrossWorkgroup;
}

SpvId region_type(struct module *module, const struct air_value *region)
{
    return module_pointer_type(module, space_of(region), module_integer_type(module, 8));
}

static bool is_variable(const struct air_value *value)
{
    return value->op == AIR_PRIVATE || value->op == AIR_LOCAL;
}

static SpvId declare_variable(struct module *module, const struct air_value *region)
{
    SpvId array = module_declare(module, SpvOpTypeArray, 0,
                                 WORDS(module_integer_type(module, 8),
                                       module_constant(module, AIR_I64, MAX(region->number, 1))));
    SpvId variable = module_add_variable(module, space_of(region), array);
    module_emit(module, SECTION_DECORATIONS, SpvOpDecorate,
                WORDS(variable, SpvDecorationAlignment, REGION_ALIGNMENT));
    return variable;
}

/* A function's variables come before all else. */
void write_regions(struct module *module)
{
    const struct air_block *first = module->kernel->body.first;
    AIR_EACH_VALUE(value, first)
        if (is_variable(value))
            module->ids[value->id] = declare_variable(module, value);
    AIR_EACH_VALUE(value, first)
        if (is_variable(value))
            module->ids[value->id] = module_compute(
                module, SpvOpBitcast, region_type(module, value), WORDS(module->ids[value->id]));
}

static SpvId type_in_memory(struct module *module, const struct air_value *access)
{
    if (access->number == AIR_WIDE_BYTES)
        return module_declare(module, SpvOpTypeVector, 0, WORDS(module_type(module, AIR_I32), 4));
    return access->number < 4 ? module_integer_type(module, 8 * (unsigned)access->number)
                              : module_type(module, accessed_type(access));
}

/* A param's offset may lead outside its buffer, so the two offsets are added first. */
static SpvId find_address(struct module *module, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    SpvId offset = module_value(module, air_operand(access, 1));
    if (region->op == AIR_PARAM)
        offset = module_compute(module, SpvOpIAdd, module_type(module, AIR_I64),
                                WORDS(module->offsets[region->id], offset));
    SpvId byte = module_compute(module, SpvOpInBoundsPtrAccessChain, region_type(module, region),
                                WORDS(module->ids[region->id], offset));
    if (access->number == 1)
        return byte;
    return module_compute(
        module, SpvOpBitcast,
        module_pointer_type(module, space_of(region), type_in_memory(module, access)), WORDS(byte));
}

static SpvId write_load(struct module *module, const struct air_value *load)
{
    SpvId address = find_address(module, load);
    SpvId loaded =
        module_compute(module, SpvOpLoad, type_in_memory(module, load),
                       WORDS(address, SpvMemoryAccessAlignedMask, (uint32_t)load->number));
    if (load->number >= 4)
        return loaded;
    return module_compute(module, SpvOpUConvert, module_type(module, AIR_I32), WORDS(loaded));
}

static void write_store(struct module *module, const struct air_value *store)
{
    SpvId address = find_address(module, store),
          stored = module_value(module, air_operand(store, 2));
    if (store->number < 4)
        stored =
            module_compute(module, SpvOpUConvert, type_in_memory(module, store), WORDS(stored));
    if (store->number == AIR_WIDE_BYTES)
        stored = module_compute(module, SpvOpCompositeConstruct, type_in_memory(module, store),
                                WORDS(stored, module_value(module, air_operand(store, 3)),
                                      module_value(module, air_operand(store, 4)),
                                      module_value(module, air_operand(store, 5))));
    module_emit(module, SECTION_CODE, SpvOpStore,
                WORDS(address, stored, SpvMemoryAccessAlignedMask, (uint32_t)store->number));
}

static SpvId word(struct module *module, uint32_t number)
{
    return module_constant(module, AIR_I32, number);
}

/* Atomics themselves are relaxed, which is all that OpenCL promises of every device. */
static void keep_order(struct module *module, const struct air_value *atomic)
{
    if (atomic->flags & AIR_IS_ORDERED)
        module_emit(module, SECTION_CODE, SpvOpMemoryBarrier,
                    WORDS(word(module, SpvScopeDevice),
                          word(module, SpvMemorySemanticsAcquireReleaseMask |
                                           SpvMemorySemanticsCrossWorkgroupMemoryMask)));
}

static SpvId write_atomic(struct module *module, const struct air_value *atomic,
                          struct atomic_change change)
{
    bool is_local = air_operand(atomic, 0)->op == AIR_LOCAL;
    SpvId address = find_address(module, atomic), type = type_in_memory(module, atomic);
    SpvId scope = word(module, is_local ? SpvScopeWorkgroup : SpvScopeDevice);
    SpvId relaxed = word(module, SpvMemorySemanticsMaskNone);
    SpvId operand = module_value(module, change.operand);
    if (air_is_wide_atomic(atomic))
        module_require(module, SpvCapabilityInt64Atomics);
    keep_order(module, atomic);
    SpvId old = change.kind == ATOMIC_COMPARE
                    ? module_compute(module, SpvOpAtomicCompareExchange, type,
                                     WORDS(address, scope, relaxed, relaxed, operand,
                                           module_value(module, change.expected)))
                    : module_compute(module, atomic_ops[change.kind], type,
                                     WORDS(address, scope, relaxed, operand));
    keep_order(module, atomic);
    return old;
}

static void write_barrier(struct module *module, const struct air_value *barrier)
{
    SpvId group = word(module, SpvScopeWorkgroup);
    uint32_t also =
        barrier->flags & AIR_IS_ORDERED ? SpvMemorySemanticsCrossWorkgroupMemoryMask : 0;
    SpvId order = word(module, SpvMemorySemanticsSequentiallyConsistentMask |
                                   SpvMemorySemanticsWorkgroupMemoryMask | also);
    module_emit(module, SECTION_CODE, SpvOpControlBarrier, WORDS(group, group, order));
}

bool has_memory_operation(const struct air_value *access)
{
    if (!air_is_atomic(access))
        return true;
    struct atomic_change change = air_atomic_change(access);
    return change.kind == ATOMIC_COMPARE || atomic_ops[change.kind];
}

SpvId write_memory_operation(struct module *module, const struct air_value *value)
{
    if (value->op == AIR_LOAD)
        return write_load(module, value);
    if (air_is_atomic(value))
        return write_atomic(module, value, air_atomic_change(value));
    if (value->op == AIR_BARRIER)
        write_barrier(module, value);
    else if (value->flags & AIR_IS_ADDS)
        write_atomic(module, value,
                     (struct atomic_change){ATOMIC_ADD, air_operand(value, 2), NULL});
    else
        write_store(module, value);
    return 0;
}
