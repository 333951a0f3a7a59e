/* A board's description, as front-ends ask for it. */
#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"

static float place(int16_t stored) { return (float)stored / FLEX_PLACE_UNIT; }

static void enclose(flex_geometry *box, int16_t stored_x, int16_t stored_y, float reach) {
    const float x = place(stored_x);
    const float y = place(stored_y);
    const bool first = box->left == box->right;
    box->left = first || x - reach < box->left ? x - reach : box->left;
    box->right = first || x + reach > box->right ? x + reach : box->right;
    box->top = first || y - reach < box->top ? y - reach : box->top;
    box->bottom = first || y + reach > box->bottom ? y + reach : box->bottom;
}

int32_t flex_game_geometry(const flex_game *game, flex_geometry *geometry, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const flex_layout *layout = &game->variant->layout;
    flex_geometry full = {.site_count = layout->site_count,
                          .piece_count = layout->piece_count,
                          .line_count = layout->line_count,
                          .caption_count = layout->caption_count,
                          .region_count = layout->region_count,
                          .commit = layout->site_count - 1};
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (layout->sites[id].kind != FLEX_SITE_BUTTON) {
            enclose(&full, layout->sites[id].x, layout->sites[id].y, 0.5F);
        }
    }
    for (uint32_t i = 0; i < layout->caption_count; i++) {
        enclose(&full, layout->captions[i].x, layout->captions[i].y, 0.3F);
    }
    for (uint32_t i = 0; i < layout->line_count; i++) {
        enclose(&full, layout->lines[i].x1, layout->lines[i].y1, 0.1F);
        enclose(&full, layout->lines[i].x2, layout->lines[i].y2, 0.1F);
    }
    return FLEX_WRITE_STRUCT(flex_geometry, geometry, &full, error);
}

static bool exists(const flex_game *game, const char *what, uint32_t index, uint32_t count,
                   flex_error *error) {
    if (!game) {
        flex_fail_null(error, "game");
    } else if (index >= count) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no %s %u among %u", what, (unsigned)index,
                  (unsigned)count);
    }
    return game && index < count;
}

#define EXISTS(what, index)                                                                        \
    exists(game, #what, index, game ? game->variant->layout.what##_count : 0, error)

int32_t flex_game_site(const flex_game *game, uint32_t id, flex_site *site, flex_error *error) {
    if (!EXISTS(site, id)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout *layout = &game->variant->layout;
    const flex_layout_site *kept = &layout->sites[id];
    const flex_site full = {.id = (uint16_t)id,
                            .kind = kept->kind,
                            .name = layout->texts + kept->name,
                            .label = layout->texts + kept->label,
                            .x = place(kept->x),
                            .y = place(kept->y),
                            .dx = place(kept->dx),
                            .dy = place(kept->dy),
                            .flags = kept->flags};
    return FLEX_WRITE_STRUCT(flex_site, site, &full, error);
}

int32_t flex_game_piece(const flex_game *game, uint32_t index, flex_piece *piece,
                        flex_error *error) {
    if (!EXISTS(piece, index)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout_piece *kept = &game->variant->layout.pieces[index];
    const flex_piece full = {.owner = kept->owner,
                             .name = game->variant->layout.texts + kept->name,
                             .symbol = (uint32_t)kept->symbol,
                             .shape = kept->shape,
                             .colour = kept->colour};
    return FLEX_WRITE_STRUCT(flex_piece, piece, &full, error);
}

int32_t flex_game_player(const flex_game *game, uint32_t index, flex_player *player,
                         flex_error *error) {
    static const flex_player usual[FLEX_MAX_PLAYERS] = {
        {0, FLEX_BLUE, "First"},    {0, FLEX_RED, "Second"},   {0, FLEX_GREEN, "Third"},
        {0, FLEX_YELLOW, "Fourth"}, {0, FLEX_PURPLE, "Fifth"}, {0, FLEX_ORANGE, "Sixth"}};
    if (!exists(game, "player", index, game ? flex_game_engine(game)->players : 0, error)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout *layout = &game->variant->layout;
    flex_player full = usual[index];
    if (layout->player_names[index]) {
        full.name = layout->texts + layout->player_names[index];
    } else if (flex_game_engine(game)->players == 1) {
        full.name = "Player";
    }
    for (uint32_t kind = layout->piece_count; kind-- > 0;) {
        if (layout->pieces[kind].owner == (int32_t)index) {
            full.colour = layout->pieces[kind].colour;
        }
    }
    return FLEX_WRITE_STRUCT(flex_player, player, &full, error);
}

int32_t flex_game_board_line(const flex_game *game, uint32_t index, flex_board_line *line,
                             flex_error *error) {
    if (!EXISTS(line, index)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout_line *kept = &game->variant->layout.lines[index];
    const flex_board_line full = {sizeof full,     kept->owner,     place(kept->x1),
                                  place(kept->y1), place(kept->x2), place(kept->y2)};
    return FLEX_WRITE_STRUCT(flex_board_line, line, &full, error);
}

int32_t flex_game_caption(const flex_game *game, uint32_t index, flex_caption *caption,
                          flex_error *error) {
    if (!EXISTS(caption, index)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout_caption *kept = &game->variant->layout.captions[index];
    const flex_caption full = {
        .x = place(kept->x), .y = place(kept->y), .text = game->variant->layout.texts + kept->text};
    return FLEX_WRITE_STRUCT(flex_caption, caption, &full, error);
}

int32_t flex_game_region(const flex_game *game, uint32_t index, flex_region *region,
                         flex_error *error) {
    if (!EXISTS(region, index)) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_layout *layout = &game->variant->layout;
    const flex_layout_region *kept = &layout->regions[index];
    flex_region full = {.kind = kept->kind, .owner = kept->owner};
    for (uint32_t id = 0; id + 1 < layout->site_count; id++) {
        full.sites[id] = flex_has_bit(kept->bits, layout->sites[id].bit);
    }
    return FLEX_WRITE_STRUCT(flex_region, region, &full, error);
}

int32_t flex_game_board(const flex_game *game, int16_t *pieces, uint16_t *counts, uint32_t capacity,
                        flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const flex_layout *layout = &game->variant->layout;
    flex_position position;
    if (flex_variant_position(game->variant, flex_game_state(game), &position, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    int16_t kinds[FLEX_MAX_SITES];
    uint16_t amounts[FLEX_MAX_SITES];
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        kinds[id] = (int16_t)flex_piece_on(layout, &position, id);
        amounts[id] = kinds[id] >= 0;
        if (site->hand_piece && position.fields[site->hand_field] > 0) {
            kinds[id] = (int16_t)(site->hand_piece - 1);
            amounts[id] = (uint16_t)position.fields[site->hand_field];
        }
    }
    const int32_t count =
        flex_write_list(pieces, capacity, kinds, layout->site_count, sizeof *kinds, error);
    if (counts && count >= 0) {
        flex_write_list(counts, capacity, amounts, layout->site_count, sizeof *amounts, error);
    }
    return count;
}
