/* Messages on standard error, for the command and the daemon. The library never prints. */
#pragma once

#include <syslog.h> /* the levels */

#include "base/macros.h"
#include "base/text.h"

/* Writes one line, with control characters escaped; under journald it carries its level. */
void say(int level, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds such a line to others, since each write wakes whoever reads the log. */
void say_later(struct text *lines, int level, const char *format, ...) PRINTF_LIKE(3, 4);
/* Writes those lines, and frees them. */
void say_now(struct text *lines);
