#include "codegen/analysis/watchdog.h"

#include "testsuite/unit/unit.h"

#include <isl/options.h>
#include <isl/val.h>
#include <signal.h>

UNIT_TEST(ends_work_that_has_no_other_limit)
{
    isl_ctx *isl = isl_ctx_alloc();
    isl_options_set_on_error(isl, ISL_ON_ERROR_CONTINUE);
    watchdog_start(isl, 10);
    for (isl_val *value; (value = isl_val_zero(isl));)
        isl_val_free(value);
    watchdog_stop();
    CU_ASSERT_EQUAL(isl_ctx_last_error(isl), isl_error_abort);
    CU_ASSERT_EQUAL(signal(SIGVTALRM, SIG_DFL), SIG_DFL);
    isl_ctx_free(isl);
}
