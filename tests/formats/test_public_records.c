/* Other people's files in ../shared/public/, where they are present. */
#include "formats/samples.h"

static const struct {
    const char *path;
    const char *game;
    int good;
    uint32_t format; /* in which each game must read back the same, beside our own */
    const char *fault;
} files[] = {
    {"pdn/english/tinsley.pdn", "english-draughts", 591, FLEX_FORMAT_PDN,
     "game 541, ply 123: 32-28 is illegal"},
    {"pdn/english/11_man_ballots.pdn", "english-draughts", 2400, FLEX_FORMAT_PDN, NULL},
    {"pdn/english/British_Computer_Championship_2002.pdn", "english-draughts", 16, FLEX_FORMAT_PDN,
     NULL},
    {"pdn/english/playstrategy.pdn", "english-draughts", 30, FLEX_FORMAT_PDN, NULL},
    {"pdn/italian/40champ-1996.pdn", "italian-draughts", 302, FLEX_FORMAT_PDN, NULL},
    {"pdn/italian/ci98-fero.pdn", "italian-draughts", 17, FLEX_FORMAT_PDN, NULL},
    {"pdn/russian/World_Championship_1998.pdn", "russian-draughts", 460, FLEX_FORMAT_PDN, NULL},
    {"pdn/russian/three-formats.pdn", "russian-draughts", 3, FLEX_FORMAT_PDN, NULL},
    {"pdn/russian/lidraughts.pdn", "russian-draughts", 8, FLEX_FORMAT_PDN, NULL},
    {"pdn/grammar/succeed/OCA_2.0.pdn", "english-draughts", 43, FLEX_FORMAT_PDN, NULL},
    {"pdn/grammar/succeed/kurnik.pdn", "international-draughts", 4, FLEX_FORMAT_PDN, NULL},
    {"pdn/grammar/succeed/candidate95.pdn", "international-draughts", 8, FLEX_FORMAT_PDN, NULL},
    {"pdn/grammar/succeed/variation.pdn", "international-draughts", 1, FLEX_FORMAT_PDN, NULL},
    {"pdn/grammar/fail/abatsiev.pdn", "russian-draughts", 55, FLEX_FORMAT_PDN, "\"-\" is no move"},
    {"othello/WTH_1977.pgn", "othello", 12, FLEX_FORMAT_PGN, NULL},
    {"othello/WTH_2021.pgn", "othello", 320, FLEX_FORMAT_PGN, NULL},
    {"othello/WTH_1977.wtb", "othello", 12, FLEX_FORMAT_WTHOR, NULL},
    {"othello/WTH_2025.wtb", "othello", 2010, FLEX_FORMAT_WTHOR, NULL},
    {"othello/ggs-TestGames.ggf", "othello", 12, FLEX_FORMAT_GGF, NULL},
    {"othello/eothello-1000.csv", "othello", 1000, FLEX_FORMAT_GGF, NULL},
    {"solved/fforum-1-19.obf", "othello", 19, FLEX_FORMAT_OBF, NULL},
    {"solved/Test_L1_R3", "connect-four", 1000, FLEX_FORMAT_COLUMNS, NULL},
    {"solved/Test_L3_R1", "connect-four", 1000, FLEX_FORMAT_COLUMNS, NULL},
};

START_TEST(a_file_reads_as_its_source_says) {
    enum { MOST_WRITTEN = 150 };
    size_t count;
    char *bytes = read_public_file(files[_i].path, &count);
    flex_record_reader *reader = reader_of(bytes, count, NULL);
    flex_record *record;
    int good = 0;
    int bad = 0;
    for (int32_t status; (status = flex_record_reader_next(reader, &record, &error)) != 0;) {
        if (status < 0) {
            ck_assert_msg(files[_i].fault && strstr(error.message, files[_i].fault), "%s",
                          error.message);
            bad++;
            continue;
        }
        if (strncmp(summary_of(record), files[_i].game, strlen(files[_i].game)) != 0) {
            ck_abort_msg("%s", summary_of(record));
        }
        if (good++ < MOST_WRITTEN) {
            assert_reads_back(record, files[_i].format);
            assert_reads_back(record, FLEX_FORMAT_FLEX);
        }
        flex_record_free(record);
    }
    ck_assert_int_eq(good, files[_i].good);
    ck_assert_int_eq(bad > 0, files[_i].fault != NULL);
    flex_record_reader_free(reader);
    free(bytes);
}
END_TEST

START_TEST(wthor_finds_its_names_beside_the_file) {
    const flex_reader_settings settings = {.size = sizeof settings,
                                           .path = PUBLIC_DIR "/othello/WTH_1977.wtb"};
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    flex_record *record;
    ck_assert_int_eq(flex_record_reader_next(reader, &record, &error), 1);
    ck_assert_ptr_nonnull(
        strstr(summary_of(record), "|0|Event=World Championship|Date=1977|Black=Inoue Hiroshi|"));
    flex_record_free(record);
    flex_record_reader_free(reader);
}
END_TEST

void add_tests(TCase *tests) {
    add_public_test(tests, a_file_reads_as_its_source_says, COUNT_OF(files));
    add_public_test(tests, wthor_finds_its_names_beside_the_file, 1);
}
