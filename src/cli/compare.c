/* Every method on one puzzle, side by side. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/files.h"
#include "pool/wait.h"

/* Leaves the file's first record at the head of the chunk. */
static bool read_first(const struct job_input *input, const struct read_options *options,
                       struct chunk *chunk)
{
    int own = input->fd < 0 ? open(input->name, O_RDONLY | O_CLOEXEC) : -1;
    struct reader *reader =
        own >= 0 || input->fd >= 0 ? reader_create(MAX(own, input->fd), options) : NULL;
    int error = reader ? 0 : errno;
    while (reader && !error && chunk->records.count < 2 && !reader_at_end(reader))
        error = reader_read(reader, chunk);
    reader_destroy(reader);
    close_quietly(&own);
    chunk_parse(chunk);
    if (error || chunk->records.count == 0) {
        say(LOG_ERR, "%s: %s", input->name, strerror(error));
        return false;
    }
    const struct record *first = chunk->records.items;
    if (first->result.status == STATUS_ERROR)
        say(LOG_ERR, "%s: %s", input->name,
            first->result.message ? first->result.message : "no puzzle");
    else if (chunk->records.count > 1)
        say(LOG_NOTICE, "%s has several puzzles; comparing on the first", input->name);
    return first->result.status != STATUS_ERROR;
}

/* Prints the method's row as soon as it is known, since some take their whole timeout. */
static enum exit_status compare_method(struct pool *pool, struct solve_options options,
                                       enum method method, struct record record)
{
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    record.result.solution = solution;
    options.method = method;
    const bool solved = solve_and_wait(pool, &options, &record, 1);
    free(record.result.message);
    if (!solved) {
        say(LOG_ERR, "cannot go on: %s", strerror(ENOMEM));
        return EXIT_TROUBLE;
    }
    struct text row = {0};
    text_format(&row, "%-16s%-12s%14" PRIu64 "%13.6f s\n", method_names[method],
                status_names[record.result.status].text, record.result.guesses,
                seconds_of(record.result.time));
    return print(&row) != EXIT_GOOD  ? EXIT_TROUBLE
           : record.result.solutions ? EXIT_GOOD
                                     : EXIT_NO_SOLUTION;
}

/* The verdict is that of `auto`, which comes last. */
static enum exit_status compare(struct pool *pool, const struct solve_options *options,
                                const struct record *record)
{
    struct text heading = {0};
    text_format(&heading, "%-16s%-12s%14s%15s\n", "Method", "Status", "Guesses", "Time");
    enum exit_status status = print(&heading);
    for (enum method method = METHOD_AUTO + 1; method <= METHOD_COUNT && status != EXIT_TROUBLE;
         method++)
        status = compare_method(pool, *options, method % METHOD_COUNT, *record);
    return status;
}

enum exit_status run_compare(struct invocation *invocation)
{
    const struct job_options options = settings_job_options(&invocation->config.settings);
    struct files files;
    struct chunk chunk = {0};
    enum exit_status status = EXIT_TROUBLE;
    if (files_open(&files, invocation) && read_first(files.inputs, &options.read, &chunk)) {
        struct pool *pool = pool_create((unsigned)invocation->config.settings.threads);
        if (pool)
            status = compare(pool, &options.solve, chunk.records.items);
        else
            say(LOG_ERR, "cannot start: %s", strerror(errno));
        pool_destroy(pool);
    }
    chunk_free(&chunk);
    return files_close(&files) ? status : EXIT_TROUBLE;
}
