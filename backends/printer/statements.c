// Statements and blocks.
#include "backends/printer/parts.h"
#include "ir/walk.h"

void print_c_variable(Printer *printer, const Variable *variable, const Inst *initial) {
    if (variable->flags & VARIABLE_CONSTANT) print(printer, "const ");
    print_declarator(printer, variable->type, variable->name);
    if (!initial) return;
    print(printer, " = ");
    print_expression(printer, initial, PRECEDENCE_ANY);
}

// An OP_DECLARE of a local, without its `;`.
static void print_local(Printer *printer, const Inst *declaration) {
    (printer->syntax->local ? printer->syntax->local
                            : print_c_variable)(printer, ir_variable(printer->module, declaration), declaration->first);
}

void print_statements(Printer *printer, const Inst *first, const Inst *end) {
    printer->indent++;
    for (const Inst *statement = first; statement != end; statement = statement->next) {
        if (statement->op == OP_COMMENT) {
            Inst comment = *statement;
            if (statement == first) comment.form &= (uint8_t)~FORM_BLANK_LINE;
            print_comment(printer, &comment);
            continue;
        }
        if ((statement->form & FORM_BLANK_LINE) && statement != first)
            print_blank_line(printer);
        else
            print_line(printer);
        if (UNLIKELY(printer->line_directives)) print_line_directive(printer, statement->pos);
        print_statement(printer, statement);
    }
    printer->indent--;
}

void print_block(Printer *printer, const Inst *block) {
    print_char(printer, '{');
    if (block->first) {
        print_statements(printer, block->first, NULL);
        print_line(printer);
    }
    print_char(printer, '}');
}

// `keyword (condition) `
static void print_heading(Printer *printer, const char *keyword, const Inst *condition) {
    print(printer, keyword);
    if (!printer->syntax->bare_conditions) print_char(printer, '(');
    print_expression(printer, condition, PRECEDENCE_ANY);
    if (!printer->syntax->bare_conditions) print_char(printer, ')');
    print_char(printer, ' ');
}

static void print_if(Printer *printer, const Inst *inst) {
    print_heading(printer, "if ", inst->first);
    const Inst *then = inst->first->next, *otherwise = then->next;
    print_block(printer, then);
    if (!otherwise || !otherwise->first) return;
    print(printer, " else ");
    const Inst *only = otherwise->first;
    if (only->op == OP_IF && !only->next && only->immediate == HINT_NONE)
        print_statement(printer, only);
    else
        print_block(printer, otherwise);
}

bool loop_is_endless(const Module *module, const Inst *loop) {
    const Inst *condition = loop->first->next;
    return condition->op == OP_LITERAL && ir_literal(module, condition)->value != 0;
}

// The initialisers or the steps of a `for`.
static void print_clause(Printer *printer, const Inst *block) {
    FOR_OPERANDS (part, block) {
        if (part->op != OP_DECLARE) {
            print_expression(printer, part, PRECEDENCE_ANY);
        } else if (part == block->first) {
            print_local(printer, part);
        } else {
            print_name(printer, ir_variable(printer->module, part)->name);
            if (part->first) print_template(printer, " = $0", part, PRECEDENCE_ANY);
        }
        if (part->next) print(printer, ", ");
    }
}

static void print_loop(Printer *printer, const Inst *loop) {
    const Inst *start = loop->first, *condition = start->next, *steps = condition->next, *body = steps->next;
    if (loop->form & FORM_DO) {
        print(printer, "do ");
        print_block(printer, body);
        print_heading(printer, " while ", condition);
        printer->text.next[-1] = ';';
        return;
    }
    if (!(loop->form & FORM_FOR) && !start->first && !steps->first) {
        print_heading(printer, "while ", condition);
    } else {
        print(printer, "for (");
        print_clause(printer, start);
        print_char(printer, ';');
        // WGSL refuses a loop that has neither a test nor another way out.
        if (!loop_is_endless(printer->module, loop) ||
            !((body->features & FEATURE_RETURN) || ir_escapes(body, OP_BREAK)))
            print_template(printer, " $1", loop, PRECEDENCE_ANY);
        print(printer, steps->first ? "; " : ";");
        print_clause(printer, steps);
        print(printer, ") ");
    }
    print_block(printer, body);
}

static void print_case(Printer *printer, const Inst *inst) {
    const Inst *part = inst->first;
    for (; part->next; part = part->next) {
        print_line(printer);
        print(printer, "case ");
        print_expression(printer, part, PRECEDENCE_ANY);
        print_char(printer, ':');
    }
    if (inst->form & FORM_DEFAULT) {
        print_line(printer);
        print(printer, "default:");
    }
    if (part->features & FEATURE_DECLARE) {
        print_char(printer, ' ');
        print_block(printer, part);
        return;
    }
    const Inst *code = part->first;
    while (code && code->op == OP_COMMENT) code = code->next;
    if (!code && !inst->next) print(printer, " break;");
    print_statements(printer, part->first, NULL);
}

static void print_switch(Printer *printer, const Inst *inst) {
    print_heading(printer, "switch ", inst->first);
    print_char(printer, '{');
    printer->indent++;
    for (const Inst *branch = inst->first->next; branch; branch = branch->next) print_case(printer, branch);
    printer->indent--;
    print_line(printer);
    print_char(printer, '}');
}

void print_statement(Printer *printer, const Inst *statement) {
    if (statement->pos) printer->pos = statement->pos;
    if (statement->op < OP_DECLARE) {
        print_expression(printer, statement, PRECEDENCE_ANY);
        print_char(printer, ';');
        return;
    }
    const char *row = printer->syntax->spellings[statement->op];
    if (*row == '?') {
        if (printer->syntax->instruction(printer, statement, PRECEDENCE_ANY)) return;
        row++;
    }
    switch (*row ? OP_COUNT : statement->op) {
    case OP_BLOCK: print_block(printer, statement); return;
    case OP_IF: print_if(printer, statement); return;
    case OP_LOOP: print_loop(printer, statement); return;
    case OP_SWITCH: print_switch(printer, statement); return;
    case OP_DECLARE: print_local(printer, statement); break;
    case OP_BREAK: print(printer, "break"); break;
    case OP_CONTINUE: print(printer, "continue"); break;
    case OP_DISCARD: print(printer, "discard"); break;
    case OP_RETURN:
        print(printer, "return");
        if (!statement->first) break;
        print_char(printer, ' ');
        print_expression(printer, statement->first, PRECEDENCE_ANY);
        break;
    default: print_template(printer, row, statement, PRECEDENCE_ANY);
    }
    print_char(printer, ';');
}
