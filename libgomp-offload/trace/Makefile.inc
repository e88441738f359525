libruntime_la_SOURCES += \
    libgomp-offload/trace/timing.c \
    libgomp-offload/trace/trace.c
