/* The calls by which a game's `configure` describes its board. */
#include "core/setup_layout.h"

#include "core/caller.h"
#include "core/error.h"

static flex_layout *layout_of(flex_setup *setup) { return &((flex_draft *)setup)->layout; }

void flex_draft_start_layout(flex_draft *draft) {
    draft->layout = (flex_layout){.regions = draft->regions,
                                  .pieces = draft->pieces,
                                  .fields = draft->fields,
                                  .sites = draft->sites,
                                  .lines = draft->lines,
                                  .captions = draft->captions,
                                  .ids = draft->ids,
                                  .texts = draft->texts,
                                  .text_bytes = 1};
    draft->texts[0] = '\0';
    memset(draft->ids, 0xff, sizeof draft->ids);
}

static uint16_t keep_text(flex_setup *setup, const char *text) {
    flex_layout *layout = layout_of(setup);
    const size_t bytes = text ? strlen(text) + 1 : 1;
    if (bytes == 1) {
        return 0;
    }
    if (bytes > FLEX_MAX_LAYOUT_TEXT - layout->text_bytes) {
        flex_draft_fault(setup, "its names take more than %d bytes", FLEX_MAX_LAYOUT_TEXT);
        return 0;
    }
    const uint16_t offset = (uint16_t)layout->text_bytes;
    memcpy(layout->texts + offset, text, bytes);
    layout->text_bytes += (uint32_t)bytes;
    return offset;
}

/* A name that stands in move or position text. */
static uint16_t keep_word(flex_setup *setup, const char *word, const char *what) {
    size_t length = 0;
    while (word && word[length] > ' ' && word[length] < 0x7f && !strchr("=,\"", word[length])) {
        length++;
    }
    if (!length || word[length] || length > FLEX_MAX_SITE_NAME) {
        flex_draft_fault(setup, "the name of a %s is 1 to %d printable characters, not \"%.40s\"",
                         what, FLEX_MAX_SITE_NAME, word ? word : "");
    }
    return keep_text(setup, word);
}

static int16_t keep_place(flex_setup *setup, float place) {
    if (!(place > -127 && place < 127)) {
        flex_draft_fault(setup, "a coordinate is not between -127 and 127");
        return 0;
    }
    return (int16_t)(place * FLEX_PLACE_UNIT + (place < 0 ? -0.5F : 0.5F));
}

static int16_t keep_owner(flex_setup *setup, int32_t owner) {
    if (owner < FLEX_NOBODY || owner >= FLEX_MAX_PLAYERS) {
        flex_draft_fault(setup, "the owner %d is no player", (int)owner);
        return FLEX_NOBODY;
    }
    return (int16_t)owner;
}

/* Reads a game's struct, if there is room for one more of its kind. */
static bool admit(flex_setup *setup, void *full, size_t full_size, const void *given,
                  const char *type, uint32_t count, uint32_t most) {
    flex_error inner = flex_blank_error();
    if (flex_check_output(given, type, &inner) < 0 ||
        flex_read_struct(full, full_size, given, type, &inner) < 0) {
        flex_draft_fault(setup, "%s", inner.message);
        return false;
    }
    if (count >= most) {
        flex_draft_fault(setup, "it adds more than %u of %s", (unsigned)most, type);
    }
    return count < most;
}

#define ADMIT(type, full, given, count, most)                                                      \
    admit(setup, full, sizeof(type), given, #type, count, most)

void flex_draft_add_site(flex_setup *setup, uint32_t bit, const flex_site *given) {
    flex_layout *layout = layout_of(setup);
    flex_site site;
    if (!ADMIT(flex_site, &site, given, layout->site_count, FLEX_MAX_SITES - 1)) {
        return;
    }
    if (bit >= FLEX_MAX_SITES || layout->ids[bit] != FLEX_NO_SITE || site.kind > FLEX_SITE_BUTTON) {
        flex_draft_fault(setup, "the site at bit %u is out of range, a second one, or of no kind",
                         (unsigned)bit);
        return;
    }
    layout->ids[bit] = (uint16_t)layout->site_count;
    layout->bit_count = bit < layout->bit_count ? layout->bit_count : bit + 1;
    flex_layout_site *kept = &layout->sites[layout->site_count++];
    *kept = (flex_layout_site){.bit = (uint16_t)bit,
                               .x = keep_place(setup, site.x),
                               .y = keep_place(setup, site.y),
                               .dx = keep_place(setup, site.dx),
                               .dy = keep_place(setup, site.dy),
                               .kind = (uint8_t)site.kind,
                               .flags = (uint8_t)site.flags};
    kept->name = keep_word(setup, site.name, "site");
    kept->label = site.label && site.label[0] ? keep_word(setup, site.label, "label") : 0;
}

static flex_layout_site *site_at(flex_setup *setup, uint32_t bit) {
    const uint32_t id = flex_site_id(layout_of(setup), bit);
    if (id == FLEX_NO_SITE) {
        flex_draft_fault(setup, "there is no site at bit %u", (unsigned)bit);
        return NULL;
    }
    return &layout_of(setup)->sites[id];
}

void flex_draft_label_site(flex_setup *setup, uint32_t bit, const char *label) {
    flex_layout_site *site = site_at(setup, bit);
    if (site) {
        site->label = keep_word(setup, label, "label");
    }
}

void flex_draft_fill_hand(flex_setup *setup, uint32_t bit, uint32_t piece, uint32_t field) {
    flex_layout_site *site = site_at(setup, bit);
    if (site &&
        (site->kind != FLEX_SITE_HAND || piece >= FLEX_MAX_PIECES || field >= FLEX_MAX_FIELDS)) {
        flex_draft_fault(setup, "fill_hand needs a hand, a kind of piece and a field");
    } else if (site) {
        site->hand_piece = (uint8_t)(piece + 1);
        site->hand_field = (uint8_t)field;
    }
}

void flex_draft_add_piece(flex_setup *setup, const flex_piece *given) {
    flex_layout *layout = layout_of(setup);
    flex_piece piece;
    if (!ADMIT(flex_piece, &piece, given, layout->piece_count, FLEX_MAX_PIECES)) {
        return;
    }
    bool usable = piece.symbol > ' ' && piece.symbol < 0x7f && !strchr("./-\"", (int)piece.symbol);
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        usable = usable && (uint32_t)layout->pieces[kind].symbol != piece.symbol;
    }
    if (!usable) {
        flex_draft_fault(setup, "each piece needs its own printable symbol, none of . / - \"");
    }
    layout->pieces[layout->piece_count++] = (flex_layout_piece){
        piece.colour, keep_text(setup, piece.name), keep_owner(setup, piece.owner),
        (char)piece.symbol, (uint8_t)piece.shape};
}

void flex_draft_add_field(flex_setup *setup, const flex_field *given) {
    flex_layout *layout = layout_of(setup);
    flex_field field;
    if (!ADMIT(flex_field, &field, given, layout->field_count, FLEX_MAX_FIELDS)) {
        return;
    }
    if (field.type > FLEX_FIELD_DERIVED || (field.type == FLEX_FIELD_CHOICE && !field.choices)) {
        flex_draft_fault(setup, "a field is of no type, or a choice without choices");
        return;
    }
    flex_layout_field *kept = &layout->fields[layout->field_count++];
    *kept = (flex_layout_field){.max = field.max, .type = (uint8_t)field.type};
    kept->name = keep_word(setup, field.name, "field");
    kept->choices = keep_text(setup, field.choices);
    if (field.type == FLEX_FIELD_CHOICE) {
        for (kept->max = 0; flex_choice_at(field.choices, kept->max + 1).length; kept->max++) {
        }
    }
}

void flex_draft_add_line(flex_setup *setup, const flex_board_line *given) {
    flex_layout *layout = layout_of(setup);
    flex_board_line line;
    if (ADMIT(flex_board_line, &line, given, layout->line_count, FLEX_MAX_LINES)) {
        layout->lines[layout->line_count++] = (flex_layout_line){
            keep_place(setup, line.x1), keep_place(setup, line.y1), keep_place(setup, line.x2),
            keep_place(setup, line.y2), keep_owner(setup, line.owner)};
    }
}

void flex_draft_add_caption(flex_setup *setup, const flex_caption *given) {
    flex_layout *layout = layout_of(setup);
    flex_caption caption;
    if (ADMIT(flex_caption, &caption, given, layout->caption_count, FLEX_MAX_CAPTIONS)) {
        layout->captions[layout->caption_count++] =
            (flex_layout_caption){keep_place(setup, caption.x), keep_place(setup, caption.y),
                                  keep_text(setup, caption.text)};
    }
}

void flex_draft_add_region(flex_setup *setup, uint32_t kind, int32_t owner, const uint64_t *bits,
                           uint32_t words) {
    flex_layout *layout = layout_of(setup);
    if (!bits || words > FLEX_SITE_WORDS || layout->region_count == FLEX_MAX_REGIONS) {
        flex_draft_fault(setup, "it may add %d regions, of up to %d words", FLEX_MAX_REGIONS,
                         FLEX_SITE_WORDS);
        return;
    }
    flex_layout_region *region = &layout->regions[layout->region_count++];
    *region = (flex_layout_region){.owner = keep_owner(setup, owner), .kind = (uint8_t)kind};
    memcpy(region->bits, bits, words * sizeof *bits);
}

void flex_draft_name_player(flex_setup *setup, uint32_t player, const char *name) {
    if (player < FLEX_MAX_PLAYERS) {
        layout_of(setup)->player_names[player] = keep_text(setup, name);
    } else {
        flex_draft_fault(setup, "it names a player %u", (unsigned)player);
    }
}

static float row_of(const flex_grid *grid, uint32_t rank) {
    return (float)(grid->flags & FLEX_GRID_RANK_1_ON_TOP ? rank : grid->height - 1 - rank);
}

static bool grid_has(const flex_grid *grid, uint32_t file, uint32_t rank) {
    return file < grid->width && rank < grid->height &&
           (!grid->present || flex_has_bit(grid->present, rank * grid->stride + file));
}

static void add_grid_site(flex_setup *setup, const flex_grid *grid, uint32_t file, uint32_t rank) {
    const uint32_t bit = rank * grid->stride + file;
    const uint32_t dark = (file + rank) % 2 ? FLEX_GRID_CHEQUERED_LIGHT : FLEX_GRID_CHEQUERED;
    char name[16];
    (void)snprintf(name, sizeof name, "%c%u", (char)('a' + file), (unsigned)rank + 1);
    flex_site site = {.size = sizeof site, .name = name, .x = (float)file, .y = row_of(grid, rank)};
    site.kind = grid->flags & FLEX_GRID_POINTS  ? FLEX_SITE_CORNER
                : grid->flags & FLEX_GRID_HOLES ? FLEX_SITE_HOLE
                                                : FLEX_SITE_CELL;
    site.flags = (grid->flags & dark ? FLEX_SITE_DARK : 0) |
                 (grid->playable && !flex_has_bit(grid->playable, bit) ? FLEX_SITE_INERT : 0);
    flex_draft_add_site(setup, bit, &site);
}

/* The line from a point to the end of its run, if a run in that direction starts there. */
static void add_grid_line(flex_setup *setup, const flex_grid *grid, uint32_t file, uint32_t rank,
                          uint32_t east, uint32_t north) {
    uint32_t length = 0;
    while (grid_has(grid, file + (length + 1) * east, rank + (length + 1) * north)) {
        length++;
    }
    if (length && !grid_has(grid, file - east, rank - north)) {
        flex_setup_line(setup, FLEX_NOBODY, (float)file, row_of(grid, rank),
                        (float)(file + length * east), row_of(grid, rank + length * north));
    }
}

static void add_grid_captions(flex_setup *setup, const flex_grid *grid) {
    const float margin = 0.8F;
    char text[12];
    flex_caption caption = {.size = sizeof caption, .text = text};
    for (uint32_t file = 0; file < grid->width; file++) {
        (void)snprintf(text, sizeof text, "%c", (char)('a' + file));
        caption.x = (float)file;
        caption.y = row_of(grid, 0) + (grid->flags & FLEX_GRID_RANK_1_ON_TOP ? -margin : margin);
        flex_draft_add_caption(setup, &caption);
    }
    for (uint32_t rank = 0; rank < grid->height; rank++) {
        (void)snprintf(text, sizeof text, "%u", (unsigned)rank + 1);
        caption.x = -margin;
        caption.y = row_of(grid, rank);
        flex_draft_add_caption(setup, &caption);
    }
}

void flex_draft_add_grid(flex_setup *setup, const flex_grid *given) {
    flex_grid grid;
    if (!ADMIT(flex_grid, &grid, given, 0, 1)) {
        return;
    }
    if (grid.width - 1 >= 26 || grid.height - 1 >= 26 || grid.stride < grid.width ||
        (uint64_t)grid.stride * (grid.height - 1) + grid.width > FLEX_MAX_SITES) {
        flex_draft_fault(setup,
                         "a grid is 1 to 26 wide and high, with a stride of at least its "
                         "width, and within %d bits",
                         FLEX_MAX_SITES);
        return;
    }
    for (uint32_t rank = 0; rank < grid.height; rank++) {
        for (uint32_t file = 0; file < grid.width; file++) {
            if (!grid_has(&grid, file, rank)) {
                continue;
            }
            add_grid_site(setup, &grid, file, rank);
            if (grid.flags & FLEX_GRID_POINTS) {
                add_grid_line(setup, &grid, file, rank, 1, 0);
                add_grid_line(setup, &grid, file, rank, 0, 1);
            }
        }
    }
    add_grid_captions(setup, &grid);
}

void flex_draft_finish_layout(flex_draft *draft) {
    flex_setup *setup = &draft->setup;
    flex_layout *layout = &draft->layout;
    if (!layout->site_count) {
        flex_draft_fault(setup, "it adds no site");
    }
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (site->hand_piece &&
            (site->hand_piece > layout->piece_count || site->hand_field >= layout->field_count)) {
            flex_draft_fault(setup, "a hand shows a piece or a field that was never added");
        }
    }
    layout->sites[layout->site_count++] = (flex_layout_site){
        .name = keep_text(setup, "commit"), .bit = FLEX_NO_SITE, .kind = FLEX_SITE_BUTTON};
}
