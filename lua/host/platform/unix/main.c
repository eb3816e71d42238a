// Linux and macOS.
// Strict C11 hides POSIX.
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "host/launch.h"
#include "host/platform/desktop/zip.h"
#include "host/platform/platform.h"

#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

bool platform_stamp_file(const char *path, FileStamp *stamp) {
    struct stat info;
    struct timespec now;
    if (stat(path, &info) != 0 || !timespec_get(&now, TIME_UTC)) return false;
    struct timespec written = info.st_mtim;
    *stamp = (FileStamp){.written = (uint64_t)written.tv_sec * 1000000000U + (uint64_t)written.tv_nsec,
                         .size = (uint64_t)info.st_size,
                         .identity = (uint64_t)info.st_ino,
                         .age = (double)(now.tv_sec - written.tv_sec) +
                                (double)(now.tv_nsec - written.tv_nsec) * 1e-9};
    return true;
}

static pthread_t game_thread;

void platform_set_interrupt_handler(void (*handler)(int)) {
    game_thread = pthread_self();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handler ? handler : SIG_IGN, .sa_flags = SA_RESTART},
              NULL);
}

void platform_interrupt_game(void) {
    pthread_kill(game_thread, SIGALRM);
}

int main(int argc, char **argv) {
    Launch launch = {.argc = argc, .argv = argv, .open_platform = luaopen_host_zip};
    while (launch_advance(&launch)) continue;
    return launch.status;
}
