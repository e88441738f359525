# The passes that map a loop nest on a device.
libcodegen_la_SOURCES +=

codegen_tests_SOURCES +=
