#include "spool/publish/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "spool/run/checkpoint.h"

enum { MAX_JOURNAL_BYTES = 64 << 20 };

enum field { FIELD_FOLDER, FIELD_PATH, FIELD_STAGED, FIELD_EXTENSION, FIELD_ARCHIVE, FIELD_COUNT };

static const char *staging_place(const struct layout *layout)
{
    return layout->outbox_is_foreign ? "outbox" : "work";
}

static void add_field(struct text *text, const char *field)
{
    text_add_span(text, (struct span){field, strlen(field) + 1});
}

static bool needs_journal(const struct claim *claim)
{
    return claim->stage == STAGE_STAGED && !claim->trouble.error;
}

static void attach(struct journal *journal, struct claim *claim)
{
    claim->journal = journal;
    claim->stage = STAGE_JOURNALED;
    journal->claims++;
}

int journal_write(const struct layout *layout, struct claim_list *group)
{
    struct text text = {0};
    struct claim *claim, *first = NULL;
    add_field(&text, staging_place(layout));
    TAILQ_FOREACH (claim, group, link) {
        if (!needs_journal(claim))
            continue;
        first = first ? first : claim;
        claim->journal_offset = (uint32_t)text.length;
        char folder[ID_BYTES];
        id_to_name(claim->folder->id, folder);
        const char *fields[FIELD_COUNT] = {folder, claim->path, claim->staged,
                                           claim->reply.extension,
                                           claim->reply.usable ? "done" : "failed"};
        for (enum field field = 0; field < FIELD_COUNT; field++)
            add_field(&text, fields[field]);
    }
    add_field(&text, "end");

    struct journal *journal = first ? calloc(1, sizeof *journal) : NULL;
    const int error = !first     ? 0
                      : !journal ? ENOMEM
                                 : write_file(layout->journal, first->staged, &text, false);
    text_free(&text);
    if (error || !first) {
        free(journal);
        return error;
    }
    memcpy(journal->name, first->staged, ID_BYTES);
    for (claim = TAILQ_NEXT(first, link); claim; claim = TAILQ_NEXT(claim, link))
        if (needs_journal(claim))
            attach(journal, claim);
    attach(journal, first);
    return 0;
}

static void release(const struct layout *layout, struct journal *journal, bool from_disk)
{
    if (--journal->claims)
        return;
    if (from_disk) /* one that stays names only inputs that are gone, and goes at the next start */
        (void)unlinkat(layout->journal, journal->name, 0);
    free(journal);
}

void journal_release(const struct layout *layout, struct claim *claim, bool from_disk)
{
    if (claim->journal)
        release(layout, claim->journal, from_disk);
    claim->journal = NULL;
}

int journal_revoke(const struct layout *layout, struct claim *claim)
{
    if ((unlinkat(layout->journal, claim->journal->name, 0) != 0 && errno != ENOENT) ||
        fsync(layout->journal) != 0)
        return errno;
    journal_release(layout, claim, false);
    claim->stage = STAGE_CLAIMED;
    return 0;
}

int journal_strike(const struct layout *layout, struct claim *claim)
{
    int fd = openat(layout->journal, claim->journal->name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    const bool struck = fd < 0 ? errno == ENOENT /* it has been revoked */
                               : pwrite(fd, "-", 1, claim->journal_offset) == 1 && fsync(fd) == 0;
    close_quietly(&fd);
    if (!struck)
        return errno;
    journal_release(layout, claim, true);
    return 0;
}

struct recovery {
    struct claims *claims;
    bool staging_was_there;
};

/* These two return true if some claim has taken the journal. */
static bool apply_entry(struct claims *claims, const struct span fields[FIELD_COUNT],
                        uint32_t offset, struct journal *journal)
{
    uint64_t folder;
    if (!id_from_name(fields[FIELD_FOLDER].data, &folder) ||
        fields[FIELD_STAGED].length != ID_BYTES - 1 ||
        fields[FIELD_EXTENSION].length >= sizeof((struct reply){0}.extension))
        return false;
    struct claim *claim = claims_find(claims, folder, fields[FIELD_PATH].data);
    if (!claim || claim->journal)
        return false;
    stpcpy(claim->staged, fields[FIELD_STAGED].data);
    stpcpy(claim->reply.extension, fields[FIELD_EXTENSION].data);
    text_add(&claim->reply.summary, "answered before the restart");
    claim->reply.usable = span_is(fields[FIELD_ARCHIVE], "done");
    claim->journal_offset = offset;
    attach(journal, claim);
    return true;
}

static bool apply_journal(const struct recovery *recovery, struct span text,
                          struct journal *journal)
{
    const char *start = text.data;
    const bool whole = text.length > 5 && memcmp(span_end(text) - 5, "\0end", 5) == 0 &&
                       span_count(text, '\0') % FIELD_COUNT == 2;
    if (!whole || !recovery->staging_was_there ||
        !span_is(span_cut(&text, '\0'), staging_place(recovery->claims->layout)))
        return false;
    bool taken = false;
    while (text.length > sizeof "end") {
        struct span fields[FIELD_COUNT];
        for (enum field field = 0; field < FIELD_COUNT; field++)
            fields[field] = span_cut(&text, '\0');
        taken |= apply_entry(recovery->claims, fields, (uint32_t)(fields[0].data - start), journal);
    }
    return taken;
}

static int recover_journal(const struct visit *entry, void *context)
{
    const struct recovery *recovery = context;
    if (strlen(entry->name) != ID_BYTES - 1)
        return 0;
    struct text text = {0};
    struct journal *journal = calloc(1, sizeof *journal);
    if (!journal)
        return ENOMEM;
    stpcpy(journal->name, entry->name);
    int error = read_file(entry->folder, entry->name, MAX_JOURNAL_BYTES, &text);
    if (error || !apply_journal(recovery, text_span(&text), journal)) {
        free(journal);
        error = error ? error : unlinkat(entry->folder, entry->name, 0) == 0 ? 0 : errno;
    }
    text_free(&text);
    return error;
}

static int remove_unless_needed(const struct visit *entry, void *context)
{
    const struct claims *claims = context;
    if (faccessat(claims->layout->checkpoints, entry->name, F_OK, 0) == 0)
        return 0;
    const struct claim *claim;
    TAILQ_FOREACH (claim, &claims->all, link_of_all)
        if (claim->journal && strcmp(claim->staged, entry->name) == 0)
            return 0;
    (void)unlinkat(entry->folder, entry->name, 0); /* it only wastes room */
    return 0;
}

int journal_recover(struct claims *claims)
{
    const struct layout *layout = claims->layout;
    int above = layout_open(layout, layout->outbox_is_foreign ? FOLDER_OUTBOX : FOLDER_WORK);
    int staging =
        above < 0
            ? -1
            : open_subfolder(above, layout->outbox_is_foreign ? layout->outbox_staging : "staging");
    int error = staging < 0 && errno != ENOENT ? errno : 0;
    close_quietly(&above);
    if (!error)
        error =
            tree_visit(layout->journal, recover_journal, &(struct recovery){claims, staging >= 0});
    /* A journal that was not believed must be gone for good before its staged files are. */
    if (!error && claims->count && fsync(layout->journal) != 0)
        error = errno;
    struct claim *claim;
    TAILQ_FOREACH (claim, &claims->all, link_of_all)
        if (claim->journal && faccessat(staging, claim->staged, F_OK, 0) != 0 && errno == ENOENT)
            claim->stage = STAGE_PUBLISHED;
    if (!error)
        error = checkpoints_recover(claims);
    if (!error && staging >= 0)
        error = tree_visit(staging, remove_unless_needed, claims);
    close_quietly(&staging);
    return error;
}
