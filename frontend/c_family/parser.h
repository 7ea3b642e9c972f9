// Runs the grammar.
#ifndef SHX_FRONTEND_PARSER_H
#define SHX_FRONTEND_PARSER_H

#include "frontend/c_family/feed.h"

// grammar.template's. The parse starts with the terminal `start`.
extern const size_t c_family_stack_bytes;
void c_family_parse(Checker *checker, Feed *feed, void *stack, unsigned start);

void parser_syntax_error(Checker *checker, const Feed *feed, bool semicolon_fits);
// Skips the rest of the statement or declaration in which Feed.token was an error. False if the input ends first.
bool parser_skip(Checker *checker, Feed *feed);
_Noreturn void parser_overflow(Checker *checker, Token token);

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
