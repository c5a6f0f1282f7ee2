#include "read/picture/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io.h"
#include "read/picture/limits.h"

#define HELPER "sudokud-vision"

PRINTF_LIKE(2, 3) static bool refuse(struct finding *finding, const char *format, ...)
{
    *finding = (struct finding){.kind = FINDING_ERROR};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    return false;
}

/* It lies beside the command in a build folder, and under libexec once installed. */
static int find_helper(char path[static PATH_MAX])
{
    static const char places[][40] = {HELPER, "../libexec/sudokud/" HELPER};
    const ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - sizeof places[0]);
    char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    for (size_t i = 0; slash && i < COUNT_OF(places); i++) {
        memcpy(slash + 1, places[i], sizeof places[i]);
        if (access(path, X_OK) == 0)
            return 0;
    }
    return ENOENT;
}

/* Returns an errno value; EFBIG past the limit. */
static int copy_document(struct documents *documents, int copy)
{
    enum { STEP = 64 << 10 };
    const uint64_t most = (uint64_t)PICTURE_MAX_MEBIBYTES << 20;
    char *bytes = malloc(STEP);
    int error = bytes ? 0 : ENOMEM;
    uint64_t copied = 0;
    for (bool ended = false; !error && !ended;) {
        const size_t length = documents->read(documents, bytes, STEP, &ended);
        copied += length;
        error = copied > most ? EFBIG : write_all(copy, (struct span){bytes, length});
    }
    free(bytes);
    return error;
}

/* A terminal and systemd signal a whole group of processes. The helper leaves those signals to us,
 * or stopping the daemon would fail the picture that it was reading. */
static int set_signals(posix_spawnattr_t *attributes)
{
    sigset_t blocked, all;
    sigfillset(&all);
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigaddset(&blocked, SIGHUP);
    return posix_spawnattr_setsigmask(attributes, &blocked) ?: posix_spawnattr_setsigdefault(attributes, &all)
        ?: posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

static int spawn(pid_t *process, char *path, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    if (!(error = posix_spawnattr_init(&attributes))) {
        error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
            ?: posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
            ?: posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
            ?: set_signals(&attributes)
            ?: posix_spawn(process, path, &actions, &attributes, (char *[]){path, NULL}, (char *[]){NULL});
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int launch(struct helper *helper, int input)
{
    char path[PATH_MAX];
    int ends[2] = {-1, -1};
    pid_t process = 0;
    int error = find_helper(path);
    if (!error)
        error = pipe2(ends, O_CLOEXEC) == 0 ? spawn(&process, path, input, ends[1]) : errno;
    close_quietly(&ends[1]);
    if (error)
        close_quietly(&ends[0]);
    else
        *helper = (struct helper){.process = process, .findings = ends[0]};
    return error;
}

bool helper_start(struct helper *helper, struct documents *documents, struct finding *finding)
{
    int copy = memfd_create("picture", MFD_CLOEXEC);
    int error = copy < 0 ? errno : copy_document(documents, copy);
    if (!error && !has_fault(&documents->fault))
        error = launch(helper, copy);
    close_quietly(&copy);
    if (error == EFBIG)
        return refuse(finding, "the file is larger than the limit of %d MiB for a picture",
                      PICTURE_MAX_MEBIBYTES);
    if (error == ENOENT || error == EACCES || error == ENOEXEC)
        return refuse(finding, "pictures need the program " HELPER
                               ", which is not installed with this command");
    documents->fault.error = documents->fault.error ?: error;
    return helper->process != 0;
}

/* Returns how it ended, as waitpid() says it. Killing changes nothing if it is already on its way.
 */
static int reap(struct helper *helper)
{
    int status = 0;
    (void)kill(helper->process, SIGKILL); /* it is our child until it has been waited for */
    if (TEMP_FAILURE_RETRY(waitpid(helper->process, &status, 0)) < 0)
        status = 0; /* whoever started us has SIGCHLD ignored */
    close_quietly(&helper->findings);
    helper->process = 0;
    return status;
}

void helper_stop(struct helper *helper)
{
    if (helper->process)
        reap(helper);
}

/* The processor time that the helper has used since this was last asked. */
static nanos newly_worked(struct helper *helper)
{
    const nanos before = helper->worked;
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(helper->process, &clock) == 0 && clock_gettime(clock, &used) == 0)
        helper->worked = nanos_of(used);
    return helper->worked - before;
}

/*
 * Returns an errno value. The daemon ranks jobs by their work, so it is told of the helper's, or
 * slow pictures would keep the places of quick files. Only the time spent in poll() counts towards
 * the limit, so a daemon that was stopped, or a machine that slept, does not make the helper late.
 */
static int await(struct helper *helper, struct turn *turn)
{
    enum { MILLISECONDS = 5 };
    const bool shares = turn && turn->step_aside;
    for (int waited = 0; waited < 1000 * PAGE_SILENT_SECONDS; waited += MILLISECONDS) {
        if (!turn_goes_on(turn))
            return ECANCELED;
        if (shares)
            turn->step_aside(turn);
        struct pollfd findings = {.fd = helper->findings, .events = POLLIN};
        const int ready = poll(&findings, 1, MILLISECONDS), error = errno;
        if (shares)
            turn->step_back(turn, newly_worked(helper));
        if (ready > 0 || (ready < 0 && error != EINTR))
            return ready > 0 ? 0 : error;
    }
    return ETIMEDOUT;
}

bool helper_next(struct helper *helper, struct fault *fault, struct finding *finding)
{
    _Static_assert(sizeof *finding <= PIPE_BUF, "a finding must arrive in one piece");
    int error = await(helper, fault->turn);
    const ssize_t got =
        error ? 0 : TEMP_FAILURE_RETRY(read(helper->findings, finding, sizeof *finding));
    error = got < 0 ? errno : error;
    if (got == sizeof *finding && finding_admit(finding))
        return true;

    const int status = reap(helper);
    if (error == ETIMEDOUT)
        return refuse(finding,
                      "the picture's decoder gave no answer within the limit of %d seconds",
                      PAGE_SILENT_SECONDS);
    if (error) {
        fault->error = error;
        return false;
    }
    if (got)
        return refuse(finding, HELPER
                      " gave an answer that makes no sense; after an upgrade, restart the daemon");
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
        return refuse(finding, "a page needs more than the limit of %d seconds of processor time",
                      PAGE_PROCESSOR_SECONDS);
    return refuse(finding,
                  "the picture's decoder crashed (%s %d); the file may be damaged, or need more "
                  "than the limit of %d MiB of memory",
                  WIFSIGNALED(status) ? "signal" : "status",
                  WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                  PICTURE_MEMORY_MEBIBYTES);
}
