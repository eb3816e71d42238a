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
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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

bool platform_replace_file(const char *path, const char *bytes, size_t size) {
    char *target = realpath(path, NULL), *draft = NULL;
    struct stat info;
    bool is_named = target && stat(target, &info) == 0 && SDL_asprintf(&draft, "%s.XXXXXX", target) > 0;
    int file = is_named ? mkstemp(draft) : -1;
    bool is_replaced = false;
    if (file >= 0) {
        bool is_written =
            write(file, bytes, size) == (ssize_t)size && fchmod(file, info.st_mode) == 0 && fsync(file) == 0;
        is_replaced = close(file) == 0 && is_written && rename(draft, target) == 0;
        if (!is_replaced) unlink(draft);
    }
    SDL_free(draft);
    free(target);
    return is_replaced;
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
