/* Whether moving to a GPU would save time. This is arithmetic alone, in nanoseconds. */
#ifndef ACCEL_FORECAST_H
#define ACCEL_FORECAST_H

#include "libgomp-offload/abi-hold.h"

#include <stdbool.h>

/* One launch. */
struct prospect {
    double host_ns, kernel_ns;
    double copy_ns; /* of what it reads and of what it writes */
    bool stays;     /* its data would stay on the device afterwards */
};

/* What a thread has lost by staying on the host. Zeroed at first. */
struct ledger {
    double in_hold; /* leaving out copies */
    double in_all;  /* with them */
    struct round {
        int64_t rounds;      /* as the hold last gave them */
        double gain, latest; /* of this round so far, and of the one before */
    } rounds[ACCEL_ROUND_DEPTHS];
};

/* Call before each forecast, with the hold's. */
void ledger_follow_rounds(struct ledger *ledger, const int64_t rounds[ACCEL_ROUND_DEPTHS]);
/* The launch has run on the host, in so long. */
void ledger_add(struct ledger *ledger, const struct prospect *foreseen, double host_ns);

/* Whether so much has been lost that the times no longer come from starting threads and filling
   caches. Waiting for that costs a small share of moving. `saving` is what they forecast. */
bool ledger_is_settled(const struct ledger *ledger, double cost_of_moving, double saving);

/* How much moving now is likely to save, before the start of the device and building a kernel. It
   is 0 if this launch should stay where it is even so. */
double forecast_saving(const struct ledger *ledger, const struct prospect *prospect);
/* The same for moving with only this share of the launch left, whose data then comes back. */
double forecast_saving_midway(const struct ledger *ledger, const struct prospect *prospect,
                              double share);

/* What this one launch would save on the GPU, or 0. */
double forecast_gain(const struct prospect *prospect);

#endif
