// driver/cli/system.h for Windows. shxlate.manifest makes the narrow functions take UTF-8.
#include "driver/cli/system.h"

#include "base/files.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

static HANDLE open_to_ask(const char *path, bool follow_links) {
    HANDLE handle =
        CreateFileA(*path ? path : ".", 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                    FILE_FLAG_BACKUP_SEMANTICS | (follow_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
    if (handle == INVALID_HANDLE_VALUE) errno = ENOENT;
    return handle;
}

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

FileStatus file_status(const char *path, bool follow_links) {
    HANDLE handle = open_to_ask(path, follow_links);
    if (handle == INVALID_HANDLE_VALUE) return (FileStatus){.kind = FILE_MISSING};
    BY_HANDLE_FILE_INFORMATION found;
    bool on_disk = GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &found);
    CloseHandle(handle);
    if (!on_disk) return (FileStatus){.kind = FILE_SPECIAL};
    FileKind kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    if (!follow_links && found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) kind = FILE_LINK;
    return (FileStatus){kind,
                        {found.dwVolumeSerialNumber, joined(found.nFileIndexHigh, found.nFileIndexLow)},
                        joined(found.nFileSizeHigh, found.nFileSizeLow),
                        joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime)};
}

int open_to_read(const char *path) { return _open(path, _O_RDONLY | _O_BINARY | _O_NOINHERIT); }

int open_to_write(const char *path, bool must_be_new) {
    return _open(path, _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | (must_be_new ? _O_EXCL : 0),
                 _S_IREAD | _S_IWRITE);
}

bool move_file(const char *from, const char *to, bool to_exists) {
    (void)to_exists;
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool make_folder(const char *path) { return !_mkdir(path); }

char *real_path(Arena *arena, const char *path) {
    HANDLE handle = open_to_ask(path, true);
    if (handle == INVALID_HANDLE_VALUE) return NULL;
    char resolved[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleA(handle, resolved, sizeof resolved, 0);
    CloseHandle(handle);
    if (!length || length >= sizeof resolved) return NULL;
    const char *plain = resolved + strlen("\\\\?\\");
    return path_join(arena, "", strncmp(plain, "UNC\\", 4) != 0 ? plain : arena_format(arena, "//%s", plain + 4));
}

char *make_temporary_folder(Arena *arena) {
    char parent[MAX_PATH + 1];
    if (!GetTempPathA(sizeof parent, parent)) return NULL;
    for (unsigned attempt = 0;; attempt++) {
        char *folder = arena_format(arena, "%sshxlate-%lu-%u/", parent, GetCurrentThreadId(), attempt);
        if (make_folder(folder)) return folder;
        if (errno != EEXIST) return NULL;
    }
}

// As the C runtime splits a command line: backslashes are doubled only before a quote.
static void add_argument(Text *line, const char *argument) {
    text_string(line, text_length(line) ? " \"" : "\"");
    for (const char *at = argument; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || !after_backslashes) text_char(line, '\\');
        text_char(line, *at);
    }
    text_char(line, '"');
}

int run_program(Arena *arena, const char *const *arguments, const char *log) {
    Text line = {.arena = arena};
    for (; *arguments; arguments++) add_argument(&line, *arguments);
    STARTUPINFOA start = {.cb = sizeof start};
    if (log) {
        SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
        start.dwFlags = STARTF_USESTDHANDLES;
        start.hStdOutput = start.hStdError =
            CreateFileA(log, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited, CREATE_ALWAYS, 0, NULL);
    }
    PROCESS_INFORMATION process;
    bool started = CreateProcessA(NULL, text_finish(&line), NULL, NULL, TRUE, 0, NULL, NULL, &start, &process);
    if (log) CloseHandle(start.hStdOutput);
    if (!started) return PROGRAM_NOT_FOUND;
    DWORD status = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return (int)(status & INT32_MAX);
}

char *own_folder(Arena *arena) {
    char path[LONGEST_PATH];
    return GetModuleFileNameA(NULL, path, sizeof path) ? path_folder(arena, path) : NULL;
}

void prepare_process(void) {
    SetConsoleOutputCP(CP_UTF8);
    for (int descriptor = 0; descriptor < 2; descriptor++) _setmode(descriptor, _O_BINARY);
}

void *reserve_memory(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

bool shows_colour(int descriptor) {
    HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    DWORD mode;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void pause_for(unsigned milliseconds) { Sleep(milliseconds); }
