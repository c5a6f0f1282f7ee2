#pragma once

/* The processors that this process's affinity and cgroup quota allow; at least 1. */
unsigned cpus_available(void);

/*
 * The tightest quota, in whole processors, on the groups that `membership` (as /proc/self/cgroup)
 * names under `root` and on their ancestors; UINT_MAX if there is none.
 */
unsigned cpus_in_quota(const char *membership, const char *root);
