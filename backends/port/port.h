// What the targets share that wrap converted code in a host's own format, such as a ReShade effect or a Unity shader.
#ifndef SHX_BACKENDS_PORT_PORT_H
#define SHX_BACKENDS_PORT_PORT_H

#include "backends/hlsl/hlsl.h"
#include "base/files.h"

double data_number_at(const Data *list, unsigned index, double otherwise);

// A uniform that has become a global of its own. It is private to the passes, and the target declares it.
typedef struct Uniform {
    Variable *variable;
    const Member *member;
} Uniform;

// One module on its way out. The hooks of its Syntax can cast their Printer to this.
typedef struct Port {
    Printer printer;
    Program *program;
    Module *module;
    VECTOR(Uniform) uniforms;
    Variable *position, *color; // of a Shadertoy pass; see open_shadertoy_pass
} Port;

// Removes what is unused, and takes the uniforms that are left out of their buffers.
void start_port(Port *port);
// Makes globals of the fragment position and the colour, so that text can call the entry function.
void open_shadertoy_pass(Port *port);
// The uniform that a global stands for while it is printed, or NULL.
static inline const Uniform *uniform_of(const Variable *variable) { return variable->scratch; }
// What follows the dot in a member's `source`; NULL for a uniform that the user sets.
const char *uniform_source(const Uniform *uniform);
// The row of a host's table for a Shadertoy's uniform; NULL after an error.
const void *find_site_input(const Port *port, const Uniform *uniform, WordTable inputs, const char *host);
// Names and prints the module at the end of `text`, `indent` levels in. `named` may be NULL; it runs between the two.
void print_port(Port *port, const Syntax *syntax, Text *text, uint32_t indent, void (*named)(Port *port));

EntryPoint *pass_entry_point(const Data *pass, const char *stage);
// NULL for the screen.
const char *pass_target(const Data *pass);
// The `texture` of a texture variable, or NULL.
const char *texture_name(const Variable *variable);
// Whether the pass is a Shadertoy's sound, which is then reported as left out. Refuses a cube pass.
bool is_left_out(Program *program, const Data *pass);

// The texture that a Shadertoy pass has in a channel, or NULL.
const char *channel_texture(Arena *arena, const Data *pass, unsigned channel);

// A set of names is a NameTable whose members are marked.
static inline bool has_name(NameTable *set, const char *name) { return names_intern(set, name, strlen(name))->mark; }
// False if `set` has the name already.
bool add_name(NameTable *set, const char *name);

typedef struct Respelling {
    Op op;
    Spelling spelling;
} Respelling;

void respell(Arena *arena, Syntax *syntax, const Respelling *changes, size_t count);

// The letters and digits of any text, as a name that starts with a capital: `Buffer A` gives `BufferA`.
const char *as_identifier(Arena *arena, const char *text);
// Empty when its `taken.arena` and `texts.arena` are set.
typedef struct Identifiers {
    NameTable taken, texts; // a text's mark is its place in `given`, from 1
    VECTOR(const char *) given;
} Identifiers;

// The same, but never one that is taken or that another text has. A hash, as in the site's file names, is cut short.
const char *own_identifier(Identifiers *identifiers, const char *text);
// Any text, made safe between double quotes or in a line comment.
const char *as_label(Arena *arena, const char *text);
const char *as_number(Arena *arena, double value);

#endif
