// Files and their declarations.
#include "backends/printer/parts.h"
#include "ir/groups.h"

Printer printer_new(Module *module, const Syntax *syntax) {
    Printer printer = {
        .text = text_new(module->context), .long_line = text_new(module->context), .module = module, .syntax = syntax};
    printer.type_names = NEW_ARRAY(module->arena, TypeName, TYPE_FIRST_COMPOUND);
    printer.literal_texts = NEW_ARRAY(module->arena, LiteralText, LITERAL_TEXTS);
    for (size_t op = 0; op < OP_COUNT; op++) printer.writers[op] = print_first_of_its_op;
    if (module->context->options.line_directives) printer.line_directives = syntax->line_directives;
    return printer;
}

OutputFile printer_file(Printer *printer, const char *name) {
    if (text_length(&printer->text) && printer->text.next[-1] != '\n') print_line(printer);
    return (OutputFile){name, text_finish(&printer->text), text_length(&printer->text)};
}

void print_unsupported(Printer *printer, const Inst *inst, const char *what) {
    report_error(printer->module->context, inst && inst->pos ? inst->pos : printer->pos, "%s does not have %s",
                 printer->syntax->name, what);
}

static void print_member_comments(Printer *printer, const Member *member, bool trailing) {
    for (const Inst *comment = member->comments.first; comment; comment = comment->next) {
        if (!(comment->form & FORM_TRAILING) == trailing) continue;
        Inst copy = *comment;
        if (printer->text.next[-1] == '{') copy.form &= (uint8_t)~FORM_BLANK_LINE;
        print_comment(printer, &copy);
    }
}

void print_members(Printer *printer, const Struct *record) {
    print_char(printer, '{');
    printer->indent++;
    FOR_EACH (member, record->members) {
        if (member->pos) printer->pos = member->pos;
        print_member_comments(printer, member, false);
        (member->blank_line && printer->text.next[-1] != '{' ? print_blank_line : print_line)(printer);
        if (printer->syntax->member) {
            printer->syntax->member(printer, record, member);
        } else {
            print_declarator(printer, member->type, member->name);
            print_char(printer, ';');
        }
        print_member_comments(printer, member, true);
    }
    printer->indent--;
    print_line(printer);
    print_char(printer, '}');
}

void print_c_struct(Printer *printer, const Struct *record) {
    print(printer, "struct ");
    print_name(printer, record->name);
    print_char(printer, ' ');
    print_members(printer, record);
    print_char(printer, ';');
}

void print_parameters(Printer *printer, const Function *function,
                      void (*parameter)(Printer *printer, const Variable *variable)) {
    print_char(printer, '(');
    FOR_EACH (variable, function->parameters) {
        if (variable != function->parameters.items) print(printer, ", ");
        parameter(printer, *variable);
    }
    print_char(printer, ')');
}

static void print_declaration(Printer *printer, const Inst *declaration) {
    const Syntax *syntax = printer->syntax;
    printer->pos = declaration->pos;
    if (declaration->op == OP_FUNCTION) {
        printer->function = ir_function(printer->module, declaration);
        if (printer->line_directives) print_line_directive(printer, printer->function->pos);
        syntax->function(printer, printer->function);
        print_char(printer, ' ');
        print_block(printer, printer->function->body);
        printer->function = NULL;
    } else if (declaration->op == OP_STRUCT) {
        const Struct *record = type_struct(printer->module, declaration->type);
        if (syntax->record)
            syntax->record(printer, record);
        else if (!record->block)
            print_c_struct(printer, record);
    } else if (syntax->global) {
        syntax->global(printer, ir_variable(printer->module, declaration), declaration->first);
    } else {
        print_c_variable(printer, ir_variable(printer->module, declaration), declaration->first);
        print_char(printer, ';');
    }
}

// False if its hook wrote nothing.
static bool print_on_new_line(Printer *printer, const Inst *declaration, bool apart) {
    size_t line_breaks = text_length(&printer->text) ? 1 + apart : 0;
    if (line_breaks) (apart ? print_blank_line : print_line)(printer);
    size_t start = text_length(&printer->text);
    print_declaration(printer, declaration);
    if (text_length(&printer->text) != start) return true;
    if (line_breaks) printer->text.next -= line_breaks;
    printer->line_start = text_length(&printer->text);
    return false;
}

void print_declaration_chain(Printer *printer, Inst *first) {
    Text *text = &printer->text;
    while (text_length(text) && text->next[-1] == '\n') text->next--;
    printer->line_start = text_length(text);
    bool apart = true, after_resource = false;
    for (Inst *next = first; next;) {
        Group group = ir_group_at(printer->module, next);
        next = group.last->next;
        apart |= (group.first->form & FORM_BLANK_LINE) != 0;
        bool large = group.declaration && group.declaration->op != OP_DECLARE, written = false;
        bool resource =
            group.declaration && !large && ir_variable(printer->module, group.declaration)->storage >= STORAGE_UNIFORM;
        apart |= large || (group.declaration && resource != after_resource);
        after_resource = resource;
        for (const Inst *inst = group.first; inst != next; inst = inst->next) {
            if (inst->op == OP_COMMENT) {
                Inst comment = *inst;
                if (apart) comment.form = FORM_BLANK_LINE;
                print_comment(printer, &comment);
                apart = false;
            } else if (print_on_new_line(printer, inst, apart)) {
                written = true;
                apart = false;
            }
        }
        apart |= written && (large || text->next[-2] == '}');
    }
}
