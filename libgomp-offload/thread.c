#include "libgomp-offload/thread.h"

_Thread_local struct thread_state this_thread;
