// What each GLSL version has: what is polyfilled, what needs an extension, and what is refused.
#include "backends/glsl/glsl.h"
#include "ir/constant.h"
#include "ir/formats.h"
#include "ir/passes/edit.h"

// The profiles in which an op is built in.
static unsigned native_profiles(const Module *module, const Inst *inst) {
    Op op = (Op)(inst->op == OP_UPDATE ? inst->immediate : inst->op);
    switch (op) {
    case OP_REMAINDER: // GLSL leaves the result undefined where an operand is negative
        if (type_is_float(inst->type)) return 0;
        return type_scalar(inst->type) == SCALAR_UINT ? EVERY_PROFILE : module->lax_remainder ? FROM_300 : 0;
    case OP_DOT: return type_is_float(inst->type) ? EVERY_PROFILE : 0;
    case OP_ABS:
    case OP_SIGN:
    case OP_MIN:
    case OP_MAX:
    case OP_CLAMP: return type_is_float(inst->type) ? EVERY_PROFILE : FROM_300;
    case OP_TRUNC:
    case OP_ROUND:
    case OP_SINH:
    case OP_COSH:
    case OP_TANH:
    case OP_ASINH:
    case OP_ACOSH:
    case OP_ATANH:
    case OP_IS_NAN:
    case OP_IS_INF:
    case OP_TRANSPOSE:
    case OP_DETERMINANT:
    case OP_INVERSE:
    case OP_OUTER_PRODUCT: return FROM_300;
    case OP_PACK_UNORM2X16:
    case OP_PACK_SNORM2X16:
    case OP_PACK_HALF2X16:
    case OP_UNPACK_UNORM2X16:
    case OP_UNPACK_SNORM2X16:
    case OP_UNPACK_HALF2X16: return ESSL300 | FROM_310;
    case OP_LDEXP:
    case OP_COUNT_BITS:
    case OP_REVERSE_BITS:
    case OP_FIND_LOW_BIT:
    case OP_FIND_HIGH_BIT:
    case OP_EXTRACT_BITS:
    case OP_INSERT_BITS:
    case OP_PACK_UNORM4X8:
    case OP_PACK_SNORM4X8: return FROM_310;
    case OP_UNPACK_UNORM4X8: // GLSL ES rounds these to mediump
    case OP_UNPACK_SNORM4X8:
    case OP_FMA: return FROM_450;
    case OP_FREXP_FRACTION:
    case OP_FREXP_EXPONENT:
    case OP_HALF_BITS:
    case OP_MULTIPLY_HIGH: return 0;
    default: return EVERY_PROFILE;
    }
}

bool glsl_lacks(const Module *module, const Inst *inst, const void *profile) {
    return !(native_profiles(module, inst) & *(const Profile *)profile);
}

static bool is_listed(const char **list, uint32_t count, const char *word) {
    for (uint32_t index = 0; index < count; index++)
        if (!strcmp(list[index], word)) return true;
    return false;
}

void glsl_use_extension(Writer *writer, const char *extension) {
    if (!is_listed(writer->extensions.items, writer->extensions.count, extension))
        PUSH(writer->printer.module->arena, writer->extensions, extension);
}

void glsl_require(Writer *writer, SourcePos pos, unsigned profiles, const char *feature) {
    if (profiles & writer->profile || is_listed(writer->refused.items, writer->refused.count, feature)) return;
    Module *module = writer->printer.module;
    PUSH(module->arena, writer->refused, feature);
    unsigned higher = profiles & ~(writer->profile - 1U);
    unsigned related = higher & (writer->profile & EMBEDDED ? EMBEDDED : DESKTOP);
    if (higher) profiles = related ? related : higher;
    if (profiles)
        report_error(module->context, pos, "%s lacks %s; the lowest target that has it is %s",
                     glsl_profile_name(writer->profile), feature, glsl_profile_name((Profile)profiles));
    else
        report_error(module->context, pos, "GLSL lacks %s", feature);
}

// A feature that is built into some profiles, and an extension of others.
static void require_or_extend(Writer *writer, SourcePos pos, unsigned core, const char *feature, unsigned extended,
                              const char *extension) {
    glsl_require(writer, pos, core | extended, feature);
    if (extended & writer->profile) glsl_use_extension(writer, extension);
}

static bool embedded_has_format(TexelFormat format) {
    const FormatInfo *info = &format_table[format];
    bool single = format == FORMAT_R32_FLOAT || format == FORMAT_R32_INT || format == FORMAT_R32_UINT;
    return single ||
           (!strncmp(info->name, "rgba", 4) && format != FORMAT_RGBA16_UNORM && format != FORMAT_RGBA16_SNORM);
}

static void check_handle(Writer *writer, SourcePos pos, const Type *type) {
    if (type->kind == KIND_IMAGE) {
        glsl_require(writer, pos, FROM_310, "storage textures");
        if (type->format && !embedded_has_format((TexelFormat)type->format))
            glsl_require(writer, pos, FROM_450, "this storage texture's format");
        else if (type->format && type->access == ACCESS_READ_WRITE && !type_is_scalar(format_table[type->format].texel))
            glsl_require(writer, pos, FROM_450, "reading and writing a storage texture of several channels");
    }
    if (type->kind == KIND_SAMPLER) return;
    if (type->dimension == DIMENSION_3D)
        require_or_extend(writer, pos, FROM_300, "3D textures", ESSL100, "GL_OES_texture_3D");
    if (type->dimension == DIMENSION_BUFFER)
        require_or_extend(writer, pos, DESKTOP, "buffer textures", ESSL310, "GL_EXT_texture_buffer");
    if (type->dimension == DIMENSION_CUBE && type->arrayed)
        require_or_extend(writer, pos, FROM_450, "cube map arrays", ESSL310, "GL_EXT_texture_cube_map_array");
    if (type->multisampled) glsl_require(writer, pos, FROM_330, "multisampled textures");
    if (type->multisampled && type->arrayed && writer->profile == ESSL310)
        glsl_use_extension(writer, "GL_OES_texture_storage_multisample_2d_array");
    if (type->arrayed) glsl_require(writer, pos, FROM_300, "texture arrays");
    if (type->comparison) glsl_require(writer, pos, FROM_300, "shadow samplers");
    if (type_is_integer(type->element)) glsl_require(writer, pos, FROM_300, "integer textures");
}

static void check_type(Writer *writer, SourcePos pos, TypeId type) {
    const Module *module = writer->printer.module;
    if (type_scalar(type) == SCALAR_UINT) glsl_require(writer, pos, FROM_300, "unsigned integers");
    if (type_scalar(type) == SCALAR_DOUBLE) glsl_require(writer, pos, FROM_450, "double precision");
    if (type < TYPE_FIRST_COMPOUND) return;
    const Type *info = type_info(module, type);
    if (info->kind >= KIND_TEXTURE) check_handle(writer, pos, info);
    if (info->kind != KIND_ARRAY) return;
    if (type_kind(module, info->element) == KIND_ARRAY) glsl_require(writer, pos, FROM_310, "arrays of arrays");
    const Struct *record = type_struct(module, info->element);
    if (!info->count && (type_is_handle(module, info->element) || (record && record->block)))
        require_or_extend(writer, pos, 0, "arrays of resources with no fixed size", VULKAN,
                          "GL_EXT_nonuniform_qualifier");
    check_type(writer, pos, info->element);
}

static void check_texture_op(Writer *writer, const Inst *inst) {
    const Module *module = writer->printer.module;
    const Type *texture = type_info(module, inst->first->type);
    SourcePos pos = inst->pos;
    bool gathers = inst->op == OP_GATHER || inst->op == OP_GATHER_COMPARE;
    if (texture->kind == KIND_TEXTURE) glsl_use_extension(writer, "GL_EXT_samplerless_texture_functions");
    if (inst->op <= OP_GATHER_COMPARE && inst->form & FORM_OFFSET) {
        glsl_require(writer, pos, FROM_300, "texel offsets");
        if (inst->op == OP_SAMPLE_COMPARE && texture->arrayed)
            glsl_require(writer, pos, FROM_450, "texel offsets in a shadow array");
    }
    if (gathers) require_or_extend(writer, pos, FROM_310, "textureGather", GLSL330, "GL_ARB_gpu_shader5");
    // glslang 12 wants this one for the forms with no component.
    if (gathers && writer->profile == GLSL330) glsl_use_extension(writer, "GL_ARB_texture_gather");
    bool explicit_level = inst->op == OP_SAMPLE_LEVEL && writer->stage != STAGE_VERTEX;
    if ((explicit_level || inst->op == OP_SAMPLE_GRADIENT) && writer->profile == ESSL100) {
        glsl_use_extension(writer, "GL_EXT_shader_texture_lod");
        if (texture->dimension == DIMENSION_3D)
            glsl_require(writer, pos, FROM_300, "choosing the level of a 3D texture");
    }
    switch (inst->op) {
    case OP_SAMPLE_COMPARE_LEVEL:
        if (glsl_needs_shadow_level(module, inst))
            require_or_extend(writer, pos, 0, "choosing the level of a shadow array or cube", DESKTOP,
                              "GL_EXT_texture_shadow_lod");
        break;
    case OP_QUERY_LEVEL: glsl_require(writer, pos, FROM_450, "textureQueryLod"); break;
    case OP_FETCH: glsl_require(writer, pos, FROM_300, "texelFetch"); break;
    case OP_TEXTURE_SIZE: glsl_require(writer, pos, FROM_300, "textureSize"); break;
    case OP_TEXTURE_LEVELS: glsl_require(writer, pos, FROM_450, "textureQueryLevels"); break;
    case OP_TEXTURE_SAMPLES: glsl_require(writer, pos, FROM_450, "textureSamples"); break;
    default: break;
    }
}

static const char *wave_extension(Op op) {
    if (op <= OP_WAVE_ELECT) return "GL_KHR_shader_subgroup_basic";
    if (op <= OP_WAVE_ANY) return "GL_KHR_shader_subgroup_vote";
    if (op <= OP_WAVE_READ_FIRST) return "GL_KHR_shader_subgroup_ballot";
    if (op == OP_WAVE_READ_LANE) return "GL_KHR_shader_subgroup_shuffle";
    return op < OP_QUAD_SWAP_X ? "GL_KHR_shader_subgroup_arithmetic" : "GL_KHR_shader_subgroup_quad";
}

static void check_for_essl100(Writer *writer, const Inst *inst) {
    const Module *module = writer->printer.module;
    Op op = (Op)(inst->op == OP_UPDATE ? inst->immediate : inst->op);
    if (op == OP_COMPLEMENT || (op >= OP_SHIFT_LEFT && op <= OP_BIT_XOR))
        glsl_require(writer, inst->pos, FROM_300, "bit operations on integers");
    if (op == OP_BITCAST) glsl_require(writer, inst->pos, FROM_300, "casting the bits of a float");
    if (op >= OP_DDX && op <= OP_FWIDTH) glsl_use_extension(writer, "GL_OES_standard_derivatives");
    bool copies = op == OP_DECLARE && inst->first && type_holds_array(module, inst->first->type);
    if (copies || (type_kind(module, inst->type) == KIND_ARRAY && op != OP_LOAD && op != OP_MEMBER))
        glsl_require(writer, inst->pos, FROM_300, "arrays and non-square matrices as values");
}

bool glsl_chooses_resource(const Module *module, const Inst *inst) {
    if (inst->op != OP_INDEX || inst->type < TYPE_FIRST_COMPOUND || ir_is_constant(inst->first->next)) return false;
    const Struct *record = type_struct(module, inst->type);
    return type_is_resource(module, inst->type) || (record && record->block);
}

static bool check_instruction(void *state, Inst *inst) {
    Writer *writer = state;
    const Module *module = writer->printer.module;
    Op op = (Op)inst->op;
    check_type(writer, inst->pos, op == OP_DECLARE ? ir_variable(module, inst)->type : inst->type);
    if (writer->profile == ESSL100) check_for_essl100(writer, inst);
    if (op > OP_COMBINE && op <= OP_IMAGE_SIZE) check_texture_op(writer, inst);
    if (op >= OP_WAVE_LANE_INDEX && op <= OP_QUAD_READ_LANE)
        require_or_extend(writer, inst->pos, 0, "subgroup operations", FROM_310, wave_extension(op));
    if (op_is_atomic_update(op) && ir_root(inst->first)->op == OP_IMAGE_LOAD)
        require_or_extend(writer, inst->pos, FROM_450, "atomics on textures", ESSL310, "GL_OES_shader_image_atomic");
    if (module->nonuniform_handles && glsl_chooses_resource(module, inst))
        glsl_use_extension(writer, "GL_EXT_nonuniform_qualifier");
    return true;
}

static void check_interface(Writer *writer, const Variable *variable) {
    const Interface *interface = variable->interface;
    SourcePos pos = variable->pos;
    if (interface->builtin) return;
    if (!type_is_float(type_innermost(writer->printer.module, variable->type)))
        glsl_require(writer, pos, FROM_300, "integer stage inputs and outputs");
    else if (interface->interpolation == INTERPOLATE_FLAT || interface->sampling == SAMPLING_CENTROID)
        glsl_require(writer, pos, FROM_300, "flat and centroid interpolation");
    if (interface->interpolation == INTERPOLATE_LINEAR)
        glsl_require(writer, pos, DESKTOP, "noperspective interpolation");
    if (interface->sampling == SAMPLING_SAMPLE)
        require_or_extend(writer, pos, FROM_450, "interpolation for each sample", ESSL310,
                          "GL_OES_shader_multisample_interpolation");
    if (interface->blend_source)
        require_or_extend(writer, pos, DESKTOP, "dual-source blending", ESSL310, "GL_EXT_blend_func_extended");
}

static void check_push_constants(Writer *writer, const Variable *block) {
    Module *module = writer->printer.module;
    if (writer->has_push_constants || type_kind(module, block->type) == KIND_ARRAY)
        report_error(module->context, block->pos, "a stage has only one block of push constants in Vulkan");
    writer->has_push_constants = true;
}

void glsl_check_support(Writer *writer, Inst *declarations) {
    const Module *module = writer->printer.module;
    Features features = FEATURE_TEXTURE | FEATURE_WAVE | FEATURE_ATOMIC;
    if (!(writer->profile & FROM_450) || module->nonuniform_handles) features |= FEATURE_DOUBLE | FEATURE_COMPOUND;
    if (writer->profile == ESSL100) features = FEATURES_EVERYTHING;
    if (module->context->error_count) return;

    for (Inst *inst = declarations; inst; inst = inst->next) {
        if (inst->op == OP_COMMENT) continue;
        if (inst->op == OP_STRUCT) {
            FOR_EACH (member, type_struct(module, inst->type)->members) check_type(writer, member->pos, member->type);
        } else if (inst->op == OP_FUNCTION) {
            const Function *function = ir_function(module, inst);
            if (writer->profile == ESSL100 && type_holds_array(module, function->result))
                glsl_require(writer, function->pos, FROM_300, "functions whose result holds an array");
            FOR_EACH (parameter, function->parameters) check_type(writer, (*parameter)->pos, (*parameter)->type);
            ir_visit(function->body, features, check_instruction, writer);
        } else {
            const Variable *variable = ir_variable(module, inst);
            if (variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT)
                check_interface(writer, variable);
            if (variable->storage == STORAGE_BUFFER) glsl_require(writer, variable->pos, FROM_310, "storage buffers");
            if (variable->storage == STORAGE_UNIFORM && variable->resource->push_constant && writer->profile == VULKAN)
                check_push_constants(writer, variable);
            check_type(writer, variable->pos, variable->type);
            if (inst->first) ir_visit(inst->first, features, check_instruction, writer);
        }
    }
}
