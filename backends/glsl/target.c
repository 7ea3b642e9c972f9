// The GLSL targets: their passes, and one file for each entry point.
#include "backends/glsl/glsl.h"
#include "ir/inspect.h"
#include "ir/outline.h"
#include "ir/passes/combine_samplers.h"
#include "ir/passes/conventions.h"
#include "ir/passes/edit.h"
#include "ir/passes/guards.h"
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"
#include "ir/passes/resources.h"
#include "ir/passes/sampling.h"
#include "ir/passes/stages.h"
#include "ir/passes/textures.h"

// OpenGL has no separate samplers, and an image's format cannot be written on a parameter.
static bool opengl_cannot_pass(const Module *module, const Variable *parameter) {
    return type_kind(module, parameter->type) != KIND_COMBINED;
}

static bool vulkan_cannot_pass(const Module *module, const Variable *parameter) {
    return parameter_is_array(module, parameter) || type_kind(module, parameter->type) == KIND_IMAGE;
}

// Vulkan joins a texture and a sampler only where they are sampled.
static bool passes_joined_sampler(const Module *module, const Inst *inst) {
    (void)module;
    if (inst->op == OP_CALL)
        FOR_OPERANDS (argument, inst)
            if (argument->op == OP_COMBINE) return true;
    return false;
}

static bool chooses_sampler(const Module *module, const Inst *inst) {
    return glsl_chooses_resource(module, inst) && type_kind(module, inst->type) == KIND_SAMPLER;
}

// OpenGL has arrays of arrays of handles, and Vulkan of nothing that is bound.
static bool has_grid_of_resources(const Module *module, Profile profile) {
    FOR_DECLARATIONS (declaration, module) {
        const Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
        if (!variable || variable->storage < STORAGE_UNIFORM ||
            (variable->storage == STORAGE_HANDLE && profile != VULKAN))
            continue;
        TypeId single = single_resource_type(module, variable);
        if (variable->type != single && type_element(module, variable->type) != single) return true;
    }
    return false;
}

// Where an index into an array of resources must be constant, the code chooses between single resources.
static bool splits_arrays(const Module *module, Profile profile) {
    if (has_grid_of_resources(module, profile)) return true;
    if (profile == VULKAN) return false;
    bool any_index = profile != GLSL450 || module->nonuniform_handles;
    return ir_any_instruction(module, FEATURE_DYNAMIC_INDEX, any_index ? glsl_chooses_resource : chooses_sampler);
}

static bool needs_image_formats(const Module *module, Profile profile) {
    FOR_EACH (type, module->types)
        if ((*type)->kind == KIND_IMAGE && (profile & EMBEDDED || (!(*type)->format && (*type)->access & ACCESS_READ)))
            return true;
    return false;
}

static void lower_resources(Module *module, Profile profile) {
    bool vulkan = profile == VULKAN;
    RUN_PASS(module, split_handle_structs(module));
    RUN_PASS(module, fold_texel_offsets(module));
    RUN_PASS(module, specialize_functions(module, vulkan ? vulkan_cannot_pass : opengl_cannot_pass));
    if (splits_arrays(module, profile)) {
        RUN_PASS(module, specialize_functions(module, parameter_is_array));
        unsigned which = SPLIT_BUFFER_ARRAYS | SPLIT_HANDLE_ARRAYS | (vulkan ? 0 : SPLIT_IN_SEQUENCE);
        RUN_PASS(module, split_resource_arrays(module, which));
    }
    if (vulkan && ir_any_instruction(module, FEATURE_TEXTURE, passes_joined_sampler))
        RUN_PASS(module, split_combined_samplers(module));
    RUN_PASS(module, mark_shadow_samplers(module));
    if (!vulkan) RUN_PASS(module, combine_samplers(module));
    if (needs_image_formats(module, profile)) RUN_PASS(module, infer_image_formats(module));
    if (profile & EMBEDDED) RUN_PASS(module, widen_1d_textures(module));
    if (profile != ESSL100) RUN_PASS(module, guard_texels(module, profile & FROM_450 ? GUARD_LEVELS : 0));
    RUN_PASS(module, guard_buffers(module));
    if (profile == ESSL100) RUN_PASS(module, glsl_make_uniforms_loose(module));
    BufferSupport buffers = {PACKING_STD140, PACKING_SOURCE, .bools = true, .block_orders = true, .loose = !vulkan};
    RUN_PASS(module, lower_buffers(module, &buffers));
    RUN_PASS(module, assign_bindings(module, vulkan ? BINDINGS_VULKAN : BINDINGS_OPENGL));
    RUN_PASS(module, glsl_wrap_buffers(module));
    RUN_PASS(module, flatten_interfaces(module, FLATTEN_OPENGL));
}

// Before GLSL ES 3.10 and GLSL 4.50, `mix` chooses only between floats.
static Inst *select_by_component(Walk *walk, Inst *inst) {
    bool lacking = inst->op == OP_SELECT && type_is_vector(inst->first->type) && !type_is_float(inst->type);
    return lacking ? ir_by_part(walk->module, inst) : inst;
}

static bool glslang_cannot_evaluate(const Inst *inst) {
    Op op = inst->op;
    return op == OP_BITCAST || (op == OP_SELECT && type_is_vector(inst->first->type) && !type_is_float(inst->type)) ||
           op == OP_FMA || (op >= OP_LDEXP && op <= OP_FREXP_EXPONENT) || (op >= OP_SINH && op <= OP_ATANH) ||
           (op >= OP_TRANSPOSE && op <= OP_INVERSE) || (op >= OP_COUNT_BITS && op <= OP_UNPACK_HALF2X16) ||
           (op == OP_MULTIPLY && type_is_matrix(inst->first->type) && type_is_matrix(inst->first->next->type));
}

static SwitchForm always_branches(const Module *module, const Inst *inst) {
    (void)module, (void)inst;
    return SWITCH_AS_BRANCHES;
}

static SwitchForm choose_switch_form(const Module *module, const Inst *inst) {
    (void)module;
    return continues_from_inner_switch(inst) ? SWITCH_AS_BRANCHES : SWITCH_AS_IT_IS;
}

static void lower(Module *module, Profile profile) {
    bool oldest = profile == ESSL100;
    Conventions conventions = {CLIP_GL, ORIGIN_BOTTOM, .origin_is_declared = profile & DESKTOP};
    if (profile == VULKAN) conventions = (Conventions){CLIP_VULKAN, ORIGIN_TOP, false};
    SequenceSupport sequencing = {
        .ternary = TERNARY_LAZY,
        .compound_ternary = profile & DESKTOP, // WebGL refuses it
        .vector_select = !oldest,
        .comma = true,
    };

    RUN_PASS(module, remove_unused(module));
    RUN_PASS(module, fold_initializers(module, glslang_cannot_evaluate));
    RUN_PASS(module, fix_conventions(module, conventions));
    RUN_PASS(module, lower_implicit_levels(module));
    RUN_PASS(module, limit_fences(module, profile & FROM_310 ? BARRIER_BUFFERS | BARRIER_IMAGES : 0));
    RUN_PASS(module, supply_point_size(module));
    RUN_PASS(module, lower_quad_reads(module));
    if (profile != VULKAN) RUN_PASS(module, supply_view_index(module));
    lower_resources(module, profile);
    RUN_PASS(module, widen_half(module));
    if (profile & EMBEDDED) RUN_PASS(module, glsl_restrict_fragment_outputs(module));
    RUN_PASS(module, glsl_read_clip_with_cull(module));
    RUN_PASS(module, glsl_match_interface_types(module, profile));
    RUN_PASS(module, glsl_retype_builtins(module));
    if (oldest) RUN_PASS(module, lower_same(module));
    RUN_PASS(module, lower_matrices(module, (MatrixSupport){.arithmetic = true, .square_only = oldest}));
    RUN_PASS(module, keep_direct3d_integers(module, LACKS_NEGATIVE_TO_UINT | LACKS_LONG_SHIFTS));
    RUN_PASS(module, use_polyfills(module, FEATURE_UNCOMMON, glsl_lacks, &profile));
    if (profile & (ESSL300 | GLSL330))
        RUN_PASS(module, ir_rewrite_all(module, FEATURE_CONDITIONAL, select_by_component));
    if (profile & EMBEDDED) RUN_PASS(module, glsl_raise_precision(module, profile));
    RUN_PASS(module, add_missing_returns(module));
    RUN_PASS(module, zero_unset_variables(module, UNSET_OUT_PARAMETERS | UNSET_LOCALS | UNSET_PRIVATE_GLOBALS |
                                                      UNSET_COLOR_OUTPUTS));
    RUN_PASS(module, glsl_expand_array_values(module, oldest));
    RUN_PASS(module, lower_switches(module, oldest ? always_branches : choose_switch_form));
    RUN_PASS(module, sequence_effects(module, sequencing));
}

typedef struct SavedName {
    Name **slot, *name;
} SavedName;
typedef VECTOR(SavedName) SavedNames;

static void spell_builtins(Writer *writer, Variable **variables, uint32_t count, SavedNames *saved) {
    Context *context = writer->printer.module->context;
    for (uint32_t index = 0; index < count; index++) {
        const char *spelling = glsl_builtin_spelling(writer, variables[index]);
        if (!spelling) continue;
        PUSH(&context->arena, *saved, (SavedName){&variables[index]->name, variables[index]->name});
        variables[index]->name = intern(context, spelling);
    }
}

// GLSL ES 1.00 and GLSL 3.30 cannot continue a line, and glslang refuses that even in a comment.
static void blank_line_continuations(Text *text) {
    for (char *at = text_finish(text); (at = strstr(at, "\\\n")); at++) *at = ' ';
}

static OutputFile write_file(Module *module, Profile profile, EntryPoint *entry_point, Inst *declarations,
                             const char *name) {
    Writer writer = {printer_new(module, &glsl_syntax), profile, entry_point, .stage = STAGE_UNKNOWN};
    SavedNames saved = {0};
    if (entry_point) {
        writer.stage = entry_point->stage;
        if (writer.stage == STAGE_COMPUTE)
            glsl_require(&writer, entry_point->function->pos, FROM_310, "compute shaders");
        if (module->context->error_count) return (OutputFile){0};
        entry_point->function->name = intern(module->context, "main");
        FOR_EACH (output, entry_point->outputs)
            writer.has_draw_buffers |= !(*output)->interface->builtin && (*output)->interface->location > 0;
        spell_builtins(&writer, entry_point->inputs.items, entry_point->inputs.count, &saved);
        spell_builtins(&writer, entry_point->outputs.items, entry_point->outputs.count, &saved);
    }
    glsl_check_support(&writer, declarations);
    if (!module->context->error_count) {
        glsl_print_header(&writer);
        print_declaration_chain(&writer.printer, declarations);
        if (profile & (ESSL100 | GLSL330)) blank_line_continuations(&writer.printer.text);
    }
    FOR_EACH (entry, saved) *entry->slot = entry->name;
    return printer_file(&writer.printer, name);
}

// How many entry points have had this stage and name, in any letter case.
static unsigned count_namesakes(NameTable *seen, const EntryPoint *entry_point) {
    char *key = arena_format(seen->arena, "%d%s", entry_point->stage, entry_point->function->name->text);
    for (char *at = key; *at; at++) *at = to_lower(*at);
    return ++names_intern(seen, key, strlen(key))->mark;
}

// STEM.frag, with the entry point's name before the extension where the stage alone does not tell files apart.
static void name_files(Module *module, const char *stem) {
    static const char extensions[][6] = {".vert", ".frag", ".comp"};
    unsigned of_stage[COUNT_OF(extensions)] = {0};
    FOR_EACH (entry_point, module->entry_points) of_stage[(*entry_point)->stage]++;
    NameTable seen = {.arena = module->arena};
    FOR_EACH (entry_point, module->entry_points) {
        const char *extension = extensions[(*entry_point)->stage];
        size_t length = strlen(stem);
        if (length > strlen(extension) && !strcmp(stem + length - strlen(extension), extension))
            length -= strlen(extension);
        Text name = text_new(module->context);
        text_add(&name, stem, length);
        if (of_stage[(*entry_point)->stage] > 1) {
            text_char(&name, '.');
            text_string(&name, (*entry_point)->function->name->text);
            unsigned number = count_namesakes(&seen, *entry_point);
            if (number > 1) text_format(&name, ".%u", number);
        }
        text_string(&name, extension);
        text_string(&name, ".glsl");
        (*entry_point)->file = text_finish(&name);
    }
}

static void mark_resources_used(Module *module) {
    FOR_DECLARATIONS (inst, module) {
        Variable *variable = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        if (!variable || variable->storage < STORAGE_UNIFORM) continue;
        variable->flags |= VARIABLE_USED;
        ir_mark_type_used(module, variable->type);
    }
}

// The two stages of a program may each have a global of one name, unless it is a resource: OpenGL would link those.
static void name_everything(Module *module) {
    FOR_EACH (entry_point, module->entry_points) {
        unsigned number = (unsigned)(entry_point - module->entry_points.items);
        (*entry_point)->function->name = intern(module->context, arena_format(module->arena, "entry_point%u", number));
    }
    if (module->entry_points.count != 2) {
        assign_names(module, &glsl_syntax);
        return;
    }
    FOR_EACH (entry_point, module->entry_points) {
        ir_mark_entry_point(module, *entry_point, &(Usage){.with_structs = true});
        mark_resources_used(module);
        assign_used_names(module, &glsl_syntax);
    }
}

static void write_glsl(const Target *target, Module *module, const char *stem, OutputFiles *files) {
    Context *context = module->context;
    Profile profile = *(const Profile *)target->profile;
    lower(module, profile);
    if (context->error_count) return;
    glsl_share_varyings(module, profile);
    name_files(module, stem);
    name_everything(module);
    if (!module->entry_points.count)
        PUSH(module->arena, *files,
             write_file(module, profile, NULL, module->declarations.first,
                        arena_format(module->arena, "%s.glsl", stem)));
    const Outline *outline = module->entry_points.count > 1 ? ir_outline(module) : NULL;
    Usage usage = {.with_structs = true};
    FOR_EACH (entry_point, module->entry_points) {
        if (context->error_count) break;
        if (outline) ir_mark_entry_point(module, *entry_point, &usage);
        Inst *declarations = outline ? ir_used_declarations(outline, &usage) : module->declarations.first;
        PUSH(module->arena, *files, write_file(module, profile, *entry_point, declarations, (*entry_point)->file));
    }
    glsl_name_buffers_by_block(module);
}

#define TARGET(target_name, bit)                                                                                       \
    {                                                                                                                  \
        .name = target_name, .extension = "glsl", .write = write_glsl, .profile = &(const Profile) { bit }             \
    }
const Target target_essl100 = TARGET("essl100", ESSL100), target_essl300 = TARGET("essl300", ESSL300);
const Target target_glsl330 = TARGET("glsl330", GLSL330), target_essl310 = TARGET("essl310", ESSL310);
const Target target_glsl = TARGET("glsl", GLSL450);
const Target target_vulkan = {.name = "vulkan",
                              .extension = "glsl",
                              .write = write_glsl,
                              .profile = &(const Profile){VULKAN},
                              .links_by_location = true};

const char *glsl_profile_name(Profile profile) {
    static const Target *const targets[] = {&target_essl100, &target_essl300, &target_glsl330,
                                            &target_essl310, &target_glsl,    &target_vulkan};
    return targets[__builtin_ctz(profile)]->name;
}
