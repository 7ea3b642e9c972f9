// Converts a shader that is in memory, serves its include, and reads the reflection.
// Build: cc convert.c $(pkg-config --cflags --libs shxlate)
#include <shxlate.h>

#include <stdio.h>
#include <string.h>

static const char shader[] = "#include \"tint.hlsli\"\n"
                             "float4 main(float4 color : COLOR) : SV_Target { return color * tint; }\n";
static const char header[] = "cbuffer Material { float roughness; float4 tint; };\n";

static bool read_include(void *user, const char *path, shx_file *file, const char **refusal) {
    (void)user, (void)refusal;
    if (strcmp(path, "tint.hlsli") != 0) return false;
    file->bytes = header;
    file->size = strlen(header);
    return true;
}

int main(void) {
    shx_file input = {"tinted.hlsl", shader, strlen(shader)};
    const shx_result *result = shx_convert(&input, 1, &(shx_options){.target = "wgsl", .read = read_include});

    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const shx_diagnostic *diagnostic = &result->diagnostics[i];
        fprintf(stderr, "%s:%u: %s\n", diagnostic->path ? diagnostic->path : "shxlate", diagnostic->line,
                diagnostic->message);
    }
    for (size_t i = 0; i < result->file_count; i++) fputs(result->files[i].bytes, stdout);

    const shx_value *buffer = shx_first(shx_get(result->reflection, "resources"));
    for (const shx_value *member = shx_first(shx_get(buffer, "members")); member; member = shx_next(member))
        printf("// %s is at %g\n", shx_string(shx_get(member, "name"), "?"), shx_number(shx_get(member, "offset"), 0));

    int status = result->status != SHX_OK;
    shx_free(result);
    return status;
}
