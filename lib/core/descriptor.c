/* Checking a descriptor from outside the library, and bringing it up to today's sizes. */
#include "core/caller.h"
#include "core/context.h"
#include "core/error.h"
#include "core/options.h"

#define MALFORMED(error, id, format, ...)                                                          \
    flex_fail(error, FLEX_ERROR_PLUGIN, "the descriptor of %.64s " format, id, __VA_ARGS__)

enum { LONGEST_NAME = 63, LARGEST_CONFIG = 1 << 28, LARGEST_QUIET_LIMIT = 100000 };

static bool is_name(const char *name) {
    if (!name || !name[0] || name[0] == '-' || strlen(name) > LONGEST_NAME) {
        return false;
    }
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")] == '\0';
}

/* A struct that is too small for its required fields, or from a newer release, is refused. */
static int32_t read_part(void *full, size_t full_size, const void *given, size_t least,
                         const char *type, flex_error *error) {
    uint32_t size;
    memset(full, 0, full_size);
    memcpy(&size, given, sizeof size);
    if (size < least) {
        return flex_fail(error, FLEX_ERROR_PLUGIN, "a %s gives its size as %u; use sizeof(%s)",
                         type, (unsigned)size, type);
    }
    flex_error inner = flex_blank_error();
    const int32_t status = flex_read_struct(full, full_size, given, type, &inner);
    if (status < 0) {
        return flex_forward(error, status == FLEX_ERROR_VERSION ? status : FLEX_ERROR_PLUGIN,
                            &inner);
    }
    return FLEX_OK;
}

int32_t flex_hooks_read(flex_hooks *full, const flex_hooks *hooks, const char *id,
                        flex_error *error) {
    if (!hooks) {
        return MALFORMED(error, id, "lacks its %s", "hooks");
    }
    const int32_t status =
        read_part(full, sizeof *full, hooks, offsetof(flex_hooks, result), "flex_hooks", error);
    if (status < 0) {
        return status;
    }
    full->kernels = NULL;
    const char *missing = !full->start                                     ? "start"
                          : !full->mover                                   ? "mover"
                          : !full->moves                                   ? "moves"
                          : !full->apply                                   ? "apply"
                          : !full->gesture                                 ? "gesture"
                          : !full->get_position                            ? "get_position"
                          : !full->set_position                            ? "set_position"
                          : full->unpack && !full->pack                    ? "pack"
                          : full->format_position && !full->parse_position ? "parse_position"
                          : full->parse_position && !full->format_position ? "format_position"
                                                                           : NULL;
    return missing ? MALFORMED(error, id, "lacks the hook `%s`", missing) : FLEX_OK;
}

static const char *option_fault(const flex_option *option) {
    const bool listed = option->type == FLEX_OPTION_CHOICE || option->type == FLEX_OPTION_LETTERS;
    if (option->type > FLEX_OPTION_LETTERS) {
        return "has an unknown type";
    }
    if (listed && (!option->choices || !option->choices[0])) {
        return "has no choices";
    }
    if (option->type == FLEX_OPTION_LETTERS && strlen(option->choices) > 31) {
        return "has more than 31 letters";
    }
    if (listed && option->choices[strcspn(option->choices, " \t\r\n,=:\"")]) {
        return "has a choice that a game's name cannot hold";
    }
    return option->type == FLEX_OPTION_INTEGER && option->min > option->max ? "has an empty range"
                                                                            : NULL;
}

static int32_t read_options(flex_added_game *added, flex_error *error) {
    flex_rules *rules = &added->rules;
    if (rules->option_count > FLEX_MAX_OPTIONS || (rules->option_count && !rules->options)) {
        return MALFORMED(error, rules->id, "must list its options, %d at most", FLEX_MAX_OPTIONS);
    }
    const char *given = (const char *)rules->options;
    rules->options = added->options;
    for (uint32_t i = 0; i < rules->option_count; i++) {
        flex_option *option = &added->options[i];
        const int32_t status = read_part(option, sizeof *option, given,
                                         offsetof(flex_option, reserved), "flex_option", error);
        if (status < 0) {
            return status;
        }
        given += ((const flex_option *)given)->size;
        if (!is_name(option->name)) {
            return MALFORMED(error, rules->id, "has a bad name for option %u", (unsigned)i);
        }
        const char *fault = option_fault(option);
        if (fault) {
            return MALFORMED(error, rules->id, "has an option `%s` that %s", option->name, fault);
        }
    }
    for (uint32_t i = 0; i < flex_option_count(rules); i++) {
        const char *name = flex_option_at(rules, i)->name;
        if (flex_option_find(rules, flex_span_of(name)) != (int32_t)i) {
            return MALFORMED(error, rules->id, "has two options named `%s`", name);
        }
    }
    return FLEX_OK;
}

int32_t flex_descriptor_read(flex_added_game *added, const flex_rules *given, flex_error *error) {
    if (given->size >= offsetof(flex_rules, id) && given->abi > FLEX_ABI) {
        return flex_fail(error, FLEX_ERROR_VERSION,
                         "the descriptor is for ABI %u, and libflex %s has ABI %d: it needs a "
                         "newer libflex",
                         (unsigned)given->abi, flex_version_text(), FLEX_ABI);
    }
    flex_rules *rules = &added->rules;
    int32_t status =
        read_part(rules, sizeof *rules, given, offsetof(flex_rules, user), "flex_rules", error);
    if (status < 0) {
        return status;
    }
    if (!is_name(rules->id) || (rules->alias && !is_name(rules->alias))) {
        return flex_fail(error, FLEX_ERROR_PLUGIN,
                         "a game's id and alias are 1 to %d lower-case letters, digits and hyphens",
                         LONGEST_NAME);
    }
    const char *missing = !rules->abi         ? "abi"
                          : !rules->title     ? "title"
                          : !rules->configure ? "configure"
                                              : NULL;
    if (missing) {
        return MALFORMED(error, rules->id, "lacks its `%s`", missing);
    }
    if (flex_min_players(rules) > flex_max_players(rules) ||
        flex_max_players(rules) > FLEX_MAX_PLAYERS) {
        return MALFORMED(error, rules->id, "must have 1 to %d players", FLEX_MAX_PLAYERS);
    }
    if (rules->config_size > LARGEST_CONFIG) {
        return MALFORMED(error, rules->id, "has a config_size over %d", LARGEST_CONFIG);
    }
    if (rules->quiet_limit > LARGEST_QUIET_LIMIT) {
        return MALFORMED(error, rules->id, "has a quiet_limit over %d", LARGEST_QUIET_LIMIT);
    }
    flex_hooks hooks;
    status = flex_hooks_read(&hooks, rules->hooks, rules->id, error);
    return status < 0 ? status : read_options(added, error);
}
