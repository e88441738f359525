#include "testsuite/level-zero/needs.h"

#include "testsuite/level-zero/test-driver.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum { ID_BOUND = 3, HEADER_WORDS = 5 };

/* The instruction that defines each type and constant. */
typedef const uint32_t *definition;

static SpvOp op_of(const uint32_t *instruction)
{
    return instruction[0] & SpvOpCodeMask;
}

static unsigned length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

static uint64_t size_of(const definition *definitions, SpvId id)
{
    definition type = definitions[id];
    switch (op_of(type)) {
    case SpvOpTypeVector:
        return size_of(definitions, type[2]) * type[3];
    case SpvOpTypeArray:
        return size_of(definitions, type[2]) * definitions[type[3]][3];
    case SpvOpTypePointer:
        return sizeof(void *);
    default:
        return type[2] / 8;
    }
}

static void read_params(struct needs *needs, const definition *definitions, definition type)
{
    needs->param_count = length_of(type) - 3;
    needs->params = new_object((needs->param_count + 1) * sizeof *needs->params);
    for (unsigned i = 0; i < needs->param_count; i++) {
        SpvId param = type[3 + i];
        needs->params[i] = (struct param){size_of(definitions, param),
                                          op_of(definitions[param]) == SpvOpTypePointer};
        needs->argument_bytes += needs->params[i].bytes;
    }
}

static void read_instruction(struct needs *needs, definition *definitions, const uint32_t *words)
{
    SpvOp op = op_of(words);
    if (op == SpvOpCapability) {
        needs->fp64 |= words[1] == SpvCapabilityFloat64;
        needs->wide_atomics |= words[1] == SpvCapabilityInt64Atomics;
    } else if (op == SpvOpEntryPoint) {
        needs->name = (const char *)&words[3];
    } else if (op == SpvOpExecutionMode && words[2] == SpvExecutionModeLocalSize) {
        memcpy(needs->group, &words[3], sizeof needs->group);
    } else if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction) {
        definitions[words[1]] = words;
    } else if (op == SpvOpConstant) {
        definitions[words[2]] = words;
    } else if (op == SpvOpVariable && words[3] == SpvStorageClassWorkgroup) {
        needs->local_bytes += size_of(definitions, definitions[words[1]][3]);
    } else if (op == SpvOpFunction && !needs->params) {
        read_params(needs, definitions, definitions[words[4]]);
    }
}

struct needs needs_read(const uint32_t *words, size_t count)
{
    struct needs needs = {0};
    definition *definitions = new_object(words[ID_BOUND] * sizeof *definitions);
    for (size_t at = HEADER_WORDS; at < count; at += length_of(&words[at]))
        read_instruction(&needs, definitions, &words[at]);
    free(definitions);
    return needs;
}
