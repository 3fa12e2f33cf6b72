/* A breed's `stats`. */
#include "analysis/design/settings.h"

#include "analysis/design/breed_edit.h"
#include "analysis/design/range.h"

#include <math.h>

static bool
read_stat(hs_stat_t stat, const char *text, hs_range_t *range, GError **error)
{
    if (!hs_parse_range(text, range, error)) {
        return false;
    }
    *range = (hs_range_t){ true, fmin(range->low, range->high), fmax(range->low, range->high) };
    if (stat == HS_SIZE) {
        return (range->low >= 0.1 && range->high <= 10) ||
               hs_fail(error, "a size is a multiple of an ordinary horse, from 0.1 to 10. A pony "
                              "is about 0.8.");
    }
    return (range->low >= 1 && range->high <= 10) ||
           hs_fail(error, "this is a score from 1 to 10, where 5 is ordinary.");
}

/* The breed's one strain, if it has none, is the breed itself. */
static void
set_in_strains(hs_node_t *breed, const char *key, hs_range_t range)
{
    if (hs_node_size(hs_node_get(breed, "strains")) == 0) {
        hs_json_text(hs_json_map(hs_json_list(breed, "strains"), NULL), "name",
                     hs_node_get(breed, "name")->text);
    }
    HS_FOR_EACH_POINTER (hs_node_t, strain, hs_node_get(breed, "strains")->children) {
        hs_json_range(hs_field_map(strain, "stats"), key, range);
    }
}

static void
set_stat(hs_node_t *breed, const hs_gene_t *gene, hs_range_t range, bool may_change,
         hs_answer_t *answer)
{
    const char *key = hs_stat_names[gene->stat];
    bool had_pool = hs_breed_remove_pool(breed, gene);
    bool by_strain = hs_strains_remove_stat(breed, gene->stat);
    bool needs_strain =
        (gene->stat == HS_JUMP || gene->stat == HS_HEALTH) && range.low < range.high;
    if (needs_strain) {
        hs_remove_field(hs_node_get(breed, "stats"), key);
        set_in_strains(breed, key, range);
    } else {
        hs_json_range(hs_field_map(breed, "stats"), key, range);
    }
    hs_answer_item(answer, "%s%s: %s%s%s%s", key, may_change ? " asked for" : "",
                   hs_range_text(range).text, by_strain ? ", for every strain" : "",
                   had_pool ? ", in place of its gene's own pairs" : "",
                   needs_strain ? " (written under 'strains', the only place where the game keeps "
                                  "such a range whole)"
                                : "");
}

bool
hs_set_stats(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_design_options_t *options,
             hs_answer_t *answer, GError **error)
{
    const char *const texts[HS_NUM_STATS] = {
        [HS_SPEED] = options->speed, [HS_JUMP] = options->jump, [HS_HEALTH] = options->health,
        [HS_SIZE] = options->size,   [HS_PULL] = options->pull,
    };
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hs_range_t range = { 0 };
        if (gene->kind != HS_KIND_BODY_STAT || texts[gene->stat] == NULL) {
            continue;
        }
        if (!read_stat(gene->stat, texts[gene->stat], &range, error)) {
            g_prefix_error(error, "--%s: ", hs_stat_names[gene->stat]);
            return false;
        }
        set_stat(breed, gene, range, gene->stat == HS_SIZE && options->true_size, answer);
    }
    return true;
}
