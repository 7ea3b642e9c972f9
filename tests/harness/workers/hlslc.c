// Runs Microsoft's FXC (d3dcompiler_47.dll) and DXC (dxcompiler.dll) from the folder given as the argument.
// A job is a line of tab-separated fields: compiler, profile, entry point, source path, output path (may be empty),
// flags. FXC also writes its disassembly to the output path with ".asm" added. The answer is "ok", or "fail" and the
// first error.
#define COBJMACROS
#include <windows.h>

#include <d3dcompiler.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

static const char *dll_dir;

static void die(const char *what, const char *arg) {
    fprintf(stderr, "hlslc: %s %s (error %lu)\n", what, arg, GetLastError());
    exit(2);
}

/* Unix or relative path -> absolute Windows path. */
static void win_path(const char *path, WCHAR out[2048]) {
    WCHAR w[2048] = L"Z:";
    MultiByteToWideChar(CP_UTF8, 0, path, -1, w + (path[0] == '/' ? 2 : 0), 2040);
    GetFullPathNameW(w, 2048, out, NULL);
}

/* Loads DLLDIR/name and refuses Wine's own re-implementation (marked in its DOS stub). */
static HMODULE load_native(const char *name) {
    char path[2048];
    WCHAR w[2048];
    snprintf(path, sizeof path, "%s/%s", dll_dir, name);
    win_path(path, w);
    HMODULE m = LoadLibraryExW(w, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!m) die("cannot load", path);
    if (!memcmp((char *)m + 0x40, "Wine builtin DLL", 16))
        die("got Wine's builtin; set WINEDLLOVERRIDES=d3dcompiler_47=n for", name);
    return m;
}

static void answer(HRESULT hr, ID3DBlob *msgs) {
    size_t n = msgs ? ID3D10Blob_GetBufferSize(msgs) : 0;
    char *text = calloc(1, n + 1);
    if (n) memcpy(text, ID3D10Blob_GetBufferPointer(msgs), n);
    if (SUCCEEDED(hr))
        puts("ok");
    else {
        char *at = strstr(text, "error X");
        if (!at) at = strstr(text, "error: ");
        if (!at) at = text;
        if (!strncmp(at, "error: validation errors", 24) && strstr(at + 1, "error: "))
            at = strstr(at + 1, "error: "); /* skip DXC's heading */
        while (at > text && at[-1] != '\n') at--;
        at[strcspn(at, "\r\n")] = 0;
        if (*at)
            printf("fail\t%s\n", at);
        else
            printf("fail\tHRESULT 0x%08lx\n", hr);
    }
    free(text);
}

static HRESULT save(const char *path, ID3DBlob *b, int text) {
    WCHAR w[2048];
    win_path(path, w);
    FILE *f = _wfopen(w, L"wb");
    if (!f) return E_ACCESSDENIED;
    size_t n = ID3D10Blob_GetBufferSize(b) - text;
    int ok = fwrite(ID3D10Blob_GetBufferPointer(b), 1, n, f) == n;
    return fclose(f) == 0 && ok ? S_OK : E_FAIL;
}

/* #include "x" is looked up beside the including file, then beside the main file.
 * Each buffer carries its own directory in front of the text. */
typedef struct {
    WCHAR dir[2048];
    char text[];
} Source;
static WCHAR main_dir[2048];
static Source *read_source(const WCHAR *path, UINT *size) {
    FILE *f = _wfopen(path, L"rb");
    if (!f) return NULL;
    fseek(f, 0, SEEK_END);
    long n = ftell(f);
    rewind(f);
    Source *s = malloc(sizeof *s + n + 1);
    *size = fread(s->text, 1, n, f);
    fclose(f);
    GetFullPathNameW(path, 2048, s->dir, NULL);
    wcsrchr(s->dir, L'\\')[1] = 0;
    return s;
}
static HRESULT WINAPI include_open(ID3DInclude *self, D3D_INCLUDE_TYPE type, LPCSTR name, LPCVOID parent, LPCVOID *data,
                                   UINT *size) {
    const WCHAR *dirs[] = {parent ? CONTAINING_RECORD(parent, Source, text)->dir : main_dir, main_dir};
    for (int i = 0; i < 2; i++) {
        WCHAR w[4096];
        wcscpy(w, dirs[i]);
        MultiByteToWideChar(CP_UTF8, 0, name, -1, w + wcslen(w), 2048);
        Source *s = read_source(w, size);
        if (s) {
            *data = s->text;
            return S_OK;
        }
    }
    return E_FAIL;
}
static HRESULT WINAPI include_close(ID3DInclude *self, LPCVOID data) {
    free(CONTAINING_RECORD(data, Source, text));
    return S_OK;
}
static ID3DIncludeVtbl include_vtbl = {include_open, include_close};
static ID3DInclude includer = {&include_vtbl};

static void fxc(const char *profile, const char *entry, const char *path, const char *out, char *flags) {
    static HRESULT(WINAPI * compile)(LPCVOID, SIZE_T, LPCSTR, const D3D_SHADER_MACRO *, ID3DInclude *, LPCSTR, LPCSTR,
                                     UINT, UINT, ID3DBlob **, ID3DBlob **);
    static HRESULT(WINAPI * disasm)(LPCVOID, SIZE_T, UINT, LPCSTR, ID3DBlob **);
    static HRESULT(WINAPI * assemble)(LPCVOID, SIZE_T, LPCSTR, const D3D_SHADER_MACRO *, ID3DInclude *, UINT,
                                      ID3DBlob **, ID3DBlob **);
    static const struct {
        const char *name;
        UINT bits;
    } known[] = {{"-Od", D3DCOMPILE_SKIP_OPTIMIZATION},         {"-O0", D3DCOMPILE_OPTIMIZATION_LEVEL0},
                 {"-O1", D3DCOMPILE_OPTIMIZATION_LEVEL1},       {"-O2", D3DCOMPILE_OPTIMIZATION_LEVEL2},
                 {"-O3", D3DCOMPILE_OPTIMIZATION_LEVEL3},       {"-WX", D3DCOMPILE_WARNINGS_ARE_ERRORS},
                 {"-Ges", D3DCOMPILE_ENABLE_STRICTNESS},        {"-Gec", D3DCOMPILE_ENABLE_BACKWARDS_COMPATIBILITY},
                 {"-Gis", D3DCOMPILE_IEEE_STRICTNESS},          {"-Zpr", D3DCOMPILE_PACK_MATRIX_ROW_MAJOR},
                 {"-Zpc", D3DCOMPILE_PACK_MATRIX_COLUMN_MAJOR}, {"-Vd", D3DCOMPILE_SKIP_VALIDATION}};
    if (!compile) {
        HMODULE m = load_native("d3dcompiler_47.dll");
        compile = (void *)GetProcAddress(m, "D3DCompile");
        disasm = (void *)GetProcAddress(m, "D3DDisassemble");
        assemble = (void *)GetProcAddress(m, "D3DAssemble");
    }
    D3D_SHADER_MACRO macros[65] = {{0}};
    UINT bits = 0, nmacros = 0;
    for (char *f = strtok(flags, " "); f; f = strtok(NULL, " ")) {
        if (!strncmp(f, "-D", 2) && nmacros < 64) {
            char *eq = strchr(f, '=');
            if (eq) *eq = 0;
            macros[nmacros++] = (D3D_SHADER_MACRO){f + 2, eq ? eq + 1 : "1"};
            continue;
        }
        size_t i = 0;
        while (i < ARRAYSIZE(known) && strcmp(f, known[i].name)) i++;
        if (i == ARRAYSIZE(known)) {
            printf("fail\tunknown flag %s\n", f);
            return;
        }
        bits |= known[i].bits;
    }
    WCHAR w[2048];
    ID3DBlob *code = NULL, *msgs = NULL, *text = NULL;
    win_path(path, w);
    UINT size;
    Source *src = read_source(w, &size);
    if (!src) {
        printf("fail\tcannot read %s\n", path);
        return;
    }
    wcscpy(main_dir, src->dir);
    HRESULT hr = !strcmp(profile, "asm") ? assemble(src->text, size, path, macros, &includer, 0, &code, &msgs)
                                         : compile(src->text, size, path, macros, &includer, *entry ? entry : NULL,
                                                   profile, bits, 0, &code, &msgs);
    free(src);
    if (SUCCEEDED(hr) && *out) {
        char listing[2048];
        snprintf(listing, sizeof listing, "%s.asm", out);
        hr = save(out, code, 0);
        if (SUCCEEDED(hr) && strncmp(profile, "fx_", 3) != 0)
            hr = disasm(ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code), 0, NULL, &text);
        if (text) hr = save(listing, text, 1);
    }
    answer(hr, msgs);
    if (code) ID3D10Blob_Release(code);
    if (msgs) ID3D10Blob_Release(msgs);
    if (text) ID3D10Blob_Release(text);
}

/* mingw-w64 10 has no dxcapi.h: only the vtable slots used here are declared. IDxcBlob begins like ID3DBlob. */
typedef struct Result {
    const struct {
        void *unknown[3];
        HRESULT(WINAPI *GetStatus)(struct Result *, HRESULT *);
        HRESULT(WINAPI *GetResult)(struct Result *, ID3DBlob **);
        HRESULT(WINAPI *GetErrorBuffer)(struct Result *, ID3DBlob **);
    } * v;
} Result;
typedef struct Library {
    const struct {
        void *unknown[3], *SetMalloc, *CreateBlobFromBlob;
        HRESULT(WINAPI *CreateBlobFromFile)(struct Library *, LPCWSTR, UINT32 *, ID3DBlob **);
        void *Pinned, *OnHeapCopy, *OnMalloc;
        HRESULT(WINAPI *CreateIncludeHandler)(struct Library *, IUnknown **);
    } * v;
} Library;
typedef struct Compiler {
    const struct {
        void *unknown[3];
        HRESULT(WINAPI *Compile)
        (struct Compiler *, ID3DBlob *, LPCWSTR name, LPCWSTR entry, LPCWSTR profile, LPCWSTR *args, UINT32 nargs,
         void *defines, UINT32 ndefines, IUnknown *inc, Result **);
    } * v;
} Compiler;

static void dxc(const char *profile, const char *entry, const char *path, const char *out, char *flags) {
    static const GUID clsid_compiler = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}},
                      iid_compiler = {0x8c210bf3, 0x011f, 0x4422, {0x8d, 0x70, 0x6f, 0x9a, 0xcb, 0x8d, 0xb6, 0x17}},
                      clsid_library = {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}},
                      iid_library = {0xe5204dc7, 0xd18c, 0x4c3c, {0xbd, 0xfb, 0x85, 0x16, 0x73, 0x98, 0x0f, 0xe7}};
    static Compiler *cc;
    static Library *lib;
    static IUnknown *includes;
    if (!cc) {
        HRESULT(WINAPI * create)
        (const GUID *, const GUID *, void *) =
            (void *)GetProcAddress(load_native("dxcompiler.dll"), "DxcCreateInstance");
        if (FAILED(create(&clsid_compiler, &iid_compiler, &cc)) || FAILED(create(&clsid_library, &iid_library, &lib)) ||
            FAILED(lib->v->CreateIncludeHandler(lib, &includes)))
            die("cannot create", "DXC objects");
    }
    static WCHAR wflags[64][256];
    WCHAR w[2048], wentry[256], wprofile[32];
    LPCWSTR args[64];
    UINT32 nargs = 0, codepage = CP_UTF8;
    for (char *f = strtok(flags, " "); f && nargs < 64; f = strtok(NULL, " "), nargs++) {
        MultiByteToWideChar(CP_UTF8, 0, f, -1, wflags[nargs], 256);
        args[nargs] = wflags[nargs];
    }
    win_path(path, w);
    MultiByteToWideChar(CP_UTF8, 0, entry, -1, wentry, 256);
    MultiByteToWideChar(CP_UTF8, 0, profile, -1, wprofile, 32);
    ID3DBlob *src = NULL, *code = NULL, *msgs = NULL;
    Result *r = NULL;
    HRESULT hr = lib->v->CreateBlobFromFile(lib, w, &codepage, &src);
    if (SUCCEEDED(hr)) hr = cc->v->Compile(cc, src, w, wentry, wprofile, args, nargs, NULL, 0, includes, &r);
    if (SUCCEEDED(hr)) {
        r->v->GetStatus(r, &hr);
        r->v->GetErrorBuffer(r, &msgs);
    }
    if (SUCCEEDED(hr) && *out && SUCCEEDED(hr = r->v->GetResult(r, &code))) hr = code ? save(out, code, 0) : E_FAIL;
    answer(hr, msgs);
    IUnknown *done[] = {(void *)src, (void *)code, (void *)msgs, (void *)r};
    for (int i = 0; i < 4; i++)
        if (done[i]) IUnknown_Release(done[i]);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: hlslc.exe DLLDIR < jobs\n", stderr);
        return 2;
    }
    dll_dir = argv[1];
    _setmode(1, _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    static char line[16384];
    while (fgets(line, sizeof line, stdin)) {
        char *field[6], *p = line;
        line[strcspn(line, "\r\n")] = 0;
        for (int i = 0; i < 6; i++) {
            field[i] = p;
            p += strcspn(p, "\t");
            if (*p) *p++ = 0;
        }
        if (!*field[3])
            puts("fail\tmalformed job");
        else if (!strcmp(field[0], "fxc"))
            fxc(field[1], field[2], field[3], field[4], field[5]);
        else if (!strcmp(field[0], "dxc"))
            dxc(field[1], field[2], field[3], field[4], field[5]);
        else
            puts("fail\tunknown compiler");
        fflush(stdout);
    }
    return 0;
}
