#include "analysis/stable/automaton.h"

#include "analysis/odds/diagram.h"

static void
step_clear(void *data)
{
    g_free(((hs_step_t *) data)->next);
}

static hs_diagram_t *
diagram_of(const hs_catalogue_t *catalogue, const hs_rule_t *rule)
{
    bool every[HS_MAX_ALLELES];
    memset(every, true, sizeof(every));
    g_autofree hs_association_t *alone = g_new0(hs_association_t, catalogue->genes->len);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        hs_lumped_init(&alone[g].locus, hs_gene_at(catalogue->genes, g), every, HS_HEALTH_OFF);
        alone[g].block = g;
    }
    return hs_diagram_new(alone, rule, NULL);
}

/* Adds the step of a level, whose states are the nodes `before`, and returns the nodes after it. */
static GPtrArray *
add_step(GArray *steps, const hs_diagram_t *diagram, size_t level, const GPtrArray *before)
{
    const hs_lumped_locus_t *locus = hs_diagram_locus(diagram, level);
    size_t num_pairs = locus->gene->num_pairs;
    hs_step_t step = { locus->gene, before->len, .next = g_new(uint16_t, before->len * num_pairs) };
    GPtrArray *after = g_ptr_array_new();
    g_autofree size_t *state_after = g_new0(size_t, diagram->nodes->len);
    for (size_t i = 0; i < before->len * num_pairs; i++) {
        hs_decision_t *node = before->pdata[i / num_pairs];
        if (node->level == level) {
            node = node->next[hs_lumped_pair_of(locus, (hs_pair_t) (i % num_pairs))];
        }
        if (node->index != 0 && state_after[node->index] == 0) {
            g_ptr_array_add(after, node);
            state_after[node->index] = after->len;
        }
        step.next[i] = node->index != 0 ? (uint16_t) (state_after[node->index] - 1) : HS_RULED_OUT;
    }
    step.num_after = after->len;
    g_array_append_val(steps, step);
    return after;
}

GArray *
hs_automaton_new(const hs_catalogue_t *catalogue, const hs_rule_t *rule)
{
    g_autoptr(hs_diagram_t) diagram = diagram_of(catalogue, rule);
    if (diagram == NULL || diagram->nodes->len >= HS_RULED_OUT) {
        return NULL;
    }
    GArray *steps = hs_owning_array(hs_step_t, step_clear);
    if (diagram->holds->index == 0) {
        /* It takes a step to fail. */
        hs_step_t step = { catalogue->sex, 1, 1, g_new(uint16_t, catalogue->sex->num_pairs) };
        memset(step.next, 0xFF, catalogue->sex->num_pairs * sizeof(*step.next));
        return g_array_append_val(steps, step);
    }
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    g_ptr_array_add(states, (void *) diagram->holds);
    for (size_t level = 0; level < diagram->loci->len; level++) {
        if (hs_diagram_locus(diagram, level)->asked) {
            g_autoptr(GPtrArray) before = states;
            states = add_step(steps, diagram, level, before);
        }
    }
    return steps;
}

hs_variable_t *
hs_step_constrain(const hs_step_t *self, hs_network_t *network, hs_variable_t *state,
                  const hs_unknown_t *pair)
{
    hs_variable_t *after =
        self->num_after > 1 ? hs_network_variable(network, self->num_after) : NULL;
    hs_factor_rows_t rows = hs_network_factor(network, state, pair->variable, after);
    for (size_t from = 0; from < self->num_states; from++) {
        for (size_t i = 0; i < pair->count; i++) {
            hs_pair_t value = pair->values != NULL ? pair->values[i] : (hs_pair_t) i;
            uint16_t next = hs_step_next(self, from, value);
            hs_factor_rows_add(&rows, from, value, next, next != HS_RULED_OUT);
        }
    }
    return after;
}
