# The tests of ranks and of the halo exchange. doc/testing.md describes them.
EXTRA_DIST += testsuite/mpi/check.py

.PHONY: check-mpi
check-mpi: stage
	@$(RUN_TESTS) mpi
