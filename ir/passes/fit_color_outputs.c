// Fits fragment outputs to WebGPU's targets. An output must have every channel of its target, and a float texture that
// stands in for a normalised one does not clamp what is written to it.
#include "ir/layout.h"
#include "ir/passes/edit.h"
#include "ir/passes/parts.h"
#include "ir/passes/textures.h"
#include "ir/surround.h"

enum { DEFAULT_BYTES_PER_SAMPLE = 32 };

// An entry point as the passes need it that treat its outputs alike.
typedef struct Variant {
    EntryPoint *entry;
    uint32_t clamped, other_sign; // a bit for each location
    struct Variant *next;
} Variant;

static bool is_color(const Variable *output) {
    return output->interface->builtin == BUILTIN_NONE && (type_is_scalar(output->type) || type_is_vector(output->type));
}

static bool loads_widened(const Module *module, const Inst *inst) {
    return inst->op == OP_LOAD && inst->type != ir_variable(module, inst)->type;
}

static Inst *widen_store(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_STORE || !walk->parent || walk->parent->op != OP_BLOCK || !loads_widened(module, inst->first))
        return NULL;
    Inst *place = ir_load(module, ir_variable(module, inst->first)), *value = ir_rewrite(walk, inst->first->next);
    module->pos = inst->pos;
    Inst *store = ir_store(module, place, complete_texel(module, value, type_rows(value->type)));
    store->form = inst->form;
    return store;
}

static void widen_outputs(Module *module) {
    bool widened = false;
    FOR_EACH (entry, module->entry_points) {
        if ((*entry)->stage != STAGE_FRAGMENT) continue;
        FOR_EACH (item, (*entry)->outputs) {
            Variable *output = *item;
            if (!is_color(output) || type_rows(output->type) == 4) continue;
            output->type = type_vector(type_scalar(output->type), 4);
            widened = true;
        }
    }
    if (widened) ir_rewrite_module(&(Walk){module, FEATURE_STAGE, .enter = widen_store, .leave = ir_narrow_load});
}

static InstList last_stores(Module *module, const Variant *variant) {
    InstList statements = {0};
    FOR_EACH (output, variant->entry->outputs) {
        const Variable *written = (*output)->scratch;
        if (written) {
            Inst *bits = ir_bitcast(module, ir_load(module, written), type_scalar((*output)->type));
            list_append(&statements, ir_store(module, ir_load(module, *output), bits));
        }
        if (!is_color(*output) || !type_is_float((*output)->type)) continue;
        if (!(variant->clamped >> (*output)->interface->location & 1)) continue;
        Inst *value = IR(module, OP_SATURATE, ir_load(module, *output));
        list_append(&statements, ir_store(module, ir_load(module, *output), value));
    }
    return statements;
}

// Direct3D stores the bits of an int in an unsigned target, and the other way round. The new output's scratch is the
// variable that the code writes.
static void change_signs(Module *module, const Variant *variant) {
    FOR_EACH (output, variant->entry->outputs) {
        Variable *written = *output;
        if (!is_color(written) || !(variant->other_sign >> written->interface->location & 1)) continue;
        Scalar scalar = type_scalar(written->type) == SCALAR_INT ? SCALAR_UINT : SCALAR_INT;
        *output = derive_variable(module, written, join_names(module, written->name, "bits"), type_vector(scalar, 4));
        (*output)->scratch = written;
        declare_after(module, written->declaration, ir_declare(module, *output, NULL));
        written->storage = STORAGE_PRIVATE;
        written->constant = NULL;
    }
    ir_refresh_module(module);
}

// Whether the output at a location is an integer whose sign is not the target's. Any other mismatch is refused.
static bool has_other_sign(Module *module, const EntryPoint *entry, uint32_t location, TexelFormat format) {
    TypeId texel = format_table[format].texel;
    FOR_EACH (output, entry->outputs) {
        if (!is_color(*output) || (*output)->interface->location != (int32_t)location) continue;
        if (type_is_float((*output)->type) == type_is_float(texel))
            return type_is_integer(texel) && type_scalar(texel) != type_scalar((*output)->type);
        report_error(module->context, entry->function->pos, "the type of output %u does not fit its %s target",
                     location, format_table[format].name);
    }
    return false;
}

static EntryPoint *clone_entry_point(Module *module, const EntryPoint *entry) {
    Function *function = ir_clone_function(module, entry->function);
    function->generated = true;
    list_append(&module->declarations, ir_declare_function(module, function));
    EntryPoint *clone = ir_add_entry_point(module, function, entry->stage);
    clone->source_name = entry->source_name;
    FOR_EACH (input, entry->inputs) PUSH(module->arena, clone->inputs, *input);
    FOR_EACH (output, entry->outputs) PUSH(module->arena, clone->outputs, *output);
    return clone;
}

static EntryPoint *variant_of(Module *module, EntryPoint *entry, uint32_t clamped, uint32_t other_sign) {
    Variant *first = entry->function->scratch;
    for (Variant *variant = first; variant; variant = variant->next)
        if (variant->clamped == clamped && variant->other_sign == other_sign) return variant->entry;
    if (first && (other_sign || first->other_sign))
        report_error(module->context, entry->function->pos,
                     "in WebGPU one shader cannot write both signed and unsigned targets");
    Variant *variant = entry->function->scratch = NEW(module->arena, Variant);
    *variant = (Variant){first ? clone_entry_point(module, entry) : entry, clamped, other_sign, first};
    return variant->entry;
}

// Whether a blend of values from 0 to 1 is itself in that range.
static bool stays_in_range(const Data *blend) {
    const char *operation = data_get_string(blend, "operation", "add");
    const char *source = data_get_string(blend, "src_factor", "one"),
               *kept = data_get_string(blend, "dst_factor", "zero");
    if (!strcmp(operation, "min") || !strcmp(operation, "max")) return true;
    if (strcmp(operation, "add") != 0) return false;
    if (!strcmp(source, "zero") || !strcmp(kept, "zero")) return true;
    static const char PAIRS[][2][24] = {{"src-alpha", "one-minus-src-alpha"},
                                        {"one-minus-src-alpha", "src-alpha"},
                                        {"dst-alpha", "one-minus-dst-alpha"},
                                        {"one-minus-dst-alpha", "dst-alpha"},
                                        {"one", "one-minus-src"},
                                        {"one-minus-dst", "one"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (!strcmp(source, PAIRS[i][0]) && !strcmp(kept, PAIRS[i][1])) return true;
    return false;
}

static void check_blend(Module *module, const Data *blend, const Data *description, SourcePos pos) {
    TexelFormat format = described_format(description);
    if (strstr(format_table[format].name, "32float")) ir_need_feature(module, "float32-blendable");
    if (!described_as_unclamped(description)) return;
    TexelFormat source = described_source_format(description);
    bool has_alpha = type_rows(format_table[source].texel) == 4;
    if (stays_in_range(data_get(blend, "color")) && (!has_alpha || stays_in_range(data_get(blend, "alpha")))) return;
    report_error(module->context, pos, "WebGPU has no %s target, and blending into '%s' as %s would not be clamped",
                 format_table[source].name, data_get_string(description, "name", ""), format_table[format].name);
}

// Adds a target to the bytes that a sample takes, by the table in the WebGPU specification.
static uint32_t add_attachment(uint32_t bytes, TexelFormat format) {
    const char *name = format_table[format].name;
    uint32_t component = strstr(name, "32") ? 4 : strstr(name, "16") ? 2 : 1;
    uint32_t cost = component * type_rows(format_table[format].texel);
    if (format >= FORMAT_RGB10A2_UNORM) component = 4;
    if (format >= FORMAT_RGB10A2_UNORM || format == FORMAT_RGBA8_UNORM) cost = 8;
    return round_up(bytes, component) + cost;
}

static void fit_pass(Module *module, Data *pass) {
    Data *fragment = data_get(pass, "fragment");
    if (!fragment || fragment->kind != DATA_ENTRY_POINT || fragment->entry_point->module != module) return;
    const Data *targets = data_get(pass, "targets");
    uint32_t clamped = 0, other_sign = 0, location = 0, bytes = 0;
    for (const Data *target = data_first(targets); target; target = target->next, location++) {
        const Data *description = ir_find_texture(module->program, data_get_string(target, "texture", NULL));
        const Data *blend = data_get(target, "blend");
        bytes = add_attachment(bytes, described_format(description));
        if (described_format(description) == FORMAT_RG11B10_FLOAT) ir_need_feature(module, "rg11b10ufloat-renderable");
        if (described_as_unclamped(description)) clamped |= 1U << location;
        other_sign |= (uint32_t)has_other_sign(module, fragment->entry_point, location, described_format(description))
                      << location;
        if (blend) check_blend(module, blend, description, fragment->entry_point->function->pos);
    }
    if (bytes > DEFAULT_BYTES_PER_SAMPLE) ir_need_limit(module, "maxColorAttachmentBytesPerSample", bytes);
    fragment->entry_point = variant_of(module, fragment->entry_point, clamped, other_sign);
}

void fit_color_outputs(Module *module, Data *manifest) {
    widen_outputs(module);
    const Data *techniques = data_get(manifest, "techniques");
    bool described = false;
    FOR_EACH (variable, module->variables)
        described |= (*variable)->storage == STORAGE_HANDLE && (*variable)->resource->description;
    if (!techniques || !described) return;
    FOR_DATA (technique, techniques)
        FOR_DATA (pass, data_get(technique, "passes")) fit_pass(module, pass);
    FOR_EACH (entry, module->entry_points) {
        Function *function = (*entry)->function;
        for (const Variant *variant = function->scratch; variant; variant = variant->next) {
            if (variant->other_sign) change_signs(module, variant);
            if (variant->clamped || variant->other_sign)
                ir_run_at_exits(module, variant->entry->function, last_stores(module, variant));
            FOR_EACH (output, variant->entry->outputs) (*output)->scratch = NULL;
        }
        function->scratch = NULL;
    }
}
