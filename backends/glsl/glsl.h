// What the files of the GLSL back end share.
#ifndef SHX_BACKENDS_GLSL_GLSL_H
#define SHX_BACKENDS_GLSL_GLSL_H

#include "backends/printer/printer.h"

// One bit for each target, from the lowest up. A feature has the set of those that offer it.
typedef enum Profile {
    ESSL100 = 1 << 0,
    ESSL300 = 1 << 1,
    GLSL330 = 1 << 2,
    ESSL310 = 1 << 3,
    GLSL450 = 1 << 4,
    VULKAN = 1 << 5,

    FROM_450 = GLSL450 | VULKAN,
    FROM_310 = ESSL310 | FROM_450,
    FROM_330 = GLSL330 | FROM_310,
    FROM_300 = ESSL300 | FROM_330,
    EVERY_PROFILE = ESSL100 | FROM_300,
    DESKTOP = GLSL330 | FROM_450,
    EMBEDDED = ESSL100 | ESSL300 | ESSL310,
} Profile;

typedef struct Writer {
    Printer printer;
    Profile profile;
    const EntryPoint *entry_point; // NULL for a file of functions alone
    Stage stage;
    bool has_draw_buffers, has_push_constants;
    VECTOR(const char *) extensions, refused;
} Writer;

static inline Profile profile_of(const Printer *printer) { return ((const Writer *)printer)->profile; }

// target.c
const char *glsl_profile_name(Profile profile);

// blocks.c: afterwards the type of every buffer is a Struct.block, or an array of them.
void glsl_wrap_buffers(Module *module);
void glsl_make_uniforms_loose(Module *module);
// Once the code is written: a host finds a buffer by the name of its block.
void glsl_name_buffers_by_block(Module *module);

// arrays.c: fills large arrays with zero in a loop; with `by_element`, builds and copies every array that way.
void glsl_expand_array_values(Module *module, bool by_element);

// interfaces.c
// In GLSL ES no index into a colour output is computed, and there is no depth output after early tests.
void glsl_restrict_fragment_outputs(Module *module);
// Mesa puts the cull distances after the clip distances, and finds them only in a stage that reads both.
void glsl_read_clip_with_cull(Module *module);
void glsl_match_interface_types(Module *module, Profile profile);
void glsl_share_varyings(Module *module, Profile profile);
bool glsl_writes_location(const Variable *variable, bool varying, Profile profile);
bool glsl_is_input(const Writer *writer, const Variable *variable);

// precision.c
void glsl_raise_precision(Module *module, Profile profile);

// builtins.c
void glsl_retype_builtins(Module *module);
// GLSL's own name for a stage input or output, or NULL if it is declared under the user's.
const char *glsl_builtin_spelling(Writer *writer, const Variable *variable);

// support.c
bool glsl_lacks(const Module *module, const Inst *inst, const void *profile);
bool glsl_chooses_resource(const Module *module, const Inst *inst);
// Refuses what the profile cannot express, and lists the extensions that the file needs.
void glsl_check_support(Writer *writer, Inst *declarations);
void glsl_require(Writer *writer, SourcePos pos, unsigned profiles, const char *feature);
void glsl_use_extension(Writer *writer, const char *extension);

// declarations.c
void glsl_print_header(Writer *writer);
void glsl_print_local(Printer *printer, const Variable *variable, const Inst *initial);
void glsl_print_global(Printer *printer, const Variable *variable, const Inst *initial);
void glsl_print_function(Printer *printer, const Function *function);
void glsl_print_member(Printer *printer, const Struct *record, const Member *member);

// expressions.c
extern const Spelling glsl_spellings[OP_COUNT];
bool glsl_print_instruction(Printer *printer, const Inst *inst, Precedence outer);

// textures.c
bool glsl_print_handle_type(Printer *printer, TypeId type);
void glsl_print_texture_op(Printer *printer, const Inst *inst);
// Whether an OP_SAMPLE_COMPARE_LEVEL has no form in core GLSL.
bool glsl_needs_shadow_level(const Module *module, const Inst *inst);

// syntax.c
extern const Syntax glsl_syntax;

#endif
