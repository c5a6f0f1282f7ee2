#include "cli/progress.h"

#include <inttypes.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/io.h"

#define CLEAR_LINE "\r\x1b[K"

enum { BAR_WIDTH = 20 };

void progress_init(struct progress_bar *bar, int output)
{
    *bar = (struct progress_bar){.enabled = isatty(STDERR_FILENO),
                                 .shares_terminal = isatty(output),
                                 .started = clock_now()};
}

static void add_amount(struct text *line, double amount, const char *what)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    for (; amount >= 1000 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        amount /= 1000;
    text_format(line, "%.*f%s %s", prefix ? 1 : 0, amount, prefixes[prefix], what);
}

void progress_show(struct progress_bar *bar, double share, struct job_progress progress)
{
    const bool idle = progress.solutions == 0 && progress.records == 0 &&
                      share < 0; /* perhaps someone is typing */
    if (!bar->enabled || idle || (bar->shares_terminal && progress.records))
        return;
    const double seconds = seconds_of(clock_now() - bar->started);
    struct text line = {0};
    if (share >= 0) {
        for (int i = 0; i < BAR_WIDTH; i++)
            text_format(&line, "%s%c", i ? "" : "[", i < share * (double)BAR_WIDTH ? '#' : '.');
        text_format(&line, "] %3.0f%%  ", 100 * share);
    }
    if (progress.solutions > 2 * progress.records)
        add_amount(&line, (double)progress.solutions, "solutions  ");
    else
        add_amount(&line, (double)progress.records, "puzzles  ");
    add_amount(&line, (double)progress.records / seconds, "puzzles/s  ");
    const uint64_t shown = (uint64_t)(share > 0 ? seconds * (1 - share) / share + 0.5 : seconds);
    text_format(&line, "%" PRIu64 ":%02" PRIu64 " %s", shown / 60, shown % 60,
                share > 0 ? "left" : "so far");

    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        line.length = MIN(line.length, window.ws_col - 1U);
    /* The cursor is left at the start of the line, where a result would overwrite the bar. */
    text_add(&line, "\x1b[K\r");
    bar->shown = write_all(STDERR_FILENO, text_span(&line)) == 0;
    text_free(&line);
}

void progress_clear(struct progress_bar *bar)
{
    if (bar->shown)
        (void)write_all(STDERR_FILENO, span_of(CLEAR_LINE));
    bar->shown = false;
}
