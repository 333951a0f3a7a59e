/* The commands `replay` and `convert`. */
#include "output.h"
#include "progress.h"
#include "records.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct tally {
    const call *call;
    flex_record_writer *writer;
    uint64_t good, bad;
    bool warned;
} tally;

static const char *id_of(const flex_record *record) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(flex_record_game(record), &info, NULL);
    return info.id;
}

static flex_record_info info_of(const flex_record *record) {
    flex_record_info info = FLEX_INIT(flex_record_info);
    flex_record_describe(record, &info, NULL);
    return info;
}

static cJSON *game_json(const flex_record *record, const flex_error *error,
                        const flex_reader_place *place) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ok", !error);
    json_add_count(json, "number", place->number);
    json_add_count(json, "plies", place->plies);
    if (error) {
        json_add_count(json, "line", place->line);
        cJSON_AddStringToObject(json, "error", error->message);
        return json;
    }
    const flex_record_info info = info_of(record);
    char position[FLEX_MAX_TEXT] = "";
    flex_game_position(flex_record_game(record), position, sizeof position, NULL);
    cJSON_AddStringToObject(json, "game", id_of(record));
    if (info.also_fits[0]) {
        json_add_words(json, "also_fits", info.also_fits, " ");
    }
    json_add_result(json, "result", info.result);
    if (termination_name(info.termination)) {
        cJSON_AddStringToObject(json, "termination", termination_name(info.termination));
    }
    const char *winner = info.result < 0 ? "" : player_name(flex_record_game(record), info.result);
    cJSON_AddStringToObject(json, "position", position);
    cJSON *tags = info.tag_count ? cJSON_AddObjectToObject(json, "tags") : NULL;
    flex_tag tag = FLEX_INIT(flex_tag);
    for (uint32_t i = 0; flex_record_tag(record, i, &tag, NULL) == FLEX_OK; i++) {
        if (!cJSON_GetObjectItemCaseSensitive(tags, tag.name)) {
            cJSON_AddStringToObject(tags, tag.name, tag.text);
        }
        if (!strcasecmp(tag.name, winner) && !cJSON_HasObjectItem(json, "winner")) {
            cJSON_AddStringToObject(json, "winner", tag.text);
        }
    }
    return json;
}

static void print_game(const flex_record *record, const flex_reader_place *place) {
    const flex_record_info info = info_of(record);
    printf("%" PRIu64 ": %s, %" PRIu64 " plies, %s", place->number, id_of(record), place->plies,
           info.result == FLEX_RESULT_NONE ? "unfinished"
                                           : result_text(flex_record_game(record), info.result));
    if (termination_name(info.termination)) {
        printf(" (%s)", termination_name(info.termination));
    }
    flex_tag tag = FLEX_INIT(flex_tag);
    for (uint32_t i = 0; flex_record_tag(record, i, &tag, NULL) == FLEX_OK; i++) {
        if (!strcmp(tag.name, "Black") || !strcmp(tag.name, "White")) {
            printf("; %s: %s", tag.name, tag.text);
        }
    }
    printf(info.also_fits[0] ? " (it also fits %s; --game chooses)\n" : "%s\n", info.also_fits);
}

static bool check_game(void *user, flex_record *record, const flex_error *error,
                       const flex_reader_place *place) {
    tally *count = user;
    ++*(error ? &count->bad : &count->good);
    if (!error && flag_text(count->call, "quiet")) {
        return false;
    }
    if (json_flag(count->call)) {
        print_json(game_json(record, error, place));
    } else if (error) {
        refuse(error);
    } else {
        print_game(record, place);
    }
    return false;
}

static int replay(const call *c) {
    tally count = {.call = c};
    int status = EXIT_DONE;
    for (int i = 0; i < c->operand_count; i++) {
        status |= visit_records(c, c->operands[i], check_game, &count);
    }
    if (!json_flag(c) && count.good + count.bad) {
        printf("%" PRIu64 " good, %" PRIu64 " bad\n", count.good, count.bad);
    }
    return status;
}

/* Removes the half-written file, then dies of the signal, as a shell expects. */
static void stop_if_interrupted(flex_record_writer *writer) {
    if (interrupted()) {
        flex_record_writer_free(writer);
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(SIGINT);
        exit(EXIT_REFUSED);
    }
}

static bool convert_game(void *user, flex_record *record, const flex_error *error,
                         const flex_reader_place *place) {
    tally *count = user;
    flex_error refusal = FLEX_INIT(flex_error);
    stop_if_interrupted(count->writer);
    if (error) {
        refuse(error);
    } else if (flex_record_writer_add(count->writer, record, &refusal) == FLEX_ERROR_IO) {
        exit(refuse(&refusal));
    } else if (refusal.code < 0) {
        complain("game %" PRIu64 ": %s", place->number, refusal.message);
    } else if (info_of(record).also_fits[0] && !count->warned) {
        complain("game %" PRIu64 " is taken as %s, but also fits %s; --game chooses", place->number,
                 id_of(record), info_of(record).also_fits);
        count->warned = true;
    }
    ++*(error || refusal.code < 0 ? &count->bad : &count->good);
    return false;
}

static int convert(const call *c) {
    const char *target = c->operand_count > 1 ? c->operands[1] : "-";
    tally count = {.call = c, .writer = open_writer(c, target, format_flag(c, "to"))};
    if (!count.writer) {
        return EXIT_REFUSED;
    }
    if (strcmp(target, "-") != 0) {
        catch_interrupt();
    }
    const int status = visit_records(c, c->operands[0], convert_game, &count);
    stop_if_interrupted(count.writer);
    flex_error error = FLEX_INIT(flex_error);
    if (count.bad && count.good && is_same_file(c->operands[0], target)) {
        complain("%s is left as it was, since writing over it would lose the bad games", target);
    } else if (count.good && flex_record_writer_finish(count.writer, &error) < 0) {
        refuse(&error);
    } else if (count.good && count.bad) {
        complain("%" PRIu64 " written, %" PRIu64 " left out", count.good, count.bad);
    }
    flex_record_writer_free(count.writer);
    return count.bad || error.code < 0 ? EXIT_REFUSED : status;
}

static const flag replay_flags[] = {
    READING_FLAGS, {"quiet", NULL, "print only the bad games and the totals"}, {0}};

static const flag convert_flags[] = {
    READING_FLAGS, {"to", "FORMAT", "the format to write (by OUTPUT's ending, else flex)"}, {0}};

const command replay_command = {.name = "replay",
                                .operands = "FILE...",
                                .summary = "check files of game records",
                                .min_operands = 1,
                                .max_operands = INT32_MAX,
                                .flags = replay_flags,
                                .shared = TAKES_JSON,
                                .run = replay};

const command convert_command = {.name = "convert",
                                 .operands = "FILE [OUTPUT]",
                                 .summary = "write records in another format",
                                 .min_operands = 1,
                                 .max_operands = 2,
                                 .flags = convert_flags,
                                 .run = convert};
