/* Game records: reading the files that players have, and saving any game. docs/formats.md
 * describes each format. */
#ifndef FLEX_RECORD_H
#define FLEX_RECORD_H

#include <flex/game.h>

FLEX_BEGIN_DECLS

enum {
    FLEX_FORMAT_AUTO = 0,       /**< read: tell by the content; write: by the file's ending */
    FLEX_FORMAT_FLEX = 1,       /**< "flex": libflex's own, for every game */
    FLEX_FORMAT_PDN = 2,        /**< "pdn": draughts */
    FLEX_FORMAT_PGN = 3,        /**< "pgn": Othello, with tags */
    FLEX_FORMAT_TRANSCRIPT = 4, /**< "transcript": Othello, `f5d6c3` */
    FLEX_FORMAT_GGF = 5,        /**< "ggf": Othello */
    FLEX_FORMAT_WTHOR = 6,      /**< "wtb": Othello, binary */
    FLEX_FORMAT_OBF = 7,        /**< "obf": Othello positions */
    FLEX_FORMAT_COLUMNS = 8     /**< "columns": Connect Four, `4453` */
};

/** A format's lasting name, as above; NULL for a number that is none. @since 1.0 */
FLEX_API const char *flex_format_name(uint32_t format);

/** The format that has this name. @since 1.0 */
FLEX_API int32_t flex_format_find(const char *name, flex_error *error);

/** Past these, reading or building a record fails with FLEX_ERROR_LIMIT. */
enum {
    FLEX_MAX_RECORD_PLIES = 1000000,
    FLEX_MAX_RECORD_TAGS = 1000,
    FLEX_MAX_RECORD_NOTES = 1000000,
    FLEX_MAX_RECORD_NESTING = 100,   /**< variations within variations */
    FLEX_MAX_RECORD_TOKEN = 255,     /**< bytes in a move or a tag's name */
    FLEX_MAX_RECORD_TEXT = 1 << 20,  /**< bytes in a tag's value or a note */
    FLEX_MAX_RECORD_LINE = 16 << 20, /**< bytes in a line */
    FLEX_MAX_RECORD_BYTES = 64 << 20 /**< bytes of text in one game */
};

/** One game with its tags, notes and result. */
typedef struct flex_record flex_record;

/** A record of the game's history, with its outcome as the result. @since 1.0 */
FLEX_API flex_record *flex_record_new(const flex_game *game, flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_record_free(flex_record *record);

/** The game with all its moves played. It belongs to the record: clone it to play on or to undo.
 * One that was read has no endless-play rules unless the record names them. @since 1.0 */
FLEX_API const flex_game *flex_record_game(const flex_record *record);

/** Why a game ended where its rules did not end it. A record keeps it in the tag `Termination`. */
enum {
    FLEX_TERMINATION_NONE = 0,        /**< the rules ended it, it goes on, or nobody said */
    FLEX_TERMINATION_RESIGNATION = 1, /**< the loser resigned */
    FLEX_TERMINATION_AGREEMENT = 2,   /**< the players agreed on the result, usually a draw */
    FLEX_TERMINATION_TIME = 3,        /**< the loser ran out of time */
    FLEX_TERMINATION_FORFEIT = 4,     /**< the loser broke a rule, or left */
    FLEX_TERMINATION_ADJUDICATION = 5 /**< someone else decided the result */
};

typedef struct flex_record_info {
    uint32_t size;
    int32_t result; /**< as recorded, which may be a resignation; else the game's outcome */
    uint32_t tag_count;
    uint32_t note_count;
    /** Where the file did not name the game and the moves fit several: the others' ids, parted by
     * spaces. Otherwise empty. */
    const char *also_fits;
    uint32_t termination; /**< a FLEX_TERMINATION_ value. @since 1.1 */
    uint32_t reserved;
} flex_record_info;

/** The record's result, and how many tags and notes it has. @since 1.0 */
FLEX_API int32_t flex_record_describe(const flex_record *record, flex_record_info *info,
                                      flex_error *error);

/** `result` is a player's index or a FLEX_RESULT_ value. @since 1.0 */
FLEX_API int32_t flex_record_set_result(flex_record *record, int32_t result, flex_error *error);

/** Records why the game ended, as a FLEX_TERMINATION_ value; the result is set apart. @since 1.1 */
FLEX_API int32_t flex_record_set_termination(flex_record *record, uint32_t termination,
                                             flex_error *error);

/** The strings of a tag or a note last until the record changes. */
typedef struct flex_tag {
    uint32_t size;
    uint32_t reserved;
    const char *name;  /**< letters, digits and `_` */
    const char *bytes; /**< the value as the file had it, which is also what is written back */
    const char *text;  /**< the value for display: UTF-8, without control characters */
} flex_tag;

/** The tag at `index`, from 0. @since 1.0 */
FLEX_API int32_t flex_record_tag(const flex_record *record, uint32_t index, flex_tag *tag,
                                 flex_error *error);

/** Sets the first tag of that name, or adds one; a NULL `value` removes it. @since 1.0 */
FLEX_API int32_t flex_record_set_tag(flex_record *record, const char *name, const char *value,
                                     flex_error *error);

enum {
    FLEX_NOTE_COMMENT = 0,
    FLEX_NOTE_GLYPH = 1,    /**< `!`, `?!`, `$7` */
    FLEX_NOTE_VARIATION = 2 /**< moves in place of the one before it, as docs/formats.md lays out */
};

typedef struct flex_note {
    uint32_t size;
    uint32_t kind; /**< a FLEX_NOTE_ value */
    uint32_t ply;  /**< how many moves come before it */
    uint32_t reserved;
    const char *bytes; /**< as in flex_tag */
    const char *text;
} flex_note;

/** The notes of the main line, in the order of their plies. @since 1.0 */
FLEX_API int32_t flex_record_note(const flex_record *record, uint32_t index, flex_note *note,
                                  flex_error *error);

/** Adds a note after those of the same ply. A variation's brackets are checked, but not its moves;
 * PDN and PGN read one that is no legal play back as a comment. @since 1.0 */
FLEX_API int32_t flex_record_add_note(flex_record *record, uint32_t ply, uint32_t kind,
                                      const char *text, flex_error *error);

/** A record is also a tree. Each node but the root is a move. A node's first child continues its
 * line, and its other children open variations. The line of first children from the root is the
 * main line, which flex_record_game has. A node keeps its number as long as the record lives. */
enum { FLEX_ROOT_NODE = 0 };

enum {
    FLEX_NODE_MAIN_LINE = 1,
    FLEX_NODE_HAS_CLOCK = 2,
    FLEX_NODE_HAS_ELAPSED = 4,
    FLEX_NODE_HAS_EVALUATION = 8
};

/** The three figures come from commands in the node's comments, as PGN and PDN write them. */
typedef struct flex_node_info {
    uint32_t size;
    uint32_t flags;        /**< FLEX_NODE_ bits */
    uint32_t parent;       /**< the root has itself */
    uint32_t first_child;  /**< 0 at the end of a line */
    uint32_t next_sibling; /**< the next move in place of this one, or 0 */
    uint32_t ply;          /**< how many moves lead here, this one included */
    uint32_t mover;
    uint32_t note_count;
    const char *text;  /**< the move's, until the record changes; empty at the root */
    flex_move move;    /**< valid in the parent's game; FLEX_NO_MOVE at the root */
    double clock;      /**< `[%clk 0:04:58]`: the mover's seconds left after the move */
    double elapsed;    /**< `[%emt 0:00:02]`: the seconds that the move took */
    double evaluation; /**< `[%eval -1.5]`: for the first player, in the file's own unit */
} flex_node_info;

/** Describes a node. The first call that names a node builds the tree, and so may run out of
 * memory.
 * @since 1.1 */
FLEX_API int32_t flex_record_node(const flex_record *record, uint32_t node, flex_node_info *info,
                                  flex_error *error);

/** A new game with the moves up to the node played, which the caller frees. @since 1.1 */
FLEX_API flex_game *flex_record_node_game(const flex_record *record, uint32_t node,
                                          flex_error *error);

/** Adds moves after a node, parted by white space: all of them, or none if one is not legal. It
 * follows moves that are already there, and returns the last move's node.
 *
 * When this call or one of the next two changes the main line, a line that ends the game gives the
 * record its result. Otherwise only a declared result, such as a resignation, stays. @since 1.1 */
FLEX_API int32_t flex_record_add_line(flex_record *record, uint32_t node, const char *moves,
                                      flex_error *error);

/** Lets the variation that holds the node take the place of the line that it branches from. Repeat
 * it to reach the main line, where it does nothing. @since 1.1 */
FLEX_API int32_t flex_record_promote_line(flex_record *record, uint32_t node, flex_error *error);

/** Deletes a node and all that follows it. Its next sibling takes its place. @since 1.1 */
FLEX_API int32_t flex_record_delete_line(flex_record *record, uint32_t node, flex_error *error);

/** One of a node's comments and glyphs. A variation is among them only if it is no legal play.
 * @since 1.1 */
FLEX_API int32_t flex_record_node_note(const flex_record *record, uint32_t node, uint32_t index,
                                       flex_note *note, flex_error *error);

/** Adds a note after the node's others. A variation that is legal play becomes a sibling.
 * @since 1.1 */
FLEX_API int32_t flex_record_add_node_note(flex_record *record, uint32_t node, uint32_t kind,
                                           const char *text, flex_error *error);

/** Deletes a node's note at `index`, from 0. @since 1.1 */
FLEX_API int32_t flex_record_delete_node_note(flex_record *record, uint32_t node, uint32_t index,
                                              flex_error *error);

/** Writes one record as a file would hold it, with a NUL after it, and returns its length. Fails
 * with FLEX_ERROR_UNSUPPORTED if the format cannot hold the game. FLEX_FORMAT_AUTO means
 * FLEX_FORMAT_FLEX. @since 1.0 */
FLEX_API int32_t flex_record_write(const flex_record *record, uint32_t format, char *bytes,
                                   uint32_t capacity, flex_error *error);

/** Reads records one by one, in memory that does not grow with the file. */
typedef struct flex_record_reader flex_record_reader;

/** Fills `buffer` and returns how many bytes it gave: 0 at the end, negative for a failure. */
typedef int64_t (*flex_read_fn)(void *user, void *buffer, uint64_t capacity);

/** How text that is not UTF-8 or UTF-16 is taken. */
enum {
    FLEX_ENCODING_KEEP = 0,        /**< its bytes are kept, and guessed at only for display */
    FLEX_ENCODING_LATIN_1 = 1,     /**< turned into UTF-8, as Windows-1252 */
    FLEX_ENCODING_WINDOWS_1251 = 2 /**< turned into UTF-8 */
};

/** The input is `path`, or else `read`, or else `bytes`. Memory that is given here must outlast
 * the reader; strings need not. */
typedef struct flex_reader_settings {
    uint32_t size;
    uint32_t format; /**< a FLEX_FORMAT_ value */
    const char *path;
    flex_read_fn read;
    void *user;
    const void *bytes;
    uint64_t byte_count;
    const char *name; /**< for messages; NULL means `path` */
    const char *game; /**< the game, where a record does not say; may be NULL */
    /** The contents of WTHOR.JOU and WTHOR.TRN. With a `path`, they are looked for beside it. */
    const void *players;
    uint64_t player_bytes;
    const void *tournaments;
    uint64_t tournament_bytes;
    uint32_t encoding; /**< a FLEX_ENCODING_ value */
    uint32_t reserved;
} flex_reader_settings;

/** Opens the input that `settings` names. @since 1.0 */
FLEX_API flex_record_reader *flex_record_reader_new(flex_context *context,
                                                    const flex_reader_settings *settings,
                                                    flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_record_reader_free(flex_record_reader *reader);

/** Returns 1 with the next record, which the caller frees, or 0 at the end. A bad game fails with
 * the file, line, game number, move and reason in the message, and the next call goes on after it.
 * After FLEX_ERROR_IO or FLEX_ERROR_MEMORY the next call returns 0. @since 1.0 */
FLEX_API int32_t flex_record_reader_next(flex_record_reader *reader, flex_record **record,
                                         flex_error *error);

/** Where the last flex_record_reader_next was. */
typedef struct flex_reader_place {
    uint32_t size;
    uint32_t format; /**< as it was given or recognised; never FLEX_FORMAT_AUTO after a call */
    uint64_t number; /**< of the game, good or bad, from 1 */
    uint64_t line;   /**< where it begins or, in a bad game, of the fault; 0 in a binary file */
    uint64_t plies;  /**< its moves or, in a bad game, those before the fault */
} flex_reader_place;

/** Tells where the reader is, as for a message or a progress bar. @since 1.0 */
FLEX_API int32_t flex_record_reader_place(const flex_record_reader *reader,
                                          flex_reader_place *place, flex_error *error);

/** Writes records one after the other. */
typedef struct flex_record_writer flex_record_writer;

/** Takes all `count` bytes. Returns 0, or anything else for a failure. */
typedef int32_t (*flex_write_fn)(void *user, const void *bytes, uint64_t count);

/** The output is `path`, or else `write`. */
typedef struct flex_writer_settings {
    uint32_t size;
    uint32_t format;  /**< FLEX_FORMAT_AUTO goes by the path's ending, and else is _FLEX */
    const char *path; /**< replaced in one step by flex_record_writer_finish, or not at all */
    flex_write_fn write;
    void *user;
    /** As in flex_reader_settings: WTHOR writes a name as its place in these. */
    const void *players;
    uint64_t player_bytes;
    const void *tournaments;
    uint64_t tournament_bytes;
} flex_writer_settings;

/** Opens the output that `settings` names. @since 1.0 */
FLEX_API flex_record_writer *flex_record_writer_new(flex_context *context,
                                                    const flex_writer_settings *settings,
                                                    flex_error *error);

/** A record that the format cannot hold is refused, and the writer stays usable. @since 1.0 */
FLEX_API int32_t flex_record_writer_add(flex_record_writer *writer, const flex_record *record,
                                        flex_error *error);

/** Completes the output. Nothing can be added afterwards. @since 1.0 */
FLEX_API int32_t flex_record_writer_finish(flex_record_writer *writer, flex_error *error);

/** If the writer was not finished, a file at its path stays as it was. Accepts NULL. @since 1.0 */
FLEX_API void flex_record_writer_free(flex_record_writer *writer);

FLEX_END_DECLS

#endif
