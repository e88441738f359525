libruntime_la_SOURCES += \
    libgomp-offload/graph/lane.c
