/* A program that .ci/subset weighs: one_game GAME MOVES. It searches only if WITH_OPPONENT. */
#include <flex/flex.h>
#include <stdio.h>

int main(int count, char **words) {
    flex_error error = FLEX_INIT(flex_error);
    flex_context *context = flex_context_new(NULL, &error);
    flex_game *game = context && count == 3 ? flex_game_new(context, words[1], &error) : NULL;
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    char position[FLEX_MAX_TEXT];
    char moves[FLEX_MAX_TEXT];
    const int played = game && flex_game_play_text(game, words[2], &error) >= 0 &&
                       flex_game_position(game, position, sizeof position, &error) >= 0 &&
                       flex_game_moves_text(game, moves, sizeof moves, &error) >= 0 &&
                       flex_game_outcome(game, &outcome, &error) >= 0;
    if (played) {
        printf("%s\n%s%s\n", position, moves, outcome.reason);
    } else {
        puts(error.message);
    }
#ifdef WITH_OPPONENT
    flex_search *search = played ? flex_search_new(context, 0, &error) : NULL;
    const flex_search_settings settings = {.size = sizeof settings, .nodes = 10000};
    flex_search_report report = FLEX_INIT(flex_search_report);
    if (search && flex_search_run(search, game, &settings, &report, &error) >= 0 &&
        flex_game_move_text(game, report.best, moves, sizeof moves, &error) >= 0) {
        printf("libflex plays %s\n", moves);
    }
    flex_search_free(search);
#endif
    flex_game_free(game);
    flex_context_free(context);
    return !played || error.code != FLEX_OK;
}
