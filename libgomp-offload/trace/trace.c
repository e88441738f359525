/* Each event goes to the file at once, so memory stays bounded. Perfetto also opens the file of a
   program that died before its end was written. */
#include "libgomp-offload/trace/trace.h"

#include "libgomp-offload/json.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Above the id of any thread. */
enum { FIRST_DEVICE_TRACK = 1 << 22 };

static const char *const categories[] = {
    [SPAN_KERNEL] = "kernel", [SPAN_HOST_RUN] = "host",    [SPAN_UPLOAD] = "copy",
    [SPAN_DOWNLOAD] = "copy", [SPAN_DEVICE_COPY] = "copy", [SPAN_BUILD] = "build",
    [SPAN_WAIT] = "wait"};
static const char *const name_prefixes[COUNT_OF(categories)] = {[SPAN_KERNEL] = "",
                                                                [SPAN_HOST_RUN] = "",
                                                                [SPAN_UPLOAD] = "upload ",
                                                                [SPAN_DOWNLOAD] = "download ",
                                                                [SPAN_DEVICE_COPY] = "device ",
                                                                [SPAN_BUILD] = "build ",
                                                                [SPAN_WAIT] = "wait for "};

/* Under the process's lock. */
static FILE *file;
static char *path;
static bool is_over, is_child;

static pid_t process_id;
static _Thread_local unsigned thread_track;

static void give_up(void)
{
    say("cannot write the trace to '%s': %s; check ACCEL_TRACE", path, strerror(errno));
    is_over = true;
}

/* Unless a child has a name of its own for it, the file is its parent's. */
static void open_file(void)
{
    const char *pattern = settings_get()->trace;
    is_over = is_child && !strstr(pattern, "%p");
    if (is_over)
        return;
    path = expand_process_id(pattern);
    file = fopen(path, "we");
    if (file)
        fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", file);
    else
        give_up();
}

static void append(const char *text)
{
    process_lock();
    bool is_first = !file;
    if (is_first && !is_over)
        open_file();
    if (!is_over && fprintf(file, "%s%s", is_first ? "" : ",\n", text) < 0)
        give_up();
    process_unlock();
}

/* Takes the event over. Sixteen digits keep the nanoseconds of a machine that has run for months.
 */
static void write_event(unsigned track, json_t *event)
{
    int saved_errno = errno;
    json_object_set_new(event, "pid", json_integer(process_id));
    json_object_set_new(event, "tid", json_integer(track));
    char *text = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(16));
    if (text)
        append(text);
    free(text);
    json_decref(event);
    errno = saved_errno;
}

static void name_track(unsigned track, const char *name)
{
    write_event(track,
                json_pack("{ss ss s{ss}}", "name", "thread_name", "ph", "M", "args", "name", name));
}

unsigned trace_new_track(const char *name)
{
    static _Atomic unsigned next = FIRST_DEVICE_TRACK;
    unsigned track = next++;
    name_track(track, name);
    return track;
}

static json_t *describe(const struct span *span)
{
    return json_pack("{so* ss* so*}", "place", span->place ? json_from_bytes(span->place) : NULL,
                     "device", span->device, "bytes",
                     span->bytes ? json_integer((json_int_t)span->bytes) : NULL);
}

void trace_on_track(unsigned track, const struct span *span)
{
    char *name = new_text("%s%s", name_prefixes[span->kind], span->name ? span->name : "data");
    write_event(
        track, json_pack("{so ss ss sf sf so}", "name", json_from_bytes(name), "cat",
                         categories[span->kind], "ph", "X", "ts", (double)span->began / 1000, "dur",
                         (double)(span->ended - span->began) / 1000, "args", describe(span)));
    free(name);
}

uint64_t trace_now(void)
{
    return settings_get()->trace ? now_ns() : 0;
}

void trace_on_thread(struct span span)
{
    span.ended = trace_now();
    if (span.ended == 0)
        return;
    if (thread_track == 0) {
        thread_track = (unsigned)gettid();
        name_track(thread_track, "host thread");
    }
    trace_on_track(thread_track, &span);
}

/* What the parent has not yet written is the parent's. */
static void restart_in_child(void)
{
    if (file) {
        __fpurge(file);
        fclose(file);
    }
    file = NULL;
    is_child = true;
    process_id = getpid();
    thread_track = 0;
}

__attribute__((constructor)) static void follow_forks(void)
{
    process_id = getpid();
    pthread_atfork(NULL, NULL, restart_in_child);
}

/* A child that did nothing leaves no file. */
__attribute__((destructor)) static void finish_trace(void)
{
    if (!settings_get()->trace)
        return;
    process_lock();
    if (!file && !is_over && !is_child)
        open_file();
    if (!is_over && file && (fputs("\n]}\n", file) < 0 || fflush(file) != 0))
        give_up();
    is_over = true;
    process_unlock();
}
