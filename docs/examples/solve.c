/* cc solve.c $(pkg-config --cflags --libs sudokud) */
#include <stdio.h>
#include <string.h>
#include <sudokud.h>

int main(void)
{
    const char *puzzles[] = {
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "................",
    };
    const struct sudokud_options options = {.size = sizeof options,
                                            .max_solutions = SUDOKUD_UNLIMITED};
    struct sudokud_result results[2];

    struct sudokud *solver = sudokud_create(0);
    if (!solver) {
        perror("sudokud_create");
        return 1;
    }
    const int error = sudokud_solve(solver, puzzles, 2, &options, results, sizeof results[0]);
    sudokud_destroy(solver);
    if (error) {
        (void)fprintf(stderr, "sudokud_solve: %s\n", strerror(error));
        return 1;
    }
    for (int i = 0; i < 2; i++)
        printf("%s %s %llu\n", results[i].solution, sudokud_status_name(results[i].status),
               (unsigned long long)results[i].solutions);
    return 0;
}
