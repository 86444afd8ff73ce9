/* Which of a record's commands may run unasked. Anyone who can change a record can give it a right
 * checksum, and a record may come from someone else, so its commands are not the user's. */
#ifndef HAIL_VETTING_H
#define HAIL_VETTING_H

#include <stdbool.h>

#define SERVE_COMMAND "gf2n-hail serve "

/* Whether it can do nothing but serve a directory, here or through ssh. */
bool only_serves(const char *command);

/* The directory, if the command serves one on this machine and names it without quotes. */
const char *directory_served_by(const char *command);

#endif
