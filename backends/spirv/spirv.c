// SPIR-V output: Vulkan GLSL, compiled by the host's glslang.
#include "backends/backend.h"
#include "base/files.h"

static void write_spirv(const Target *target, Module *module, const char *stem, OutputFiles *files) {
    const SourceHost *host = module->context->sources.host;
    OutputFiles sources = {0};
    target_vulkan.write(&target_vulkan, module, stem, &sources);
    FOR_EACH (source, sources) {
        FOR_EACH (entry_point, module->entry_points) {
            if (module->context->error_count || strcmp((*entry_point)->file, source->name) != 0) continue;
            const char *stage = arena_string(module->arena, stage_name((*entry_point)->stage), 4);
            Text code =
                host->translate(host->user, (HostTranslation){true, stage, "main", source->bytes, source->size});
            bool is_glsl = !strcmp(path_extension(source->name), ".glsl");
            (*entry_point)->file =
                arena_format(module->arena, "%s.%s", is_glsl ? path_stem(module->arena, source->name) : source->name,
                             target->extension);
            PUSH(module->arena, *files, (OutputFile){(*entry_point)->file, code.start, text_length(&code)});
        }
    }
}

const Target target_spirv = {.name = "spirv", .extension = "spv", .write = write_spirv};
