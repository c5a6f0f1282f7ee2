#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

static bool complain(const char *name, int error)
{
    say(LOG_ERR, "%s: %s", name, strerror(error));
    return false;
}

static bool add_input(struct files *files, const char *operand, const struct stat *output)
{
    const bool standard = strcmp(operand, "-") == 0;
    const struct job_input input = {.name = standard ? "standard input" : operand,
                                    .fd = standard ? STDIN_FILENO : -1};
    struct stat status;
    if (standard ? fstat(STDIN_FILENO, &status) != 0
                 : stat(operand, &status) != 0 || access(operand, R_OK) != 0)
        return complain(input.name, errno);
    if (S_ISDIR(status.st_mode))
        return complain(input.name, EISDIR);
    if (S_ISREG(status.st_mode) && status.st_dev == output->st_dev &&
        status.st_ino == output->st_ino) {
        say(LOG_ERR, "%s is both an input and the output", input.name);
        return false;
    }
    files->inputs[files->count++] = input;
    files->all_seekable &= S_ISREG(status.st_mode);
    files->bytes = files->all_seekable ? files->bytes + (uint64_t)status.st_size : 0;
    return true;
}

bool files_open(struct files *files, const struct invocation *invocation)
{
    const char *path = invocation->flags[FLAG_OUTPUT];
    const bool to_file = path && strcmp(path, "-") != 0;
    const size_t count = MAX(invocation->operand_count, invocation->command->most_operands > 0);
    *files = (struct files){.all_seekable = true,
                            .output = STDOUT_FILENO,
                            .output_name = to_file ? path : "standard output"};
    if (!(files->inputs = calloc(count + 1, sizeof *files->inputs)))
        return complain("cannot start", errno);
    struct stat output;
    if ((to_file ? stat(path, &output) : fstat(STDOUT_FILENO, &output)) != 0)
        output = (struct stat){0};
    for (size_t i = 0; i < count; i++)
        if (!add_input(files, invocation->operand_count ? invocation->operands[i] : "-", &output))
            return false;
    if (to_file && (files->output = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) < 0)
        return complain(path, errno);
    return true;
}

bool files_close(struct files *files)
{
    free(files->inputs);
    return files->output < 0 || close(files->output) == 0 || complain(files->output_name, errno);
}
