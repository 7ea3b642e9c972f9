// One row for each target.
#include "driver/conversion.h"
#include "ir/inspect.h"

static void write_ir(const Target *target, Module *module, const char *stem, OutputFiles *files) {
    Text text = text_new(module->context);
    ir_dump(module, &text);
    const char *name = arena_format(module->arena, "%s.%s", stem, target->extension);
    FOR_EACH (entry_point, module->entry_points) (*entry_point)->file = name;
    PUSH(module->arena, *files, (OutputFile){name, text_finish(&text), text_length(&text)});
}

static const Target target_ir = {.name = "ir", .extension = "ir", .write = write_ir};

// It has no `write`: it lists the inputs, which are not read.
static const Target target_asm = {.name = "asm", .extension = "asm"};

// clang-format off
const Target *const targets[] = {
    &target_wgsl,
    &target_msl,
    &target_hlsl,
    &target_glsl,
    &target_glsl330,
    &target_essl100,
    &target_essl300,
    &target_essl310,
    &target_vulkan,
    &target_spirv,
    &target_html,
    &target_reshade,
    &target_shaderlab,
    &target_asm,
    &target_ir,
    NULL,
};
// clang-format on
