/* Network: a switching game on the sides of the cells, in which First has only so many pieces. */
#include "games/common/hook_parts.h"
#include "games/placing/lehman.h"

enum ending { GOING_ON, CONNECTED, CUT, OUT_OF_PIECES };

enum { HAND = 2 * RIGHT_LINK };

typedef struct network {
    links sides;
    links idle;           /* the sides along the bottom and the top, which no path needs */
    flex_b128 ends[2][2]; /* each player's source and target */
    uint32_t size;
    uint32_t pieces;
} network;

typedef struct position {
    links held[2];
    uint32_t plies;
    uint32_t ending;
} position;

FLEX_INLINE links empty_sides(const network *game, const position *at) {
    return links_without(game->sides, links_either(at->held[0], at->held[1]));
}

FLEX_INLINE uint32_t pieces_left(const network *game, const position *at) {
    return game->pieces - (at->plies + 1) / 2;
}

FLEX_INLINE links as_seen_by(uint32_t player, links sides) {
    return player ? crossing(sides) : sides;
}

FLEX_INLINE links as_sides(uint32_t player, links seen) { return player ? crossed(seen) : seen; }

FLEX_INLINE player_graph graph_of(const network *game, const position *at, uint32_t player) {
    return (player_graph){as_seen_by(player, links_without(at->held[player], game->idle)),
                          as_seen_by(player, links_without(empty_sides(game, at), game->idle)),
                          game->ends[player][0], game->ends[player][1]};
}

static void start(const void *config, void *state) {
    (void)config;
    ((position *)state)->ending = GOING_ON;
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return ((const position *)state)->plies & 1;
}

static inline uint32_t is_over(const void *config, const void *state) {
    (void)config;
    return ((const position *)state)->ending;
}

static inline uint32_t moves(const void *config, const void *state, flex_move *list) {
    return is_over(config, state) ? 0 : list_links(empty_sides(config, state), list);
}

static inline uint32_t count_moves(const void *config, const void *state) {
    return is_over(config, state) ? 0 : count_links(empty_sides(config, state));
}

static inline flex_move random_move(const void *config, const void *state, uint64_t random) {
    if (is_over(config, state)) {
        return FLEX_NO_MOVE;
    }
    const links empty = empty_sides(config, state);
    const uint32_t rank = flex_below(random, count_links(empty));
    const uint32_t upright = flex_b128_count(empty.up);
    return rank < upright ? flex_b128_select(empty.up, rank)
                          : RIGHT_LINK + flex_b128_select(empty.right, rank - upright);
}

/* Whether a player's group at `nodes` reaches both his ends. */
FLEX_INLINE bool spans(const network *game, const position *at, uint32_t player, flex_b128 nodes) {
    const flex_b128 group = joined_nodes(nodes, as_seen_by(player, at->held[player]));
    return nodes_meet(group, game->ends[player][0]) && nodes_meet(group, game->ends[player][1]);
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const network *game = config;
    position *after = next;
    const uint32_t player = mover(config, state);
    const links side = one_link((uint32_t)move);
    const links link = as_seen_by(player, side);
    *after = *(const position *)state;
    after->held[player] = links_either(after->held[player], side);
    after->plies++;
    if (spans(game, after, player, flex_b128_either(link.up, link.right))) {
        after->ending = player ? CUT : CONNECTED;
    } else if (!pieces_left(game, after)) {
        after->ending = OUT_OF_PIECES;
    }
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    static const char *const reasons[] = {
        [CONNECTED] = FLEX_PHRASE("path-joined", "a path joins the bottom and the top"),
        [CUT] = FLEX_PHRASE("paths-cut", "every path is cut"),
        [OUT_OF_PIECES] = FLEX_PHRASE("out-of-pieces", "First has no piece left")};
    *reason = reasons[is_over(config, state)];
    return is_over(config, state) != CONNECTED;
}

static void get_position(const void *config, const void *state, flex_position *out) {
    const position *at = state;
    for (uint32_t player = 0; player < 2; player++) {
        memcpy(out->pieces[player], &at->held[player], sizeof(links));
    }
    out->fields[0] = (int32_t)pieces_left(config, at);
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    const network *game = config;
    position *at = state;
    for (uint32_t player = 0; player < 2; player++) {
        memcpy(&at->held[player], in->pieces[player], sizeof(links));
    }
    const uint32_t placed = count_links(at->held[0]);
    at->plies = placed + count_links(at->held[1]);
    if (at->plies + in->mover != 2 * placed) {
        return refuse_piece_counts(error);
    }
    if (at->plies >= 2 * game->pieces) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("past-last-piece", "the game ends as soon as First has placed pieces={0}"),
            flex_number(game->pieces).text);
    }
    if (spans(game, at, in->mover, game->ends[in->mover][0])) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("mover-has-won", "the player to move has won already"));
    }
    if (spans(game, at, !in->mover, game->ends[!in->mover][0])) {
        at->ending = in->mover ? CONNECTED : CUT;
    } else if (!pieces_left(game, at)) {
        at->ending = OUT_OF_PIECES;
    }
    return FLEX_OK;
}

FLEX_INLINE short_paths paths_of(const network *game, const position *at, uint32_t player) {
    const player_graph grid = graph_of(game, at, player);
    short_paths paths = find_short_paths(&grid);
    paths.used = as_sides(player, paths.used);
    return paths;
}

/* A step that has no alternative is likely to be cut, and to cost a detour. */
FLEX_INLINE int32_t cost_of(short_paths paths) {
    return 100 * (int32_t)paths.needed + 40 * (int32_t)paths.bottlenecks;
}

static inline int32_t evaluate(const void *config, const void *state) {
    const int32_t first = cost_of(paths_of(config, state, 0));
    const int32_t second = cost_of(paths_of(config, state, 1));
    /* Second's cuts make First spend about two pieces for each link that he lacks. */
    const int32_t shortage = 2 * first - 100 * (int32_t)pieces_left(config, state);
    const int32_t value = second - first - (shortage > 0 ? shortage : 0);
    return 50 + (mover(config, state) ? -value : value);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    const int32_t size = (int32_t)((const network *)config)->size;
    const short_paths paths[2] = {paths_of(config, state, 0), paths_of(config, state, 1)};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t link = (uint32_t)list[i];
        const int32_t sideways = link >= RIGHT_LINK;
        const int32_t x = 2 * (int32_t)(link % RIGHT_LINK % STRIDE) + sideways - size;
        const int32_t y = 2 * (int32_t)(link % RIGHT_LINK / STRIDE) + !sideways - size;
        ranks[i] = -x * x - y * y;
        for (uint32_t player = 0; player < 2; player++) {
            ranks[i] += has_link(&paths[player].used, link) ? 200 : 0;
        }
    }
}

/* A piece more never harms its owner, so a side that changes nothing is never the best. */
static inline uint32_t useful_moves(const void *config, const void *state, flex_move *list) {
    const network *game = config;
    if (is_over(config, state)) {
        return 0;
    }
    links useful = links_without(empty_sides(game, state), game->idle);
    for (uint32_t player = 0; player < 2; player++) {
        const player_graph grid = graph_of(game, state, player);
        for (uint32_t end = 0; end < 2; end++) {
            const flex_b128 group = joined_nodes(game->ends[player][end], grid.own);
            useful =
                links_without(useful, as_sides(player, links_between(grid.open, group, group)));
        }
    }
    return list_links(useful, list);
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    static const char *const methods[] = {
        "First keeps two trees of free sides that span a part of the grid from bottom to top, and "
        "mends each cut in one with a side of the other; he has a piece for every cut.",
        "Second keeps two trees of free sides that span a part of the cells from left to right, "
        "and mends each break in one with a side of the other, until every path is cut."};
    const uint32_t player = mover(config, state);
    const uint32_t left = pieces_left(config, state);
    const player_graph first = graph_of(config, state, 0);
    flex_b128 within[NODES];
    if (links_needed(&first, first.source, first.target, within) > left) {
        prove_winner(proved, player, random_move(config, state, 0),
                     "Every path needs more pieces than First has left.");
        return;
    }
    const player_graph own = graph_of(config, state, player);
    const lehman_plan plan = plan_connection(&own, true);
    if (plan.pieces != NO_PATH && (player || plan.pieces <= left)) {
        flex_move side = FLEX_NO_MOVE;
        list_links(as_sides(player, one_link(plan.link)), &side);
        prove_winner(proved, true, side, methods[player]);
    } else if (plan.pieces == NO_PATH &&
               (!player || plan_connection(&first, false).pieces <= left)) {
        prove_winner(proved, false, FLEX_NO_MOVE, methods[!player]);
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = mover,
    CELL_MOVE_ENTRIES,
    .apply = apply,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .useful_moves = useful_moves,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE position
#include "kernels/instantiate.h"

static void add_side(flex_setup *setup, network *game, uint32_t file, uint32_t rank,
                     uint32_t sideways) {
    const uint32_t link = STRIDE * rank + file + sideways * RIGHT_LINK;
    char name[] = "a1-a1";
    name[0] = (char)('a' + file);
    name[1] = (char)('1' + rank);
    name[3] = (char)('a' + file + sideways);
    name[4] = (char)('1' + rank + !sideways);
    flex_site site = {.size = sizeof site, .kind = FLEX_SITE_SIDE, .name = name};
    site.dx = sideways ? 0.5F : 0;
    site.dy = 0.5F - site.dx;
    site.x = (float)file + site.dx;
    site.y = (float)(game->size - rank) - site.dy;
    setup->calls->add_site(setup, link, &site);
    game->sides = links_either(game->sides, one_link(link));
    if (sideways && (rank == 0 || rank == game->size)) {
        game->idle = links_either(game->idle, one_link(link));
    }
}

/* Names the `line`th rank and file of corners, and adds them to the players' ends. */
static void add_lines(flex_setup *setup, network *game, uint32_t line) {
    const uint32_t size = game->size;
    const float place = (float)line;
    const float far = (float)size;
    const char letter[] = {(char)('a' + line), '\0'};
    const char digit[] = {(char)('1' + size - line), '\0'};
    const flex_caption captions[] = {{sizeof(flex_caption), place, far + 0.5F, 0, letter},
                                     {sizeof(flex_caption), -0.5F, place, 0, digit}};
    if (line == 0 || line == size) {
        flex_setup_line(setup, 0, 0, place, far, place);
    }
    for (uint32_t end = 0; end < 2; end++) {
        setup->calls->add_caption(setup, &captions[end]);
        const uint32_t nodes[2] = {end * size * STRIDE + line,
                                   (line < size ? line : 0) * STRIDE + end * (size + 1)};
        for (uint32_t player = 0; player < 2; player++) {
            game->ends[player][end] =
                flex_b128_either(game->ends[player][end], flex_b128_bit(nodes[player]));
        }
    }
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    network *game = config;
    const uint32_t size = game->size = (uint32_t)flex_setup_option(setup, "size");
    game->pieces = (uint32_t)flex_setup_option(setup, "pieces");
    for (uint32_t rank = 0; rank <= size; rank++) {
        for (uint32_t file = 0; file < size; file++) {
            add_side(setup, game, file, rank, 1);
        }
        for (uint32_t file = 0; file <= size && rank < size; file++) {
            add_side(setup, game, file, rank, 0);
        }
        add_lines(setup, game, rank);
    }
    setup->state_size = sizeof(position);
    setup->max_moves = count_links(game->sides);
    setup->max_plies = setup->max_moves < 2 * game->pieces ? setup->max_moves : 2 * game->pieces;
    flex_setup_piece(setup, 0, "link", 'X', FLEX_SHAPE_BAR, FLEX_BLUE);
    flex_setup_piece(setup, 1, "cut", 'O', FLEX_SHAPE_BAR, FLEX_RED);
    flex_setup_field(setup, FLEX_FIELD_DERIVED, "left", (int32_t)game->pieces, NULL);
    add_hand(setup, HAND, (float)size + 1, (float)size);
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("pieces", "32", 1, 72, "pieces that First has for his path"),
    FLEX_INTEGER_OPTION("size", "8", 2, 8, "cells along each side of the board")};

FLEX_BUILTIN(network) = {
    FLEX_RULES_HEADER,
    .id = "network",
    .title = "Network",
    .original_name = "Rețea",
    .source = FLEX_BOOKLET,
    .number = "13",
    .family = "placing",
    .rules = "The players take turns to put a piece of their own on an empty side of a cell, the "
             "border included. A side is named by the corners at its ends, the lower or left one "
             "first: a1-a2, a1-b1.\n\n"
             "First wins when his sides form a path from the bottom line to the top line. Second "
             "wins as soon as his own pieces block every such path, or when First has placed his "
             "last piece without making one.\n\n"
             "Ruling: First has 32 pieces, half of the box.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(network),
    .configure = configure,
    .hooks = &hooks,
};
