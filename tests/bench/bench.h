// The benchmark's harness: a clock, and a Markdown table to print results in.
#pragma once

#include "../core/support/crowd.h"

#define FRAME (1 / 60.0)

// Seconds of this thread's processor time, which other programs disturb less than the time of day.
double bench_clock(void);
double bench_wall_clock(void);

// A few characters that last until the next row has been printed.
const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *duration(double seconds);

// A peer's row has no comparison and no target.
void print_row(const char *work, const char *cost, const char *accuracy, const char *comparison,
               const char *target);

// The target's text, marked if it is missed.
const char *at_least(double ratio, double target);
const char *at_most(double ratio, double target);

// The sections.
void bench_rope(void);
void bench_crowd(void);
void bench_memory(void);
void bench_chain(void);
void bench_chain_contact(void);
void bench_nets(void);
void bench_slings(void);
void bench_rollback(void);
void bench_levels(void);
void bench_mazes(void);
void bench_wraps(void);
