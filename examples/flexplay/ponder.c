/* Thinking while a person does. */
#include "table.h"
#include "thinking.h"

#include <signal.h>

static int32_t is_told_to_stop(void *user, const flex_progress *progress) {
    (void)progress;
    return atomic_load(&((ponderer *)user)->stop);
}

static void *ponder(void *user) {
    table *at = user;
    flex_search_settings settings = search_flags(at->call);
    settings.level = FLEX_MAX_LEVEL;
    settings.progress = is_told_to_stop;
    settings.user = &at->ponderer;
    flex_search_ponder(at->search, at->ponderer.game, &settings, NULL, NULL);
    return NULL;
}

/* A lower level starts each move from empty tables, and would gain nothing. */
static bool is_worthwhile(const table *at) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(at->game, &info, NULL);
    bool at_full_strength = false;
    for (uint32_t player = 0; player < at->seats.players; player++) {
        at_full_strength |= at->seats.levels[player] == FLEX_MAX_LEVEL;
    }
    return at_full_strength && !has_ended(at) && !(info.traits & FLEX_TRAIT_ONE_THREAD);
}

void start_pondering(table *at) {
    ponderer *p = &at->ponderer;
    if (p->game || !flag_text(at->call, "ponder") || !is_worthwhile(at)) {
        return;
    }
    /* Signals are for the thread that reads the keyboard. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    atomic_store(&p->stop, false);
    p->game = flex_game_clone(at->game, NULL);
    if (p->game && pthread_create(&p->thread, NULL, ponder, at) != 0) {
        flex_game_free(p->game);
        p->game = NULL;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void stop_pondering(table *at) {
    ponderer *p = &at->ponderer;
    if (p->game) {
        atomic_store(&p->stop, true);
        flex_search_stop(at->search);
        pthread_join(p->thread, NULL);
        flex_game_free(p->game);
        p->game = NULL;
    }
}
