libruntime_la_SOURCES += \
    libgomp-offload/ranges/catalogue.c \
    libgomp-offload/ranges/directives.c \
    libgomp-offload/ranges/keeping.c \
    libgomp-offload/ranges/lifetimes.c \
    libgomp-offload/ranges/request.c \
    libgomp-offload/ranges/section.c \
    libgomp-offload/ranges/shadow.c
