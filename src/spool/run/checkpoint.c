#include "spool/run/checkpoint.h"

#include <limits.h>
#include <unistd.h>

#include "base/io.h"
#include "spool/disk/durable.h"

struct header {
    uint64_t folder, input_size;
    nanos input_modified;
    uint64_t fingerprint;
    struct resume_point point;
};

_Static_assert(sizeof(struct header) == 6 * 8 + 1024, "this is stored data");

int checkpoint_write(const struct layout *layout, const struct claim *claim, uint64_t fingerprint,
                     const struct resume_point *point)
{
    const struct header header = {claim->folder->id, claim->input.size, claim->input.modified,
                                  fingerprint, *point};
    struct text file = {0};
    text_add_span(&file, (struct span){(const char *)&header, sizeof header});
    text_add_span(&file, (struct span){claim->path, strlen(claim->path) + 1});
    const int error = replace_file(layout->checkpoints, claim->staged, &file, true);
    text_free(&file);
    return error;
}

/* Returns the input's path, which lies in `file`; or NULL. */
static const char *load(const struct layout *layout, const char *name, struct text *file,
                        struct header *header)
{
    if (read_file(layout->checkpoints, name, sizeof *header + PATH_MAX + NAME_MAX, file) != 0 ||
        file->length <= sizeof *header || file->data[file->length - 1] != '\0')
        return NULL;
    memcpy(header, file->data, sizeof *header);
    return file->data + sizeof *header;
}

bool checkpoint_read(const struct layout *layout, const struct claim *claim, uint64_t fingerprint,
                     struct resume_point *point)
{
    struct text file = {0};
    struct header header;
    const bool good =
        load(layout, claim->staged, &file, &header) && header.fingerprint == fingerprint &&
        stamps_agree(claim->input,
                     (struct stamp){.size = header.input_size, .modified = header.input_modified});
    if (good)
        *point = header.point;
    text_free(&file);
    return good;
}

void checkpoint_delete(const struct layout *layout, struct claim *claim)
{
    if (claim->has_checkpoint) /* one that stays is harmless once its result has gone */
        (void)unlinkat(layout->checkpoints, claim->staged, 0);
    claim->has_checkpoint = false;
}

static int recover_checkpoint(const struct visit *entry, void *context)
{
    const struct claims *claims = context;
    struct text file = {0};
    struct header header;
    const char *path = strlen(entry->name) == ID_BYTES - 1
                           ? load(claims->layout, entry->name, &file, &header)
                           : NULL;
    struct claim *claim = path ? claims_find(claims, header.folder, path) : NULL;
    if (claim && !claim->journal && !claim->has_checkpoint) {
        stpcpy(claim->staged, entry->name);
        claim->has_checkpoint = true;
    } else {
        (void)unlinkat(entry->folder, entry->name, 0);
    }
    text_free(&file);
    return 0;
}

int checkpoints_recover(struct claims *claims)
{
    return tree_visit(claims->layout->checkpoints, recover_checkpoint, claims);
}
