libruntime_la_SOURCES += \
    libgomp-offload/graph/label.c \
    libgomp-offload/graph/lane.c \
    libgomp-offload/graph/scope.c
