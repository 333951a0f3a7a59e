#include "board.h"

#include "canvas.h"
#include "language.h"
#include "output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LIGHT_TILE = 0xafaf87, DARK_TILE = 0x87875f, FAINT_INK = 0x585858, MARGIN = 2 };

typedef struct drawing {
    const flex_game *game;
    flex_geometry geometry;
    flex_site sites[FLEX_MAX_SITES];
    int16_t pieces[FLEX_MAX_SITES];
    uint16_t counts[FLEX_MAX_SITES];
    float left, top, right, bottom; /* the outermost sites of the board */
    float columns_per_cell, rows_per_cell;
    int first_column;
    bool has_points; /* joined by lines, which need room between the sites */
    canvas picture;
} drawing;

static bool is_on_board(const flex_site *site) { return site->kind <= FLEX_SITE_SIDE; }

static int column_of(const drawing *d, float x) {
    return d->first_column + (int)lroundf((x - d->left) * d->columns_per_cell);
}

static int row_of(const drawing *d, float y) {
    return 4 + (int)lroundf((y - d->top) * d->rows_per_cell);
}

/* The scale is the smallest that gives each site, and each line between two, its own character. */
static void measure(drawing *d) {
    float nearest_x = 1;
    float nearest_y = 1;
    d->has_points = false;
    d->left = d->top = INFINITY;
    d->right = d->bottom = -INFINITY;
    for (const flex_site *a = d->sites; a < d->sites + d->geometry.site_count; a++) {
        if (!is_on_board(a)) {
            continue;
        }
        d->has_points |= a->kind == FLEX_SITE_CORNER && d->geometry.line_count;
        d->left = fminf(d->left, a->x);
        d->top = fminf(d->top, a->y);
        d->right = fmaxf(d->right, a->x);
        d->bottom = fmaxf(d->bottom, a->y);
        for (const flex_site *b = d->sites; b < a; b++) {
            const float dx = fabsf(a->x - b->x);
            const float dy = fabsf(a->y - b->y);
            nearest_x = is_on_board(b) && dx > 0.2F ? fminf(nearest_x, dx) : nearest_x;
            nearest_y = is_on_board(b) && dy > 0.2F ? fminf(nearest_y, dy) : nearest_y;
        }
    }
    if (d->left > d->right) {
        d->left = d->right = d->top = d->bottom = 0;
    }
    d->columns_per_cell = d->has_points || nearest_x < 0.9F ? 4 : 3;
    d->rows_per_cell = d->has_points && nearest_y > 0.9F ? 2 : 1 / nearest_y;
    d->first_column = MARGIN + 4;
}

static int32_t blend(int32_t under, uint32_t over) {
    int32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= (2 * (under >> shift & 255) + (int32_t)(over >> shift & 255)) / 3 << shift;
    }
    return mixed;
}

static uint32_t colour_of_player(const drawing *d, int32_t owner) {
    flex_player player = {.size = sizeof player, .colour = 0xffd700};
    flex_game_player(d->game, (uint32_t)owner, &player, NULL);
    return player.colour;
}

static void paint_site(drawing *d, const flex_site *site, int32_t paper) {
    for (int offset = -1; offset <= 1; offset++) {
        canvas_paint(&d->picture, row_of(d, site->y), column_of(d, site->x) + offset, paper);
    }
}

/* Paints under the whole board, so that dark and light pieces both show on any terminal. */
static void draw_ground(drawing *d) {
    for (int row = row_of(d, d->top); row <= row_of(d, d->bottom); row++) {
        for (int column = column_of(d, d->left) - 1; column <= column_of(d, d->right) + 1;
             column++) {
            canvas_paint(&d->picture, row, column, LIGHT_TILE);
        }
    }
    for (uint32_t id = 0; id < d->geometry.site_count; id++) {
        const flex_site *site = &d->sites[id];
        int32_t paper = site->flags & FLEX_SITE_DARK ? DARK_TILE : LIGHT_TILE;
        flex_region region = FLEX_INIT(flex_region);
        for (uint32_t i = 0; flex_game_region(d->game, i, &region, NULL) == FLEX_OK; i++) {
            if (region.kind == FLEX_REGION_GOAL && region.sites[id]) {
                paper = blend(paper, colour_of_player(d, region.owner));
            }
        }
        if (is_on_board(site) && paper != LIGHT_TILE) {
            paint_site(d, site, paper);
        }
    }
}

static const char *stroke(float dx, float dy) {
    return fabsf(dy) < 0.01F ? "-" : fabsf(dx) < 0.01F ? "|" : dx * dy > 0 ? "\\" : "/";
}

static void draw_stroke(drawing *d, const flex_board_line *line, const char *character,
                        int32_t ink) {
    const int rows = row_of(d, line->y2) - row_of(d, line->y1);
    const int columns = column_of(d, line->x2) - column_of(d, line->x1);
    const int steps = abs(rows ? rows : columns);
    for (int step = 1; step < steps; step++) {
        canvas_put(&d->picture, row_of(d, line->y1) + rows * step / steps,
                   column_of(d, line->x1) + columns * step / steps, character, ink);
    }
}

static void draw_margins(drawing *d) {
    flex_caption caption = FLEX_INIT(flex_caption);
    for (uint32_t i = 0; flex_game_caption(d->game, i, &caption, NULL) == FLEX_OK; i++) {
        const int length = (int)strlen(caption.text);
        const bool beside = caption.x < d->left - 0.3F;
        int row = row_of(d, caption.y);
        row = caption.y < d->top - 0.3F      ? row_of(d, d->top) - 1
              : caption.y > d->bottom + 0.3F ? row_of(d, d->bottom) + 1
                                             : row;
        const int column =
            beside ? column_of(d, d->left) - 2 - length : column_of(d, caption.x) - length / 2;
        canvas_write(&d->picture, row, column, caption.text, NO_COLOUR);
    }
}

static void draw_site(drawing *d, const flex_site *site) {
    const int row = row_of(d, site->y);
    const int column = column_of(d, site->x);
    flex_piece piece = FLEX_INIT(flex_piece);
    for (int end = -1; site->kind == FLEX_SITE_SIDE && end <= 1; end += 2) {
        canvas_put(&d->picture, row_of(d, site->y + (float)end * site->dy),
                   column_of(d, site->x + (float)end * site->dx), "+", FAINT_INK);
    }
    if (site->kind == FLEX_SITE_GATE) {
        const int length = (int)strlen(site->name);
        canvas_write(&d->picture, row, column - (site->x > d->right ? 0 : length / 2), site->name,
                     NO_COLOUR);
    } else if (!is_on_board(site)) {
        return;
    } else if (flex_game_piece(d->game, (uint32_t)d->pieces[site->id], &piece, NULL) == FLEX_OK) {
        const char symbol[] = {(char)piece.symbol, '\0'};
        const flex_board_line side = {.x1 = site->x - site->dx,
                                      .y1 = site->y - site->dy,
                                      .x2 = site->x + site->dx,
                                      .y2 = site->y + site->dy};
        draw_stroke(d, &side, symbol, (int32_t)piece.colour);
        canvas_put(&d->picture, row, column, symbol, (int32_t)piece.colour);
    } else if (site->kind == FLEX_SITE_CORNER) {
        canvas_put(&d->picture, row, column, "+", FAINT_INK);
    } else if (site->kind != FLEX_SITE_SIDE && !(site->flags & FLEX_SITE_INERT)) {
        canvas_put(&d->picture, row, column, ".", FAINT_INK);
    }
}

/* Where sites have numbers too, a second board beside the first shows them. */
static void draw_labels(drawing *d) {
    bool labelled = false;
    for (uint32_t id = 0; id < d->geometry.site_count; id++) {
        labelled |= is_on_board(&d->sites[id]) && d->sites[id].label[0];
    }
    if (!labelled) {
        return;
    }
    d->first_column = column_of(d, d->right) + 7;
    draw_ground(d);
    for (const flex_site *site = d->sites; site < d->sites + d->geometry.site_count; site++) {
        if (is_on_board(site)) {
            canvas_write(&d->picture, row_of(d, site->y),
                         column_of(d, site->x) + 1 - (int)strlen(site->label), site->label, 0);
        }
    }
}

static void print_hands(const drawing *d) {
    bool any = false;
    for (uint32_t id = 0; id < d->geometry.site_count; id++) {
        flex_piece piece = FLEX_INIT(flex_piece);
        if (d->sites[id].kind == FLEX_SITE_HAND &&
            flex_game_piece(d->game, (uint32_t)d->pieces[id], &piece, NULL) == FLEX_OK) {
            printf("%s%u %c", any ? ", " : "In hand: ", d->counts[id], (char)piece.symbol);
            any = true;
        }
    }
    printf("%s", any ? "\n" : "");
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && refusal[0]) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

void print_board(const flex_game *game) {
    static drawing d;
    d.game = game;
    d.geometry = (flex_geometry)FLEX_INIT(flex_geometry);
    if (flex_game_geometry(game, &d.geometry, NULL) < 0 ||
        flex_game_board(game, d.pieces, d.counts, FLEX_MAX_SITES, NULL) < 0) {
        return;
    }
    for (uint32_t id = 0; id < d.geometry.site_count; id++) {
        d.sites[id] = (flex_site)FLEX_INIT(flex_site);
        flex_game_site(game, id, &d.sites[id], NULL);
    }
    canvas_clear(&d.picture);
    measure(&d);
    draw_ground(&d);
    flex_board_line line = FLEX_INIT(flex_board_line);
    for (uint32_t i = 0; flex_game_board_line(game, i, &line, NULL) == FLEX_OK; i++) {
        if (d.has_points && line.owner == FLEX_NOBODY) {
            draw_stroke(&d, &line, stroke(line.x2 - line.x1, line.y2 - line.y1), FAINT_INK);
        }
    }
    draw_margins(&d);
    for (uint32_t id = 0; id < d.geometry.site_count; id++) {
        draw_site(&d, &d.sites[id]);
    }
    draw_labels(&d);
    canvas_print(&d.picture, wants_colour());
    print_hands(&d);
}

void print_legend(const flex_game *game) {
    char text[2048] = "";
    size_t length = 0;
    flex_piece piece = FLEX_INIT(flex_piece);
    for (uint32_t kind = 0; flex_game_piece(game, kind, &piece, NULL) == FLEX_OK; kind++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%c %.50s",
                                   kind ? ", " : "", (char)piece.symbol, translated(piece.name));
    }
    print_wrapped(text, 0);
}

void print_status(const flex_game *game) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (flex_game_outcome(game, &outcome, NULL) < 0) {
        return;
    }
    if (outcome.ending == FLEX_ENDING_NONE) {
        printf("%s", translated("{0} to move.", player_name(game, flex_game_mover(game))));
    } else {
        printf("%s: %s.", result_text(game, outcome.result),
               translate_keyed(outcome.reason_key, NULL, outcome.reason));
    }
    for (uint32_t player = 0; player < outcome.score_count; player++) {
        printf("%s%s %s %d", player ? "" : " ", player ? "," : translated("Score:"),
               player_name(game, (int32_t)player), (int)outcome.scores[player]);
    }
    puts(outcome.score_count ? "." : "");
    flex_message prompt = FLEX_INIT(flex_message);
    if (flex_game_prompt(game, &prompt, NULL) > 0) {
        printf("  (%s)\n", translate_keyed(prompt.key, prompt.arguments, prompt.text));
    }
}

void print_legal_moves(const flex_game *game) {
    cJSON *texts = legal_move_texts(game);
    const int count = cJSON_GetArraySize(texts);
    const char *heading = count > 1 ? translated("{0} legal moves:", flex_number(count).text)
                                    : translated("1 legal move:");
    int column = count ? printf("%s", heading) : 0;
    for (const cJSON *text = count ? texts->child : NULL; text; text = text->next) {
        if (column + 1 + (int)strlen(text->valuestring) > 80) {
            column = printf("\n ") - 1;
        }
        column += printf(" %s", text->valuestring);
    }
    printf("%s", count ? "\n" : "");
    cJSON_Delete(texts);
}
