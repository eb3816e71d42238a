// Prints the rows of the sections that are named, or of all.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"rope", bench_rope},     {"crowd", bench_crowd},           {"memory", bench_memory},
    {"chain", bench_chain},   {"contact", bench_chain_contact}, {"nets", bench_nets},
    {"slings", bench_slings}, {"rollback", bench_rollback},     {"levels", bench_levels},
    {"mazes", bench_mazes},   {"wraps", bench_wraps},
};

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double bench_clock(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_clock(void) {
    return read_clock(CLOCK_MONOTONIC);
}

const char *text(const char *format, ...) {
    static char texts[32][160];
    static size_t count;
    char *result = texts[count++ % (sizeof texts / sizeof *texts)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result, sizeof *texts, format, arguments);
    va_end(arguments);
    return result;
}

const char *duration(double seconds) {
    if (seconds < 0.9995e-6) return text("%.3g ns", 1e9 * seconds);
    return seconds < 0.9995e-3 ? text("%.3g µs", 1e6 * seconds) : text("%.3g ms", 1e3 * seconds);
}

void print_row(const char *work, const char *cost, const char *accuracy, const char *comparison,
               const char *target) {
    printf("| %s | %s | %s | %s | %s |\n", work, cost, accuracy, comparison, target);
    fflush(stdout);
}

const char *at_least(double ratio, double target) {
    return text("≥ %gx%s", target, ratio >= target ? "" : ", **missed**");
}

const char *at_most(double ratio, double target) {
    return text("≤ %gx%s", target, ratio <= target ? "" : ", **missed**");
}

int main(int count, char **names) {
    puts("| Work | Cost | Accuracy | Compared | Target |\n|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        bool is_wanted = count < 2;
        for (int k = 1; k < count; k++) is_wanted |= strcmp(names[k], sections[i].name) == 0;
        if (is_wanted) sections[i].run();
    }
    return EXIT_SUCCESS;
}
