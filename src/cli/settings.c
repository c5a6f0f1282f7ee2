#include "cli/settings.h"

#include "cli/setting_types.h"

#define HOUR (3600 * SECOND)
#define IN(field) offsetof(struct settings, field), sizeof((struct settings *)NULL)->field

// clang-format off
// NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers
static const struct setting rows[] = {
    {"spool", IN(spool), &type_path, SCOPE_GLOBAL, GROUP_DAEMON, "./spool",
     "The folder that holds inbox, outbox, done and failed", .least = 1},
    {"inbox", IN(inbox), &type_path, SCOPE_GLOBAL, GROUP_DAEMON, "",
     .help = "Another inbox, on the same mount as the spool"},
    {"outbox", IN(outbox), &type_path, SCOPE_GLOBAL, GROUP_DAEMON, "",
     .help = "Another outbox, on any file system"},
    {"settle", IN(settle), &type_duration, SCOPE_GLOBAL, GROUP_DAEMON, "100ms",
     "Quiet time before a file written in place is taken", .most = 24 * HOUR},
    {"rescan", IN(rescan), &type_duration, SCOPE_GLOBAL, GROUP_DAEMON, "5s",
     "Period of the scan that catches what inotify misses", .least = MILLISECOND, .most = 24 * HOUR},
    {"ignore", IN(ignore), &type_list, SCOPE_GLOBAL, GROUP_DAEMON,
     ".*\n*~\n~$*\n*.tmp\n*.part\n*.partial\n*.filepart\n*.crdownload\n*.aria2\n*.swp\n"
     "Thumbs.db\ndesktop.ini\nIcon[[:cntrl:]]\n@eaDir\n*:Zone.Identifier\n",
     .help = "A pattern of names to leave in the inbox, in place of the usual ones"},
    {"durable", IN(durable), &type_switch, SCOPE_GLOBAL, GROUP_DAEMON, "true",
     .help = "Sync to disk before publishing"},
    {"keep_inputs", IN(keep_inputs), &type_switch, SCOPE_GLOBAL, GROUP_DAEMON, "true",
     .help = "False deletes an input once its result is safe"},

    {"threads", IN(threads), &type_number, SCOPE_GLOBAL, GROUP_POOL, "0",
     "Threads that work at once; 0 is every CPU allowed", .most = MAX_CPUS},
    {"kernel", IN(kernel), &type_kernel, SCOPE_GLOBAL, GROUP_TASK, "auto",
     .help = "Forces one build of the 9x9 engine"},

    {"max_file_size", IN(job.read.max_file_size), &type_size, SCOPE_GLOBAL, GROUP_READ, "64G",
     "The largest input, after decompression", .least = 1, .most = 1ULL << 60},
    {"box", IN(job.read.box), &type_box, SCOPE_PROFILE, GROUP_READ, "auto",
     .help = "The shape of the boxes, where a grid does not draw them"},
    {"rules", IN(job.work.rules), &type_rules, SCOPE_PROFILE, GROUP_READ, "classic",
     .help = "Variant rules for every puzzle, with commas between"},
    {"encoding", IN(job.read.encoding), &type_encoding, SCOPE_PROFILE, GROUP_READ, "auto",
     "That of a file with no byte-order mark, such as CP1252", .unlimited = "auto"},
    {"syntax", IN(job.read.syntax), &type_row, SCOPE_PROFILE, GROUP_READ, "auto",
     "How a text is laid out, in place of the reader's choice", .choices = syntax_choices},
    {"puzzle_column", IN(job.read.column[ROLE_PUZZLE]), &type_name, SCOPE_PROFILE, GROUP_READ, "auto",
     "The column or JSON key that holds the puzzle", .unlimited = "auto"},
    {"answer_column", IN(job.read.column[ROLE_ANSWER]), &type_name, SCOPE_PROFILE, GROUP_READ, "auto",
     "The column or JSON key that check grades", .unlimited = "auto"},
    {"solution_column", IN(job.read.column[ROLE_REFERENCE]), &type_name, SCOPE_PROFILE, GROUP_READ, "auto",
     "The column or JSON key that holds the reference solution", .unlimited = "auto"},
    {"id_column", IN(job.read.column[ROLE_ID]), &type_name, SCOPE_PROFILE, GROUP_READ, "auto",
     "The column or JSON key that holds the id", .unlimited = "auto"},
    {"keep_columns", IN(job.read.keep_columns), &type_name, SCOPE_PROFILE, GROUP_READ, "auto",
     "Columns to copy to the results: auto, all, or names with commas", .unlimited = "none"},
    {"max_errors", IN(job.read.max_errors), &type_number, SCOPE_PROFILE, GROUP_READ, "10000",
     "So many bad records in a row end a file", .least = 1, .most = UINT64_MAX, .unlimited = "none"},

    {"task", IN(job.task), &type_row, SCOPE_PROFILE, GROUP_TASK, "solve",
     "What to do with each puzzle", .choices = tasks},
    {"method", IN(job.work.solve.method), &type_choice, SCOPE_PROFILE, GROUP_TASK, "auto",
     "The fast engines, or a textbook method", .choices = method_names},
    {"max_solutions", IN(job.work.solve.limit), &type_number, SCOPE_PROFILE, GROUP_TASK, "2",
     "1 finds one, 2 proves uniqueness, more counts", .least = 1, .most = ALL_SOLUTIONS,
     .unlimited = "all"},
    {"timeout", IN(job.work.solve.timeout), &type_duration, SCOPE_PROFILE, GROUP_TASK, "60s",
     "The working time allowed for one puzzle", .least = 1, .most = FOREVER, .unlimited = "none"},
    {"seed", IN(seed), &type_seed, SCOPE_PROFILE, GROUP_TASK, "random",
     "The start of random choices; a number repeats a run", .most = UINT64_MAX},
    {"against", IN(job.against), &type_list, SCOPE_PROFILE, GROUP_TASK, "",
     .help = "Also drop puzzles that are in this file; may be repeated"},
    {"copies", IN(job.work.copies), &type_number, SCOPE_PROFILE, GROUP_TASK, "1",
     "How many equivalents of each puzzle to write", .least = 1, .most = UINT32_MAX},
    {"symmetry", IN(job.work.symmetry), &type_choice, SCOPE_PROFILE, GROUP_TASK, "none",
     "The pattern of the clues", .choices = symmetry_names},
    {"list", IN(job.work.list), &type_switch, SCOPE_PROFILE, GROUP_TASK, "false",
     .help = "Write every solution, one a line"},
    {"all", IN(job.work.all), &type_switch, SCOPE_PROFILE, GROUP_TASK, "false",
     .help = "Go on past the first digit of a hint, or the first puzzle to compare"},
    {"max_rating", IN(job.work.max_rating), &type_rating, SCOPE_PROFILE, GROUP_TASK, "none",
     .help = "Stop once a rating is known to be higher, and give a lower bound"},

    {"format", IN(job.write.format), &type_row, SCOPE_PROFILE, GROUP_WRITE, "auto",
     "The format of results; auto follows the output's ending, or the input", .choices = formats},
    {"title", IN(job.write.print.title), &type_text, SCOPE_PROFILE, GROUP_WRITE, "",
     .help = "The title on a picture's first page"},
    {"page_size", IN(job.write.print.page_size), &type_page_size, SCOPE_PROFILE, GROUP_WRITE, "a4",
     .help = "The paper: a4, a5, letter, or a size such as 6x9in"},
    {"per_page", IN(job.write.print.per_page), &type_per_page, SCOPE_PROFILE, GROUP_WRITE, "auto",
     "Puzzles to a page; auto leaves room to write", .most = 6, .unlimited = "auto"},
    {"answers", IN(job.write.print.answers), &type_choice, SCOPE_PROFILE, GROUP_WRITE, "small",
     "The answers at the back of a book", .choices = answers_names},
    {"captions", IN(job.write.print.captions), &type_choice, SCOPE_PROFILE, GROUP_WRITE, "auto",
     "A book's give the level; a report's the status, rating and time", .choices = captions_names},
};
// NOLINTEND(bugprone-sizeof-expression)
// clang-format on

_Static_assert(COUNT_OF(rows) <= MAX_SETTINGS, "there is room for every setting");

enum precedence precedence_of(const struct profile *profile, const char *name)
{
    return profile->precedence[setting_number(&settings_table, name)];
}

bool is_named_in(const char *names, const char *name)
{
    struct span rest = span_of(names ? names : "");
    for (struct span word; (word = span_word(&rest, " ")).length;)
        if (span_is(word, name))
            return true;
    return false;
}

/* A task or a format that cannot list turns `list` off if it beats it, and is otherwise a fault. */
static bool resolve_list(struct profile *profile, struct job_options *job, struct text *error)
{
    const enum precedence asked = precedence_of(profile, "list");
    const bool task_lists = is_named_in(job->task->settings, "list"),
               in_lines = format_for_form(job->write.format, FORM_LINE) == &format_line;
    if ((!task_lists && precedence_of(profile, "task") > asked) ||
        (!in_lines && precedence_of(profile, "format") > asked))
        job->work.list = false;
    if (!job->work.list || (task_lists && in_lines))
        return true;
    text_add(error,
             "--list writes solutions in the line format, and takes no other format or task");
    return false;
}

static bool resolve(struct profile *profile, struct text *error)
{
    struct settings *settings = profile->values;
    struct job_options *job = &settings->job;
    job->work.solve.kernel = settings->kernel ? settings->kernel : kernel_find("auto");
    job->work.solve.seed = settings->seed.value;
    /* Counting means all solutions, unless a limit is given with the task or beats it. */
    if (job->task == &task_count &&
        precedence_of(profile, "max_solutions") < precedence_of(profile, "task"))
        job->work.solve.limit = ALL_SOLUTIONS;
    return resolve_list(profile, job, error);
}

const struct settings_table settings_table = {rows, COUNT_OF(rows), sizeof(struct settings),
                                              resolve};
