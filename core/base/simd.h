// Which vectors this build has. Results never depend on it: LARIAT_NO_VECTORS only makes the code plain C.
#pragma once

#if defined(__GNUC__) && !defined(LARIAT_NO_VECTORS)
#define HAS_VECTORS
#define BASELINE_LANES 2 // doubles, in SSE2 or NEON
// Chosen at run time. GCC for Windows does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define HAS_AVX2
#endif
#else
#define BASELINE_LANES 1
#endif
