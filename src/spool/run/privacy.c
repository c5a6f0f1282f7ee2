#include "spool/run/privacy.h"

#include <endian.h>
#include <errno.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Where a file has an ACL, the group's bits of its mode are only a mask over the ACL's entries. */
static bool group_may_read(int fd, const struct stat *status, gid_t group)
{
    enum { MOST_ENTRIES = 512 };
    struct {
        struct posix_acl_xattr_header header;
        struct posix_acl_xattr_entry entries[MOST_ENTRIES];
    } acl;
    if (!(status->st_mode & S_IRGRP))
        return false;
    const ssize_t bytes = fgetxattr(fd, "system.posix_acl_access", &acl, sizeof acl);
    if (bytes < (ssize_t)sizeof acl.header)
        return errno != ERANGE && status->st_gid == group;
    for (size_t i = 0; i < ((size_t)bytes - sizeof acl.header) / sizeof *acl.entries; i++) {
        const struct posix_acl_xattr_entry *entry = &acl.entries[i];
        const unsigned tag = le16toh(entry->e_tag);
        const bool names_group = (tag == ACL_GROUP_OBJ && status->st_gid == group) ||
                                 (tag == ACL_GROUP && le32toh(entry->e_id) == group);
        if (names_group && le16toh(entry->e_perm) & ACL_READ)
            return true;
    }
    return false;
}

/* True if the result has, or can be given, a group that may read the input. */
static bool find_group(int result, int input, const struct stat *input_status)
{
    struct stat status;
    return (fstat(result, &status) == 0 && group_may_read(input, input_status, status.st_gid)) ||
           (group_may_read(input, input_status, input_status->st_gid) &&
            fchown(result, (uid_t)-1, input_status->st_gid) == 0);
}

/* Whatever fails here leaves the result more private, and never less. */
bool share_like_input(int result, int input, const struct stat *input_status, mode_t umask)
{
    const mode_t usual = 0666 & ~umask;
    const mode_t mode = usual & (find_group(result, input, input_status) ? 0660 : 0600);
    (void)fchmod(result, mode);
    if (geteuid() == 0) /* or else the sender could not read it */
        (void)!fchown(result, input_status->st_uid, (gid_t)-1);
    return (usual & ~mode & (S_IRGRP | S_IROTH)) != 0;
}
