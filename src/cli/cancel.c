/* `cancel`: has the daemon give up a file. */
#include "spool/client/cancel.h"

#include <errno.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/service.h"

/* The shell's completion gives a path with the inbox's own before it, spelled in any way. */
static const char *within_inbox(const struct sender *sender, const char *path)
{
    const char *within = span_starts(span_of(path), "./") ? path + 2 : path;
    for (const char *end = path; (end = strchr(end, '/')) && ++end - path < PATH_MAX;) {
        char folder[PATH_MAX];
        struct stat status;
        *(char *)mempcpy(folder, path, (size_t)(end - path)) = '\0';
        if (stat(folder, &status) == 0 && is_same_file(&status, &sender->inbox_status))
            within = end;
    }
    return within;
}

static enum exit_status cancel_and_report(const struct sender *sender, const char *path)
{
    switch (cancel_path(sender, path)) {
    case CANCEL_DONE:
        return EXIT_GOOD;
    case CANCEL_PENDING:
        say(LOG_NOTICE, "%s will be cancelled when a daemon can serve the spool", path);
        return EXIT_GOOD;
    case CANCEL_DELAYED:
        say(LOG_NOTICE,
            "%s is cancelled; it will go to failed/ once the trouble that 'sudokud status' shows "
            "is over",
            path);
        return EXIT_GOOD;
    case CANCEL_TOO_LATE:
        say(LOG_WARNING, "%s was answered before it could be cancelled", path);
        return EXIT_NO_SOLUTION;
    case CANCEL_NOT_FOUND:
        say(LOG_WARNING, "%s is neither waiting nor running; 'sudokud status' lists those", path);
        return EXIT_NO_SOLUTION;
    case CANCEL_FAILED:
        break;
    }
    say(LOG_ERR, "cannot cancel %s: %s", path, strerror(errno));
    return EXIT_TROUBLE;
}

enum exit_status run_cancel(struct invocation *invocation)
{
    if (invocation->operand_count == 0) {
        say(LOG_ERR, "a PATH within the inbox is needed; try 'sudokud cancel --help'");
        return EXIT_TROUBLE;
    }
    const struct spool_options options = spool_options_of(invocation->settings);
    struct sender sender;
    const enum exit_status status =
        sender_open(&sender, &options)
            ? cancel_and_report(&sender, within_inbox(&sender, invocation->operands[0]))
            : EXIT_TROUBLE;
    sender_close(&sender);
    return status;
}
