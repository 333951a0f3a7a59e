#include "games/networks.h"

#include "core/context.h"
#include "core/error.h"
#include "core/game.h"
#include "knowledge/network.h"

int32_t flex_open_built_in_network(const flex_game *game, flex_network **network,
                                   flex_error *error) {
    char name[FLEX_MAX_TEXT];
    flex_network_game_name(game, name);
    *network = NULL;
    /* A plug-in may have the id of a built-in game that has given way to it. */
    const bool built_in = game->variant->index < flex_game_context(game)->builtin_count;
    for (const flex_built_in_network *each = flex_built_in_networks; built_in && each->game;
         each++) {
        if (!strcmp(each->game, name)) {
            flex_error inner = flex_blank_error();
            *network =
                flex_network_open(game, each->file, each->size, FLEX_NETWORK_BUILT_IN, &inner);
            return *network ? FLEX_OK : flex_forward(error, inner.code, &inner);
        }
    }
    return FLEX_OK;
}
