#include "cli/files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"

static bool refuse(const char *name, int error)
{
    say(LOG_ERR, "%s: %s", name, strerror(error));
    return false;
}

static bool is_spared(const char *name, const char *role, const struct stat *file,
                      const struct stat *output)
{
    const bool same = S_ISREG(file->st_mode) && is_same_file(file, output);
    if (same)
        say(LOG_ERR, "%s is both %s and the output", name, role);
    return !same;
}

/* What a new file may allow, if nobody who cannot read the input is to read it. */
static mode_t mode_beside(const struct stat *input)
{
    if (!S_ISREG(input->st_mode) || input->st_mode & S_IROTH)
        return DEFFILEMODE;
    const bool for_group = input->st_mode & S_IRGRP && input->st_gid == getegid();
    return S_IRUSR | S_IWUSR | (for_group ? S_IRGRP | S_IWGRP : 0);
}

static bool add_input(struct files *files, const char *operand, const struct stat *output)
{
    const bool standard = strcmp(operand, "-") == 0;
    const struct input input = {.name = standard ? "standard input" : operand,
                                .fd = standard ? STDIN_FILENO : -1};
    struct stat status;
    if (standard ? fstat(STDIN_FILENO, &status) != 0
                 : stat(operand, &status) != 0 || access(operand, R_OK) != 0)
        return refuse(input.name, errno);
    if (S_ISDIR(status.st_mode))
        return refuse(input.name, EISDIR);
    files->inputs[files->count++] = input;
    files->mode &= mode_beside(&status);
    files->all_seekable &= S_ISREG(status.st_mode);
    files->bytes = files->all_seekable ? files->bytes + (uint64_t)status.st_size : 0;
    return is_spared(input.name, "an input", &status, output);
}

/* The files of `against` are inputs too, if the task reads them. */
static bool check_references(const struct invocation *invocation, const struct stat *output)
{
    const struct job_options *job = &invocation->settings->job;
    struct span rest = span_of(invocation->command.task && job->task->study ? job->against : "");
    for (struct span name; (name = span_word(&rest, "\n")).length;) {
        char path[sizeof job->against];
        *(char *)mempcpy(path, name.data, name.length) = '\0';
        struct stat status;
        if (stat(path, &status) != 0)
            return refuse(path, errno);
        if (!is_spared(path, "an input", &status, output))
            return false;
    }
    return true;
}

bool files_open(struct files *files, const struct invocation *invocation)
{
    const char *path = invocation->flags[FLAG_OUTPUT], *config = invocation->flags[FLAG_CONFIG];
    const size_t count = MAX(invocation->operand_count, invocation->command.most_operands > 0);
    *files = (struct files){.all_seekable = true, .mode = DEFFILEMODE, .output.destination.fd = -1};
    if (!(files->inputs = calloc(count + 1, sizeof *files->inputs)))
        return refuse("cannot start", errno);
    struct stat output, status;
    if ((path && strcmp(path, "-") != 0 ? stat(path, &output) : fstat(STDOUT_FILENO, &output)) != 0)
        output = (struct stat){0};
    if (config && stat(config, &status) == 0 &&
        !is_spared(config, "the configuration", &status, &output))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_input(files, invocation->operand_count ? invocation->operands[i] : "-", &output))
            return false;
    if (invocation->flags[FLAG_SHARD] && (files->count > 1 || !files->all_seekable)) {
        say(LOG_ERR, "--shard needs exactly one input, and a file rather than a pipe");
        return false;
    }
    return check_references(invocation, &output) && output_open(&files->output, path, files->mode);
}

void files_close(struct files *files)
{
    free(files->inputs);
    output_close(&files->output);
}
