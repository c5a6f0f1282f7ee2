#include "vision/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io.h"
#include "read/picture/finding.h"

void report(const struct finding *finding)
{
    struct finding sent = *finding;
    sent.version = FINDING_VERSION;
    if (write_all(STDOUT_FILENO, (struct span){(const char *)&sent, sizeof sent}) != 0)
        _exit(EXIT_FAILURE);
}

PRINTF_LIKE(2, 0) static void report_cause(uint32_t page, const char *format, va_list arguments)
{
    struct finding error = {.page = page, .kind = FINDING_ERROR};
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    report(&error);
}

void report_error(uint32_t page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_cause(page, format, arguments);
    va_end(arguments);
}

void report_end(void)
{
    report(&(struct finding){.kind = FINDING_FILE_ENDS});
    _exit(EXIT_SUCCESS); /* the libraries have nothing to tidy that outlasts the process */
}

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_cause(0, format, arguments);
    va_end(arguments);
    report_end();
}

void *must_have(void *pointer)
{
    if (!pointer)
        give_up("the picture needs more memory than the limit of %d MiB, or than is free",
                PICTURE_MEMORY_MEBIBYTES);
    return pointer;
}

void *allocate(size_t count, size_t size)
{
    return must_have(calloc(MAX(count, 1), size));
}
