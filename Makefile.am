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
EXTRA_DIST = .ci .clang-format .clang-tidy .gitignore LICENSE README.md accel.pc.in bootstrap \
    mypy.ini ruff.toml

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

# These folders ship whole, less what a build in the source tree leaves in them.
SHIPPED_FOLDERS = cmake codegen doc drivers libgomp-offload plugin testsuite
NOT_SHIPPED = '*~' '*.la' '*.lo' '*.o' '*.so' .deps .dirstamp .libs __pycache__ fetch-device \
    with-device
EXTRA_DIST += \
    debian/accel.install \
    debian/accel.lintian-overrides \
    debian/changelog \
    debian/control \
    debian/copyright \
    debian/libgomp-offload0.install \
    debian/libgomp-offload0.symbols \
    debian/rules \
    debian/source

dist-hook:
	chmod -R u+w '$(distdir)'
	printf '%s\n' $(NOT_SHIPPED) | tar -c -C $(srcdir) -X - --mode=u+w -f '$(distdir)/folders.tar' \
	    $(SHIPPED_FOLDERS)
	cd '$(distdir)' && tar -x -f folders.tar && rm folders.tar

dist_man_MANS = doc/man/accel-info.1 doc/man/accel-opt.1 doc/man/accel.3 doc/man/accel.7

pkgconfigdir = $(libdir)/pkgconfig
cmakedir = $(libdir)/cmake/accel
LDCONFIG = /sbin/ldconfig
REFRESH_LINKER_CACHE = test -n '$(DESTDIR)' || test "$$(id -u)" != 0 || $(LDCONFIG)

# Templates are filled in now, not by configure, so that they follow `make install prefix=DIR`.
FILL_IN = umask 022 && sed -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
    -e 's|@VERSION[@]|$(VERSION)|' -e 's|@GCC_VERSION[@]|$(GCC_VERSION)|'
CMAKE_FILES = accel-config.cmake accel-config-version.cmake

# Run in doc/, this finds the manual's pages and examples.
FIND_MANUAL = find . -path ./man -prune -o -type f ! -name '*~' -print

install-data-local: install-manual
	$(INSTALL) -d '$(DESTDIR)$(pkgconfigdir)' '$(DESTDIR)$(cmakedir)'
	$(FILL_IN) $(srcdir)/accel.pc.in >'$(DESTDIR)$(pkgconfigdir)/accel.pc'
	for file in $(CMAKE_FILES); do \
	    $(FILL_IN) $(srcdir)/cmake/$$file.in >'$(DESTDIR)$(cmakedir)'/$$file || exit; \
	done

# README.md, which is the manual's index, joins the other pages. Links to the source become text.
.PHONY: install-manual
install-manual:
	(cd $(srcdir)/doc && $(FIND_MANUAL)) | while read -r file; do \
	    if test -x "$(srcdir)/doc/$$file"; then mode=755; else mode=644; fi; \
	    $(INSTALL) -D -m $$mode "$(srcdir)/doc/$$file" '$(DESTDIR)$(docdir)'/"$$file" || exit; \
	done
	sed -i -E 's|\[([^]]*)\]\(\.\./[a-z][^)]*\)|\1|g' '$(DESTDIR)$(docdir)'/*.md
	$(INSTALL_DATA) $(srcdir)/LICENSE '$(DESTDIR)$(docdir)'
	umask 022 && sed 's|](doc/|](|g' $(srcdir)/README.md >'$(DESTDIR)$(docdir)/README.md'

# -fplugin=accel.so asks the dynamic linker, whose cache takes only files named lib*. It lists this
# link under the plugin's SONAME, accel.so.
install-exec-hook:
	$(LN_S) -f accel.so '$(DESTDIR)$(libdir)/libaccel-plugin.so'
	$(REFRESH_LINKER_CACHE)

uninstall-local:
	rm -f '$(DESTDIR)$(pkgconfigdir)/accel.pc' '$(DESTDIR)$(libdir)/libaccel-plugin.so'
	for file in $(CMAKE_FILES); do rm -f '$(DESTDIR)$(cmakedir)'/$$file || exit; done
	(cd $(srcdir)/doc && $(FIND_MANUAL) && echo LICENSE && echo README.md) | \
	    while read -r file; do rm -f '$(DESTDIR)$(docdir)'/"$$file" || exit; done

# Folders that other software shares, such as bin/, stay.
uninstall-hook:
	for folder in '$(DESTDIR)$(pkglibdir)' '$(DESTDIR)$(cmakedir)' '$(DESTDIR)$(docdir)'; do \
	    test ! -d "$$folder" || find "$$folder" -type d -empty -delete || exit; \
	done
	$(REFRESH_LINKER_CACHE)

# An installation inside the build tree, for the tests, the demo and the benchmark. runtime-tests
# holds the runtime itself, so it looks for the drivers in accel/ beside it.
STAGE = $(abs_builddir)/stage

.PHONY: stage
stage: all
	$(AM_V_GEN)$(MAKE) $(AM_MAKEFLAGS) install DESTDIR= prefix='$(STAGE)' bindir='$(STAGE)/bin' \
	    libdir='$(STAGE)/lib' includedir='$(STAGE)/include' mandir='$(STAGE)/share/man' \
	    docdir='$(STAGE)/share/doc/accel' LDCONFIG=: \
	    >stage.log 2>&1 || { cat stage.log; exit 1; }
	@$(LN_S) -fn stage/lib/accel accel

.PHONY: demo
demo: stage
	@$(MKDIR_P) demo
	@cd demo && CC='$(CC)' PATH="$(STAGE)/bin:$$PATH" \
	    PKG_CONFIG_PATH="$(STAGE)/lib/pkgconfig:$$PKG_CONFIG_PATH" $(abs_srcdir)/doc/examples/demo

CLEANFILES += accel stage.log

clean-local:
	rm -rf bench demo pocl-cache results sanitized stage

distclean-local:
	rm -rf test-devices
