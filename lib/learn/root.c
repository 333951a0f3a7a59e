/* Gumbel sampling is that of Danihelka and others, "Policy improvement by planning with Gumbel"
 * (2022), with values scaled to their range at the root, and the constants that mctx defaults to.
 */
#include "learn/root.h"

#include <float.h>
#include <math.h>

static const float visit_offset = 50;
static const float value_scale = 0.1F;

/* Each game has generators of its own, so that its search does not depend on the other games. */
enum { FOR_NOISE, FOR_CHOICE };

static uint64_t generator(const flex_forest *forest, uint32_t index, uint32_t purpose) {
    return flex_playout_seed(forest->settings.seed, 2 * (uint64_t)index + purpose);
}

/* Neither 0 nor 1. */
static double uniform(uint64_t *random) {
    return ((double)(flex_random(random) >> 12) + 0.5) * DBL_EPSILON;
}

/* Marsaglia and Tsang's method for a shape of alpha + 1, then brought down to alpha. It gives the
 * logarithm, as the number itself underflows for a small alpha. */
static double log_gamma_variate(uint64_t *random, double alpha) {
    const double d = alpha + 2.0 / 3;
    for (;;) {
        const double radius = sqrt(-2 * log(uniform(random)));
        const double normal = radius * cos(6.283185307179586 * uniform(random));
        const double root = 1 + normal / sqrt(9 * d);
        const double v = root * root * root;
        if (v > 0 && log(uniform(random)) < normal * normal / 2 + d * (1 - v + log(v))) {
            return log(d * v) + log(uniform(random)) / alpha;
        }
    }
}

static float logit_of(const flex_puct_edge *edge) {
    return logf(edge->prior > FLT_MIN ? edge->prior : FLT_MIN);
}

/* A logit of -FLT_MAX gets 0, and not all have it. */
static void softmax(float *numbers, uint32_t count) {
    float highest = -FLT_MAX;
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        highest = numbers[i] > highest ? numbers[i] : highest;
    }
    for (uint32_t i = 0; i < count; i++) {
        sum += numbers[i] = expf(numbers[i] - highest);
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] /= sum;
    }
}

void flex_root_prepare(flex_forest *forest, uint32_t index) {
    const flex_tree_search_settings *settings = &forest->settings;
    const flex_puct_tree *tree = &forest->trees[index];
    const flex_puct_node *root = flex_puct_node_at(tree, 0);
    uint64_t random = generator(forest, index, FOR_NOISE);
    float dirichlet[FLEX_MAX_SITES];
    const bool has_noise = settings->noise > 0;
    if (has_noise) {
        const double alpha =
            settings->noise_alpha > 0 ? settings->noise_alpha : 10.0 / root->edge_count;
        for (uint32_t i = 0; i < root->edge_count; i++) {
            dirichlet[i] = (float)fmax(log_gamma_variate(&random, alpha), -FLT_MAX);
        }
        softmax(dirichlet, root->edge_count);
    }
    for (uint32_t i = 0; i < root->edge_count; i++) {
        float prior = root->edges[i].prior;
        if (settings->gumbel) {
            prior = logit_of(&root->edges[i]) - (float)log(-log(uniform(&random)));
        } else if (has_noise) {
            prior += (float)settings->noise * (dirichlet[i] - prior);
        }
        tree->root_edges[i] = (flex_root_edge){prior, 0};
    }
}

/* The paper's completed values: an unvisited action gets a mean of the network's value and of the
 * visited actions' values, and `scale` turns a value into logits. */
typedef struct completion {
    float unvisited;
    float scale;
} completion;

static completion complete_values(const flex_puct_node *root) {
    float visits = 0;
    float weights = 0;
    float sum = 0;
    uint32_t most_visits = 0;
    for (uint32_t i = 0; i < root->edge_count; i++) {
        const flex_puct_edge *edge = &root->edges[i];
        if (edge->visits) {
            const float weight = edge->prior + FLT_EPSILON;
            visits += (float)edge->visits;
            weights += weight;
            sum += weight * flex_puct_edge_value(root, edge, 0);
            most_visits = edge->visits > most_visits ? edge->visits : most_visits;
        }
    }
    const float unvisited =
        (root->value + (most_visits ? visits * sum / weights : 0)) / (1 + visits);
    float low = 1;
    float high = -1;
    for (uint32_t i = 0; i < root->edge_count; i++) {
        const float value = flex_puct_edge_value(root, &root->edges[i], unvisited);
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    /* Values that differ by no more than rounding are equal. */
    const float range = high - low;
    return (completion){
        unvisited, range > 1e-5F ? (visit_offset + (float)most_visits) * value_scale / range : 0};
}

static float gumbel_score(const flex_puct_tree *tree, uint32_t i, completion values) {
    const flex_puct_node *root = flex_puct_node_at(tree, 0);
    return tree->root_edges[i].noisy_prior +
           values.scale * flex_puct_edge_value(root, &root->edges[i], values.unvisited);
}

/* Each phase visits its `width` best actions equally often, and the next has half as many. Returns
 * how often the action that is due has been visited. */
static uint32_t visits_of_due(uint32_t width, uint32_t simulations, uint32_t done) {
    const uint32_t phases = width > 1 ? flex_highest(width - 1) + 1 : 1;
    for (uint32_t visits = 0;; width /= 2) {
        const uint32_t share = simulations / (phases * width);
        const uint32_t sweeps = share ? share : 1;
        if (width <= 2 || done < sweeps * width) {
            return visits + done / width;
        }
        done -= sweeps * width;
        visits += sweeps;
        width += width == 3;
    }
}

uint32_t flex_root_select_gumbel(const flex_forest *forest, const flex_puct_tree *tree) {
    const flex_puct_node *root = flex_puct_node_at(tree, 0);
    const uint32_t wanted = forest->settings.gumbel;
    const uint32_t due = visits_of_due(wanted < root->edge_count ? wanted : root->edge_count,
                                       forest->settings.simulations, tree->simulations);
    const completion values = complete_values(root);
    uint32_t best = 0;
    float best_score = -FLT_MAX;
    for (uint32_t i = 0; i < root->edge_count; i++) {
        const float score =
            tree->root_edges[i].visits == due ? gumbel_score(tree, i, values) : -FLT_MAX;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static bool is_proved_worse(const flex_puct_node *root, const flex_puct_edge *edge) {
    if (root->result != FLEX_RESULT_NONE) {
        return edge->result != root->result;
    }
    bool has_other = false;
    if (edge->result != FLEX_RESULT_NONE && flex_puct_edge_value(root, edge, 0) < 0) {
        for (uint32_t i = 0; i < root->edge_count; i++) {
            has_other = has_other || root->edges[i].result == FLEX_RESULT_NONE ||
                        flex_puct_edge_value(root, &root->edges[i], 0) >= 0;
        }
    }
    return has_other;
}

/* Where only actions that are proved worse were visited, the priors stand in for the visits. */
static void write_policy(const flex_forest *forest, const flex_puct_node *root, completion values,
                         float *policy) {
    bool by_visits = false;
    for (uint32_t i = 0; !forest->settings.gumbel && i < root->edge_count; i++) {
        by_visits = by_visits || (root->edges[i].visits && !is_proved_worse(root, &root->edges[i]));
    }
    for (uint32_t i = 0; i < root->edge_count; i++) {
        const flex_puct_edge *edge = &root->edges[i];
        if (is_proved_worse(root, edge) || (by_visits && !edge->visits)) {
            policy[i] = -FLT_MAX;
        } else if (by_visits) {
            policy[i] = logf((float)edge->visits);
        } else {
            policy[i] =
                logit_of(edge) + values.scale * flex_puct_edge_value(root, edge, values.unvisited);
        }
    }
    softmax(policy, root->edge_count);
}

/* The best by visits or by the policy, and then by score. Adding Gumbel noise to logits and taking
 * the highest draws from their softmax. */
static uint32_t choose(const flex_batch *batch, uint32_t index, const float *policy,
                       completion values) {
    const flex_tree_search_settings *settings = &batch->forest->settings;
    const flex_puct_tree *tree = &batch->forest->trees[index];
    const flex_puct_node *root = flex_puct_node_at(tree, 0);
    const bool draws = settings->temperature > 0 &&
                       flex_batch_slot(batch, index)->plies <= settings->temperature_plies - 1;
    uint64_t random = generator(batch->forest, index, FOR_CHOICE);
    uint32_t best = 0;
    double best_rank = -INFINITY;
    float best_score = 0;
    for (uint32_t i = 0; i < root->edge_count; i++) {
        if (settings->gumbel ? is_proved_worse(root, &root->edges[i]) : policy[i] == 0) {
            continue;
        }
        const double rank =
            settings->gumbel ? (double)tree->root_edges[i].visits
            : draws ? log((double)policy[i]) - settings->temperature * log(-log(uniform(&random)))
                    : (double)policy[i];
        const float score = settings->gumbel
                                ? gumbel_score(tree, i, values)
                                : flex_puct_edge_value(root, &root->edges[i], values.unvisited);
        if (rank > best_rank || (rank == best_rank && score > best_score)) {
            best = i;
            best_rank = rank;
            best_score = score;
        }
    }
    return best;
}

void flex_root_report(const flex_batch *batch, uint32_t index,
                      const flex_tree_search_results *results) {
    const flex_puct_node *root = flex_puct_node_at(&batch->forest->trees[index], 0);
    const completion values = complete_values(root);
    const size_t row = (size_t)index * batch->observer.spaces.actions;
    float policy[FLEX_MAX_SITES];
    float mean = 0;
    write_policy(batch->forest, root, values, policy);
    for (uint32_t i = 0; i < root->edge_count; i++) {
        const flex_puct_edge *edge = &root->edges[i];
        const size_t at = row + flex_site_action(&batch->observer, root->mover, edge->site);
        const float value = flex_puct_edge_value(root, edge, values.unvisited);
        mean += policy[i] * value;
        if (results->visits) {
            results->visits[at] = edge->visits;
        }
        if (results->policies) {
            results->policies[at] = policy[i];
        }
        if (results->action_values) {
            results->action_values[at] = value;
        }
    }
    const bool proved = root->result != FLEX_RESULT_NONE;
    if (results->actions) {
        const uint32_t site = root->edges[choose(batch, index, policy, values)].site;
        results->actions[index] = (int32_t)flex_site_action(&batch->observer, root->mover, site);
    }
    if (results->values) {
        results->values[index] =
            proved ? (float)flex_outcome_for(root->result, root->mover) : fminf(1, fmaxf(-1, mean));
    }
    if (results->proved) {
        results->proved[index] = proved;
    }
}
