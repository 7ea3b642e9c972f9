// Lines: indentation, the breaking of long ones, and comments.
#include "backends/printer/parts.h"
#include "base/characters.h"

enum { INDENT = 4, LINE_WIDTH = 110, SHORTEST_PIECE = 16, DEEPEST_CONTINUATION = 3, NO_BREAK = INT32_MAX };

// Past this many levels code moves no further right, so that the output grows in step with the input.
enum { DEEPEST_INDENT = 20 };

static size_t indentation(const Printer *printer) {
    return (size_t)INDENT * (printer->indent < DEEPEST_INDENT ? printer->indent : DEEPEST_INDENT);
}

static void add_spaces(Text *text, size_t count) {
    text_reserve(text, count + 16);
    for (size_t at = 0; at < count; at += 16) memset(text->next + at, ' ', 16);
    text->next += count;
}

// How unwelcome it is to break at this space, at one depth of brackets. The loosest operator goes first.
static int break_cost(const char *space) {
    if (space[-1] == ',' || space[-1] == ';') return 0;
    char next = space[1];
    if (next == '?' || next == ':') return 1;
    if ((next == '|' || next == '&') && space[2] == next) return next == '|' ? 2 : 3;
    if (next == '-' && space[2] == '>') return 9;
    if (space[2] != ' ') return NO_BREAK;
    if (next == '|' || next == '&' || next == '^') return 4;
    if (next == '+' || next == '-') return 5;
    return next == '*' || next == '/' || next == '%' ? 6 : NO_BREAK;
}

// The next space, bracket or angle, or the end.
static const char *next_landmark(const char *at) {
    for (;; at += sizeof(ByteBlock)) {
        ByteBlock block = block_at(at);
        unsigned offset = first_match((block <= ')') | ((block | 2) == '>'));
        if (offset < sizeof block) return at + offset;
    }
}

// The best space within `room` characters, or else the first after them. `depth` counts the brackets open there.
static const char *find_break(const char *line, ptrdiff_t room, int *depth) {
    const char *best = NULL;
    int best_cost = NO_BREAK, open = *depth, angles = 0;
    for (const char *at = line; *(at = next_landmark(at)) && (!best || at - line <= room); at++) {
        open += (*at == '(') - (*at == ')');
        // An angle bracket that touches a word is a type's.
        if (*at > ')' && at > line && at[-1] != ' ' && at[-1] != '<') angles += *at == '<' ? 1 : -(angles > 0);
        if (*at != ' ' || angles || at - line < SHORTEST_PIECE) continue;
        int cost = break_cost(at);
        if (cost == NO_BREAK) continue;
        cost += 8 * open + (at - line < room / 3 ? 7 : 0);
        if (cost > best_cost) continue;
        best = at;
        best_cost = cost;
        *depth = open;
    }
    return best;
}

static void break_line(Printer *printer) {
    Text *text = &printer->text;
    size_t length = text_length(text) - printer->line_start;
    Text *copy = &printer->long_line;
    copy->next = copy->start;
    text_reserve(copy, length + sizeof(ByteBlock));
    text_add(copy, text->start + printer->line_start, length);
    const char *rest = copy->start, *end = memset(copy->next, 0, sizeof(ByteBlock));
    size_t margin = strspn(rest, " "), indent = margin;
    if (rest[margin] == '#' || rest[margin] == '/') return;
    rest += margin;
    text->next -= length - margin;
    for (int depth = 0; (size_t)(end - rest) + indent > LINE_WIDTH;) {
        ptrdiff_t room = LINE_WIDTH - (ptrdiff_t)indent;
        const char *space = find_break(rest, room < LINE_WIDTH / 2 ? LINE_WIDTH / 2 : room, &depth);
        if (!space) break;
        text_add(text, rest, (size_t)(space - rest));
        text_char(text, '\n');
        indent = margin + INDENT * (size_t)(depth < 1                      ? 1
                                            : depth < DEEPEST_CONTINUATION ? depth
                                                                           : DEEPEST_CONTINUATION);
        add_spaces(text, indent);
        rest = space + 1;
    }
    text_add(text, rest, (size_t)(end - rest));
}

static void finish_line(Printer *printer) {
    if (UNLIKELY(text_length(&printer->text) - printer->line_start > LINE_WIDTH)) break_line(printer);
}

void print_line(Printer *printer) {
    finish_line(printer);
    print_char(printer, '\n');
    printer->line_start = text_length(&printer->text);
    add_spaces(&printer->text, indentation(printer));
}

void print_blank_line(Printer *printer) {
    finish_line(printer);
    print_char(printer, '\n');
    printer->line_start = text_length(&printer->text);
    print_line(printer);
}

void print_line_directive(Printer *printer, SourcePos pos) {
    const SourceMap *sources = &printer->module->context->sources;
    pos = source_outside_macros(sources, pos);
    const SourceFile *file = source_file_at(sources, pos);
    if (!file || !file->text) return;
    Text *text = &printer->text;
    uint32_t line = source_line(sources, pos), counted = printer->last_directive.line;
    for (size_t at = printer->last_directive.offset; at < text_length(text); at++) counted += text->start[at] == '\n';
    if (file != printer->last_directive.file || line != counted) {
        text->next = text_finish(text) + printer->line_start;
        print(printer, "#line ");
        print_integer(printer, line);
        if (printer->line_directives == LINES_WITH_FILE && file != printer->last_directive.file) {
            print(printer, " \"");
            for (const char *at = file->path; *at; at++)
                print_char(printer, (char)(*at == '\\' ? '/' : *at == '"' || (unsigned char)*at < ' ' ? '_' : *at));
            print_char(printer, '"');
        }
        print_line(printer);
    }
    printer->last_directive.file = file;
    printer->last_directive.line = line;
    printer->last_directive.offset = text_length(text);
}

// One line of a comment, changed only where the target would read it as the comment's end or as more than a comment.
static void print_comment_line(Printer *printer, const char *at, const char *end, bool block) {
    bool nests = block && printer->syntax->nested_comments;
    text_reserve(&printer->text, 2 * (size_t)(end - at) + sizeof(ByteBlock));
    char *out = printer->text.next, *start = out;
    while (at < end) {
        ByteBlock bytes = block_at(at);
        memcpy(out, &bytes, sizeof bytes);
        size_t plain = first_match((bytes < ' ') | (bytes == '/')), left = (size_t)(end - at);
        if (plain > left) plain = left;
        at += plain, out += plain;
        if (plain == left || plain == sizeof bytes) continue;
        size_t foreign = line_end_length(at);
        *out++ = foreign ? ' ' : *at;
        if (nests && at[0] == '/' && at[1] == '*') *out++ = ' ';
        at += foreign ? foreign : 1;
    }
    while (out > start && (out[-1] == ' ' || out[-1] == '\t')) out--;
    int splice = out > start && out[-1] == '\\' ? 1 : out - start >= 3 && !memcmp(out - 3, "?\?/", 3) ? 3 : 0;
    printer->text.next = out;
    if (splice && (!block || out[-splice - 1] == '*')) print(printer, " .");
}

// NULL on the comment's last line.
static const char *next_line_end(const char *at, const char *end) {
    for (unsigned offset = sizeof(ByteBlock); offset == sizeof(ByteBlock) && at < end; at += offset)
        offset = first_match(block_at(at) == '\n');
    return at < end ? at : NULL;
}

// The indentation that all the lines of a comment after the first share.
static size_t shared_margin(const char *line_end, const char *end) {
    size_t margin = SIZE_MAX;
    for (; line_end; line_end = next_line_end(line_end + 1, end)) {
        size_t spaces = strspn(line_end + 1, " \t");
        if (spaces < margin && line_end[1 + spaces] != '\n') margin = spaces;
    }
    return margin;
}

void print_comment(Printer *printer, const Inst *inst) {
    Text *text = &printer->text;
    bool after_comment = printer->line_start == text_length(text);
    if ((inst->form & FORM_TRAILING) && !after_comment) {
        finish_line(printer);
        print_char(printer, ' ');
    } else if (text_length(text)) {
        (inst->form & FORM_BLANK_LINE ? print_blank_line : print_line)(printer);
    }
    const Comment *comment = &printer->module->comments.items[inst->immediate];
    const char *at = comment->text + 2, *end = comment->text + comment->length;
    const char *line_end = next_line_end(at, end);
    bool block = comment->text[1] == '*';
    size_t margin = printer->indent ? shared_margin(line_end, end) : 0;
    text_add(text, comment->text, 2);
    for (; line_end; line_end = next_line_end(at, end)) {
        print_comment_line(printer, at, line_end, block);
        print_char(printer, '\n');
        at = line_end + 1;
        for (size_t i = 0; i < margin && (*at == ' ' || *at == '\t'); i++) at++;
        if (*at != '\n') add_spaces(text, indentation(printer) + (printer->indent && *at == '*'));
        if (!block) print(printer, "// ");
    }
    print_comment_line(printer, at, end - (block && end > at), block);
    if (block) print_char(printer, '/');
    printer->line_start = text_length(text);
}
