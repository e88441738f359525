#include "codegen/tools/analysed.h"

#include "codegen/air/form.h"

const char *analysed_form_fault(const struct air_function *function)
{
    const char *fault = form_fault_of_plan(function);
    fault = fault ? fault : form_fault_of_nest(function);
    for (const struct air_value *value = function->body.first->first; value && !fault;
         value = value->next) {
        if (value->op == AIR_IMPORT)
            fault = "it calls a routine, which only the runtime can link";
        else if (value->op == AIR_HOST)
            fault = value->text;
    }
    return fault;
}
