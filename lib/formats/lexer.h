/* The words and signs of PDN and of Othello's PGN, read as people write them. */
#ifndef FLEX_FORMATS_LEXER_H
#define FLEX_FORMATS_LEXER_H

#include "formats/source.h"

typedef enum flex_token_kind {
    FLEX_TOKEN_END,
    FLEX_TOKEN_TAG, /* two strings: the name, then the value */
    FLEX_TOKEN_MOVE,
    FLEX_TOKEN_COMMENT,
    FLEX_TOKEN_GLYPH,
    FLEX_TOKEN_BRACKETS, /* what stood in round brackets: a variation, or prose */
    FLEX_TOKEN_SETUP,
    FLEX_TOKEN_RESULT,
    FLEX_TOKEN_JUNK,   /* the word that is none of these */
    FLEX_TOKEN_BROKEN, /* a message */
    FLEX_TOKEN_TOO_MUCH
} flex_token_kind;

typedef struct flex_token {
    flex_token_kind kind;
    uint32_t text; /* an offset into the script's texts */
    uint64_t line;
} flex_token;

/* One game's tokens. */
typedef struct flex_script {
    flex_buffer tokens; /* of flex_token */
    flex_buffer texts;
} flex_script;

typedef struct flex_lexer {
    flex_source *source; /* NULL where the text is one line */
    const char *at;
    const char *move_end; /* where the last token ended, if it was a move on this line */
    uint64_t line;
} flex_lexer;

void flex_lexer_on_source(flex_lexer *lexer, flex_source *source);

/* Moves to the next token and says whether it is a tag. `blank_lines` counts those passed. */
bool flex_lexer_sees_tag(flex_lexer *lexer, uint32_t *blank_lines);

/* Reads the next token, and adds its text to `texts`. Move numbers are passed over. */
flex_token flex_lexer_next(flex_lexer *lexer, flex_buffer *texts);

static inline void flex_lexer_skip_line(flex_lexer *lexer) { lexer->at = ""; }

/* Whether text opens with `[Name "`. */
bool flex_starts_with_tag(const char *text);

/* What stands between the first and the last double quote, of any style; else a NULL text. */
flex_span flex_between_quotes(flex_span text);

static inline void flex_script_start(flex_script *script, const flex_context *context) {
    script->tokens.context = script->texts.context = context;
}

static inline void flex_script_free(flex_script *script) {
    flex_buffer_free(&script->tokens);
    flex_buffer_free(&script->texts);
}

static inline uint32_t flex_script_length(const flex_script *script) {
    return (uint32_t)(script->tokens.length / sizeof(flex_token));
}

static inline const flex_token *flex_script_token(const flex_script *script, uint32_t index) {
    return (const flex_token *)(const void *)script->tokens.bytes + index;
}

static inline const char *flex_script_text(const flex_script *script, const flex_token *token) {
    return script->texts.bytes + token->text;
}

/* The first move at or after `index`, or NULL if a set-up or the end comes first. */
static inline const char *flex_script_move_from(const flex_script *script, uint32_t first) {
    for (uint32_t index = first; index < flex_script_length(script); index++) {
        const flex_token *token = flex_script_token(script, index);
        if (token->kind == FLEX_TOKEN_MOVE || (token->kind == FLEX_TOKEN_SETUP && index > first)) {
            return token->kind == FLEX_TOKEN_MOVE ? flex_script_text(script, token) : NULL;
        }
    }
    return NULL;
}

static inline int32_t flex_script_status(const flex_script *script, flex_error *error) {
    return flex_buffer_status(script->tokens.failed ? &script->tokens : &script->texts, error);
}

#endif
