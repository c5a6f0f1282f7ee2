#include "cli/service.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/log.h"
#include "base/random.h"
#include "cli/cut_short.h"
#include "cli/run.h"
#include "cli/status_page.h"
#include "read/picture/signature.h"
#include "sudokud.h"

_Static_assert(sizeof(struct checkpoint) <= RESUME_STATE_BYTES, "it can be stored");

struct file_job {
    struct job *job;
    struct input input;
    const struct work_request *request;
    uint64_t seed;
    bool resumable, tells_seed, takes_first_only;
};

/* The fingerprint covers whatever could change a result, or the form of a stored checkpoint. */
static bool describe_profile(const struct profile *profile, struct treatment *treatment)
{
    struct text all = {0};
    text_format(&all, SUDOKUD_VERSION " %zu", sizeof(struct checkpoint));
    for (size_t i = 0; i < settings_table.count; i++) {
        const struct setting *row = &settings_table.rows[i];
        if (row->group & (GROUP_DAEMON | GROUP_POOL))
            continue;
        text_format(&all, "\n%s=", row->name);
        row->type->show(row, (const char *)profile->values + row->offset, &all);
    }
    treatment->fingerprint = hash_of(text_span(&all));
    (void)snprintf(treatment->label, sizeof treatment->label, "%s%s%s",
                   settings_of(profile)->job.task->name, profile->name ? ", profile " : "",
                   profile->name ? profile->name : "");
    const bool good = !all.failed;
    text_free(&all);
    return good;
}

/* False if memory has run out. */
static bool describe_config(struct served_config *served)
{
    const struct config *config = &served->config;
    served->treatments = calloc(config->profile_count + 1, sizeof *served->treatments);
    bool good = served->treatments &&
                describe_profile(&config->base, &served->treatments[config->profile_count]);
    for (size_t i = 0; good && i < config->profile_count; i++) {
        good = describe_profile(&config->profiles[i], &served->treatments[i]);
        text_format(&served->folders, "%s%c", config->profiles[i].name, '\0');
    }
    return good && !served->folders.failed;
}

static void free_config(struct served_config *served)
{
    config_free(&served->config);
    free(served->treatments);
    text_free(&served->folders);
}

static struct treatment treatment_of(void *context, const char *path)
{
    const struct served_config *served = &((struct server *)context)->served;
    const struct profile *profile = config_for_path(&served->config, path);
    return served->treatments[profile->name ? (size_t)(profile - served->config.profiles)
                                            : served->config.profile_count];
}

static void end_request(void *context)
{
    struct work_request *request = context;
    request->done(request);
}

static const struct settings *settings_for(const struct server *server, const char *path)
{
    return settings_of(config_for_path(&server->served.config, path));
}

static bool is_cut_short(void *context, const char *path, int fd, uint64_t size)
{
    return file_is_cut_short(fd, size, &settings_for(context, path)->job.read);
}

/* Under `seed = "random"` each file gets a seed of its own, as each run of a command does. */
static void *start(void *context, struct work_request *request)
{
    struct server *server = context;
    const struct settings *settings = settings_for(server, request->path);
    struct job_options options = settings->job;
    options.read.stays_light = !request->may_be_heavy;
    struct checkpoint resume = {0};
    if (request->resume)
        memcpy(&resume, request->resume->state, sizeof resume);
    struct file_job *work = malloc(sizeof *work);
    if (!work)
        return NULL;
    *work = (struct file_job){
        .input = {request->path, request->input, request->refusal},
        .request = request,
        .seed = settings->seed.drawn ? request->lot : settings->seed.value,
        .resumable = options.task->state_bytes == 0,
        .tells_seed = settings->seed.drawn && !request->refusal && job_uses_seed(&options),
        .takes_first_only = takes_first_only(&options),
    };
    struct job_plan plan =
        plan_for_files(&work->input, 1, &options,
                       (struct destination){request->output, .takes_any_file = true}, &resume);
    plan.options.solve.seed = work->seed;
    if (work->tells_seed && request->is_first)
        say(LOG_INFO, "%s: the seed is %" PRIu64, request->path, work->seed);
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

static struct work_progress progress(void *work)
{
    const struct job_progress done = job_progress(((struct file_job *)work)->job);
    return (struct work_progress){done.bytes, done.records, done.solutions, done.worked};
}

static bool resume_point(void *handle, struct resume_point *point)
{
    const struct file_job *work = handle;
    const struct checkpoint reached = job_progress(work->job).checkpoint;
    *point = (struct resume_point){reached.records, reached.output_bytes, {0}};
    memcpy(point->state, &reached, sizeof reached);
    return work->resumable;
}

static void summarise(const struct tally *tally, const char *label, struct reply *reply)
{
    struct text *out = &reply->summary;
    tally_describe(tally, out);
    text_format(out, " in %.6f s (%s)", seconds_of(tally->time), label);
    if (tally->cut_short)
        text_format(out, "; %" PRIu64 " %s cut short by the timeout", tally->cut_short,
                    tally->cut_short == 1 ? "search was" : "searches were");
    if (*tally->first_error) {
        text_add(out, "; first error: ");
        reply->cause_at = out->length;
        text_add(out, tally->first_error);
    }
}

/* Such as an `against` file that is missing or holds no puzzles, as opposed to a failing system. */
static bool needs_unusable_file(const struct file_job *work)
{
    const struct job_outcome *outcome = job_outcome(work->job);
    const int error = outcome->error;
    return outcome->file && outcome->file != work->input.name &&
           (error == EINVAL || error == ENOENT || error == EACCES || error == EISDIR ||
            error == ENOTDIR || error == ELOOP || error == ENAMETOOLONG);
}

/* Trying again would not help, so the reason is the result. */
static void reply_with_refusal(const struct file_job *work, struct reply *reply)
{
    const struct job_outcome *outcome = job_outcome(work->job);
    *reply = (struct reply){
        .in_writing = true, .flawed = true, .exit_status = EXIT_TROUBLE, .extension = "txt"};
    if (outcome->file)
        text_format(&reply->summary, "the 'against' file %s: ", outcome->file);
    text_add(&reply->summary, outcome->failure);
    reply->error = reply->summary.failed ? ENOMEM
                                         : write_both(work->request->output,
                                                      text_span(&reply->summary), span_of("\n"));
}

/* A PDF file counts as one. */
static bool is_picture(int fd)
{
    char head[512];
    const ssize_t got = pread(fd, head, sizeof head, 0);
    return got > 0 && picture_kind_of((struct span){head, (size_t)got}) != NO_PICTURE;
}

/* A picture's memory is its helper's. A reader may hold 96 MiB of the daemon's own. */
static enum weight weight_shown(const struct file_job *work)
{
    if (job_outcome(work->job)->error != TOO_HEAVY || work->request->may_be_heavy)
        return LIGHT;
    return is_picture(work->request->input) ? HEAVY : VERY_HEAVY;
}

static void reply_with_result(const struct file_job *work, struct reply *reply)
{
    const struct job_outcome *outcome = job_outcome(work->job);
    const struct tally *tally = &outcome->tally;
    const uint64_t errors = tally->by_status[STATUS_ERROR];
    *reply = (struct reply){
        .error = outcome->error,
        .in_writing = outcome->in_writing,
        .weight = weight_shown(work),
        .usable = !work->request->refusal && (errors == 0 || errors < tally->records),
        .flawed = errors || tally->cut_short || outcome->warnings.count,
        .exit_status = (uint8_t)exit_status_of(tally),
    };
    (void)snprintf(reply->extension, sizeof reply->extension, "%s",
                   outcome->format ? outcome->format->extension : "");
    summarise(tally, work->request->treatment.label, reply);
    if (work->tells_seed && reply->usable)
        text_format(&reply->summary, "; the seed is %" PRIu64, work->seed);
    if (*outcome->summary && reply->usable)
        text_format(&reply->summary, "; %s", outcome->summary);
    for (size_t i = 0; i < outcome->warnings.count; i++)
        text_format(&reply->summary, "; %s", outcome->warnings.sentences[i]);
    if (work->takes_first_only && outcome->outline.several_records)
        text_add(&reply->summary, "; only the first puzzle is taken without the setting 'all'");
}

static void finish(void *handle, struct reply *reply)
{
    struct file_job *work = handle;
    if (job_outcome(work->job)->refused || needs_unusable_file(work))
        reply_with_refusal(work, reply);
    else
        reply_with_result(work, reply);
    job_free(work->job);
    free(work);
}

/* Jobs under way have copied their options, so they end as they began. */
static bool reload(void *context, struct spool_options *options, struct text *error)
{
    struct server *server = context;
    struct served_config fresh = {0};
    if (!config_load(&fresh.config, server->sources, error))
        return false;
    if (!describe_config(&fresh)) {
        text_add(error, strerror(ENOMEM));
        free_config(&fresh);
        return false;
    }
    const struct settings *now = settings_of(&fresh.config.base), *first = &server->first;
    if (strcmp(now->spool, first->spool) != 0 || strcmp(now->inbox, first->inbox) != 0 ||
        strcmp(now->outbox, first->outbox) != 0)
        say(LOG_WARNING, "spool, inbox and outbox change only at a restart");
    pool_resize(server->pool, (unsigned)now->threads);
    free_config(&server->served);
    server->served = fresh;
    *options = server_options(server, options->once);
    return true;
}

struct spool_options spool_options_of(const struct settings *settings)
{
    return (struct spool_options){
        .root = settings->spool,
        .inbox = settings->inbox,
        .outbox = settings->outbox,
        .ignore = settings->ignore,
        .settle = settings->settle,
        .rescan = settings->rescan,
        .durable = settings->durable,
        .keep_inputs = settings->keep_inputs,
    };
}

struct spool_options server_options(const struct server *server, bool once)
{
    struct spool_options options = spool_options_of(settings_of(&server->served.config.base));
    options.root = server->first.spool;
    options.inbox = server->first.inbox;
    options.outbox = server->first.outbox;
    options.folders = text_span(&server->served.folders);
    options.threads = pool_cpus(server->pool);
    options.once = once;
    return options;
}

struct service server_service(struct server *server)
{
    return (struct service){
        .context = server,
        .treatment = treatment_of,
        .is_cut_short = is_cut_short,
        .start = start,
        .burst = burst,
        .cancel = cancel,
        .progress = progress,
        .resume_point = resume_point,
        .finish = finish,
        .reload = reload,
        .draw_page = show_page,
    };
}

bool server_open(struct server *server, struct invocation *invocation)
{
    *server = (struct server){.sources = &invocation->sources,
                              .first = *invocation->settings,
                              .served.config = invocation->config};
    invocation->config = (struct config){0};
    if (!describe_config(&server->served))
        say(LOG_ERR, "cannot start: %s", strerror(ENOMEM));
    else if (!(server->pool = pool_create((unsigned)server->first.threads)))
        spool_report_thread_error(errno);
    return server->pool != NULL;
}

void server_close(struct server *server)
{
    pool_destroy(server->pool);
    free_config(&server->served);
}
