# The part of the plugin that lets data stay on devices between loops.
accel_la_SOURCES += \
    plugin/hold/callees.cc \
    plugin/hold/calls.cc \
    plugin/hold/course.cc \
    plugin/hold/cycles.cc \
    plugin/hold/demands.cc \
    plugin/hold/guards.cc \
    plugin/hold/holds.cc \
    plugin/hold/instrument.cc \
    plugin/hold/interposition.cc \
    plugin/hold/library.cc \
    plugin/hold/lifetimes.cc \
    plugin/hold/report.cc \
    plugin/hold/rounds.cc
