// libFuzzer target for sequences of core calls. The calls and the invariants are in tests/core/stress.
#include "../core/stress/stress.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stress_run(data, size, &(Ledger){0});
    return 0;
}
