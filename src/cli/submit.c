/* `submit`: drops copies of files into a spool, and may wait for their results. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/service.h"
#include "spool/client/drop.h"

/* Gives the folder with a slash after it, or "". False, having said why, if it is unusable. */
static bool read_folder(const struct invocation *invocation, const struct sender *sender,
                        struct text *prefix)
{
    const char *given = invocation->flags[FLAG_TO] ? invocation->flags[FLAG_TO] : "";
    struct span folder = span_of(given);
    if (span_starts(folder, "./"))
        folder = span_after(folder, 2);
    while (folder.length > 1 && span_ends(folder, "/"))
        folder.length--;
    if (folder.length == 0 || span_is(folder, "."))
        return true;
    text_add_span(prefix, folder);
    text_add(prefix, "/name");
    const bool good =
        path_is_plain(text_string(prefix)) && !path_is_ignored(text_string(prefix), sender->ignore);
    if (good)
        prefix->length = folder.length + 1;
    else
        say(LOG_ERR, "--to: expected a folder within the inbox that the daemon watches, not '%s'",
            given);
    return good;
}

static int copy_in(const struct sender *sender, const char *operand, const char *path, bool waits,
                   struct drop *drop)
{
    const bool standard = strcmp(operand, "-") == 0;
    int input = standard ? dup(STDIN_FILENO) : open(operand, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    const int error = input < 0 ? errno : drop_file(sender, input, path, waits, drop);
    close_quietly(&input);
    if (error && (error == EISDIR || access(operand, R_OK) != 0) && !standard)
        say(LOG_ERR, "%s: %s", operand, strerror(error));
    else if (error)
        say(LOG_ERR, "cannot copy %s into %s: %s", operand, sender->layout.path[FOLDER_INBOX].data,
            strerror(error));
    else if (strcmp(drop->path, path) != 0 && !waits)
        say(LOG_NOTICE, "%s is in the inbox already, so this copy is %s", path, drop->path);
    return error;
}

static bool submit_one(const struct invocation *invocation, const struct sender *sender,
                       struct span prefix, const char *operand, struct drop *drop)
{
    const char *name = strcmp(operand, "-") == 0 ? "input.txt" : basename(operand);
    struct stat status;
    if (stat(operand, &status) == 0 && S_ISDIR(status.st_mode)) {
        say(LOG_ERR, "%s: %s", operand, strerror(EISDIR));
        return false;
    }
    if (strlen(name) > NAME_MAX || name_is_ignored(name, sender->ignore)) {
        say(LOG_ERR, "%s: the daemon would ignore a file of this name", operand);
        return false;
    }
    char path[PATH_MAX + NAME_MAX];
    stpcpy(mempcpy(path, prefix.data, prefix.length), name);
    return copy_in(sender, operand, path, invocation->flags[FLAG_WAIT], drop) == 0;
}

static enum exit_status print_result(const struct sender *sender, struct drop *drop)
{
    int result = drop_await(sender, drop);
    if (result < 0)
        return EXIT_TROUBLE;
    const bool unfit = is_named_in("png pdf xlsx", drop->extension) && isatty(STDOUT_FILENO);
    const int error = unfit ? 0 : copy_contents(result, STDOUT_FILENO);
    close_quietly(&result);
    if (unfit)
        say(LOG_NOTICE, "%s: a terminal cannot show its %s result, which is in %s", drop->path,
            drop->extension, sender->layout.path[FOLDER_OUTBOX].data);
    if (error)
        say(LOG_ERR, "cannot print the result of %s: %s", drop->path, strerror(error));
    else if (drop->exit_status >= EXIT_TROUBLE)
        say(LOG_WARNING, "%s: %s", drop->path, text_string(&drop->summary));
    return error ? EXIT_TROUBLE : (enum exit_status)MIN(drop->exit_status, EXIT_TROUBLE);
}

/* All are dropped before any is waited for, so that they are worked on together. */
static enum exit_status submit_all(const struct invocation *invocation, const struct sender *sender,
                                   struct span prefix)
{
    struct drop *drops = calloc(invocation->operand_count, sizeof *drops);
    if (!drops) {
        say(LOG_ERR, "cannot start: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    size_t count = 0;
    for (size_t i = 0; i < invocation->operand_count; i++)
        count += submit_one(invocation, sender, prefix, invocation->operands[i], &drops[count]);
    enum exit_status worst = count == invocation->operand_count ? EXIT_GOOD : EXIT_TROUBLE;
    if (count && !invocation->flags[FLAG_WAIT] && !sender_sees_daemon(sender))
        say(LOG_NOTICE, "no daemon is serving this spool yet");
    for (size_t i = 0; i < count && invocation->flags[FLAG_WAIT]; i++) {
        const enum exit_status status = print_result(sender, &drops[i]);
        worst = worst == EXIT_TROUBLE || status == EXIT_GOOD ? worst : status;
        drop_forget(sender, &drops[i]);
    }
    free(drops);
    return worst;
}

enum exit_status run_submit(struct invocation *invocation)
{
    if (invocation->operand_count == 0) {
        say(LOG_ERR, "a FILE is needed, or - for standard input; try 'sudokud submit --help'");
        return EXIT_TROUBLE;
    }
    const struct spool_options options = spool_options_of(invocation->settings);
    struct sender sender;
    struct text prefix = {0};
    const enum exit_status status =
        sender_open(&sender, &options) && read_folder(invocation, &sender, &prefix)
            ? submit_all(invocation, &sender, text_span(&prefix))
            : EXIT_TROUBLE;
    text_free(&prefix);
    sender_close(&sender);
    return status;
}
