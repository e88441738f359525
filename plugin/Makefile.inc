# accel.so, the GCC plugin.
lib_LTLIBRARIES += accel.la
accel_la_SOURCES =
accel_la_LIBADD = libanalysis.la libcodegen.la
accel_la_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^plugin_(init|is_GPL_compatible)$$'
