// Windows. program.manifest makes every `char` string UTF-8.
#include "host/launch.h"
#include "host/platform/desktop/zip.h"
#include "host/platform/platform.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

// For programs that Windows starts on the faster of two GPUs only when asked.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

enum { LONGEST_PATH = 4 * MAX_PATH }; // in UTF-8

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

// Asking for no access, and sharing all, leaves an editor free to write or replace the file meanwhile.
static HANDLE open_to_ask(const char *path) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileA(path, 0, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

static bool follow_links(const char *name, char path[LONGEST_PATH]) {
    HANDLE file = open_to_ask(name);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleA(file, path, LONGEST_PATH, 0);
    CloseHandle(file);
    return length > 0 && length < LONGEST_PATH;
}

// The C library's `stat` counts whole seconds, which would miss the second of two quick saves.
bool platform_stamp_file(const char *path, FileStamp *stamp) {
    const double seconds_per_tick = 1e-7;
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    BY_HANDLE_FILE_INFORMATION info;
    bool is_known = GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    if (!is_known) return false;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    uint64_t written = join(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
    *stamp = (FileStamp){.written = written,
                         .size = join(info.nFileSizeHigh, info.nFileSizeLow),
                         .identity = join(info.nFileIndexHigh, info.nFileIndexLow),
                         .age = (double)(int64_t)(join(now.dwHighDateTime, now.dwLowDateTime) - written) *
                                seconds_per_tick};
    return true;
}

bool platform_replace_file(const char *name, const char *bytes, size_t size) {
    char path[LONGEST_PATH], *draft = NULL;
    if (!follow_links(name, path) || SDL_asprintf(&draft, "%s.lariat-draft", path) < 0) return false;
    FILE *file = fopen(draft, "wb");
    bool is_written = file && fwrite(bytes, 1, size, file) == size;
    bool is_replaced =
        file && fclose(file) == 0 && is_written && ReplaceFileA(path, draft, NULL, 0, NULL, NULL);
    if (!is_replaced) (void)remove(draft);
    SDL_free(draft);
    return is_replaced;
}

static void (*interrupt_handler)(int);

void platform_set_interrupt_handler(void (*handler)(int)) {
    interrupt_handler = handler;
}

// Windows runs signal handlers on a thread of their own in any case.
void platform_interrupt_game(void) {
    if (interrupt_handler) interrupt_handler(0);
}

// An exported game has no console of its own. Started from a terminal, it writes there.
static void borrow_console(void) {
    bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
    if (has_output || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
    (void)freopen("CONOUT$", "w", stdout);
    (void)freopen("CONOUT$", "w", stderr);
}

int main(int argc, char **argv) {
    borrow_console();
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    // The same bytes as on other systems, and errors at once even into a pipe.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0);

    // What was typed may lack the folder and the ".exe".
    static char path[LONGEST_PATH];
    if (GetModuleFileNameA(NULL, path, sizeof path)) argv[0] = path;

    SDL_SetMainReady();
    Launch launch = {.argc = argc, .argv = argv, .open_platform = luaopen_host_zip};
    while (launch_advance(&launch)) continue;
    (void)fflush(stdout);
    SetConsoleOutputCP(code_page);
    return launch.status;
}
