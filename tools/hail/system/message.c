#include "system/message.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/text.h"
#include "system/clock.h"

enum { TICKS_A_SECOND = 4, USUAL_LINE_SIZE = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stopped = PTHREAD_COND_INITIALIZER;
static bool quiet;
static const char *subject;
static char complaint[USUAL_LINE_SIZE];

static struct {
    pthread_t thread;
    bool running;
    const char *activity;
    uint64_t done, total;
    int width; /* of what is on the screen */
} meter;

static void erase_meter(void) {
    if (meter.width > 0)
        fprintf(stderr, "\r%*s\r", meter.width, "");
    meter.width = 0;
}

void print_as_text(FILE *stream, const char *text) {
    const char *unprinted = text;
    for (size_t size = 0; *text != '\0'; text += size) {
        bool is_control = false;
        size = next_character(text, &is_control);
        if (is_control) {
            fprintf(stream, "%.*s?", (int)(text - unprinted), unprinted);
            unprinted = text + size;
        }
    }
    fputs(unprinted, stream);
}

void set_subject(const char *text) {
    subject = text;
    complaint[0] = '\0';
}

void print_subject(FILE *stream) {
    if (subject == NULL)
        return;
    print_as_text(stream, subject);
    fputs(": ", stream);
}

const char *last_complaint(void) {
    return complaint;
}

/* A line of the usual size needs no memory, whose lack it may be reporting. */
static void print_line(bool is_complaint, const char *format, va_list arguments) {
    char usual[USUAL_LINE_SIZE] = "";
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(usual, sizeof usual, format, arguments);
    char *longer = length >= USUAL_LINE_SIZE ? malloc((size_t)length + 1) : NULL;
    if (longer != NULL)
        vsnprintf(longer, (size_t)length + 1, format, again);
    va_end(again);

    pthread_mutex_lock(&lock);
    erase_meter();
    if (is_complaint)
        memcpy(complaint, usual, sizeof usual);
    fputs("gf2n-hail: ", stderr);
    print_subject(stderr);
    print_as_text(stderr, longer != NULL ? longer : usual);
    fputc('\n', stderr);
    pthread_mutex_unlock(&lock);
    free(longer);
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(true, format, arguments);
    va_end(arguments);
    return false;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet)
        print_line(false, format, arguments);
    va_end(arguments);
}

void confirm(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet && isatty(STDERR_FILENO))
        print_line(false, format, arguments);
    va_end(arguments);
}

void be_quiet(void) {
    quiet = true;
}

static void draw_meter(void) {
    const double mebibyte = 1 << 20;
    erase_meter();
    meter.width = fprintf(stderr, "%s: %.0f MiB", meter.activity, (double)meter.done / mebibyte);
    if (meter.total >= meter.done && meter.total > 0)
        meter.width += fprintf(stderr, " of %.0f (%d%%)", (double)meter.total / mebibyte,
                               (int)(100 * (double)meter.done / (double)meter.total));
}

static void *run_meter(void *unused) {
    pthread_mutex_lock(&lock);
    for (uint64_t tick = 0; meter.running; tick++) {
        if (tick >= TICKS_A_SECOND)
            draw_meter();
        const struct timespec next = after_part_of_second(TICKS_A_SECOND);
        pthread_cond_timedwait(&stopped, &lock, &next);
    }
    erase_meter();
    pthread_mutex_unlock(&lock);
    return unused;
}

void progress_begin(const char *activity, uint64_t total) {
    pthread_mutex_lock(&lock);
    meter.activity = activity;
    meter.done = 0;
    meter.total = total;
    meter.running = !quiet && isatty(STDERR_FILENO) &&
                    pthread_create(&meter.thread, NULL, run_meter, NULL) == 0;
    pthread_mutex_unlock(&lock);
}

void progress_add(uint64_t bytes) {
    pthread_mutex_lock(&lock);
    meter.done += bytes;
    pthread_mutex_unlock(&lock);
}

void progress_end(void) {
    pthread_mutex_lock(&lock);
    const bool was_running = meter.running;
    meter.running = false;
    pthread_cond_signal(&stopped);
    pthread_mutex_unlock(&lock);
    if (was_running)
        pthread_join(meter.thread, NULL);
}
