/* Paths that are not ASCII, in UTF-8 and as `main` gets them, and a plug-in with a DLL of its own.
 */
#include "support/support.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The second is in the ANSI code page of Western Europe, which is Wine's by default. */
static const struct {
    const wchar_t *folder;
    UINT code_page;
} places[] = {{L"Ia\u0219i \u0416", CP_UTF8}, {L"caf\u00e9", CP_ACP}};

static const wchar_t *wide_path(int place, const wchar_t *name) {
    static wchar_t path[MAX_PATH];
    CreateDirectoryW(places[place].folder, NULL);
    return wcscat(wcscat(wcscpy(path, places[place].folder), L"\\"), name);
}

static const char *narrow_path(int place, const wchar_t *name) {
    static char path[MAX_PATH];
    WideCharToMultiByte(places[place].code_page, 0, wide_path(place, name), -1, path, MAX_PATH,
                        NULL, NULL);
    return path;
}

static void copy_to(const char *from, const wchar_t *to) {
    wchar_t wide[FLEX_MAX_TEXT];
    MultiByteToWideChar(CP_UTF8, 0, from, -1, wide, FLEX_MAX_TEXT);
    ck_assert(CopyFileW(wide, to, FALSE));
}

START_TEST(a_record_is_saved_and_read) {
    const char *path = narrow_path(_i, L"\u00e9t\u00e9.flex");
    const flex_writer_settings to = {.size = sizeof to, .path = path};
    const flex_reader_settings from = {.size = sizeof from, .path = path};
    flex_game *game = game_at("othello", NULL, "f5 d6");
    flex_record *record = flex_record_new(game, &error);
    flex_record_writer *writer = flex_record_writer_new(context, &to, &error);
    assert_ok(flex_record_writer_add(writer, record, &error));
    assert_ok(flex_record_writer_finish(writer, &error));
    flex_record_writer_free(writer);
    flex_record_free(record);
    flex_game_free(game);

    flex_record_reader *reader = flex_record_reader_new(context, &from, &error);
    ck_assert_int_eq(flex_record_reader_next(reader, &record, &error), 1);
    ck_assert_int_eq(flex_game_plies(flex_record_game(record)), 2);
    flex_record_free(record);
    flex_record_reader_free(reader);
    ck_assert(DeleteFileW(wide_path(_i, L"\u00e9t\u00e9.flex")));
}
END_TEST

START_TEST(a_plugin_finds_its_dll_beside_it) {
    copy_to(NEEDY_PLUGIN, wide_path(_i, L"game.dll"));
    DeleteFileW(wide_path(_i, L"beside.dll"));
    assert_fails(flex_context_load(context, narrow_path(_i, L"game.dll"), &error),
                 FLEX_ERROR_PLUGIN, "Windows error 126");
    copy_to(HELPER, wide_path(_i, L"beside.dll"));
    ck_assert_int_eq(flex_context_load(context, narrow_path(_i, L"game.dll"), &error), 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_record_is_saved_and_read, 0, COUNT_OF(places));
    tcase_add_loop_test(tests, a_plugin_finds_its_dll_beside_it, 0, COUNT_OF(places));
}
#endif
