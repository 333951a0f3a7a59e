#include "learn/train/rounds.h"

#include "core/error.h"
#include "core/system.h"
#include "tree/threads.h"

typedef struct job {
    flex_round *round;
    atomic_uint dealt;
    atomic_bool failed;
    flex_error error; /* the first thread's to fail */
} job;

static void play_share(void *shared, uint32_t thread, flex_poller *poller) {
    (void)thread;
    job *work = shared;
    flex_round *round = work->round;
    flex_error error = flex_blank_error();
    flex_agent *agent = flex_agent_new(round->game, round->network, round->nodes, &error);
    flex_agent *opponent = agent && round->opponent
                               ? flex_agent_new(round->game, round->opponent, round->nodes, &error)
                               : NULL;
    while (error.code == FLEX_OK && !poller->stopped && !atomic_load(&work->failed)) {
        const uint32_t index = atomic_fetch_add(&work->dealt, 1);
        if (index >= round->count ||
            (index && round->deadline > 0 && flex_now() > round->deadline)) {
            break;
        }
        uint64_t seed = round->seed + index;
        const void *packet;
        const int32_t got =
            opponent ? flex_play_pair(agent, opponent, flex_random(&seed), poller, &error)
                     : flex_self_play(agent, flex_random(&seed), poller, &packet, &error);
        if (got >= 0 && opponent) {
            atomic_fetch_add(&round->pairs, 1);
            atomic_fetch_add(&round->half_points, (uint32_t)got);
        } else if (got > 0) {
            memcpy(round->packets + atomic_fetch_add(&round->bytes, (uint64_t)got), packet,
                   (size_t)got);
        }
    }
    if (error.code != FLEX_OK && !atomic_exchange(&work->failed, true)) {
        work->error = error;
    }
    flex_agent_free(agent);
    flex_agent_free(opponent);
}

int32_t flex_play_round(flex_round *round, flex_limits *limits, flex_error *error) {
    job work = {.round = round};
    flex_run_threads(limits, round->threads, play_share, &work);
    return atomic_load(&work.failed) ? flex_forward(error, work.error.code, &work.error) : FLEX_OK;
}
