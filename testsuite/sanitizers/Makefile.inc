# The runtime and its OpenCL module again, under sanitizers. check.py asks for these.
SANITIZED = sanitized/address/libgomp-offload.so.0 sanitized/thread/libgomp-offload.so.0
SANITIZED_CC = $(CC) $(DEFS) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -I. -w -O1 -g1 -shared -fPIC \
    -fsanitize=$$kinds -fno-sanitize-recover=all $(LDFLAGS)

$(SANITIZED): libgomp-offload.la opencl.la testsuite/sanitizers/teams.c
	@$(MKDIR_P) $(@D)/accel
	$(AM_V_CCLD)kinds=address,undefined teams=; \
	case $@ in */thread/*) kinds=thread teams=testsuite/sanitizers/teams.c ;; esac; \
	cd $(srcdir) && \
	$(SANITIZED_CC) -o '$(abs_builddir)/$(@D)/accel/opencl.so' $(opencl_la_SOURCES) \
	    $(libopencl_la_SOURCES) $(libdrivererror_la_SOURCES) $(OPENCL_LIBS) && \
	$(SANITIZED_CC) -o '$(abs_builddir)/$@' $(libruntime_la_SOURCES) $(libcodegen_la_SOURCES) \
	    '$(abs_builddir)/math-bodies.c' $$teams $(JANSSON_LIBS) -lgomp -lm \
	    -Wl,-soname,$(@F),-z,nodelete,--version-script=libgomp-offload/exports.map

.PHONY: sanitized-runtimes
sanitized-runtimes: $(SANITIZED)
