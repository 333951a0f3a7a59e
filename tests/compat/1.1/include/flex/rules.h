/* The rule descriptor, for whoever writes a game. Nothing here needs linking to libflex.
 *
 * A game is a flex_rules (name, options, `configure`) and a flex_hooks (how to play), which a
 * family of games may share. Fill both with named initialisers: they only grow at the end. */
#ifndef FLEX_RULES_H
#define FLEX_RULES_H

#include <flex/hooks.h>
#include <flex/setup.h>

FLEX_BEGIN_DECLS

/** Goes up when a release adds something that a descriptor can rely on. A library loads every
 * descriptor of its own ABI or an older one. */
#define FLEX_ABI 2

typedef struct flex_rules {
    uint32_t size;
    uint32_t abi;              /**< FLEX_ABI */
    const char *id;            /**< lower-case letters, digits and hyphens; required */
    const char *alias;         /**< another id */
    const char *title;         /**< required */
    const char *original_name; /**< as in the source */
    const char *source;
    const char *number;         /**< in the source; the game answers to it unless another does */
    const char *family;         /**< the catalogue's heading for it */
    const char *rules;          /**< for a player; part paragraphs with an empty line */
    uint32_t min_players;       /**< 0 means 2 */
    uint32_t max_players;       /**< 0 means `min_players` */
    const flex_option *options; /**< an array; make each with a FLEX_..._OPTION macro */
    uint32_t option_count;      /**< up to FLEX_MAX_OPTIONS */
    /** For a game that can go on for ever, the default of `quiet-limit`. The library adds that
     * option and `repetition` where there can be more than one player; in a puzzle, any number
     * but 0 only says that it is endless. */
    uint32_t quiet_limit;
    uint32_t config_size; /**< bytes that the library allocates, zeroed, for `configure` to fill */
    uint32_t reserved;
    /** Turns the options into `config`, which every hook then gets, and fills `setup`. Returns
     * FLEX_OK, or flex_refuse(error, FLEX_ERROR_OPTION, ...). Required. */
    int32_t (*configure)(flex_setup *setup, void *config, flex_error *error);
    const flex_hooks *hooks;           /**< required */
    const void *user;                  /**< reaches `configure` as `setup->user` */
    void (*destroy)(const void *user); /**< called once, when the context dies */
} flex_rules;

/** Opens a descriptor: `{FLEX_RULES_HEADER, .id = "nim", ...}` */
#define FLEX_RULES_HEADER .size = sizeof(flex_rules), .abi = FLEX_ABI

/** Fills `options` and `option_count` from an array. */
#define FLEX_OPTIONS(array) .options = (array), .option_count = sizeof(array) / sizeof((array)[0])

enum { FLEX_MAX_OPTIONS = 30 };

/* Defaults are text, as a user would write them; NULL leaves an option unset. */
#define FLEX_ANY_OPTION(kind, key, initial, list, low, high, text)                                 \
    { sizeof(flex_option), (kind), (key), (text), (initial), (list), (low), (high), 0, 0 }
#define FLEX_INTEGER_OPTION(name, initial, min, max, help)                                         \
    FLEX_ANY_OPTION(FLEX_OPTION_INTEGER, name, initial, NULL, min, max, help)
#define FLEX_FLAG_OPTION(name, initial, help)                                                      \
    FLEX_ANY_OPTION(FLEX_OPTION_FLAG, name, initial, NULL, 0, 1, help)
#define FLEX_CHOICE_OPTION(name, initial, choices, help)                                           \
    FLEX_ANY_OPTION(FLEX_OPTION_CHOICE, name, initial, choices, 0, 0, help)
#define FLEX_CELL_OPTION(name, initial, help)                                                      \
    FLEX_ANY_OPTION(FLEX_OPTION_CELL, name, initial, NULL, 0, 0, help)
#define FLEX_CELLS_OPTION(name, initial, help)                                                     \
    FLEX_ANY_OPTION(FLEX_OPTION_CELLS, name, initial, NULL, 0, 0, help)
#define FLEX_LETTERS_OPTION(name, initial, letters, help)                                          \
    FLEX_ANY_OPTION(FLEX_OPTION_LETTERS, name, initial, letters, 0, 0, help)

/** What a plug-in's entry point is handed. It is valid during that call only. */
typedef struct flex_host {
    uint32_t size;
    uint32_t abi;     /**< the library's FLEX_ABI */
    uint32_t version; /**< the library's FLEX_VERSION */
    uint32_t reserved;
    /** Adds a game. Return its error, if any, from the entry point. */
    int32_t (*add_game)(const struct flex_host *host, const flex_rules *rules);
} flex_host;

#if defined(_WIN32)
#define FLEX_PLUGIN_API __declspec(dllexport)
#else
#define FLEX_PLUGIN_API FLEX_API
#endif

/** The one symbol that a plug-in defines. It returns FLEX_OK or an error code. */
FLEX_PLUGIN_API int32_t flex_plugin_entry(const flex_host *host);

FLEX_END_DECLS

#endif
