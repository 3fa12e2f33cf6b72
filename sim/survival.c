#include "sim/survival.h"

#include "core/text/words.h"

bool
hs_survival_add(GArray **list, const hs_selector_t *selector, const char *share, GError **error)
{
    hs_survival_t entry = { selector, 0 };
    g_autoptr(GError) cause = NULL;
    if (!hs_parse_share(share, &entry.share, &cause)) {
        return hs_fail(error, "%s%s", cause->message,
                       strstr(cause->message, "' is more than") == NULL
                           ? ""
                           : " No more than all foals can live: to favour some, give the others "
                             "under 100%.");
    }
    if (entry.share < 1) {
        *list = *list != NULL ? *list : g_array_new(false, false, sizeof entry);
        g_array_append_val(*list, entry);
    }
    return true;
}

hs_rule_t *
hs_survival_possible(const GArray *list)
{
    hs_rule_t *doomed = hs_rule_constant(false);
    for (size_t i = 0; i < hs_survival_count(list); i++) {
        const hs_survival_t *entry = hs_survival_at(list, i);
        if (entry->share == 0) {
            doomed = hs_rule_or(doomed, hs_rule_ref(entry->selector->rule));
        }
    }
    return hs_rule_not(doomed);
}

double
hs_survival_chance(const GArray *list, const hs_horse_t *foal)
{
    double chance = 1;
    for (size_t i = 0; i < hs_survival_count(list); i++) {
        const hs_survival_t *entry = hs_survival_at(list, i);
        chance *= hs_rule_holds(entry->selector->rule, foal) ? entry->share : 1;
    }
    return chance;
}

void
hs_survival_genes(const GArray *list, bool *reads)
{
    for (size_t i = 0; i < hs_survival_count(list); i++) {
        hs_rule_genes(hs_survival_at(list, i)->selector->rule, reads);
    }
}
