/* One execution of a directive, with the bytes of its ranges sorted by what it asks for them. */
#ifndef ACCEL_REQUEST_H
#define ACCEL_REQUEST_H

#include "libgomp-offload/ranges/lifetimes.h"
#include "libgomp-offload/ranges/section.h"

struct request {
    struct accel_data *directive;
    unsigned count;
    struct section *sections;
    struct box *hulls;

    struct lifetime counted; /* all of its bytes but those of `once` */
    struct byte_set once;
    struct byte_set results; /* what devices write of these is not to be discarded */
    struct byte_set scratch; /* no other clause has these */
    struct request *outer;   /* the thread's enclosing block */
};

/* Reports any range that is wrong, and leaves it empty. The caller gives the request back. */
struct request *request_read(struct accel_data *directive, va_list *arguments);
void request_give_back(struct request *request);

/* Says what is wrong with a range, unless its directive has had a message. */
void request_complain(const struct request *request, const struct section *section,
                      const char *problem);

#endif
