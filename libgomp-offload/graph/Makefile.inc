libruntime_la_SOURCES += \
    libgomp-offload/graph/dot.c \
    libgomp-offload/graph/drawing.c \
    libgomp-offload/graph/label.c \
    libgomp-offload/graph/lane.c \
    libgomp-offload/graph/lane-store.c \
    libgomp-offload/graph/order.c \
    libgomp-offload/graph/pace.c \
    libgomp-offload/graph/repertoire.c \
    libgomp-offload/graph/run.c \
    libgomp-offload/graph/scope.c

runtime_tests_SOURCES += \
    testsuite/unit/runtime/graph.c \
    testsuite/unit/runtime/lane.c \
    testsuite/unit/runtime/lane-model.c
