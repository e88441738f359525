/* A graph's first launches start at once, since kernels are built between them. So do many after
   each delay that cost more than a replay saves. */
#include "libgomp-offload/graph/pace.h"

#include <stdatomic.h>

enum { FIRST_LAUNCHES = 64, LAUNCHES_AFTER_DELAY = 256, MOST_NS_A_LAUNCH = 100000 };

struct pacing pace_begin(struct pace *pace)
{
    return (struct pacing){pace, pace->has_run ? pace->prompt_launches : FIRST_LAUNCHES, false};
}

bool pace_defers(struct pacing *pacing)
{
    if (pacing->prompt_launches == 0)
        return true;
    pacing->prompt_launches--;
    return false;
}

void pace_note_delay(struct pacing *pacing, unsigned launches, uint64_t ns)
{
    if (ns > (uint64_t)launches * MOST_NS_A_LAUNCH) {
        pacing->prompt_launches = LAUNCHES_AFTER_DELAY;
        pacing->was_slow = true;
    }
}

void pace_end(const struct pacing *pacing)
{
    struct pace *pace = pacing->pace;
    unsigned left = pace->has_run || pacing->was_slow ? pacing->prompt_launches : 0;
    atomic_store_explicit(&pace->prompt_launches, left, memory_order_relaxed);
    atomic_store_explicit(&pace->has_run, true, memory_order_relaxed);
}
