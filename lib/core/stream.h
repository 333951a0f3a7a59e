/* Reading and writing little-endian numbers under a running CRC-32. */
#ifndef FLEX_CORE_STREAM_H
#define FLEX_CORE_STREAM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Bytes on their way to or from memory or a file, summed as they pass. */
typedef struct flex_stream {
    FILE *file;
    uint8_t *out;
    const uint8_t *in;
    uint64_t left; /* of `in` */
    bool failed;
    uint32_t sum;
    uint32_t sums[4][256]; /* of each byte, followed by 0 to 3 zeros */
} flex_stream;

/* Starts the sum, whose complement is the CRC of all that has passed. */
void flex_stream_start(flex_stream *stream);

/* The CRC-32 of bytes in memory. */
uint32_t flex_checksum(const void *bytes, size_t count);

void flex_stream_put(flex_stream *stream, const void *bytes, size_t count);
void flex_put_number(flex_stream *stream, uint64_t number, uint32_t size);

/* These give zeros once the bytes have run out. */
void flex_stream_get(flex_stream *stream, void *bytes, size_t count);
uint64_t flex_get_number(flex_stream *stream, uint32_t size);

static inline uint8_t *flex_encode_number(uint8_t *bytes, uint64_t number, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
    return bytes + size;
}

static inline uint64_t flex_decode_number(const uint8_t *bytes, uint32_t size) {
    uint64_t number = 0;
    for (uint32_t i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

#endif
