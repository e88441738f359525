# accel.so, the GCC plugin.
lib_LTLIBRARIES += accel.la
accel_la_SOURCES =
accel_la_LIBADD = libanalysis.la libcodegen.la
accel_la_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^plugin_(init|is_GPL_compatible)$$'

# The front end: options, the grammar of directives, and their markers.
accel_la_SOURCES += \
	plugin/directive.cc \
	plugin/front/attach.cc \
	plugin/front/clauses.cc \
	plugin/front/expression.cc \
	plugin/front/loop-body.cc \
	plugin/front/pragma.cc \
	plugin/front/range.cc \
	plugin/front/spelling.cc \
	plugin/front/statements.cc \
	plugin/front/tokens.cc \
	plugin/front/type-name.cc \
	plugin/plugin.cc
