/* The networks that come with the built-in games. Each lies beside its family, as ID.net. */
#ifndef FLEX_GAMES_NETWORKS_H
#define FLEX_GAMES_NETWORKS_H

#include <flex/network.h>

#include <stdbool.h>

typedef struct flex_built_in_network {
    const char *game; /* its id; NULL ends the list */
    const unsigned char *file;
    uint32_t size;
} flex_built_in_network;

/* Made by embed.py. */
extern const flex_built_in_network flex_built_in_networks[];

/* Sets `*network` to the game's, or to NULL if the build has none for these options. */
int32_t flex_open_built_in_network(const flex_game *game, flex_network **network,
                                   flex_error *error);

#endif
