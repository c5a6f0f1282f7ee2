/* The daemon: the spool, with jobs as its service. */
#include <errno.h>
#include <stdio.h>

#include "base/log.h"
#include "cli/cli.h"
#include "spool/status.h"

struct server {
    const struct config_sources *sources;
    const struct settings *first; /* whose folders stay in force */
    struct config config;
    struct pool *pool;
};

struct file_job {
    struct job *job;
    struct input input;
};

static struct spool_options spool_options_of(const struct settings *folders,
                                             const struct settings *settings, bool once)
{
    return (struct spool_options){
        .root = folders->spool,
        .inbox = folders->inbox,
        .outbox = folders->outbox,
        .settle = settings->settle,
        .rescan = settings->rescan,
        .durable = settings->durable,
        .keep_inputs = settings->keep_inputs,
        .once = once,
    };
}

static void end_request(void *context)
{
    struct request *request = context;
    request->done(request);
}

static void *start(void *context, struct request *request)
{
    const struct server *server = context;
    const struct settings *settings = settings_of(config_for_path(&server->config, request->path));
    struct file_job *work = malloc(sizeof *work);
    if (!work)
        return NULL;
    work->input = (struct input){request->path, request->input, request->refusal};
    const struct job_plan plan = plan_for_files(&work->input, 1, &settings->job,
                                                (struct destination){.fd = request->output}, NULL);
    work->job = job_start(server->pool, &plan, end_request, request);
    if (work->job)
        return work;
    free(work);
    return NULL;
}

static void burst(void *context, bool coming)
{
    pool_gather(((struct server *)context)->pool, coming);
}

static void cancel(void *work)
{
    job_cancel(((struct file_job *)work)->job);
}

static struct progress progress(void *work)
{
    const struct job_progress done = job_progress(((struct file_job *)work)->job);
    return (struct progress){done.bytes, done.records, done.solutions};
}

static void finish(void *work, struct reply *reply)
{
    struct job *job = ((struct file_job *)work)->job;
    const struct job_outcome *outcome = job_outcome(job);
    *reply = (struct reply){
        .error = outcome->error,
        .in_writing = outcome->in_writing,
        .usable = outcome->tally.by_status[STATUS_ERROR] < outcome->tally.records,
    };
    struct text totals = {0};
    tally_describe(&outcome->tally, &totals);
    (void)snprintf(reply->extension, sizeof reply->extension, "%s",
                   outcome->format ? outcome->format->extension : "");
    (void)snprintf(reply->summary, sizeof reply->summary, "%s in %.6f s", text_string(&totals),
                   seconds_of(outcome->tally.time));
    text_free(&totals);
    job_free(job);
    free(work);
}

/* Jobs under way have copied their options, so they end as they began. */
static void reload(void *context, struct spool_options *options)
{
    struct server *server = context;
    struct config fresh;
    struct text error = {0};
    if (config_load(&fresh, server->sources, &error)) {
        const struct settings *now = settings_of(&fresh.base), *first = server->first;
        if (strcmp(now->spool, first->spool) != 0 || strcmp(now->inbox, first->inbox) != 0 ||
            strcmp(now->outbox, first->outbox) != 0)
            say(LOG_WARNING, "spool, inbox and outbox change only at a restart");
        config_free(&server->config);
        server->config = fresh;
        *options = spool_options_of(first, now, options->once);
        pool_resize(server->pool, (unsigned)now->threads);
        say(LOG_NOTICE, "configuration reloaded");
    } else {
        say(LOG_ERR, "%s; the old configuration stays in force", text_string(&error));
    }
    text_free(&error);
}

enum exit_status run_watch(struct invocation *invocation)
{
    const struct settings kept = *invocation->settings, *first = &kept;
    struct server server = {&invocation->sources, first, invocation->config,
                            pool_create((unsigned)first->threads)};
    if (!server.pool) {
        say(LOG_ERR, "cannot start: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    invocation->config = (struct config){0}; /* it is the server's now */
    const struct spool_options options =
        spool_options_of(first, first, invocation->flags[FLAG_ONCE]);
    const struct service service = {&server, start, burst, cancel, progress, finish, reload};
    const bool good = spool_serve(&options, &service);
    pool_destroy(server.pool);
    config_free(&server.config);
    return good ? EXIT_GOOD : EXIT_TROUBLE;
}

enum exit_status run_status(struct invocation *invocation)
{
    const struct settings *settings = invocation->settings;
    const struct spool_options options = spool_options_of(settings, settings, false);
    struct text text = {0};
    return status_show(&options, invocation->flags[FLAG_JSON], &text) ? print(&text) : EXIT_TROUBLE;
}
