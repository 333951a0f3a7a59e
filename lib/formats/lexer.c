#include "formats/lexer.h"

#include "formats/charset.h"

static const char results[] = "1-0|0-1|1/2-1/2|2-0|0-2|1-1|0-0|1/2|1:0|0:1|1/2:1/2|2:0|0:2|1:1|0:0";

/* The ASCII character that stands at `text`, or is meant there; `*length` gets its bytes. A sign
 * without width counts as a space. */
static char plain_at(const char *text, size_t *length) {
    *length = 1;
    if ((unsigned char)*text < 0x80) {
        return *text;
    }
    const flex_plain plain = flex_read_plain(text);
    *length = plain.length;
    return (char)(!plain.ascii ? *text : plain.ascii[0] ? plain.ascii[0] : ' ');
}

static const char *skip_spaces(const char *text) {
    for (size_t length; flex_is_space(plain_at(text, &length));) {
        text += length;
    }
    return text;
}

static const char *skip_tag_name(const char *text) {
    while (flex_is_letter(*text) || flex_is_digit(*text) || *text == '_') {
        text++;
    }
    return text;
}

/* Where the value of the tag at `text` begins, or NULL if no tag is there. */
static const char *tag_value(const char *text) {
    if (*text != '[' || !flex_is_letter(*(text = skip_spaces(text + 1)))) {
        return NULL;
    }
    size_t length;
    text = skip_spaces(skip_tag_name(text));
    return plain_at(text, &length) == '"' ? text + length : NULL;
}

bool flex_starts_with_tag(const char *text) { return tag_value(skip_spaces(text)) != NULL; }

flex_span flex_between_quotes(flex_span text) {
    flex_span inside = {NULL, 0};
    bool closed = false;
    for (size_t at = 0, length; at < text.length; at += length) {
        if (plain_at(text.text + at, &length) == '"') {
            closed = inside.text != NULL;
            inside = closed ? (flex_span){inside.text, (size_t)(text.text + at - inside.text)}
                            : (flex_span){text.text + at + length, 0};
        }
    }
    return closed ? inside : (flex_span){NULL, 0};
}

void flex_lexer_on_source(flex_lexer *lexer, flex_source *source) {
    *lexer = (flex_lexer){.source = source, .at = ""};
}

static bool next_line(flex_lexer *lexer) {
    lexer->move_end = NULL;
    lexer->at = "";
    if (!lexer->source || !flex_source_next_line(lexer->source)) {
        return false;
    }
    lexer->at = flex_buffer_span(&lexer->source->line).text;
    lexer->line = lexer->source->line_number;
    return true;
}

static bool line_is_too_long(const flex_lexer *lexer) {
    return lexer->source && lexer->source->line_too_long;
}

bool flex_lexer_sees_tag(flex_lexer *lexer, uint32_t *blank_lines) {
    for (bool whole_line = false; !*(lexer->at = skip_spaces(lexer->at)) || *lexer->at == '%';
         whole_line = true) {
        *blank_lines += whole_line;
        if (line_is_too_long(lexer) || !next_line(lexer)) {
            return false;
        }
    }
    return tag_value(lexer->at) != NULL;
}

static flex_token_kind broken(flex_buffer *texts, size_t start, flex_token_kind kind,
                              const char *message) {
    flex_buffer_cut(texts, start);
    flex_append(texts, message);
    return kind;
}

static bool is_escape(const char *at) { return at[0] == '\\' && (at[1] == '"' || at[1] == '\\'); }

/* The quote that ends a value as the standard writes it, whatever other signs it holds; or NULL. */
static const char *standard_end(const char *value) {
    const char *at = value;
    while (*at && *at != '"') {
        at += 1 + is_escape(at);
    }
    return *at && *skip_spaces(at + 1) == ']' ? at : NULL;
}

/* The first quote of any kind before a bracket, and in `*after` what follows that. Strictly read,
 * a backslash guards a quote; loosely, for paths that end in one, it does not. */
static const char *closing_quote(const char *at, bool strictly, const char **after) {
    for (size_t length; *at; at += length) {
        if (strictly && is_escape(at)) {
            length = 2;
        } else if (plain_at(at, &length) == '"' && *(*after = skip_spaces(at + length)) == ']') {
            ++*after;
            return at;
        }
    }
    return NULL;
}

static flex_token_kind read_tag(flex_lexer *lexer, flex_buffer *texts, const char *value) {
    const char *name = skip_spaces(lexer->at + 1);
    const flex_span whole_name = {name, (size_t)(skip_tag_name(name) - name)};
    const char *after = "";
    const char *end = value[-1] == '"' ? standard_end(value) : NULL;
    end = closing_quote(end ? end : value, true, &after);
    const bool strictly = end != NULL;
    end = strictly ? end : closing_quote(value, false, &after);
    /* Without its closing quote, a value ends at the line's last bracket. */
    if (!end && (end = strrchr(value, ']')) != NULL) {
        after = end + 1;
    }
    if (!end) {
        flex_lexer_skip_line(lexer);
        return broken(texts, texts->length, FLEX_TOKEN_BROKEN, "a tag lacks its closing ]");
    }
    lexer->at = after;
    if (whole_name.length > FLEX_MAX_RECORD_TOKEN) {
        return broken(texts, texts->length, FLEX_TOKEN_TOO_MUCH,
                      "a tag's name has at most 255 bytes");
    }
    flex_append_string(texts, whole_name);
    for (const char *at = value; at < end; at++) {
        at += strictly && is_escape(at);
        flex_append_char(texts, *at);
    }
    return FLEX_TOKEN_TAG;
}

/* Reads from an opening bracket to its partner, over several lines, with white space folded. */
static flex_token_kind read_enclosed(flex_lexer *lexer, flex_buffer *texts, char closing) {
    const size_t start = texts->length;
    const bool nests = closing == ')';
    uint32_t depth = 1;
    bool too_deep = false;
    bool in_comment = false;
    bool spaced = false;
    for (lexer->at++;; lexer->at++) {
        while (!*lexer->at) {
            spaced = true;
            /* The next game's tags show that the partner is missing. */
            if (!next_line(lexer) || line_is_too_long(lexer) || flex_starts_with_tag(lexer->at)) {
                return too_deep ? broken(texts, start, FLEX_TOKEN_TOO_MUCH,
                                         "variations nest at most 100 deep")
                                : broken(texts, start, FLEX_TOKEN_BROKEN,
                                         nests            ? "a ( is never closed"
                                         : closing == '}' ? "a { is never closed"
                                                          : "a [ is never closed");
            }
        }
        const char c = *lexer->at;
        in_comment = nests && (in_comment ? c != '}' : c == '{');
        depth += !in_comment && nests && c == '(';
        too_deep |= depth > FLEX_MAX_RECORD_NESTING;
        if (!in_comment && c == closing && --depth == 0) {
            break;
        }
        if (!flex_is_space(c) && texts->length - start <= FLEX_MAX_RECORD_TEXT) {
            flex_append(texts, spaced && texts->length > start ? " " : "");
            flex_append_char(texts, c);
        }
        spaced = flex_is_space(c);
    }
    lexer->at++;
    if (too_deep || texts->length - start > FLEX_MAX_RECORD_TEXT) {
        return broken(texts, start, FLEX_TOKEN_TOO_MUCH,
                      too_deep ? "variations nest at most 100 deep"
                               : "a comment or a variation has at most 1048576 bytes");
    }
    return nests ? FLEX_TOKEN_BRACKETS : FLEX_TOKEN_COMMENT;
}

static bool is_joint(char c) { return c == '-' || c == ':' || c == 'x' || c == 'X'; }

static bool is_word_character(char c) {
    return flex_is_digit(c) || flex_is_letter(c) || c == '-' || c == ':' || c == '/';
}

/* Whether a move goes on after spaces, as in `1- 7` or `c3 - d4`. */
static bool goes_on(const char *word, size_t count, const char *rest) {
    size_t length;
    const char next = plain_at(rest, &length);
    if (!count || !(flex_is_digit(word[count - 1]) || (count > 1 && is_joint(word[count - 1])))) {
        return false;
    }
    if (is_joint(word[count - 1])) {
        return flex_is_digit(word[count - 2]) && (flex_is_digit(next) || flex_is_letter(next));
    }
    const char beyond = plain_at(skip_spaces(rest + (next ? length : 0)), &length);
    const bool lone_square = count <= 2;
    return is_joint(next) && lone_square && (flex_is_digit(beyond) || flex_is_letter(beyond));
}

static size_t take_word(flex_lexer *lexer, char word[FLEX_MAX_RECORD_TOKEN + 4]) {
    size_t count = 0;
    for (;;) {
        size_t length;
        const char c = plain_at(lexer->at, &length);
        if (is_word_character(c)) {
            if (count <= FLEX_MAX_RECORD_TOKEN) {
                const bool half = c == '1' && *lexer->at != '1';
                memcpy(word + count, half ? "1/2" : &c, half ? 3 : 1);
                count += half ? 3 : 1;
            }
            lexer->at += length;
        } else if (flex_is_space(c) && goes_on(word, count, skip_spaces(lexer->at))) {
            lexer->at = skip_spaces(lexer->at);
        } else {
            word[count] = '\0';
            return count;
        }
    }
}

/* Only on an 8x8 board is a file written without its rank. */
static bool is_file(const char *at) {
    return flex_lower(*at) >= 'a' && flex_lower(*at) <= (flex_is_digit(at[1]) ? 'j' : 'h');
}

/* Squares as numbers, cells or bare files, with joints between them; or a pass. */
static bool looks_like_move(flex_span word) {
    if (word.length <= 4 && flex_choice_index("pass|pa|--", word) >= 0) {
        return true;
    }
    bool has_letter = false;
    bool has_joint = false;
    for (size_t at = 0; at < word.length; at++) {
        const char c = word.text[at];
        if (!flex_is_digit(c) && !is_file(word.text + at) &&
            !(is_joint(c) && at && at + 1 < word.length)) {
            return false;
        }
        has_letter |= is_file(word.text + at);
        has_joint |= is_joint(c);
    }
    const bool ends_in_digit = flex_is_digit(word.text[word.length - 1]);
    return has_letter ? is_file(word.text) && word.length > 1 && (ends_in_digit || word.length <= 3)
                      : has_joint;
}

static flex_token_kind read_word(flex_lexer *lexer, flex_buffer *texts) {
    char text[FLEX_MAX_RECORD_TOKEN + 4];
    const flex_span word = {text, take_word(lexer, text)};
    size_t length;
    if (word.length > FLEX_MAX_RECORD_TOKEN) {
        return broken(texts, texts->length, FLEX_TOKEN_TOO_MUCH, "a move has at most 255 bytes");
    }
    if (plain_at(lexer->at, &length) == '.' && strspn(text, "0123456789") == word.length) {
        return FLEX_TOKEN_END;
    }
    flex_append_span(texts, word);
    if (text[0] <= '2' && (word.length == 3 || word.length == 7) &&
        flex_choice_index(results, word) >= 0) {
        return FLEX_TOKEN_RESULT;
    }
    return looks_like_move(word) ? FLEX_TOKEN_MOVE : FLEX_TOKEN_JUNK;
}

static flex_token_kind take(flex_lexer *lexer, flex_buffer *texts, flex_token_kind kind,
                            size_t skipped, size_t length, size_t skipped_after) {
    flex_append_bytes(texts, lexer->at + skipped, length);
    lexer->at += skipped + length + skipped_after;
    return kind;
}

/* FLEX_TOKEN_END stands for something that is passed over. */
static flex_token_kind read_token(flex_lexer *lexer, flex_buffer *texts, bool touches_move) {
    const char *at = lexer->at;
    size_t length;
    const char c = plain_at(at, &length);
    const size_t strength = c == '(' ? strspn(at + 1, "!?") : 0;
    const char *value = tag_value(at);
    if (value) {
        return read_tag(lexer, texts, value);
    }
    if (strength && at[strength + 1] == ')') {
        return take(lexer, texts, FLEX_TOKEN_GLYPH, 1, strength, 1);
    }
    if (c == '{' || c == '(' || c == '[') {
        return read_enclosed(lexer, texts, (char)(c == '(' ? ')' : c == '{' ? '}' : ']'));
    }
    if (c == '!' || c == '?' || (c == '$' && flex_is_digit(at[1]))) {
        return take(lexer, texts, FLEX_TOKEN_GLYPH, 0,
                    c == '$' ? 1 + strspn(at + 1, "0123456789") : strspn(at, "!?"), 0);
    }
    if (c == '*') {
        lexer->at++;
        flex_append(texts, touches_move ? "$7" : "*");
        return touches_move ? FLEX_TOKEN_GLYPH : FLEX_TOKEN_RESULT;
    }
    if (c == '/' && strchr(at + 1, '/')) {
        return take(lexer, texts, FLEX_TOKEN_SETUP, 1, strcspn(at + 1, "/"), 1);
    }
    if (c == '.' || c == ',' || c == ';') {
        lexer->at += length;
        return FLEX_TOKEN_END;
    }
    return is_word_character(c) ? read_word(lexer, texts)
                                : take(lexer, texts, FLEX_TOKEN_JUNK, 0, length, 0);
}

/* Most of a file is move numbers and moves like `11-15` between plain spaces, which need none of
 * the care above. Returns such a move at `*at`, past any number; else an empty text. */
static flex_span plain_move(const char **at) {
    const char *end = *at;
    for (;; *at = ++end) {
        while (flex_is_digit(*end) && end - *at < 8) {
            end++;
        }
        if (*end != '.' && (*end != ' ' || end != *at)) {
            break;
        }
    }
    const char *joint = end;
    if (end == *at || (*end != '-' && *end != 'x')) {
        return flex_span_of("");
    }
    for (end++; flex_is_digit(*end) && end - joint < 3;) {
        end++;
    }
    const bool may_be_result = end - *at == 3 && joint[1] <= '2';
    return (flex_span){
        *at, end > joint + 1 && (*end == ' ' || !*end) && !may_be_result ? (size_t)(end - *at) : 0};
}

flex_token flex_lexer_next(flex_lexer *lexer, flex_buffer *texts) {
    const flex_span move = plain_move(&lexer->at);
    if (move.length) {
        lexer->at = lexer->move_end = move.text + move.length;
        return (flex_token){FLEX_TOKEN_MOVE, flex_append_string(texts, move), lexer->line};
    }
    flex_token token = {FLEX_TOKEN_END, (uint32_t)texts->length, 0};
    while (token.kind == FLEX_TOKEN_END) {
        uint32_t blank_lines = 0;
        flex_lexer_sees_tag(lexer, &blank_lines);
        token.line = lexer->line;
        if (line_is_too_long(lexer)) {
            lexer->source->line_too_long = false;
            token.kind =
                broken(texts, token.text, FLEX_TOKEN_TOO_MUCH, "a line has at most 16777216 bytes");
        } else if (!*lexer->at) {
            break;
        } else {
            token.kind = read_token(lexer, texts, lexer->at == lexer->move_end);
            lexer->move_end = token.kind == FLEX_TOKEN_MOVE ? lexer->at : NULL;
        }
    }
    flex_append_char(texts, '\0');
    return token;
}
