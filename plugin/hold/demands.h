/* What one statement of host code asks of an active hold. */
#ifndef ACCEL_PLUGIN_HOLD_DEMANDS_H
#define ACCEL_PLUGIN_HOLD_DEMANDS_H

#include "plugin/hold/calls.h"

namespace accel
{

/* What a stretch of host code may do, callees included. */
struct conduct {
    bool reads = false, writes = false; /* memory that a device could reach */
    bool waits = false;
    bool releases = false;
    bool copies = false;     /* in a way that a device may take over */
    bool is_in_bulk = false; /* it has a call that outweighs announcing it */

    void add(const conduct &other);
    bool touches_memory() const;
    /* Whether it may run in a hold without a word, once any kernels have finished. */
    bool is_harmless() const;
};

struct demand {
    call_kind kind = call_kind::bounded; /* `unseen` for all that ends the hold, calls or not */
    std::string cause;                   /* of that, with a remedy */
    std::vector<byte_range> before, after;
    function *callee = nullptr; /* of the kind `defined` */
    bool may_be_interposed =
        false; /* the call is unseen if another definition has taken its place */

    /* Leaves out the callee's. */
    conduct own_conduct() const;
};

/* `has_exposed_locals` says whether a device may reach the function's own variables. */
demand demand_of(gimple *statement, bool has_exposed_locals);
demand demand_to_release(const std::string &cause);

/* Whether a device could reach a variable of any kind. */
bool is_exposed(tree variable);
/* The bytes that hold a reference of fixed size. Writing a part of a byte also reads it. */
byte_range range_of(tree reference, int access);

} // namespace accel

#endif
