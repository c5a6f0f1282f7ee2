/* The table of commands and their flags. */
#include "cli/cli.h"

#define HAS(flag) (1U << FLAG_##flag)
#define COMMON (HAS(CONFIG) | HAS(HELP))
#define BULK (COMMON | HAS(OUTPUT) | HAS(SHARD))

const struct flag flags[] = {
    [FLAG_CONFIG] = {"config", 'c', "FILE", "Read settings from this file; flags beat it"},
    [FLAG_OUTPUT] = {"output", 'o', "FILE", "Write to this file instead of standard output"},
    [FLAG_ONCE] = {"once", 0, NULL, "Answer what is in the inbox, then exit"},
    [FLAG_JSON] = {"json", 0, NULL, "Write one JSON object"},
    [FLAG_LIST] = {"list", 0, NULL, "Write every solution, one a line"},
    [FLAG_SHARD] = {"shard", 0, "K/N", "Do only the K-th of N equal parts of the file"},
    [FLAG_ALL] = {"all", 0, NULL, "Give every step to the solution"},
    [FLAG_HOW_MANY] = {"count", 0, "N", "How many puzzles to make [1]"},
    [FLAG_LEVEL] = {"level", 0, "NAME", "easy, medium, hard or evil [any]"},
    [FLAG_SYMMETRY] = {"symmetry", 0, "NAME",
                       "none, rotate180, rotate90, mirror, flip or diagonal [none]"},
    [FLAG_HELP] = {"help", 'h', NULL, "Show this help"},
    [FLAG_COUNT] = {0},
};

const struct command commands[] = {
    {"watch", "[DIR]", "Answer every file dropped into DIR/inbox, in DIR/outbox",
     "sudokud watch ./spool", run_watch, .flags = COMMON | HAS(ONCE), .scope = SCOPE_DAEMON,
     .most_operands = 1, .takes_spool = true},
    {"solve", "[FILE...]", "Solve puzzles, and prove whether each solution is the only one",
     "sudokud solve input.txt -o output.txt", run_solve, .flags = BULK | HAS(LIST),
     .scope = SCOPE_GLOBAL, .most_operands = INT_MAX},
    {"count", "[FILE...]", "Count each puzzle's solutions", "sudokud count --timeout 10m input.txt",
     run_solve, .task = "count", .flags = BULK | HAS(LIST), .scope = SCOPE_GLOBAL,
     .most_operands = INT_MAX},
    {"check", "[FILE...]", "Apply the three rules without solving, and grade answers",
     "sudokud check answers.csv", run_solve, .task = "check", .flags = BULK, .scope = SCOPE_GLOBAL,
     .most_operands = INT_MAX},
    {"compare", "FILE", "Run every method on one puzzle, and show guesses and time",
     "sudokud compare --timeout 5s input.txt", run_compare, .flags = COMMON, .scope = SCOPE_GLOBAL,
     .most_operands = 1},
    {"rate", "[FILE...]", "Rate each 9x9 puzzle, and say whether every clue is needed",
     "sudokud rate submitted.txt --format csv", run_solve, .task = "rate", .flags = BULK,
     .scope = SCOPE_GLOBAL, .most_operands = INT_MAX},
    {"hint", "[FILE...]", "Explain the easiest next step of each 9x9 puzzle",
     "sudokud hint --all input.txt", run_solve, .task = "hint", .flags = BULK | HAS(ALL),
     .scope = SCOPE_GLOBAL, .most_operands = INT_MAX},
    {"generate", "", "Make 9x9 puzzles that have one solution",
     "sudokud generate --count 12 --level hard --seed 7 --format html -o sheet.html", run_generate,
     .flags = COMMON | HAS(OUTPUT) | HAS(HOW_MANY) | HAS(LEVEL) | HAS(SYMMETRY),
     .scope = SCOPE_GLOBAL},
    {"status", "[DIR]", "Show what a spool is doing", "sudokud status --json /var/lib/sudokud",
     run_status, .flags = COMMON | HAS(JSON), .scope = SCOPE_NONE, .most_operands = 1,
     .takes_spool = true},
    {"config", "", "Check the configuration, and print the settings in force",
     "sudokud config --config sudokud.conf", run_config, .flags = COMMON, .scope = SCOPE_DAEMON},
    {0},
};
