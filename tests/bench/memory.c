// What the core holds for each circle and bead, at two sizes.
#include "../core/support/footprint.h"
#include "bench.h"

static void print_bytes(const char *work, double (*measure)(int count), int count) {
    double many = measure(count), few = measure(count / 10);
    print_row(work, text("%.0f bytes", many), "", text("%.0f bytes in a tenth as many", few),
              many <= 256 && few <= 256 ? "≤ 256" : "≤ 256, **missed**");
}

void bench_memory(void) {
    print_bytes("A circle, one of 100,000", bytes_for_each_circle, 100000);
    print_bytes("A bead, in 1,000 ropes", bytes_for_each_rope_bead, 1000);
    print_bytes("A bead, in 1,000 chains", bytes_for_each_chain_bead, 1000);
}
