libruntime_la_SOURCES += \
    libgomp-offload/summary/pieces.c \
    libgomp-offload/summary/summary.c \
    libgomp-offload/summary/tally.c
