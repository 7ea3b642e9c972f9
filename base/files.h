// The files and settings that come from the library's caller. There is no other way to a file.
#ifndef SHX_BASE_FILES_H
#define SHX_BASE_FILES_H

#include "base/context.h"

typedef struct HostFile {
    Name *asked;
    const char *path;  // as the host spells it
    const char *bytes; // valid until the conversion ends
    size_t size;
    const char *refusal;      // why a file that exists is not given
    const SourceFile *source; // the preprocessor's: the first inclusion
    const void *included_by;  // the preprocessor's: the last one that included it
    bool once;                // the preprocessor's: that one saw #pragma once here
} HostFile;

typedef struct HostMacro {
    const char *name, *body; // a NULL body undefines
} HostMacro;

// A translation between Vulkan GLSL and SPIR-V, which the caller's tools make.
typedef struct HostTranslation {
    bool to_spirv;
    const char *stage, *entry_point; // the stage as glslang spells it
    const void *bytes;
    size_t size;
} HostTranslation;

typedef struct SourceHost {
    // Sets path, and either bytes and size or refusal. False if there is no such file.
    bool (*read)(void *user, const char *path, HostFile *file);
    // Reports its own errors, and then gives an empty text.
    Text (*translate)(void *user, HostTranslation translation);
    void *user;
    const char *input; // the path of the input that is being read
    const SourceFile *prelude;
    VECTOR(const char *) include_folders;
    VECTOR(HostMacro) macros;
    VECTOR(HostFile *) files; // all that were found, for the depfile
} SourceHost;

// The file `name`, written with either slash, in `folder`; NULL if there is none. Check its refusal.
HostFile *files_open(Context *context, const char *folder, const char *name);
// Whether the file may be used; if not, reports why.
bool files_usable(Context *context, const HostFile *file, SourcePos pos);

// `name` in `folder` with forward slashes and no `.` or inner `..` parts; `name` alone if it is absolute.
char *path_join(Arena *arena, const char *folder, const char *name);
// All up to and including the last slash; "" if there is none.
char *path_folder(Arena *arena, const char *path);
// What follows the last slash.
const char *path_name(const char *path);
// The last extension, with its dot; "" if there is none.
const char *path_extension(const char *path);
// The name without its last extension.
char *path_stem(Arena *arena, const char *path);

#endif
