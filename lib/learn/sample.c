#include "learn/sample.h"

#include "core/clicks.h"

enum { MOVES_SAMPLED = 50000, LONGEST_GAME = 400, COMMIT_TRIES = 4 };

typedef struct sampler {
    const flex_variant *variant;
    flex_click_sample *sample;
    uint64_t random;
    uint32_t move_count;
    flex_any_state state;
    flex_move moves[FLEX_MAX_MOVES];
} sampler;

static flex_move random_move(sampler *s) {
    return s->moves[flex_below(flex_random(&s->random), s->move_count)];
}

/* Returns 1 if the moves differ in their number of clicks, so that one may begin another. */
static int32_t note_clicks(sampler *s, flex_error *error) {
    uint64_t lengths = 0;
    for (uint32_t i = 0; i < s->move_count; i++) {
        flex_gesture gesture;
        if (flex_variant_gesture(s->variant, &s->state, s->moves[i], 0, &gesture, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        lengths |= flex_bit(gesture.click_count);
        const bool any_order = gesture.form == FLEX_FORM_SET && gesture.click_count > 1;
        for (uint32_t k = 0; k < gesture.click_count; k++) {
            const uint32_t kind = flex_site_class(&s->variant->layout.sites[gesture.clicks[k]]);
            s->sample->clicked |= kind;
            s->sample->continued |= any_order || k + 1 < gesture.click_count ? kind : 0;
        }
    }
    return flex_count(lengths) > 1;
}

static int32_t note_commit(sampler *s, flex_error *error) {
    const flex_layout *layout = &s->variant->layout;
    const uint32_t commit = flex_site_class(&layout->sites[layout->site_count - 1]);
    for (uint32_t i = 0; i < COMMIT_TRIES && !(s->sample->clicked & commit); i++) {
        flex_gesture gesture;
        flex_click_state found;
        if (flex_variant_gesture(s->variant, &s->state, random_move(s), 0, &gesture, error) < 0 ||
            flex_follow_clicks(s->variant, &s->state, s->moves, s->move_count, gesture.clicks,
                               gesture.click_count, &found, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        s->sample->clicked |= found.move == FLEX_NO_MOVE ? commit : 0;
    }
    return FLEX_OK;
}

int32_t flex_sample_clicks(const flex_variant *variant, flex_click_sample *sample,
                           flex_error *error) {
    const flex_engine *engine = &variant->engine;
    sampler s = {.variant = variant, .sample = sample};
    /* Gates and buttons are there to be clicked, however seldom. */
    const uint32_t always = 1U << FLEX_SITE_GATE | 1U << FLEX_SITE_BUTTON;
    *sample = (flex_click_sample){0};
    for (uint32_t sampled = 0, ply = 0; sampled < MOVES_SAMPLED; sampled += s.move_count + 2) {
        int32_t status = ply ? FLEX_OK : flex_variant_start(variant, &s.state, error);
        if (status < 0 || (status = flex_variant_moves(variant, &s.state, s.moves, error)) < 0) {
            return status;
        }
        s.move_count = (uint32_t)status;
        if ((status = note_clicks(&s, error)) < 0 ||
            (status && (status = note_commit(&s, error)) < 0)) {
            return status;
        }
        ply = s.move_count ? (ply + 1) % LONGEST_GAME : 0;
        if (ply) {
            const flex_any_state before = s.state;
            engine->hooks->apply(engine->config, &before, random_move(&s), &s.state);
        }
    }
    /* A game that is over at its start shows nothing, so nothing is ruled out. */
    *sample = sample->clicked ? (flex_click_sample){sample->clicked | always, sample->continued}
                              : (flex_click_sample){UINT32_MAX, UINT32_MAX};
    return FLEX_OK;
}
