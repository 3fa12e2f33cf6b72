#include "analysis/stable/look_parts.h"

#include "analysis/stable/sets.h"
#include "core/catalogue/rule_parts.h"

/* Joins the clauses that share a gene. The rules are by the least gene of each set, or NULL. */
static void
join_clauses(const hs_catalogue_t *catalogue, const GPtrArray *clauses, hs_rule_t **rules)
{
    g_autofree size_t *sets = hs_sets_new(catalogue->genes->len);
    g_autofree size_t *firsts = g_new0(size_t, clauses->len + 1);
    for (size_t c = 0; c < clauses->len; c++) {
        bool reads[HS_MAX_GENES] = { false };
        hs_rule_genes(clauses->pdata[c], reads);
        firsts[c] = catalogue->sex->index;
        for (size_t g = 0, met = 0; g < catalogue->genes->len; g++) {
            if (reads[g]) {
                firsts[c] = met++ == 0 ? g : firsts[c];
                hs_sets_join(sets, firsts[c], g);
            }
        }
    }
    for (size_t c = 0; c < clauses->len; c++) {
        hs_rule_t **rule = &rules[hs_sets_find(sets, firsts[c])];
        hs_rule_t *clause = hs_rule_ref(clauses->pdata[c]);
        *rule = *rule != NULL ? hs_rule_and(*rule, clause) : clause;
    }
}

/* Saying again what is narrowed keeps impossible pairs from adding states. Takes the rule. */
static GArray *
automaton_within(const hs_look_parts_t *self, const hs_catalogue_t *catalogue, hs_rule_t *rule)
{
    g_autoptr(hs_rule_t) within = rule;
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(rule, reads);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        if (reads[g] && self->possible[g] != NULL) {
            within = hs_rule_and(within,
                                 hs_rule_pairs(hs_gene_at(catalogue->genes, g), self->possible[g]));
        }
    }
    return hs_automaton_new(catalogue, within);
}

hs_look_parts_t *
hs_look_parts_new(const hs_catalogue_t *catalogue, const hs_rule_t *look)
{
    hs_look_parts_t *self = g_new0(hs_look_parts_t, 1);
    self->automata = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    g_autoptr(GPtrArray) clauses = hs_rule_parts(look);
    while (clauses->len > 0 && ((hs_rule_t *) clauses->pdata[0])->kind == HS_RULE_PAIRS) {
        const hs_rule_t *test = clauses->pdata[0];
        bool *possible = self->possible[test->gene->index] = g_new0(bool, test->gene->num_pairs);
        memcpy(possible, test->pairs, test->num_pairs);
        g_ptr_array_remove_index(clauses, 0);
    }
    hs_rule_t *rules[HS_MAX_GENES] = { NULL };
    join_clauses(catalogue, clauses, rules);
    bool tangled = false;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        GArray *automaton = rules[g] != NULL ? automaton_within(self, catalogue, rules[g]) : NULL;
        tangled |= rules[g] != NULL && automaton == NULL;
        if (automaton != NULL) {
            g_ptr_array_add(self->automata, automaton);
            HS_FOR_EACH (const hs_step_t, step, automaton) {
                self->automaton_of[step->gene->index] = automaton;
            }
        }
    }
    if (tangled) {
        g_clear_pointer(&self, hs_look_parts_free);
    }
    return self;
}

void
hs_look_parts_free(hs_look_parts_t *self)
{
    for (size_t g = 0; g < HS_MAX_GENES; g++) {
        g_free(self->possible[g]);
    }
    g_ptr_array_unref(self->automata);
    g_free(self);
}
