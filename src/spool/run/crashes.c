#include "spool/run/crashes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/io.h"

enum { LINE_BYTES = 2 * ID_BYTES };

static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* A signal handler can reach nothing but globals. */
static struct {
    int fd;
    _Atomic uint64_t folder,
        hash; /* of the claim that is running alone; folder is 0 if there is none */
    struct sigaction earlier[NSIG];
} watch = {.fd = -1};

/* Without printf, which a handler may not call. */
static void format_line(uint64_t folder, uint64_t hash, char line[LINE_BYTES])
{
    for (int i = 0; i < ID_BYTES - 1; i++) {
        line[i] = "0123456789abcdef"[folder >> (60 - 4 * i) & 15];
        line[ID_BYTES + i] = "0123456789abcdef"[hash >> (60 - 4 * i) & 15];
    }
    line[ID_BYTES - 1] = '-';
    line[LINE_BYTES - 1] = '\n';
}

static void note_crash(int number, siginfo_t *info, void *context)
{
    (void)context;
    const bool by_watchdog = number == SIGABRT && info->si_pid != getpid();
    char line[LINE_BYTES];
    const uint64_t folder = watch.folder;
    format_line(folder, watch.hash, line);
    if (!by_watchdog)
        (void)write_all(watch.fd, folder ? (struct span){line, sizeof line} : span_of("-\n"));
    (void)sigaction(number, &watch.earlier[number], NULL);
    (void)raise(number);
}

int crashes_open(struct crashes *crashes, const struct layout *layout)
{
    watch.fd = openat(layout->work, "crashes",
                      O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644);
    const int error =
        watch.fd < 0 ? errno : read_file(layout->work, "crashes", SIZE_MAX - 1, &crashes->lines);
    crashes->count = (unsigned)span_count(text_span(&crashes->lines), '\n');
    const struct sigaction action = {.sa_sigaction = note_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; !error && i < COUNT_OF(faults); i++)
        if (sigaction(faults[i], &action, &watch.earlier[faults[i]]) != 0)
            return errno;
    return error;
}

void crashes_close(struct crashes *crashes)
{
    close_quietly(&watch.fd);
    text_free(&crashes->lines);
}

void crashes_watch(const struct claim *alone)
{
    watch.folder = 0;
    if (alone) {
        watch.hash = alone->hash;
        watch.folder = alone->folder->id;
    }
}

unsigned crashes_strikes(const struct crashes *crashes, const struct claim *claim)
{
    char line[LINE_BYTES];
    format_line(claim->folder->id, claim->hash, line);
    line[LINE_BYTES - 1] = '\0';
    unsigned strikes = 0;
    for (struct span rest = text_span(&crashes->lines); rest.data;)
        strikes += span_starts(span_cut(&rest, '\n'), line);
    return strikes;
}

void crashes_forget(struct crashes *crashes)
{
    if (crashes->count && ftruncate(watch.fd, 0) == 0) {
        crashes->count = 0;
        crashes->lines.length = 0;
    }
}
