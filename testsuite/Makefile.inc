# The DejaGnu tests.
