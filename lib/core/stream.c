#include "core/stream.h"

#include <string.h>

void flex_stream_start(flex_stream *stream) {
    stream->sum = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte;
        for (uint32_t bit = 0; bit < 32; bit++) {
            sum = sum >> 1 ^ (sum & 1 ? UINT32_C(0xedb88320) : 0);
            stream->sums[bit / 8][byte] = sum;
        }
    }
}

static void add_to_sum(flex_stream *stream, const uint8_t *bytes, size_t count) {
    uint32_t sum = stream->sum;
    for (; count >= 4; count -= 4, bytes += 4) {
        sum = stream->sums[3][(sum ^ bytes[0]) & 255] ^
              stream->sums[2][(sum >> 8 ^ bytes[1]) & 255] ^
              stream->sums[1][(sum >> 16 ^ bytes[2]) & 255] ^ stream->sums[0][sum >> 24 ^ bytes[3]];
    }
    for (size_t i = 0; i < count; i++) {
        sum = sum >> 8 ^ stream->sums[0][(sum ^ bytes[i]) & 255];
    }
    stream->sum = sum;
}

uint32_t flex_checksum(const void *bytes, size_t count) {
    flex_stream stream;
    flex_stream_start(&stream);
    add_to_sum(&stream, bytes, count);
    return ~stream.sum;
}

void flex_stream_put(flex_stream *stream, const void *bytes, size_t count) {
    add_to_sum(stream, bytes, count);
    if (stream->file) {
        stream->failed = stream->failed || fwrite(bytes, 1, count, stream->file) != count;
    } else {
        memcpy(stream->out, bytes, count);
        stream->out += count;
    }
}

void flex_stream_get(flex_stream *stream, void *bytes, size_t count) {
    stream->failed = stream->failed || (stream->file ? fread(bytes, 1, count, stream->file) != count
                                                     : count > stream->left);
    if (stream->failed) {
        memset(bytes, 0, count);
    } else if (!stream->file) {
        memcpy(bytes, stream->in, count);
        stream->in += count;
        stream->left -= count;
    }
    add_to_sum(stream, bytes, count);
}

void flex_put_number(flex_stream *stream, uint64_t number, uint32_t size) {
    uint8_t bytes[8];
    flex_encode_number(bytes, number, size);
    flex_stream_put(stream, bytes, size);
}

uint64_t flex_get_number(flex_stream *stream, uint32_t size) {
    uint8_t bytes[8];
    flex_stream_get(stream, bytes, size);
    return flex_decode_number(bytes, size);
}
