/* The bytes of a network, as docs/training.md lays them down. */
#ifndef FLEX_KNOWLEDGE_NETWORK_FILE_H
#define FLEX_KNOWLEDGE_NETWORK_FILE_H

#include "knowledge/network_shape.h"

enum { FLEX_TRAINING_DONE = 1 << 16, FLEX_MAX_NETWORK_BYTES = 1 << 28 };

/* All of a file but the weights. */
typedef struct flex_network_header {
    char game[FLEX_MAX_TEXT];
    uint64_t games;    /* of self-play */
    uint32_t progress; /* of the run that wrote it, up to FLEX_TRAINING_DONE */
    uint32_t
        by_margin; /* 1 if the output is the final lead, and 0 if it is the log-odds of a win */
    uint32_t unit; /* the evaluation for an output of 1 */
    int32_t own_weight; /* of the game's `evaluate`, in 1 / FLEX_INPUT_ONE */
    uint32_t scale;     /* the expected result is tanh(evaluation / scale) */
    flex_shape shape;
} flex_network_header;

/* Where the parts start in a file. Each has the first side's weights, and then the second's. */
typedef struct flex_network_parts {
    uint64_t rows;    /* 16 bits each */
    uint64_t outputs; /* a byte for each stage and hidden unit */
    uint64_t tables;  /* a byte for each stage and entry */
    uint64_t size;    /* of the whole file */
} flex_network_parts;

flex_network_parts flex_network_parts_of(const flex_network_header *header);

/* Writes the header and the checksum around weights that are in place already. */
void flex_network_seal(const flex_network_header *header, uint8_t *file);

/* Reads and checks a file's header. Only a file that the library made itself is `trusted`, which
 * spares it the checksum. */
int32_t flex_network_parse(flex_network_header *header, const uint8_t *file, uint64_t size,
                           bool trusted, flex_error *error);

#endif
