# One non-recursive build. Each folder adds to the lists below from its Makefile.inc.
ACLOCAL_AMFLAGS = -I m4

# Autoconf's own PACKAGE_* macros would clash with those in GCC's headers.
DEFS = -D_GNU_SOURCE -DACCEL_VERSION='"$(VERSION)"'
AM_CPPFLAGS = -I$(srcdir) $(ISL_CFLAGS) $(JANSSON_CFLAGS) $(OPENCL_CFLAGS) $(CUNIT_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS)
AM_CXXFLAGS = -std=gnu++17 -fno-rtti -fno-exceptions -isystem $(GCC_PLUGIN_INCLUDE) $(WARNINGS)
MODULE_LDFLAGS = -module -avoid-version -shared

bin_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
pkglib_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = LICENSE accel.pc.in

include testsuite/unit/Makefile.inc
include codegen/Makefile.inc
include codegen/schedule/Makefile.inc
include codegen/target/Makefile.inc
include plugin/Makefile.inc
include plugin/front/Makefile.inc
include libgomp-offload/Makefile.inc
include drivers/Makefile.inc
include testsuite/Makefile.inc
include testsuite/bench/Makefile.inc

pkgconfigdir = $(libdir)/pkgconfig

# accel.pc is written now, not by configure, so that it follows `make install prefix=DIR`.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)'
	sed -e 's|@libdir[@]|$(libdir)|' -e 's|@VERSION[@]|$(VERSION)|' $(srcdir)/accel.pc.in \
	    >'$(DESTDIR)$(pkgconfigdir)/accel.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/accel.pc'

uninstall-local:
	rm -f '$(DESTDIR)$(pkgconfigdir)/accel.pc'

# An installation inside the build tree, for the tests, the demo and the benchmark.
STAGE = $(abs_builddir)/stage

.PHONY: stage
stage: all
	$(AM_V_GEN)$(MAKE) $(AM_MAKEFLAGS) install DESTDIR= prefix='$(STAGE)' bindir='$(STAGE)/bin' \
	    libdir='$(STAGE)/lib' >stage.log 2>&1 || { cat stage.log; exit 1; }

CLEANFILES += stage.log

clean-local:
	rm -rf stage
