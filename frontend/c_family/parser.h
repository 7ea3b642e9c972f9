// Feeds the grammar.
#ifndef SHX_FRONTEND_PARSER_H
#define SHX_FRONTEND_PARSER_H

#include "frontend/c_family/scopes.h"

// lemon's.
extern const size_t c_family_parser_size;
void c_family_parseInit(void *parser, Checker *checker);
void c_family_parse(void *parser, int terminal, Token token);

// What the generated parser calls.
void parser_syntax_error(Checker *checker, Token token);
void parser_give_up(Checker *checker);
_Noreturn void parser_overflow(Checker *checker);
void parser_set_result(Checker *checker, Inst *values);

// Sets aside what is being read, for declarations in `space`; gives the position to put back with resume_position.
Position interrupt_position(Checker *checker, Namespace *space);
void resume_position(Checker *checker, const Position *position);
// Both are called between those two.
void replay_declarations(Checker *checker, Tokens tokens);
void replay_body(Checker *checker, Tokens block);

// Binds the word if it is a keyword or a qualifier in the checker's language.
bool bind_keyword(Checker *checker, Name *word);
// For a keyword whose feature is not supported; otherwise NULL.
const char *why_word_is_refused(const Checker *checker, const Name *word);
// Reports a name that stands for nothing, with the nearest that does.
Inst *report_undeclared(Checker *checker, Name *name);
Inst *report_missing_member(Checker *checker, TypeId type, const Name *name);

#endif
