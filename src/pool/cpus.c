#include "pool/cpus.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io.h"

/* Appends the contents of a group's file, if it has one of that name. */
static void read_setting(struct text *contents, const char *mount, struct span group,
                         const char *name)
{
    struct text path = {0};
    text_format(&path, "%s%.*s/%s", mount, (int)group.length, group.data, name);
    (void)read_file(AT_FDCWD, text_string(&path), 100, contents); /* no file, no quota */
    text_free(&path);
}

static unsigned quota_of(const char *mount, struct span group, bool unified)
{
    struct text numbers = {0};
    read_setting(&numbers, mount, group, unified ? "cpu.max" : "cpu.cfs_quota_us");
    if (!unified && numbers.length && numbers.data[0] != '-')
        read_setting(&numbers, mount, group, "cpu.cfs_period_us");
    char *rest;
    const long quota = strtol(text_string(&numbers), &rest, 10); /* "max" and -1 mean none */
    const long period = strtol(rest, NULL, 10);
    text_free(&numbers);
    return quota > 0 && period > 0 ? (unsigned)MIN((quota - 1) / period + 1, INT_MAX) : UINT_MAX;
}

static bool lists_cpu(struct span controllers)
{
    while (controllers.data)
        if (span_is(span_cut(&controllers, ','), "cpu"))
            return true;
    return false;
}

unsigned cpus_in_quota(const char *membership, const char *root)
{
    unsigned least = UINT_MAX;
    struct text mount = {0};
    for (struct span lines = span_of(membership); lines.data;) {
        struct span group = span_cut(&lines, '\n'); /* number:controllers:path */
        if (span_count(group, ':') < 2)
            continue;
        span_cut(&group, ':');
        const struct span controllers = span_cut(&group, ':');
        const bool unified = controllers.length == 0;
        if (!group.data || (!unified && !lists_cpu(controllers)))
            continue;
        if (span_is(group, "/")) /* which would be read twice */
            group.length = 0;
        mount.length = 0;
        text_format(&mount, "%s%s", root, unified ? "" : "/cpu");
        for (const char *end = span_end(group); end; end = memrchr(group.data, '/', group.length)) {
            group = span_between(group.data, end);
            const unsigned quota = quota_of(text_string(&mount), group, unified);
            least = MIN(least, quota);
        }
    }
    text_free(&mount);
    return least;
}

unsigned cpus_available(void)
{
    cpu_set_t allowed;
    const long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    unsigned quota = UINT_MAX;
    struct text membership = {0};
    if (read_file(AT_FDCWD, "/proc/self/cgroup", 1 << 16, &membership) == 0)
        quota = cpus_in_quota(text_string(&membership), "/sys/fs/cgroup");
    text_free(&membership);
    return MIN((unsigned)MAX(count, 1), quota);
}
