# The part of the plugin that reads directives.
accel_la_SOURCES += \
	plugin/front/atomic.cc \
	plugin/front/attach.cc \
	plugin/front/clauses.cc \
	plugin/front/cxx.cc \
	plugin/front/early-pragma.cc \
	plugin/front/expression.cc \
	plugin/front/loop-body.cc \
	plugin/front/lowering.cc \
	plugin/front/openmp-atomic.cc \
	plugin/front/openmp-loop.cc \
	plugin/front/openmp.cc \
	plugin/front/pragma.cc \
	plugin/front/range.cc \
	plugin/front/routine.cc \
	plugin/front/spelling.cc \
	plugin/front/statements.cc \
	plugin/front/tokens.cc \
	plugin/front/type-name.cc
