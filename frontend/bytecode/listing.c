#include "frontend/bytecode/listing.h"

#include "frontend/bytecode/kinds.h"
#include "frontend/d3d_effect/effect.h"

#include <math.h>

enum { DEEPEST_INDENT = 32, LIMIT_LISTING_BYTES = 16 * LIMIT_FILE_BYTES };

void listing_fail(const Listing *listing, const uint8_t *at, const char *why) {
    report_fatal(listing->context, file_position(listing->file, at), "%s", why);
}

void list_word(Listing *listing, const char *words, uint32_t number) {
    for (uint32_t left = number; words && left; left--)
        if ((words = strchr(words, '|'))) words++;
    if (words)
        text_add(&listing->text, words, strcspn(words, "|"));
    else
        text_integer(&listing->text, number);
}

void list_name(Listing *listing, const char *name, size_t width) {
    size_t length = 0;
    for (; name && name[length]; length++)
        text_char(&listing->text, name[length] >= ' ' && name[length] <= '~' ? name[length] : '?');
    for (; length < width; length++) text_char(&listing->text, ' ');
    if (text_length(&listing->text) > LIMIT_LISTING_BYTES)
        listing_fail(listing, listing->file->bytes, "the disassembly is too long");
}

void list_float(Listing *listing, uint32_t bits) {
    if (isfinite(float_from_bits(bits)))
        text_float(&listing->text, float_from_bits(bits));
    else
        text_format(&listing->text, "0x%08x", bits);
}

void list_mask(Listing *listing, unsigned mask) {
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1) text_char(&listing->text, "xyzw"[i]);
}

void list_type(Listing *listing, uint32_t class, uint32_t base, uint32_t rows, uint32_t columns) {
    if (class == CLASS_MATRIX_ROWS) text_string(&listing->text, "row_major ");
    if (class == CLASS_STRUCT || base == 39 || base > 51)
        text_string(&listing->text, class == CLASS_STRUCT ? "struct"
                                    : base == 39          ? "double"
                                    : base < 55           ? "min16float"
                                    : base < 57           ? "min16int"
                                                          : "min16uint");
    else
        list_word(listing,
                  "void|bool|int|float|string|texture|texture1D|texture2D|texture3D|textureCUBE|sampler|sampler1D|"
                  "sampler2D|sampler3D|samplerCUBE|||||uint",
                  base);
    if (class == CLASS_MATRIX_ROWS || class == CLASS_MATRIX_COLUMNS) text_format(&listing->text, "%ux", rows);
    if (class >= CLASS_VECTOR && class <= CLASS_MATRIX_COLUMNS) text_integer(&listing->text, columns);
}

void list_indent(Listing *listing, bool closes, bool opens) {
    listing->depth -= closes && listing->depth;
    list_name(listing, "", 2 * (size_t)(listing->depth < DEEPEST_INDENT ? listing->depth : DEEPEST_INDENT));
    listing->depth += opens;
}

static void list_shader(Listing *listing, Bytes bytes) {
    (bytes_match(bytes, 0, "DXBC") ? list_dxbc : list_d3d9)(listing, bytes);
}

static void list_effect(Listing *listing, Bytes bytes) {
    Effect effect;
    const char *error = effect_open(&listing->context->arena, bytes, &effect);
    if (error) listing_fail(listing, bytes.data, error);
    text_format(&listing->text, "// %s: %u passes, %u shaders\n", effect.profile, effect.passes.count,
                effect.shaders.count);
    FOR_EACH (pass, effect.passes) {
        text_string(&listing->text, "// pass ");
        list_name(listing, (*pass)->name, 0);
        text_char(&listing->text, '\n');
    }
    FOR_EACH (shader, effect.shaders) {
        text_string(&listing->text, "\n// Shader ");
        list_name(listing, (*shader)->name, 0);
        text_format(&listing->text, ", at byte %zu\n//\n", (size_t)((*shader)->bytes.data - bytes.data));
        list_shader(listing, (*shader)->bytes);
    }
}

Text disassemble(Context *context, const SourceFile *file) {
    Listing listing = {context, file, text_new(context), 0};
    if (file->text && !strncmp(file->text + strspn(file->text, " \t\n"), "!!", 2))
        text_add(&listing.text, file->text, file->length);
    else if (file->text)
        report_fatal(context, 0, "this is source code, and only bytecode has a disassembly");
    else if (is_d3d_effect(file->bytes, file->length))
        list_effect(&listing, file_bytes(file));
    else if (is_dxbc(file->bytes, file->length) || is_d3d9(file->bytes, file->length))
        list_shader(&listing, file_bytes(file));
    else
        report_fatal(context, 0, "only Direct3D bytecode is disassembled; for SPIR-V there is spirv-dis");
    return listing.text;
}
