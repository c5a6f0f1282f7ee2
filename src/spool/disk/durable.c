#include "spool/disk/durable.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/io.h"

/* <linux/magic.h> has named these only since Linux 5.17. */
static const uint32_t cifs_type = 0xff534d42, smb2_type = 0xfe534d42, fuse_type = 0x65735546;

/* A gigabyte sent to the disk at once would hold up every other sync until it had been written. */
int sync_data(int fd)
{
    enum {
        STEP = 4 << 20,
        AND_WAIT = SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER
    };
    struct stat status;
    if (fstat(fd, &status) != 0)
        return errno;
    for (off_t offset = 0; offset + STEP < status.st_size; offset += STEP)
        if (sync_file_range(fd, offset, STEP, AND_WAIT) != 0)
            return errno;
    return fdatasync(fd) == 0 ? 0 : errno;
}

static int with_file(int folder, const char *name, int (*act)(int fd))
{
    int fd = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    const int error = fd < 0 ? errno : act(fd);
    close_quietly(&fd);
    return error;
}

int sync_file(int folder, const char *name)
{
    return with_file(folder, name, sync_data);
}

int sync_folder(int folder)
{
    return fsync(folder) == 0 || errno == EINVAL ? 0 : errno;
}

static int await_writes(int fd)
{
    return sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE) == 0 ? 0 : errno;
}

int collect_write_error(int folder, const char *name)
{
    return with_file(folder, name, await_writes);
}

int replace_file(int folder, const char *name, const struct text *contents, bool synced)
{
    char temporary[NAME_MAX + 1];
    (void)snprintf(temporary, sizeof temporary, "%s.new", name);
    const int error = write_file(folder, temporary, contents, synced);
    if (error || renameat(folder, temporary, folder, name) != 0)
        return error ? error : errno;
    return synced ? sync_folder(folder) : 0;
}

static uint32_t file_system_of(int fd)
{
    struct statfs system;
    return fstatfs(fd, &system) == 0 ? (uint32_t)system.f_type : 0;
}

static bool is_smb(uint32_t type)
{
    return type == cifs_type || type == smb2_type;
}

bool is_on_a_share(int fd)
{
    const uint32_t type = file_system_of(fd);
    return type == NFS_SUPER_MAGIC || is_smb(type);
}

/* NFS is not among them, since closing a file there has already committed it. */
bool syncfs_is_enough(int fd)
{
    const uint32_t type = file_system_of(fd);
    return type && type != fuse_type && type != V9FS_MAGIC && !is_smb(type);
}
