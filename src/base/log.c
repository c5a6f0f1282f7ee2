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

void say(int level, const char *format, ...)
{
    const int saved = errno;
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    struct text line = {0};
    if (goes_to_journal())
        text_format(&line, "<%d>", level);
    else
        text_add(&line, "sudokud: ");
    escape_plain(&line, span_of(message));
    text_add_char(&line, '\n');
    (void)write_all(STDERR_FILENO, text_span(&line)); /* there is nowhere to report this */
    text_free(&line);
    errno = saved;
}
