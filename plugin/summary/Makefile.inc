accel_la_SOURCES += \
    plugin/summary/announce.cc \
    plugin/summary/summary.cc
