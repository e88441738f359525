# accel.so, the GCC plugin.
lib_LTLIBRARIES += accel.la
accel_la_SOURCES = \
    plugin/middle/assertions.cc \
    plugin/middle/captures.cc \
    plugin/middle/checks.cc \
    plugin/middle/chunk-scalars.cc \
    plugin/middle/chunk.cc \
    plugin/middle/detours.cc \
    plugin/middle/displacements.cc \
    plugin/middle/distinct.cc \
    plugin/middle/dump.cc \
    plugin/middle/launch.cc \
    plugin/middle/leftovers.cc \
    plugin/middle/marked-loop.cc \
    plugin/middle/members.cc \
    plugin/middle/names.cc \
    plugin/middle/parts.cc \
    plugin/middle/provenance.cc \
    plugin/middle/read-atomics.cc \
    plugin/middle/read-bits.cc \
    plugin/middle/read-bytes.cc \
    plugin/middle/read-calls.cc \
    plugin/middle/read-complex.cc \
    plugin/middle/read-host.cc \
    plugin/middle/read-internal.cc \
    plugin/middle/read-library.cc \
    plugin/middle/read-memory.cc \
    plugin/middle/read-next-toward.cc \
    plugin/middle/read-overflow.cc \
    plugin/middle/read-routines.cc \
    plugin/middle/read-stack.cc \
    plugin/middle/read-statements.cc \
    plugin/middle/read-strings.cc \
    plugin/middle/read-unmarked.cc \
    plugin/middle/read-values.cc \
    plugin/middle/read-variables.cc \
    plugin/middle/reader.cc \
    plugin/middle/routine-symbols.cc \
    plugin/middle/routine.cc \
    plugin/middle/self-copies.cc \
    plugin/middle/sharing.cc \
    plugin/middle/slots.cc \
    plugin/middle/splitting.cc \
    plugin/middle/stand-ins.cc \
    plugin/middle/translate.cc \
    plugin/offload.cc
accel_la_LIBADD = libanalysis.la libcodegen.la libmathbodies.la
# Loading the shared libstdc++ would be most of what the plugin costs a file with no directive.
accel_la_LINK = $(LINK) $(accel_la_LDFLAGS)
accel_la_LDFLAGS = $(MODULE_LDFLAGS) -Wl,-l:libstdc++.a \
    -Wl,--version-script=$(srcdir)/plugin/exports.map
EXTRA_accel_la_DEPENDENCIES = plugin/exports.map

# Options, and what all the parts share.
accel_la_SOURCES += \
	plugin/directive.cc \
	plugin/plugin.cc \
	plugin/runtime.cc
