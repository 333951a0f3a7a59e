/* The targets for records: one for each format, and one for telling a format by the content. */
#include "fuzz.h"

enum { FORMATS = FLEX_FORMAT_COLUMNS + 1, MOST_RECORDS = 8 };

/* NULL if the format cannot hold the record. The caller frees the bytes. */
static char *write_record(const flex_record *record, uint32_t format, size_t *count) {
    const int32_t length = flex_record_write(record, format, NULL, 0, &fuzz_error);
    if (length < 0) {
        REQUIRE(format != FLEX_FORMAT_FLEX && fuzz_error.code == FLEX_ERROR_UNSUPPORTED);
        require_refusal(NULL);
        return NULL;
    }
    *count = (size_t)length;
    char *bytes = malloc(*count + 1);
    REQUIRE(flex_record_write(record, format, bytes, (uint32_t)length + 1, &fuzz_error) == length);
    return bytes;
}

static flex_record_info info_of(const flex_record *record) {
    flex_record_info info = FLEX_INIT(flex_record_info);
    REQUIRE(flex_record_describe(record, &info, &fuzz_error) == FLEX_OK);
    return info;
}

static void require_same_remarks(const flex_record *record, const flex_record *again,
                                 const char *written) {
    const flex_record_info info[] = {info_of(record), info_of(again)};
    REQUIRE_THAT(info[0].result == info[1].result, written);
    REQUIRE_THAT(info[0].tag_count == info[1].tag_count, written);
    REQUIRE_THAT(info[0].note_count == info[1].note_count, written);
    for (uint32_t i = 0; i < info[0].tag_count; i++) {
        flex_tag tag[] = {FLEX_INIT(flex_tag), FLEX_INIT(flex_tag)};
        REQUIRE(flex_record_tag(record, i, &tag[0], &fuzz_error) == FLEX_OK);
        REQUIRE(flex_record_tag(again, i, &tag[1], &fuzz_error) == FLEX_OK);
        REQUIRE_THAT(!strcmp(tag[0].name, tag[1].name), written);
        REQUIRE_THAT(!strcmp(tag[0].bytes, tag[1].bytes), written);
        REQUIRE_THAT(!strchr(tag[0].text, '\033'), written);
    }
    for (uint32_t i = 0; i < info[0].note_count; i++) {
        flex_note note[] = {FLEX_INIT(flex_note), FLEX_INIT(flex_note)};
        REQUIRE(flex_record_note(record, i, &note[0], &fuzz_error) == FLEX_OK);
        REQUIRE(flex_record_note(again, i, &note[1], &fuzz_error) == FLEX_OK);
        REQUIRE_THAT(note[0].kind == note[1].kind && note[0].ply == note[1].ply, written);
        REQUIRE_THAT(!strcmp(note[0].bytes, note[1].bytes), written);
        REQUIRE_THAT(!strchr(note[0].text, '\033'), written);
    }
}

/* WTHOR has no sign for a pass, so a record that ends with one comes back a ply shorter. */
static uint64_t hash_kept_by(uint32_t format, const flex_game *game) {
    flex_ply last = FLEX_INIT(flex_ply);
    flex_game_history(game, (uint32_t)flex_game_plies(game) - 1, &last, NULL);
    if (format != FLEX_FORMAT_WTHOR || strcmp(last.text, "pass") != 0) {
        return flex_game_hash(game);
    }
    flex_game *kept = flex_game_clone(game, &fuzz_error);
    flex_game_undo(kept, 1, NULL);
    const uint64_t hash = flex_game_hash(kept);
    flex_game_free(kept);
    return hash;
}

/* Our own format must give all back; the others, the position that the game reached. */
static void check_round_trip(flex_context *home, const flex_record *record, uint32_t format) {
    size_t count;
    char *written = write_record(record, format, &count);
    if (!written) {
        return;
    }
    const flex_game *game = flex_record_game(record);
    char name[FLEX_MAX_TEXT];
    flex_game_name(game, FLEX_NAME_FULL, name, sizeof name, NULL);
    const flex_reader_settings settings = {.size = sizeof settings,
                                           .format = format,
                                           .bytes = written,
                                           .byte_count = count,
                                           .game = format == FLEX_FORMAT_FLEX ? NULL : name};
    flex_record_reader *reader = flex_record_reader_new(home, &settings, &fuzz_error);
    flex_record *again = NULL;
    const int32_t status = flex_record_reader_next(reader, &again, &fuzz_error);
    REQUIRE(status >= 0);
    REQUIRE_THAT(status == 1, written);
    REQUIRE_THAT(flex_game_hash(flex_record_game(again)) == hash_kept_by(format, game), written);
    if (format == FLEX_FORMAT_FLEX) {
        require_same_remarks(record, again, written);
        char *rewritten = write_record(again, format, &count);
        REQUIRE_THAT(rewritten && !strcmp(written, rewritten), written);
        free(rewritten);
    }
    flex_record_free(again);
    REQUIRE_THAT(flex_record_reader_next(reader, &again, &fuzz_error) == 0, written);
    flex_record_reader_free(reader);
    free(written);
}

static uint32_t count_nodes(const flex_record *record) {
    flex_node_info info = FLEX_INIT(flex_node_info);
    uint32_t count = 0;
    while (flex_record_node(record, count, &info, &fuzz_error) == FLEX_OK) {
        count++;
    }
    return count;
}

/* The newest node is promoted, and another deleted. The tree must read back as it is each time. */
static void check_tree(flex_context *home, flex_record *record) {
    const uint32_t last = count_nodes(record) - 1;
    flex_game *line = flex_record_node_game(record, last, &fuzz_error);
    REQUIRE(line);
    flex_node_info info = FLEX_INIT(flex_node_info);
    while (flex_record_node(record, last, &info, &fuzz_error) == FLEX_OK &&
           !(info.flags & FLEX_NODE_MAIN_LINE)) {
        REQUIRE(flex_record_promote_line(record, last, &fuzz_error) == FLEX_OK);
    }
    REQUIRE(flex_game_hash(flex_record_game(record)) == flex_game_hash(line));
    flex_game_free(line);
    /* Promoting can nest the old main line one deeper than a file allows. */
    if (last &&
        flex_record_write(record, FLEX_FORMAT_FLEX, NULL, 0, &fuzz_error) != FLEX_ERROR_LIMIT) {
        check_round_trip(home, record, FLEX_FORMAT_FLEX);
        REQUIRE(flex_record_delete_line(record, last / 2 + 1, &fuzz_error) == FLEX_OK);
        check_round_trip(home, record, FLEX_FORMAT_FLEX);
    }
}

static int64_t read_a_little(void *user, void *buffer, uint64_t capacity) {
    fuzz_input *input = user;
    uint64_t given = 0;
    while (input->count && given < capacity && given < 7) {
        ((uint8_t *)buffer)[given++] = take_byte(input);
    }
    return (int64_t)given;
}

/* A byte for the reader's settings (`0` for none), and the file. */
static bool read_file(flex_context *home, uint32_t read_as, fuzz_input input) {
    static const char *const games[] = {NULL,      "english-draughts", "russian-draughts",
                                        "othello", "reversi",          "connect-four",
                                        "logicon", "turkish-draughts"};
    flex_reader_settings settings = {.size = sizeof settings, .format = read_as, .name = "input"};
    const uint8_t choice = (uint8_t)(take_byte(&input) - '0');
    settings.game = games[choice % 8];
    settings.encoding = choice / 8 % 4 % (FLEX_ENCODING_WINDOWS_1251 + 1);
    settings.bytes = input.bytes;
    settings.byte_count = input.count;
    if (choice & 32) {
        settings.read = read_a_little;
        settings.user = &input;
    }
    if (choice & 64) {
        settings.players = settings.tournaments = input.bytes;
        settings.player_bytes = settings.tournament_bytes = input.count;
    }
    flex_record_reader *reader = flex_record_reader_new(home, &settings, &fuzz_error);
    REQUIRE(reader);
    bool accepted = false;
    int32_t status = 1;
    for (int i = 0; status && i < MOST_RECORDS; i++) {
        flex_record *record = NULL;
        flex_reader_place place = FLEX_INIT(flex_reader_place);
        status = flex_record_reader_next(reader, &record, &fuzz_error);
        if (status < 0) {
            require_refusal(NULL);
        }
        REQUIRE(flex_record_reader_place(reader, &place, &fuzz_error) == FLEX_OK);
        for (uint32_t format = FLEX_FORMAT_FLEX; status > 0 && format < FORMATS; format++) {
            check_round_trip(home, record, format);
            accepted = true;
        }
        if (status > 0) {
            check_tree(home, record);
        }
        flex_record_free(record);
    }
    flex_record_reader_free(reader);
    return accepted;
}

#define TARGET(name, format)                                                                       \
    bool fuzz_##name(flex_context *home, fuzz_input input) {                                       \
        return read_file(home, format, input);                                                     \
    }

TARGET(any_record, FLEX_FORMAT_AUTO)
TARGET(flex, FLEX_FORMAT_FLEX)
TARGET(pdn, FLEX_FORMAT_PDN)
TARGET(pgn, FLEX_FORMAT_PGN)
TARGET(transcript, FLEX_FORMAT_TRANSCRIPT)
TARGET(ggf, FLEX_FORMAT_GGF)
TARGET(wtb, FLEX_FORMAT_WTHOR)
TARGET(obf, FLEX_FORMAT_OBF)
TARGET(columns, FLEX_FORMAT_COLUMNS)
