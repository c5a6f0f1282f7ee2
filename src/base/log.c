#include "base/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/io.h"

/* systemd names the journal's stream, since a child may have had standard error redirected. */
static bool goes_to_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat error_output;
    if (!stream || fstat(STDERR_FILENO, &error_output) != 0)
        return false;
    char *rest;
    return strtoull(stream, &rest, 10) == error_output.st_dev && *rest == ':' &&
           strtoull(rest + 1, NULL, 10) == error_output.st_ino;
}

PRINTF_LIKE(3, 0)
static void add_line(struct text *lines, int level, const char *format, va_list arguments)
{
    char message[8192];
    (void)vsnprintf(message, sizeof message, format, arguments);
    if (goes_to_journal())
        text_format(lines, "<%d>", level);
    else
        text_add(lines, "sudokud: ");
    escape_plain(lines, span_of(message));
    text_add_char(lines, '\n');
}

void say_later(struct text *lines, int level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(lines, level, format, arguments);
    va_end(arguments);
}

void say_now(struct text *lines)
{
    (void)write_all(STDERR_FILENO, text_span(lines)); /* there is nowhere to report this */
    text_free(lines);
}

void say(int level, const char *format, ...)
{
    const int saved = errno;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    add_line(&line, level, format, arguments);
    va_end(arguments);
    say_now(&line);
    errno = saved;
}
