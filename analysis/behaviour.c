#include "analysis/behaviour.h"

#include "core/catalogue/gene_words.h"
#include "core/ranking.h"

#include <math.h>

enum { MOST_NAMED = 3 };
static const double WORTH_TELLING = 0.01;

typedef enum { LOST, RARER, KEPT, COMMONER, NEW, NUM_CHANGES } change_t;

GArray *
hs_behaviours_new(void)
{
    return g_array_new(false, false, sizeof(hs_behaviour_t));
}

void
hs_behaviours_add(GArray *self, const hs_gene_t *gene, const hs_outcome_t *outcome,
                  hs_estimate_t before, hs_estimate_t after)
{
    hs_behaviour_t added = { gene, outcome, before, after, fmax(before.value, after.value) };
    g_array_append_vals(self, &added, added.weight > 0);
}

/* A behaviour is kept if it moves by less than a tenth of itself, and by under 5 horses in 100. */
static change_t
change_of(const hs_behaviour_t *self)
{
    double before = self->before.value, after = self->after.value;
    if (fabs(after - before) < fmin(0.1 * self->weight, 0.05)) {
        return KEPT;
    }
    return after == 0 ? LOST : before == 0 ? NEW : after < before ? RARER : COMMONER;
}

/* Names such as "Echoing" and "Mixed brew" say little without their gene. */
static char *
behaviour_text(const hs_behaviour_t *self, change_t change)
{
    const char *name = self->outcome->name;
    bool plain = hs_same_letters(name, self->gene->name);
    g_autofree char *gene = hs_gene_exact_words(self->gene);
    hs_phrase_t before = hs_phrase("%s to ", hs_known_percent_text(self->before).text);
    return g_strdup_printf("%c%s (%s%s%s%s)", g_ascii_tolower(name[0]), name + 1, plain ? "" : gene,
                           plain ? "" : ", ", change == KEPT ? "" : before.text,
                           hs_known_percent_text(self->after).text);
}

char *
hs_behaviours_text(GArray *self, const char *span, hs_node_t *data)
{
    static const char *const words[] = { "Lost", "Rarer", "Kept", "Commoner", "New" };
    hs_sort_largest_first(self, hs_behaviour_t, weight);
    hs_node_t *list = hs_json_list(data, "behaviour");
    HS_FOR_EACH (const hs_behaviour_t, behaviour, self) {
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "gene", behaviour->gene->key);
        hs_json_text(entry, "outcome", behaviour->outcome->id);
        hs_json_estimate(entry, "before", behaviour->before);
        hs_json_estimate(entry, "after", behaviour->after);
    }
    g_autoptr(GString) text = g_string_new("");
    for (change_t change = 0; change < NUM_CHANGES; change++) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
        HS_FOR_EACH (const hs_behaviour_t, behaviour, self) {
            if (behaviour->weight >= WORTH_TELLING && change_of(behaviour) == change) {
                g_ptr_array_add(texts, behaviour_text(behaviour, change));
            }
        }
        /* Among the wild's dozens, one of each kind is example enough. */
        g_autofree char *few = hs_few_text(texts, self->len > 10 * MOST_NAMED ? 1 : MOST_NAMED);
        if (texts->len > 0) {
            g_string_append_printf(text, " %s: %s.", words[change], few);
        }
    }
    return text->len > 0
               ? g_strdup_printf("Behaviour, as a share of the horses, from %s.%s", span, text->str)
               : NULL;
}

void
hs_describe_behaviours(const GArray *self, hs_answer_t *answer)
{
    if (self->len <= MOST_NAMED + 1) {
        return;
    }
    hs_answer_table(answer, HS_NAMES("Behaviour", "Gene", "Horses before", "Horses after"));
    HS_FOR_EACH (const hs_behaviour_t, behaviour, self) {
        hs_answer_row(answer, HS_NAMES(behaviour->outcome->name, behaviour->gene->name,
                                       hs_known_share_text(behaviour->before).text,
                                       hs_known_share_text(behaviour->after).text));
    }
}
