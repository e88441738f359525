/* Where a host loop says how many rounds it has left, each is taken to be like the last. Otherwise
   as much is taken to come as has gone before, which at most doubles the best time. */
#include "libgomp-offload/auto/forecast.h"

#include <math.h>

/* A loop that may end early is taken to run so many times as long as it has, if it can. */
static const double likely_growth = 8;

/* Early times may be half as long again as later ones, so a closer call waits for longer. */
static const double settling_share = 1.0 / 32, close_call = 1.5, close_settling_share = 1.0 / 12;

double forecast_gain(const struct prospect *prospect)
{
    return fmax(prospect->host_ns - prospect->kernel_ns - (prospect->stays ? 0 : prospect->copy_ns),
                0);
}

void ledger_follow_rounds(struct ledger *ledger, const int64_t rounds[ACCEL_ROUND_DEPTHS])
{
    for (unsigned depth = 0; depth < ACCEL_ROUND_DEPTHS; depth++) {
        struct round *round = &ledger->rounds[depth];
        if (rounds[depth] != round->rounds)
            *round =
                (struct round){rounds[depth], 0, rounds[depth] < round->rounds ? round->gain : 0};
    }
}

/* A round stands for all that are left, so a launch that was held up adds only what was foreseen.
 */
void ledger_add(struct ledger *ledger, const struct prospect *foreseen, double host_ns)
{
    struct prospect outcome = *foreseen;
    outcome.host_ns = host_ns;
    double gain = forecast_gain(&outcome);
    for (unsigned depth = 0; depth < ACCEL_ROUND_DEPTHS; depth++)
        ledger->rounds[depth].gain += fmin(gain, forecast_gain(foreseen));
    ledger->in_hold += outcome.stays ? gain : 0;
    ledger->in_all += outcome.stays ? fmin(gain, fmax(ledger->in_hold - outcome.copy_ns, 0)) : gain;
}

bool ledger_is_settled(const struct ledger *ledger, double cost_of_moving, double saving)
{
    double share = saving < close_call * cost_of_moving ? close_settling_share : settling_share;
    return fmax(ledger->in_hold, ledger->in_all) >= share * cost_of_moving;
}

static bool knows_the_end(const struct ledger *ledger)
{
    return ledger->rounds[0].rounds > 1 && (ledger->rounds[0].rounds & 1);
}

/* Of the launches after this one. */
static double later_gain(const struct ledger *ledger, const struct prospect *prospect)
{
    double gain = forecast_gain(prospect),
           past = prospect->stays ? ledger->in_hold : ledger->in_all;
    double later = knows_the_end(ledger) ? 0 : past;
    for (const struct round *round = ledger->rounds; round < ledger->rounds + ACCEL_ROUND_DEPTHS;
         round++) {
        double most = (double)((round->rounds >> 1) - 1) * fmax(round->latest, round->gain + gain);
        later = fmax(later, round->rounds & 1 ? most : fmin(most, likely_growth * past));
    }
    return later;
}

double forecast_saving(const struct ledger *ledger, const struct prospect *prospect)
{
    double saving = forecast_gain(prospect) + later_gain(ledger, prospect) -
                    (prospect->stays ? prospect->copy_ns : 0);
    /* Such a loop may itself be one of many. */
    double lost = ledger->in_all / (knows_the_end(ledger) ? 2 : 1);
    return forecast_gain(prospect) > 0 && saving > 0 ? fmax(saving, lost) : 0;
}

double forecast_saving_midway(const struct ledger *ledger, const struct prospect *prospect,
                              double share)
{
    double own = share * (prospect->host_ns - prospect->kernel_ns - prospect->copy_ns);
    double later = later_gain(ledger, prospect) - (prospect->stays ? prospect->copy_ns : 0);
    return own > 0 ? own + fmax(later, 0) : 0;
}
