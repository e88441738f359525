/* What the runtime tells the user. */
#ifndef ACCEL_MESSAGE_H
#define ACCEL_MESSAGE_H

#include <stdbool.h>

/* One line on standard error, after "accel: ". */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* Why a loop cannot run where it was meant to. The cause holds nothing that varies between
   launches, such as a size, since equal causes are reported once. */
struct setback {
    char *cause;        /* null while there is none */
    const char *remedy; /* may be null */
    bool lacks_room;    /* on the device, which less data might cure */
    bool quotes_driver; /* the cause names a call that failed */
    bool is_fault;      /* something broke, as against a limit that was met */
};

/* These keep the first cause, and return false. */
__attribute__((format(printf, 3, 4))) bool setback_note(struct setback *setback, const char *remedy,
                                                        const char *format, ...);
bool setback_note_fault(struct setback *setback, const char *cause);
void setback_clear(struct setback *setback);

#endif
