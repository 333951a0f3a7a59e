/* Cutting a PDN or PGN file into games. */
#include "core/error.h"
#include "formats/charset.h"
#include "formats/movetext.h"

typedef struct gathering {
    flex_record_reader *reader;
    flex_record *record;
    flex_heading *heading;
    bool begun;
    bool has_moves;
    uint64_t result_line; /* 0 until the result has come */
    int32_t status;       /* of the first fault; the rest of the game is then only passed over */
    flex_error *error;
} gathering;

static void begin(gathering *g, uint64_t line) {
    if (!g->begun) {
        flex_reader_begin_game(g->reader);
        g->heading->first_line = g->reader->place.line = line;
        g->begun = true;
    }
}

static void keep_plain(flex_record_reader *reader, char *kept, size_t capacity, flex_span text) {
    flex_writer writer = flex_writer_on(kept, capacity);
    flex_buffer_cut(&reader->plain, 0);
    flex_append_plain(&reader->plain, text);
    flex_put_span(&writer, flex_trim(flex_buffer_span(&reader->plain)));
}

static int32_t take_tag(gathering *g, const char *text) {
    flex_heading *heading = g->heading;
    const flex_span name = flex_span_of(text);
    const flex_span value = flex_span_of(text + name.length + 1);
    if (flex_span_is(name, "GameType")) {
        keep_plain(g->reader, heading->game_type, sizeof heading->game_type, value);
    } else if (flex_span_is(name, "Result")) {
        keep_plain(g->reader, heading->result, sizeof heading->result, value);
    } else if (flex_span_is(name, "DrawRules")) {
        keep_plain(g->reader, heading->draw_rules, sizeof heading->draw_rules, value);
    } else if (flex_span_is(name, "FEN")) {
        keep_plain(g->reader, heading->fen, sizeof heading->fen, value);
    } else if (!flex_span_is(name, "SetUp")) {
        if (flex_span_is(name, "Variant")) {
            keep_plain(g->reader, heading->variant, sizeof heading->variant, value);
        }
        return flex_record_push_tag(g->record, name, value, g->reader->encoding, g->error);
    }
    return FLEX_OK;
}

static int32_t keep_token(gathering *g, const flex_token *token) {
    flex_script *script = &g->reader->script;
    if (script->texts.length + script->tokens.length > FLEX_MAX_RECORD_BYTES) {
        return flex_fail(g->error, FLEX_ERROR_LIMIT, "a record has at most %d plies and %d bytes",
                         FLEX_MAX_RECORD_PLIES, FLEX_MAX_RECORD_BYTES);
    }
    flex_append_bytes(&script->tokens, token, sizeof *token);
    return FLEX_OK;
}

/* The first set-up before any move is the game's start. A later one is kept as its bare FEN. */
static int32_t take_set_up(gathering *g, const flex_token *token, const char *text) {
    const flex_span quoted = flex_between_quotes(flex_span_of(text));
    if (!quoted.text) {
        return flex_fail(g->error, FLEX_ERROR_FORMAT, "a set-up must be /FEN \"...\"/");
    }
    if (!g->has_moves && !g->heading->fen[0]) {
        keep_plain(g->reader, g->heading->fen, sizeof g->heading->fen, quoted);
        return FLEX_OK;
    }
    char fen[FLEX_MAX_TEXT];
    keep_plain(g->reader, fen, sizeof fen, quoted);
    flex_buffer_cut(&g->reader->script.texts, token->text);
    flex_append_string(&g->reader->script.texts, flex_span_of(fen));
    return keep_token(g, token);
}

static int32_t take_token(gathering *g, const flex_token *token, const char *text) {
    switch (token->kind) {
    case FLEX_TOKEN_TAG:
        return take_tag(g, text);
    case FLEX_TOKEN_RESULT:
        if (!g->heading->result[0] || g->heading->result[0] == '*' ||
            g->heading->result[0] == '?') {
            keep_plain(g->reader, g->heading->result, sizeof g->heading->result,
                       flex_span_of(text));
        }
        return FLEX_OK;
    case FLEX_TOKEN_SETUP:
        return take_set_up(g, token, text);
    case FLEX_TOKEN_BROKEN:
    case FLEX_TOKEN_TOO_MUCH:
        return flex_fail(g->error,
                         token->kind == FLEX_TOKEN_BROKEN ? FLEX_ERROR_FORMAT : FLEX_ERROR_LIMIT,
                         "%s", text);
    default:
        return keep_token(g, token);
    }
}

/* A tag opens the next game if this one has moves, or if a gap and a tag that it has come first. */
static bool next_game_begins(gathering *g) {
    flex_lexer *lexer = &g->reader->lexer;
    uint32_t blank_lines = 0;
    const bool move_follows = lexer->at[0] == ' ' && flex_is_digit(lexer->at[1]);
    if (!g->begun || move_follows || !flex_lexer_sees_tag(lexer, &blank_lines)) {
        return false;
    }
    if (g->has_moves || !blank_lines) {
        return g->has_moves;
    }
    char name[FLEX_MAX_RECORD_TOKEN + 1];
    flex_writer writer = flex_writer_on(name, sizeof name);
    flex_span rest = flex_span_of(lexer->at + 1);
    flex_put_span(&writer, flex_next_word(&rest));
    return flex_span_is(flex_span_of(name), "FEN") ? g->heading->fen[0] != '\0'
                                                   : flex_record_find_tag(g->record, name) != NULL;
}

/* Before the first game, a line that is no tag and opens with no move is a title. */
static bool is_title(const gathering *g, const flex_token *token) {
    return !g->begun && !g->reader->place.number &&
           (token->kind == FLEX_TOKEN_JUNK || token->kind == FLEX_TOKEN_GLYPH);
}

/* Returns false after the game's last token. */
static bool gather_token(gathering *g) {
    flex_script *script = &g->reader->script;
    const flex_token token = flex_lexer_next(&g->reader->lexer, &script->texts);
    if (token.kind == FLEX_TOKEN_END || flex_script_status(script, NULL) < 0) {
        return false;
    }
    const bool is_note = token.kind == FLEX_TOKEN_COMMENT || token.kind == FLEX_TOKEN_BRACKETS;
    const uint32_t kept = flex_script_length(script);
    if (is_title(g, &token)) {
        g->reader->saw_text = true;
        flex_lexer_skip_line(&g->reader->lexer);
    } else if (g->begun || token.kind != FLEX_TOKEN_RESULT) {
        if (!is_note) {
            begin(g, token.line);
        }
        if (g->status == FLEX_OK &&
            (g->status = take_token(g, &token, flex_script_text(script, &token))) < 0) {
            begin(g, token.line);
            g->reader->place.line = token.line;
        }
        g->has_moves |= token.kind == FLEX_TOKEN_MOVE || token.kind == FLEX_TOKEN_JUNK ||
                        token.kind == FLEX_TOKEN_TOO_MUCH;
    }
    flex_buffer_cut(&script->texts, flex_script_length(script) == kept ? token.text : SIZE_MAX);
    g->result_line = g->begun && token.kind == FLEX_TOKEN_RESULT ? token.line : g->result_line;
    return !g->result_line;
}

/* Bare words on the result's line, as in `1-0 on time`, are a comment. */
static void gather_closing_words(gathering *g) {
    flex_lexer *lexer = &g->reader->lexer;
    flex_buffer *texts = &g->reader->script.texts;
    flex_lexer rest_of_line = {.at = lexer->at};
    const flex_token first = flex_lexer_next(&rest_of_line, texts);
    flex_buffer_cut(texts, first.text);
    if (first.kind == FLEX_TOKEN_JUNK && g->status == FLEX_OK) {
        flex_lexer_sees_tag(lexer, &(uint32_t){0});
        flex_append_string(texts, flex_trim(flex_span_of(lexer->at)));
        g->status = keep_token(g, &(flex_token){FLEX_TOKEN_COMMENT, first.text, lexer->line});
        flex_lexer_skip_line(lexer);
    }
}

static void pass_on(flex_record_reader *reader, uint32_t first) {
    for (uint32_t index = first; index < flex_script_length(&reader->script); index++) {
        flex_token token = *flex_script_token(&reader->script, index);
        token.text = flex_append_string(&reader->next_script.texts,
                                        flex_span_of(flex_script_text(&reader->script, &token)));
        flex_append_bytes(&reader->next_script.tokens, &token, sizeof token);
    }
    flex_buffer_cut(&reader->script.tokens, first * sizeof(flex_token));
}

/* Comments after the result belong to this game. The exceptions are those on later lines that lead
 * straight into moves, or that stand apart from this game and directly above the next one's tags.
 */
static void gather_closing_comments(gathering *g) {
    flex_lexer *lexer = &g->reader->lexer;
    const flex_script *script = &g->reader->script;
    gather_closing_words(g);
    uint32_t own = flex_script_length(script);
    bool apart = false;
    for (;;) {
        uint32_t blank_lines = 0;
        const bool tag = flex_lexer_sees_tag(lexer, &blank_lines);
        if (tag || !*lexer->at || !strchr("{([", *lexer->at)) {
            if (tag ? apart && !blank_lines : *lexer->at != '\0') {
                pass_on(g->reader, own);
            }
            return;
        }
        const bool same_line = lexer->line == g->result_line;
        own = same_line || (blank_lines && !apart) ? flex_script_length(script) : own;
        apart |= blank_lines > 0;
        gather_token(g);
        own = same_line ? flex_script_length(script) : own;
        if (flex_script_status(script, NULL) < 0) {
            return;
        }
    }
}

/* A result that looks like a move, such as 34-30, closes a game only if the tag says so. */
static void drop_repeated_result(flex_script *script, const flex_heading *heading) {
    uint32_t end = flex_script_length(script);
    while (end && flex_script_token(script, end - 1)->kind == FLEX_TOKEN_COMMENT) {
        end--;
    }
    if (end && flex_script_token(script, end - 1)->kind == FLEX_TOKEN_MOVE &&
        !strcmp(flex_script_text(script, flex_script_token(script, end - 1)), heading->result)) {
        char *after = script->tokens.bytes + end * sizeof(flex_token);
        memmove(after - sizeof(flex_token), after,
                script->tokens.length - end * sizeof(flex_token));
        flex_buffer_cut(&script->tokens, script->tokens.length - sizeof(flex_token));
    }
}

int32_t flex_script_read(flex_record_reader *reader, flex_record *record, flex_heading *heading,
                         flex_error *error) {
    flex_script *script = &reader->script;
    const flex_script spent = *script;
    *script = reader->next_script;
    reader->next_script = spent;
    flex_buffer_cut(&reader->next_script.tokens, 0);
    flex_buffer_cut(&reader->next_script.texts, 0);
    heading->draw_rules[0] = '\0';
    heading->game_type[0] = heading->variant[0] = heading->result[0] = heading->fen[0] = '\0';
    gathering g = {.reader = reader, .record = record, .heading = heading, .error = error};
    while (!next_game_begins(&g) && gather_token(&g)) {
    }
    if (g.result_line) {
        gather_closing_comments(&g);
    }
    if (flex_script_status(script, error) < 0 ||
        flex_script_status(&reader->next_script, error) < 0) {
        return FLEX_ERROR_MEMORY;
    }
    drop_repeated_result(script, heading);
    heading->first_move = flex_script_move_from(script, 0);
    return g.status < 0 ? g.status : g.begun;
}
