// What the bytecode readers share. A reader writes plain IR in which each register is a local of four components and
// each block of constants is an array. machine_finish then recovers typed variables, names and expressions.
#ifndef SHX_FRONTEND_BYTECODE_MACHINE_H
#define SHX_FRONTEND_BYTECODE_MACHINE_H

#include "frontend/bytecode/bytes.h"
#include "frontend/bytecode/lanes.h"
#include "frontend/frontend.h"
#include "ir/layout.h"

enum { REGISTER_BYTES = 16, LIMIT_REGISTERS = 4096, LIMIT_INSTRUCTIONS = 1 << 17, LIMIT_CALL_DEPTH = 32 };

// A variable that a shader's reflection places in a block of constants.
typedef struct Field {
    const char *name;
    TypeId type;
    MatrixOrder order;
    uint32_t offset;
    Bytes initial;
    Data *data;

    // The rest is private.
    Layout *layout;
    bool raw;       // the code indexes it in a way that its type cannot follow
    unsigned votes; // the scalars that it is read as
} Field;

// An array of registers or of words. Code names it only through bank_element.
typedef struct Bank {
    Variable *variable;
    VECTOR(Field) fields;      // of a uniform bank
    const char *register_name; // of its one array, where the fields cannot be used
    uint32_t reach;            // the registers that an index can reach; 0 for all
    Bytes contents;            // of a constant one

    // The rest is private.
    Field whole;
    uint32_t width, used; // how many components and registers the code names
    uint8_t *strays;      // by register, the components that are read and belong to no field
    Variable *buffer;
    Variable *floats; // a second table, where a constant bank is read both as integers and as floats
} Bank;

typedef struct RegisterFile {
    Scalar scalar; // SCALAR_UINT where registers have no type
    VECTOR(Variable *) registers;
    Bank *bank; // stands for them all where an index is set at run time
} RegisterFile;

typedef struct OpenBlock {
    Op op;
    Inst *subject;                 // a condition or a selector
    InstList outer, parts, labels; // the code before it; the finished branch or cases; the open case's labels
    uint32_t number;               // among the module's blocks
    bool is_default;
} OpenBlock;

typedef struct Machine {
    Module *module;
    VECTOR(Bank *) banks;
    VariableList resources;
    uint32_t block_count;
    NameTable cases; // each switch's number with each of its labels
    // An effect's, by name: `record` is merged into the manifest's, and a sampler has `states` and maybe `texture`.
    const Data *parameters;
    bool linked; // the module has two stages

    // Of the stage that is being read.
    EntryPoint *entry;
    InstList locals, code;
    InstList epilogue; // copies registers to outputs, before each return
    VECTOR(OpenBlock) open;
    uint32_t instruction_count;
} Machine;

static inline Bytes file_bytes(const SourceFile *file) { return (Bytes){file->bytes, file->length}; }
// The position of a byte of the file.
static inline SourcePos file_position(const SourceFile *file, const uint8_t *at) {
    return file->start + (SourcePos)(at - file->bytes);
}

// Reads a stage into the machine.
typedef void StageReader(Machine *machine, const SourceFile *file);
// The whole of a Reader for one stage or a linked pair.
void machine_read(Program *program, Inputs inputs, const char *language, StageReader *read_stage);

Machine machine_new(Program *program, bool linked);
void machine_begin_stage(Machine *machine, Stage stage);
void machine_end_stage(Machine *machine);
void machine_finish(Machine *machine);

#define machine_fail(machine, ...) report_fatal((machine)->module->context, (machine)->module->pos, __VA_ARGS__)
// Counts an instruction against the limit, and gives its position to what is built next.
void machine_step(Machine *machine, SourcePos pos);
// Refuses a call from a subroutine that is already this deep.
void machine_check_call(Machine *machine, unsigned depth);
// An identifier as near as can be to text from a file.
Name *machine_name(const Machine *machine, const char *text);
// `text`, with the stage before it where two are linked.
const char *machine_stage_word(const Machine *machine, const char *text);

static inline void machine_emit(Machine *machine, Inst *statement) { list_append(&machine->code, statement); }
// Evaluates the value now. The result may be cloned.
Inst *machine_pin(Machine *machine, Inst *value);
// `value` is a scalar, or has one component for each bit of the mask.
void machine_write(Machine *machine, Inst *place, unsigned mask, Inst *value);
Variable *machine_local(Machine *machine, TypeId type);
// `offset` is added to the number, and may be NULL.
Inst *machine_register(Machine *machine, RegisterFile *file, uint32_t number, Inst *offset);

void machine_open(Machine *machine, Op op, Inst *subject); // OP_IF, OP_LOOP or OP_SWITCH
void machine_else(Machine *machine);
void machine_case(Machine *machine, Inst *label); // an int literal, or NULL for the default
void machine_close(Machine *machine, Op op);
// OP_BREAK, OP_CONTINUE, OP_RETURN or OP_DISCARD. The condition may be NULL.
void machine_jump(Machine *machine, Op op, Inst *condition);

// A declared input or output of the stage.
Variable *machine_varying(Machine *machine, Storage storage, const char *name, TypeId type, Interface interface);
static inline Inst *machine_builtin(Machine *machine, Builtin builtin, Storage storage) {
    return ir_load(machine->module, ir_builtin_variable(machine->module, machine->entry, builtin, storage));
}
// `preferred` if none of the variables has it; otherwise the last one of the 16 that is free.
int32_t free_location(const VariableList *variables, int32_t preferred);
// What an effect says of a parameter for the manifest, or NULL.
Data *machine_record(const Machine *machine, const char *name);
// A declared buffer or handle. Linked stages share one that they both have.
Variable *machine_resource(Machine *machine, Storage storage, const char *name, TypeId type, char class, uint32_t slot);

// The type of a scalar, vector or matrix of Direct3D's reflection; TYPE_VOID for any other D3D_SHADER_VARIABLE_CLASS.
enum { CLASS_SCALAR, CLASS_VECTOR, CLASS_MATRIX_ROWS, CLASS_MATRIX_COLUMNS, CLASS_OBJECT, CLASS_STRUCT };
TypeId reflected_type(Module *module, uint32_t class, Scalar scalar, uint32_t rows, uint32_t columns);
static inline MatrixOrder reflected_order(uint32_t class) {
    return class == CLASS_MATRIX_COLUMNS ? ORDER_ROWS : ORDER_COLUMNS;
}

Bank *machine_bank(Machine *machine, Storage storage, const char *name, TypeId element, uint32_t count);
// `offset` is an int or uint that is added to the number, or NULL.
Inst *bank_element(Machine *machine, const Bank *bank, uint32_t number, Inst *offset);

#endif
