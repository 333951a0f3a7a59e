/* Running a game's `configure`, and its calls about options. */
#include "core/setup.h"

#include "core/error.h"
#include "core/setup_layout.h"

/* Where a fault of the caller's goes: only the first is kept. */
static flex_error *first_fault(flex_draft *draft) {
    return draft->fault.code < 0 ? NULL : &draft->fault;
}

static flex_option_value *find_value(flex_setup *setup, const char *name) {
    flex_option_values *options = &((flex_draft *)setup)->options;
    const int32_t index = name ? flex_option_find(options->rules, flex_span_of(name)) : -1;
    if (index < 0) {
        flex_draft_fault(setup, "it asks for an option `%s` that it does not declare",
                         name ? name : "");
        return NULL;
    }
    return &options->values[index];
}

static int32_t option(flex_setup *setup, const char *name) {
    const flex_option_value *value = find_value(setup, name);
    return value ? value->number : 0;
}

static const char *option_text(flex_setup *setup, const char *name) {
    const flex_option_value *value = find_value(setup, name);
    return value ? value->text : NULL;
}

/* Stores cells in the order of their sites, so that one set has one spelling. */
static void respell_cells(flex_draft *draft, flex_option_value *value, const uint64_t *bits) {
    char text[FLEX_MAX_TEXT];
    flex_writer cells = flex_writer_on(text, sizeof text);
    for (uint32_t id = 0; id < draft->layout.site_count; id++) {
        if (flex_has_bit(bits, draft->sites[id].bit)) {
            flex_put(&cells, cells.length ? "+" : "");
            flex_put(&cells, flex_site_name(&draft->layout, id));
        }
    }
    if (strcmp(text, value->text) != 0) {
        flex_options_set(&draft->options, (uint32_t)(value - draft->options.values),
                         flex_span_of(text), first_fault(draft));
    }
}

static uint32_t option_cells(flex_setup *setup, const char *name, uint64_t *bits) {
    flex_draft *draft = (flex_draft *)setup;
    flex_option_value *value = find_value(setup, name);
    memset(bits, 0, FLEX_SITE_WORDS * sizeof *bits);
    if (!value || !value->text) {
        return 0;
    }
    const flex_rules *rules = draft->options.rules;
    const bool single =
        flex_option_at(rules, (uint32_t)(value - draft->options.values))->type == FLEX_OPTION_CELL;
    uint32_t count = 0;
    for (flex_span rest = flex_span_of(value->text); rest.text; count++) {
        const flex_span cell = flex_split(&rest, '+');
        const uint32_t id = flex_site_find(&draft->layout, cell);
        const char *fault =
            id == FLEX_NO_SITE || !flex_site_holds_pieces(&draft->sites[id])
                ? FLEX_PHRASE("option-unknown-cell",
                              "{0}: in `{1}`, \"{2}\" is no cell of this board")
            : flex_has_bit(bits, draft->sites[id].bit)
                ? FLEX_PHRASE("option-cell-twice", "{0}: in `{1}`, \"{2}\" is named twice")
            : single && count
                ? FLEX_PHRASE("option-second-cell",
                              "{0}: in `{1}`, \"{2}\" is a second cell, and only one is allowed")
                : NULL;
        if (fault) {
            flex_fail_phrase(first_fault(draft), FLEX_ERROR_OPTION, value->offset, fault, rules->id,
                             name, flex_quote(cell).text);
            return count;
        }
        flex_set_bit(bits, draft->sites[id].bit);
    }
    respell_cells(draft, value, bits);
    return count;
}

static void option_default(flex_setup *setup, const char *name, const char *text) {
    flex_draft *draft = (flex_draft *)setup;
    flex_option_value *value = find_value(setup, name);
    if (value && value->text && text) {
        value->is_default |= !strcmp(value->text, text);
    } else if (value && text) {
        flex_options_set(&draft->options, (uint32_t)(value - draft->options.values),
                         flex_span_of(text), first_fault(draft));
    }
}

static void option_unused(flex_setup *setup, const char *name, const char *reason) {
    flex_draft *draft = (flex_draft *)setup;
    flex_option_value *value = find_value(setup, name);
    if (!value) {
        return;
    }
    value->unused = true;
    if (!value->is_default) {
        flex_error cause;
        FLEX_REFUSE(&cause, FLEX_ERROR_OPTION,
                    FLEX_PHRASE("option-unused", "{0}: `{1}` does not apply"),
                    draft->options.rules->id, name);
        flex_fail_because(first_fault(draft), FLEX_ERROR_OPTION, value->offset, &cause, "%s: %s",
                          cause.message, reason ? reason : "the other options rule it out");
    }
}

static const flex_setup_calls calls = {
    .size = sizeof calls,
    .option = option,
    .option_text = option_text,
    .option_cells = option_cells,
    .option_default = option_default,
    .option_unused = option_unused,
    .add_grid = flex_draft_add_grid,
    .add_site = flex_draft_add_site,
    .label_site = flex_draft_label_site,
    .fill_hand = flex_draft_fill_hand,
    .add_piece = flex_draft_add_piece,
    .add_field = flex_draft_add_field,
    .add_line = flex_draft_add_line,
    .add_caption = flex_draft_add_caption,
    .add_region = flex_draft_add_region,
    .name_player = flex_draft_name_player,
};

static void check_sizes(flex_setup *setup, const flex_rules *rules) {
    if (setup->players < flex_min_players(rules) || setup->players > flex_max_players(rules)) {
        flex_draft_fault(setup, "`players` is outside the descriptor's range");
    }
    if (!setup->state_size || setup->state_size % 8 || setup->state_size > FLEX_MAX_STATE) {
        flex_draft_fault(setup, "`state_size` must be a multiple of 8, from 8 to %d, not %u",
                         FLEX_MAX_STATE, (unsigned)setup->state_size);
    }
    if (setup->compared_size % 8 || setup->compared_size > setup->state_size) {
        flex_draft_fault(setup, "`compared_size` must be a multiple of 8, up to `state_size`");
    }
    if (!setup->max_moves || setup->max_moves > FLEX_MAX_MOVES) {
        flex_draft_fault(setup, "`max_moves` must be from 1 to %d, not %u", FLEX_MAX_MOVES,
                         (unsigned)setup->max_moves);
    }
}

/* A solo game has no endless-play rules. */
static void settle_endless_play(flex_setup *setup, const flex_rules *rules) {
    if (!rules->quiet_limit) {
        return;
    }
    setup->traits |= FLEX_TRAIT_ENDLESS;
    if (setup->players == 1 && flex_has_endless_rules(rules)) {
        option_unused(setup, "repetition", "it needs two players or more");
        option_unused(setup, "quiet-limit", "it needs two players or more");
    }
}

int32_t flex_draft_configure(flex_draft *draft, void *config, flex_error *error) {
    const flex_rules *rules = draft->options.rules;
    draft->setup = (flex_setup){.size = sizeof draft->setup,
                                .players = flex_min_players(rules),
                                .calls = &calls,
                                .user = rules->user,
                                .hooks = rules->hooks};
    draft->fault = flex_blank_error();
    flex_draft_start_layout(draft);
    flex_error refusal = flex_blank_error();
    const int32_t status = rules->configure(&draft->setup, config, &refusal);
    if (status < 0 && draft->fault.code == FLEX_OK) {
        const char *message = refusal.message[0] ? refusal.message : flex_status_text(status);
        return flex_fail_because(error, status, -1, &refusal, "%s: %.400s", rules->id, message);
    }
    check_sizes(&draft->setup, rules);
    settle_endless_play(&draft->setup, rules);
    flex_draft_finish_layout(draft);
    return draft->fault.code < 0 ? flex_forward(error, draft->fault.code, &draft->fault) : FLEX_OK;
}
