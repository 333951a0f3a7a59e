/* The context, which owns the allocator and the catalogue of games. */
#ifndef FLEX_CONTEXT_H
#define FLEX_CONTEXT_H

#include <flex/base.h>

FLEX_BEGIN_DECLS

/** Owns the allocator, the catalogue and loaded plug-ins. Any number of threads may make handles
 * from one context at once, but not while another registers or loads a game. */
typedef struct flex_context flex_context;

struct flex_rules;

/** Allocates `new_size` bytes aligned as malloc does if `block` is NULL; frees `block`, whose size
 * is `old_size`, if `new_size` is 0. It is never asked to resize. Returns NULL to refuse. Calls
 * that use several threads call it from each. */
typedef void *(*flex_allocate_fn)(void *user, void *block, size_t old_size, size_t new_size);

enum {
    FLEX_CONTEXT_PORTABLE = 1 /**< leave the vector code unused, whatever the processor has */
};

typedef struct flex_context_settings {
    uint32_t size;
    uint32_t flags;            /**< FLEX_CONTEXT_ bits */
    flex_allocate_fn allocate; /**< NULL for malloc and free */
    void *user;                /**< handed to `allocate` */
} flex_context_settings;

/** Makes a context that holds the built-in games. `settings` may be NULL. @since 1.0 */
FLEX_API flex_context *flex_context_new(const flex_context_settings *settings, flex_error *error);

/** Lets go of a context, which lives on until the last handle made from it is freed. Accepts
 * NULL. @since 1.0 */
FLEX_API void flex_context_free(flex_context *context);

/** The code in use: "avx2" or "portable". @since 1.0 */
FLEX_API const char *flex_context_cpu_path(const flex_context *context);

/** Adds a game (see flex/rules.h) and returns its index. The descriptor and all that it points to
 * must last until its `destroy` is called, when the context dies. A refused descriptor is not
 * destroyed. An id or alias that is in use is refused, except that a built-in game newer than
 * release 1.0 gives it up, and then goes by its number. @since 1.0 */
FLEX_API int32_t flex_context_register(flex_context *context, const struct flex_rules *rules,
                                       flex_error *error);

/** Loads a plug-in file and returns how many games it added, at the end of the catalogue. If one
 * is refused, none is added. A plug-in is native code: load only what you trust. @since 1.0 */
FLEX_API int32_t flex_context_load(flex_context *context, const char *path, flex_error *error);

/** A game's entry in the catalogue. Texts that a game lacks are empty, never NULL. */
typedef struct flex_entry {
    uint32_t size;
    uint32_t option_count;
    const char *id;            /**< "logicon" */
    const char *alias;         /**< another id that it answers to */
    const char *title;         /**< in English */
    const char *original_name; /**< as in the source */
    const char *source;        /**< where the rules come from */
    const char *number;        /**< in the source: "10", "S4" */
    const char *family;        /**< "placing", "draughts", "races"... */
    const char *rules;         /**< for a player; paragraphs are parted by an empty line */
    uint32_t min_players;
    uint32_t max_players;
} flex_entry;

enum {
    FLEX_OPTION_INTEGER = 0, /**< from `min` to `max` */
    FLEX_OPTION_FLAG = 1,    /**< `on` or `off` */
    FLEX_OPTION_CHOICE = 2,  /**< one of `choices`, which are parted by `|` */
    FLEX_OPTION_CELL = 3,    /**< `d4` */
    FLEX_OPTION_CELLS = 4,   /**< `c4+d4+e4` */
    FLEX_OPTION_LETTERS = 5  /**< one or more of the letters in `choices` */
};

enum {
    FLEX_OPTION_ZERO_IS_OFF = 1, /**< an integer that may be 0 as well as in its range */
    /** Marks `start`, the last option of every game. Its value is a position's text, with `_` for a
     * space, `+` for a comma and `%XX` for any byte. Its type is FLEX_OPTION_CELLS, which a program
     * that does not know this flag edits as free text. @since 1.1 */
    FLEX_OPTION_POSITION = 2
};

/** One option of a game. Descriptors declare their options with it too. */
typedef struct flex_option {
    uint32_t size;
    uint32_t type; /**< a FLEX_OPTION_ type */
    const char *name;
    const char *help;
    const char *default_value; /**< as text; NULL where the option starts unset */
    const char *choices;
    int32_t min;
    int32_t max;
    uint32_t flags;
    uint32_t reserved; /**< 0 */
} flex_option;

/** How many games the context holds. @since 1.0 */
FLEX_API int32_t flex_catalogue_count(const flex_context *context);

/** The index of the game with this id, alias or number; options after a colon are ignored. The
 * error for an unknown id names the nearest one. @since 1.0 */
FLEX_API int32_t flex_catalogue_find(const flex_context *context, const char *name,
                                     flex_error *error);

/** Describes the game at `index`. @since 1.0 */
FLEX_API int32_t flex_catalogue_entry(const flex_context *context, uint32_t index,
                                      flex_entry *entry, flex_error *error);

/** Describes one option of the game at `index`. @since 1.0 */
FLEX_API int32_t flex_catalogue_option(const flex_context *context, uint32_t index,
                                       uint32_t option_index, flex_option *option,
                                       flex_error *error);

FLEX_END_DECLS

#endif
