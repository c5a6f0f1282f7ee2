#include "vision/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/io.h"
#include "vision/report.h"

static void check(bool done)
{
    if (!done)
        give_up("the picture is not read, since its decoder cannot be confined: %s",
                strerror(errno));
}

/* libseccomp returns its errors. */
static void check_filter(int result)
{
    errno = -result;
    check(result == 0);
}

static void limit(__rlimit_resource_t resource, rlim_t most)
{
    struct rlimit now;
    check(getrlimit(resource, &now) == 0);
    most = MIN(most, now.rlim_cur);
    check(setrlimit(resource, &(struct rlimit){most, most}) == 0);
}

/* False if the kernel has no Landlock. */
static bool restrict_files(void)
{
    static const char *const readable[] = {"/usr/share", "/usr/local/share/fonts", "/usr/lib",
                                           "/etc/fonts", "/var/cache/fontconfig"};
    const uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
    const struct landlock_ruleset_attr everything = {.handled_access_fs =
                                                         2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &everything, sizeof everything, 0);
    if (rules < 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(readable); i++) {
        int folder = open(readable[i], O_PATH | O_DIRECTORY | O_CLOEXEC);
        const struct landlock_path_beneath_attr beneath = {reading, folder};
        check(folder < 0 ||
              syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &beneath, 0) == 0);
        close_quietly(&folder);
    }
    check(syscall(SYS_landlock_restrict_self, rules, 0) == 0);
    close_quietly(&rules);
    return true;
}

static void allow_each(scmp_filter_ctx filter, const int *calls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check_filter(seccomp_rule_add(filter, SCMP_ACT_ALLOW, calls[i], 0));
}

static void allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition)
{
    check_filter(seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1, condition));
}

/* Any other call fails with ENOSYS, on which libc tries an older one, as clone() for clone3(). */
static void restrict_calls(bool may_open)
{
    static const int always[] = {
        SCMP_SYS(read),         SCMP_SYS(pread64),      SCMP_SYS(write),
        SCMP_SYS(lseek),        SCMP_SYS(_llseek),      SCMP_SYS(close),
        SCMP_SYS(fstat),        SCMP_SYS(newfstatat),   SCMP_SYS(brk),
        SCMP_SYS(mmap),         SCMP_SYS(mmap2),        SCMP_SYS(munmap),
        SCMP_SYS(mremap),       SCMP_SYS(mprotect),     SCMP_SYS(madvise),
        SCMP_SYS(futex),        SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask),
        SCMP_SYS(rt_sigreturn), SCMP_SYS(sigaltstack),  SCMP_SYS(set_robust_list),
        SCMP_SYS(rseq),         SCMP_SYS(sched_yield),  SCMP_SYS(getpid),
        SCMP_SYS(gettid),       SCMP_SYS(getrandom),    SCMP_SYS(clock_gettime),
        SCMP_SYS(setitimer),    SCMP_SYS(getuid),       SCMP_SYS(geteuid),
        SCMP_SYS(exit),         SCMP_SYS(exit_group)};
    static const int for_fonts[] = {SCMP_SYS(statx),    SCMP_SYS(access),     SCMP_SYS(faccessat),
                                    SCMP_SYS(readlink), SCMP_SYS(readlinkat), SCMP_SYS(getdents64),
                                    SCMP_SYS(fstatfs)};
    scmp_filter_ctx filter = must_have(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)));
    allow_each(filter, always, COUNT_OF(always));
    allow_if(filter, SCMP_SYS(clone), SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
    allow_if(filter, SCMP_SYS(tgkill), SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid(), 0));
    if (may_open) {
        allow_each(filter, for_fonts, COUNT_OF(for_fonts));
        allow_if(filter, SCMP_SYS(openat),
                 SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY));
    }
    check_filter(seccomp_load(filter));
    seccomp_release(filter);
}

void confine(void)
{
    closefrom(STDERR_FILENO + 1);
    /* A sanitizer reserves terabytes of addresses. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    limit(RLIMIT_AS, (rlim_t)PICTURE_MEMORY_MEBIBYTES << 20);
#endif
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_FSIZE, 0);
    check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    restrict_calls(restrict_files());
}

void allow_one_page(void)
{
    check(setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = PAGE_PROCESSOR_SECONDS},
                    NULL) == 0);
}
