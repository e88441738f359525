/* OpenCL lets a device round a float quotient or square root loosely, but not a double one. A
   double has over twice the digits, so rounding its result again gives the right float. */
#include "codegen/air/build.h"
#include "codegen/schedule/steps.h"

void step_divide_in_double(struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body) {
        if (value->type != AIR_F32 || (value->op != AIR_FDIV && value->op != AIR_SQRT))
            continue;
        struct air_builder builder = air_before(function, value);
        struct air_value *operands[2];
        for (unsigned i = 0; i < value->operand_count; i++)
            operands[i] = air_convert(&builder, AIR_FCONVERT, AIR_F64, air_operand(value, i));
        struct air_value *wide =
            air_compute(&builder, value->op, AIR_F64, 0, value->operand_count, operands);
        air_replace(value, air_convert(&builder, AIR_FCONVERT, AIR_F32, wide));
    }
}
