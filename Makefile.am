# One non-recursive build. Each folder adds to the lists below from its Makefile.inc.
ACLOCAL_AMFLAGS = -I m4

# Autoconf's own PACKAGE_* macros would clash with those in GCC's headers.
DEFS = -D_GNU_SOURCE -DACCEL_VERSION='"$(VERSION)"'
AM_CPPFLAGS = -I$(srcdir) $(ISL_CFLAGS) $(JANSSON_CFLAGS) $(OPENCL_CFLAGS) $(CUNIT_CFLAGS) \
    $(LEVEL_ZERO_CFLAGS) $(MPFR_CFLAGS) $(SPIRV_HEADERS_CFLAGS) $(SPIRV_TOOLS_CFLAGS)
# Nothing may replace a function within a library, so the compiler is free to inline it.
AM_CFLAGS = -std=c11 -fno-semantic-interposition $(WARNINGS)
AM_CXXFLAGS = -std=gnu++17 -fno-rtti -fno-exceptions -isystem $(GCC_PLUGIN_INCLUDE) $(WARNINGS)
MODULE_LDFLAGS = -module -avoid-version -shared

bin_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
pkglib_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = .ci .clang-format .clang-tidy LICENSE README.md accel.pc.in bootstrap doc mypy.ini \
    ruff.toml

include testsuite/unit/Makefile.inc
include codegen/Makefile.inc
include codegen/schedule/Makefile.inc
include codegen/target/Makefile.inc
include codegen/math/Makefile.inc
include plugin/Makefile.inc
include plugin/front/Makefile.inc
include plugin/hold/Makefile.inc
include plugin/summary/Makefile.inc
include libgomp-offload/Makefile.inc
include libgomp-offload/api/Makefile.inc
include libgomp-offload/batch/Makefile.inc
include libgomp-offload/graph/Makefile.inc
include libgomp-offload/ranges/Makefile.inc
include libgomp-offload/residence/Makefile.inc
include libgomp-offload/trace/Makefile.inc
include libgomp-offload/summary/Makefile.inc
include libgomp-offload/transfer/Makefile.inc
include drivers/Makefile.inc
include testsuite/Makefile.inc
include testsuite/bench/Makefile.inc
include testsuite/level-zero/Makefile.inc

# The lists of sources leave out the headers.
dist-hook:
	cd $(srcdir) && find codegen drivers libgomp-offload plugin testsuite \
	    \( -name '*.h' -o -name '*.def' -o -name .clang-tidy \) \
	    -exec cp -f --parents -t '$(abs_builddir)/$(distdir)' {} +

pkgconfigdir = $(libdir)/pkgconfig
LDCONFIG = /sbin/ldconfig

# accel.pc is written now, not by configure, so that it follows `make install prefix=DIR`.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)'
	sed -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
	    -e 's|@VERSION[@]|$(VERSION)|' $(srcdir)/accel.pc.in >'$(DESTDIR)$(pkgconfigdir)/accel.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/accel.pc'

# -fplugin=accel.so asks the dynamic linker, whose cache takes only files named lib*. It lists this
# link under the plugin's SONAME, accel.so.
install-exec-hook:
	$(LN_S) -f accel.so '$(DESTDIR)$(libdir)/libaccel-plugin.so'
	test -n '$(DESTDIR)' || test "$$(id -u)" != 0 || $(LDCONFIG)

uninstall-local:
	rm -f '$(DESTDIR)$(pkgconfigdir)/accel.pc' '$(DESTDIR)$(libdir)/libaccel-plugin.so'

# An installation inside the build tree, for the tests, the demo and the benchmark. runtime-tests
# holds the runtime itself, so it looks for the drivers in accel/ beside it.
STAGE = $(abs_builddir)/stage

.PHONY: stage
stage: all
	$(AM_V_GEN)$(MAKE) $(AM_MAKEFLAGS) install DESTDIR= prefix='$(STAGE)' bindir='$(STAGE)/bin' \
	    libdir='$(STAGE)/lib' includedir='$(STAGE)/include' LDCONFIG=: \
	    >stage.log 2>&1 || { cat stage.log; exit 1; }
	@$(LN_S) -fn stage/lib/accel accel

.PHONY: demo
demo: stage
	@$(MKDIR_P) demo
	@cd demo && CC='$(CC)' PATH="$(STAGE)/bin:$$PATH" \
	    PKG_CONFIG_PATH="$(STAGE)/lib/pkgconfig:$$PKG_CONFIG_PATH" $(abs_srcdir)/doc/examples/demo

CLEANFILES += accel stage.log

clean-local:
	rm -rf bench demo pocl-cache results stage

distclean-local:
	rm -rf test-devices
