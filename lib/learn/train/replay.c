#include "learn/train/replay.h"

#include "core/error.h"
#include "core/memory.h"

#include <math.h>

enum { MOST_BYTES = 160 << 20, FIRST_CAPACITY = 1 << 12 };

/* Whether the model can take a sample without reading beyond its weights. */
static bool is_sound(const flex_shape *shape, const char *bytes) {
    flex_sample front;
    memcpy(&front, bytes, sizeof front);
    bool sound = front.mover < 2 && fabsf(front.target) < 1e6F;
    uint64_t taken[FLEX_SITE_WORDS] = {0};
    const uint32_t inputs = flex_shape_inputs(shape);
    for (uint32_t word = 0; 64 * word < inputs; word++) {
        uint64_t bits;
        memcpy(&bits, bytes + sizeof front + 8 * word, 8);
        while (bits) {
            const uint32_t input = 64 * word + flex_pop(&bits);
            const uint32_t site = input % shape->sites;
            const uint64_t mark = input < shape->kinds * shape->sites ? flex_bit(site % 64) : 0;
            sound &= input < inputs && !(taken[site / 64] & mark);
            taken[site / 64] |= mark;
        }
    }
    return sound;
}

/* The number of samples in the packets, or -1 if they are damaged. */
static int64_t check(const flex_shape *shape, const char *at, uint64_t bytes) {
    const uint32_t size = flex_sample_bytes(shape);
    int64_t count = 0;
    for (flex_packet packet; bytes >= sizeof packet; count += packet.count) {
        memcpy(&packet, at, sizeof packet);
        at += sizeof packet;
        bytes -= sizeof packet;
        const uint64_t length = (uint64_t)packet.count * size;
        if (packet.shape_sum != flex_shape_sum(shape) || length > bytes || length > INT32_MAX ||
            packet.checksum != flex_hash_bytes(at, (uint32_t)length)) {
            return -1;
        }
        for (const char *end = at + length; at < end; at += size) {
            if (!is_sound(shape, at)) {
                return -1;
            }
        }
        bytes -= length;
    }
    return bytes ? -1 : count;
}

int32_t flex_replay_add(flex_replay *replay, const void *packets, uint64_t bytes,
                        flex_error *error) {
    const uint32_t size = flex_sample_bytes(replay->shape);
    const int64_t count = bytes <= INT32_MAX ? check(replay->shape, packets, bytes) : -1;
    if (count < 0) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "the samples are damaged, or were played by a network of another shape");
    }
    const uint64_t needed = replay->added + (uint64_t)count;
    if (needed > replay->capacity && replay->capacity < MOST_BYTES / size) {
        const uint64_t wanted = FIRST_CAPACITY + 2 * needed;
        const uint32_t capacity = wanted < MOST_BYTES / size ? (uint32_t)wanted : MOST_BYTES / size;
        char *larger = flex_resize(replay->context, replay->samples, capacity, size, error);
        if (!larger) {
            return FLEX_ERROR_MEMORY;
        }
        replay->samples = larger;
        replay->capacity = capacity;
    }
    int32_t games = 0;
    for (const char *at = packets; at < (const char *)packets + bytes; games++) {
        flex_packet packet;
        memcpy(&packet, at, sizeof packet);
        for (at += sizeof packet; packet.count--; at += size) {
            memcpy(replay->samples + (size_t)(replay->added++ % replay->capacity) * size, at, size);
        }
    }
    return games;
}

/* The older half was played by networks that knew much less. */
const flex_sample *flex_replay_draw(const flex_replay *replay, uint64_t *random) {
    const uint64_t half = (replay->added + 1) / 2;
    const uint32_t back = flex_below(flex_random(random),
                                     half < replay->capacity ? (uint32_t)half : replay->capacity);
    const size_t index = (size_t)((replay->added - 1 - back) % replay->capacity);
    return (const flex_sample *)(replay->samples + index * flex_sample_bytes(replay->shape));
}
