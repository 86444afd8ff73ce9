/* Standard error. Any thread may use these. A message is one line, whatever names are in it. */
#ifndef HAIL_MESSAGE_H
#define HAIL_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Prints ? for each control, so that a name cannot forge a line or command the terminal. */
void print_as_text(FILE *stream, const char *text);

/* Something is wrong. It returns false, for the caller to pass on. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

/* Nothing is wrong, so --quiet leaves it out. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/* A note that says only that the work is done, and so shows only on a terminal. */
__attribute__((format(printf, 1, 2))) void confirm(const char *format, ...);

/* What every message and verdict is about from now on, where there are several files; or NULL. Set
 * it while there are no threads. It also forgets the last complaint. */
void set_subject(const char *text);

/* Prints "SUBJECT: ", if there is one. */
void print_subject(FILE *stream);

/* For use while there are no threads. */
const char *last_complaint(void);

/* Turns off notes and progress. */
void be_quiet(void);

/* A meter, which shows only on a terminal and only after a second. It counts bytes, and a total of
 * 0 is unknown. It runs on a thread, so start the providers first. */
void progress_begin(const char *activity, uint64_t total);
void progress_add(uint64_t bytes);
void progress_end(void);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
