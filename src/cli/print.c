#include <errno.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/cli.h"

enum exit_status print(struct text *text)
{
    const int error = text->failed ? ENOMEM : write_all(STDOUT_FILENO, text_span(text));
    text_free(text);
    if (error)
        say(LOG_ERR, "standard output: %s", strerror(error));
    return error ? EXIT_TROUBLE : EXIT_GOOD;
}
