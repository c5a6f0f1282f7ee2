#include "job/file_references.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "job/file_source.h"

struct file_references {
    struct references references;
    struct read_options options;
    enum flaw flaw; /* of the record that has ended the reading */
    char paths[];
};

static struct file_references *files_of(struct references *references)
{
    return CONTAINER_OF(references, struct file_references, references);
}

static int fail(struct references *references, int error, const char *words)
{
    (void)snprintf(references->failure, sizeof references->failure, "%s", words ? words : "");
    return error;
}

static int read_piece(struct references *references, struct source *source, struct piece *piece,
                      struct turn *turn)
{
    const int error = turn_goes_on(turn) ? source_take_piece(source, piece, turn) : ECANCELED;
    if (error)
        return fail(references, error, source->failure);
    for (size_t i = 0; i < piece->records.count; i++)
        if (piece->records.items[i].result.status == STATUS_ERROR) {
            files_of(references)->flaw = piece->records.items[i].origin.flaw;
            return fail(references, EINVAL, piece->records.items[i].result.message);
        }
    return 0;
}

static int study_file(struct references *references, const struct read_options *options,
                      const struct task *task, void *state, struct turn *turn)
{
    const struct input input = {.name = references->failed_file, .fd = -1};
    struct source *source = file_source_create(&input, 1, options, (struct shard){0}, &format_line);
    if (!source)
        return ENOMEM;
    struct piece *piece = calloc(1, source->piece_bytes);
    int error = piece ? 0 : ENOMEM;
    while (!error && !piece->last) {
        error = read_piece(references, source, piece, turn);
        if (!error && !task->study(state, &piece->records, turn))
            error = ENOMEM;
    }
    source_free_piece(source, piece);
    source->destroy(source);
    return error;
}

/* The input's name for the puzzle's column need not hold for the files beside it. */
static bool lacks_named_column(struct references *references)
{
    struct stat file;
    return files_of(references)->flaw == FLAW_NO_PUZZLE_COLUMN &&
           stat(references->failed_file, &file) == 0 && S_ISREG(file.st_mode);
}

static int study_files(struct references *references, const struct task *task, void *state,
                       struct turn *turn)
{
    int error = 0;
    char *rest;
    for (const char *path = strtok_r(files_of(references)->paths, "\n", &rest); path && !error;
         path = strtok_r(NULL, "\n", &rest)) {
        references->failed_file = path;
        struct read_options options = files_of(references)->options;
        error = study_file(references, &options, task, state, turn);
        if (error == EINVAL && lacks_named_column(references)) {
            options.column[ROLE_PUZZLE][0] = references->failure[0] = '\0';
            error = study_file(references, &options, task, state, turn);
        }
    }
    return error;
}

static void destroy(struct references *references)
{
    free(files_of(references));
}

struct references *file_references_create(const char *paths, const struct read_options *options)
{
    const size_t bytes = strlen(paths) + 1;
    struct file_references *files = calloc(1, sizeof *files + bytes);
    if (!files)
        return NULL;
    files->references = (struct references){.show = study_files, .destroy = destroy};
    files->options = *options;
    files->options.column[ROLE_ANSWER][0] = files->options.column[ROLE_ID][0] = '\0';
    files->options.column[ROLE_REFERENCE][0] = files->options.keep_columns[0] = '\0';
    files->options.syntax = NULL;
    memcpy(files->paths, paths, bytes);
    return &files->references;
}
