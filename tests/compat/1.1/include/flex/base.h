/* Version, errors, limits and the types that every part of libflex shares. */
#ifndef FLEX_BASE_H
#define FLEX_BASE_H

#include <stddef.h>
#include <stdint.h>

#define FLEX_VERSION_MAJOR 1
#define FLEX_VERSION_MINOR 1
#define FLEX_VERSION_PATCH 0

/** A version as one number that sorts in order. */
#define FLEX_VERSION_OF(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))

/** The version of these headers. */
#define FLEX_VERSION FLEX_VERSION_OF(FLEX_VERSION_MAJOR, FLEX_VERSION_MINOR, FLEX_VERSION_PATCH)

#if defined(_WIN32) && defined(FLEX_BUILDING_DLL)
#define FLEX_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define FLEX_API __attribute__((visibility("default")))
#else
#define FLEX_API
#endif

#ifdef __cplusplus
extern "C++" { /* in case the header is included inside extern "C" */
template <typename T> inline T flex_initialised() {
    T value = T();
    value.size = sizeof(T);
    return value;
}
}
#define FLEX_INIT(type) flex_initialised<type>()
#define FLEX_BEGIN_DECLS extern "C" {
#define FLEX_END_DECLS }
#else
/** Initialises any public struct: `flex_error error = FLEX_INIT(flex_error);` */
#define FLEX_INIT(type)                                                                            \
    { .size = sizeof(type) }
#define FLEX_BEGIN_DECLS
#define FLEX_END_DECLS
#endif

FLEX_BEGIN_DECLS

/** Limits that hold for every game. */
enum {
    FLEX_MAX_PLAYERS = 6,
    FLEX_MAX_MOVES = 4096,    /**< legal moves in one position */
    FLEX_MAX_SITES = 512,     /**< cells, corners, sides, hands and buttons together */
    FLEX_MAX_CLICKS = 64,     /**< clicks in one move, the commit included */
    FLEX_MAX_PATH = 128,      /**< sites on one move's path */
    FLEX_MAX_MOVE_TEXT = 256, /**< bytes in a move's text, the NUL included */
    FLEX_MAX_TEXT = 4096      /**< bytes in a game's name or a position's text, the NUL included */
};

/** What a call returns. Later releases may add codes: treat any negative value as a failure. */
enum {
    FLEX_OK = 0,
    FLEX_ERROR_ARGUMENT = -1,     /**< a null handle, an index out of range, a struct too small */
    FLEX_ERROR_MEMORY = -2,       /**< the allocator refused */
    FLEX_ERROR_BUFFER = -3,       /**< the caller's buffer is too short */
    FLEX_ERROR_UNKNOWN_GAME = -4, /**< no game has that id or number */
    FLEX_ERROR_OPTION = -5,       /**< an unknown option, a bad value, or options that conflict */
    FLEX_ERROR_POSITION = -6,     /**< the text is no position of this game */
    FLEX_ERROR_MALFORMED = -7,    /**< the text is no move of this game in any position */
    FLEX_ERROR_ILLEGAL = -8,      /**< the move may not be played here */
    FLEX_ERROR_AMBIGUOUS = -9,    /**< the text fits several legal moves */
    FLEX_ERROR_PLUGIN = -10,      /**< a descriptor or a plug-in file was refused */
    FLEX_ERROR_HOOK = -11,        /**< a game's hook failed or broke its contract */
    FLEX_ERROR_UNSUPPORTED = -12, /**< this game or this build cannot do that */
    FLEX_ERROR_STOPPED = -13,     /**< the caller stopped a call that has no partial answer */
    FLEX_ERROR_IO = -14,          /**< a file or stream could not be read or written */
    FLEX_ERROR_FORMAT = -15,      /**< a stored record or table is damaged */
    FLEX_ERROR_VERSION = -16,     /**< it was made for or by a newer libflex */
    FLEX_ERROR_LIMIT = -17        /**< the input is past a stated limit */
};

/** Why a call failed. A call that succeeds leaves it alone. */
typedef struct flex_error {
    uint32_t size;
    int32_t code;      /**< a FLEX_ERROR_ code */
    int32_t offset;    /**< the byte of the caller's text where the fault starts, or -1 */
    char message[500]; /**< names the cause; holds no control characters */
    /** For a refused move, position, option or game id: the cause, as in flex_message. Empty for
     * other errors. @since 1.1 */
    char key[48];
    char arguments[464]; /**< of `key`, parted by tabs. @since 1.1 */
} flex_error;

/** A move: opaque, and valid only in the position that produced it. Store its text instead. */
typedef uint64_t flex_move;

/** The one value that is never a move. */
#define FLEX_NO_MOVE UINT64_MAX

/** A result is the winner's index, from 0, or one of these. */
enum {
    FLEX_RESULT_NONE = -1, /**< the game goes on, or its result is not known */
    FLEX_RESULT_DRAW = -2,
    FLEX_RESULT_SOLVED = -3,
    FLEX_RESULT_FAILED = -4
};

/** How far a long call has come. */
typedef struct flex_progress {
    uint32_t size;
    uint32_t depth;  /**< plies or layers finished, where the work has them */
    uint64_t nodes;  /**< positions or games so far */
    double seconds;  /**< since the call began */
    double fraction; /**< from 0 to 1, or negative where the end cannot be foreseen */
} flex_progress;

/** Called on the caller's thread about every 20 ms. Returns nonzero to stop the call. */
typedef int32_t (*flex_progress_fn)(void *user, const flex_progress *progress);

/** The version of the library that is running, to compare with FLEX_VERSION. @since 1.0 */
FLEX_API uint32_t flex_version(void);

/** The same as text: "1.1.0". @since 1.0 */
FLEX_API const char *flex_version_text(void);

/** A few words for a FLEX_ERROR_ code; never NULL. @since 1.0 */
FLEX_API const char *flex_status_text(int32_t code);

FLEX_END_DECLS

#endif
