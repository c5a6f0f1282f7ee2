/* Pictures and PDF files. The helper reads them, and each of its findings becomes a record. */
#include "read/picture/helper.h"
#include "read/picture/limits.h"
#include "read/syntax/syntax.h"

struct state {
    struct helper helper;
    uint32_t pages; /* that have ended */
    unsigned findings;
};

static void add_record(struct scanner *scanner, const struct finding *finding)
{
    struct records *records = &scanner->out->finished;
    struct record *record = records_add(records, 0, FORM_GRID);
    if (finding->page) {
        struct part part = scanner->documents->part;
        part.page = finding->page;
        record->origin.part = records_keep_part(records, &part);
    }
    if (finding->kind == FINDING_ERROR) {
        record_reject(record, 0, "%s", finding->message);
        return;
    }
    uint8_t *cells = records_take(records, FINDING_CELLS + CELLS_SLACK);
    if (!cells)
        return;
    record->puzzle = (struct puzzle){.cells = memcpy(cells, finding->cells, FINDING_CELLS),
                                     .shape = finding->shape};
    if (finding->message[0])
        record_explain(record, "%s", finding->message);
}

/* The helper has given up, on the page after the last that ended. */
static enum step fail(struct scanner *scanner, const struct state *state, struct finding *error)
{
    const struct fault *fault = &scanner->documents->fault;
    error->page = state->pages ? state->pages + 1 : 0;
    if (!has_fault(fault))
        add_record(scanner, error);
    return fault->error ? STEP_TAKEN
                        : STEP_ENDS; /* the reader returns the error at its next step */
}

/* Takes one page's findings. */
static enum step step(struct scanner *scanner, void *opaque)
{
    enum { MOST_FINDINGS = (PICTURE_MAX_PAGES + 1) * (PAGE_MAX_GRIDS + 2) };
    struct state *state = opaque;
    struct finding finding;
    if (!state->helper.process && !helper_start(&state->helper, scanner->documents, &finding))
        return fail(scanner, state, &finding);
    while (helper_next(&state->helper, &scanner->documents->fault, &finding)) {
        if (finding.kind == FINDING_FILE_ENDS || ++state->findings > MOST_FINDINGS)
            return STEP_ENDS;
        if (finding.kind != FINDING_PAGE_ENDS) {
            add_record(scanner, &finding);
        } else if ((state->pages = finding.page)) {
            return STEP_TAKEN;
        }
    }
    return fail(scanner, state, &finding);
}

static void finish(struct scanner *scanner MAYBE_UNUSED, void *state)
{
    helper_stop(&((struct state *)state)->helper);
}

static enum verdict recognises(const struct head *head MAYBE_UNUSED)
{
    return VERDICT_YES;
}

const struct syntax picture_syntax = {
    .name = "picture",
    .media = 1U << MEDIUM_PICTURE | 1U << MEDIUM_PDF,
    .state_bytes = sizeof(struct state),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
