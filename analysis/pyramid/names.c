#include "analysis/pyramid/names.h"

#include "core/catalogue/gene_words.h"

#include <string.h>

enum { LEAST_PLAIN_LOCI = 3 };

const hs_keep_t *
hs_typical_keep(const hs_plan_step_t *step)
{
    const hs_keep_t *keep = &g_array_index(step->keeps, hs_keep_t, 0);
    for (double rest = hs_plan_step_chance(step).mean * (0.5 - 1e-9); rest > keep->chance.mean;
         keep++) {
        rest -= keep->chance.mean;
    }
    return keep;
}

static bool
is_taken(const hs_stable_t *stable, const char *name)
{
    HS_FOR_EACH_POINTER (const hs_stable_horse_t, horse, stable->horses) {
        if (strcmp(horse->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* `last` counts the letters given so far: A to Z, then AA. */
static void
name_foal(hs_plan_names_t *self, const hs_keep_t *keep, unsigned *last)
{
    if (keep->is_wanted || hs_plan_foal_name(self, keep->makeup) != NULL) {
        return;
    }
    GString *name = g_string_new(NULL);
    do {
        g_string_truncate(name, 0);
        for (unsigned rest = ++*last; rest > 0; rest = (rest - 1) / 26) {
            g_string_prepend_c(name, (char) ('A' + (rest - 1) % 26));
        }
        g_string_prepend(name,
                         hs_makeup_is_stallion(self->makeups, keep->makeup) ? "Colt " : "Filly ");
    } while (is_taken(self->makeups->supply->problem->stable, name->str));
    g_hash_table_insert(self->names, (void *) &keep->makeup, g_string_free(name, false));
    g_array_append_val(self->foals, keep->makeup);
}

static void
number_step(hs_plan_names_t *self, size_t step)
{
    if (self->numbers[step] == 0) {
        self->numbers[step] = g_array_append_val(self->order, step)->len;
    }
}

static hs_pair_t
plain_pair(const hs_plan_locus_t *locus)
{
    return hs_pair(locus->class_of[locus->gene->default_allele],
                   locus->class_of[locus->gene->default_allele]);
}

/* A colour rules out many genes, which are named last so as not to bury the few that change. */
static uint32_t
find_plain_loci(const hs_makeups_t *makeups, const GArray *foals)
{
    uint32_t plain = 0;
    for (size_t at = 1; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        if (locus->class_of[locus->gene->default_allele] == HS_STRAY) {
            continue;
        }
        size_t count = 0;
        HS_FOR_EACH (hs_makeup_t, foal, foals) {
            count +=
                hs_makeup_pair(locus, *foal) == plain_pair(locus) && hs_makeup_asks(locus, *foal);
        }
        plain |= (uint32_t) (count > 1 && 2 * count > foals->len) << at;
    }
    return __builtin_popcount(plain) >= LEAST_PLAIN_LOCI ? plain : 0;
}

hs_plan_names_t *
hs_plan_names_new(const hs_makeups_t *makeups, const hs_policy_t *policy)
{
    hs_plan_names_t *self = g_new0(hs_plan_names_t, 1);
    self->makeups = makeups;
    self->order = g_array_new(false, false, sizeof(size_t));
    self->numbers = g_new0(size_t, policy->steps->len);
    self->foals = g_array_new(false, false, sizeof(hs_makeup_t));
    self->names = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    unsigned last = 0;
    for (int32_t at = (int32_t) policy->steps->len - 1; at != HS_DONE;) {
        const hs_keep_t *keep = hs_typical_keep(hs_policy_step(policy, (size_t) at));
        number_step(self, (size_t) at);
        name_foal(self, keep, &last);
        at = keep->next;
    }
    self->way_length = self->order->len;
    for (size_t at = policy->steps->len; at-- > 0;) {
        number_step(self, at);
        HS_FOR_EACH (hs_keep_t, keep, hs_policy_step(policy, at)->keeps) {
            name_foal(self, keep, &last);
        }
    }
    self->plain = find_plain_loci(makeups, self->foals);
    return self;
}

void
hs_plan_names_free(hs_plan_names_t *self)
{
    g_array_unref(self->order);
    g_free(self->numbers);
    g_array_unref(self->foals);
    g_hash_table_unref(self->names);
    g_free(self);
}

const char *
hs_plan_foal_name(const hs_plan_names_t *self, hs_makeup_t makeup)
{
    return g_hash_table_lookup(self->names, &makeup);
}

const char *
hs_plan_horse_name(const hs_plan_names_t *self, const hs_plan_horse_t *horse)
{
    return horse->breeder == HS_A_FOAL
               ? hs_plan_foal_name(self, horse->makeup)
               : hs_supply_breeder(self->makeups->supply, (size_t) horse->breeder)->name;
}

bool
hs_makeup_asks(const hs_plan_locus_t *locus, hs_makeup_t makeup)
{
    hs_pair_t pair = hs_makeup_pair(locus, makeup);
    bool is_stallion = hs_pair_copies(pair, locus->placeholder) > 0;
    hs_pair_t any = hs_pair(locus->worst, is_stallion ? locus->placeholder : locus->worst);
    return (locus->as_good[any] & locus->living & ~locus->as_good[pair]) != 0;
}

/* "_", "E" or "(ShD or Sh)". */
static char *
side_text(const hs_plan_locus_t *locus, size_t least)
{
    g_autoptr(GPtrArray) alleles = g_ptr_array_new_null_terminated(0, NULL, true);
    for (size_t allele = 0; least != locus->worst && allele < locus->gene->num_alleles; allele++) {
        size_t k = locus->class_of[allele];
        const hs_supply_locus_t *supply = locus->supply;
        bool is_met =
            supply->likely[allele] || allele == supply->aim[0] || allele == supply->aim[1];
        if (k != HS_STRAY && locus->serves[k][least] && is_met) {
            g_ptr_array_add(alleles, locus->gene->alleles[allele]);
        }
    }
    if (alleles->len == 0) {
        return g_strdup(least == locus->worst ? "_"
                                              : locus->gene->alleles[locus->allele_of[least]]);
    }
    g_autofree char *list = hs_list_text((const char *const *) alleles->pdata, "or");
    return g_strdup_printf(alleles->len > 1 ? "(%s)" : "%s", list);
}

static void
write_pair(GString *text, const hs_plan_locus_t *locus, hs_pair_t pair)
{
    int first = hs_pair_allele(pair, 0) == locus->worst;
    g_autofree char *gene = hs_gene_label(locus->gene);
    g_autofree char *one = side_text(locus, hs_pair_allele(pair, first));
    g_autofree char *other = side_text(locus, hs_pair_allele(pair, 1 - first));
    g_string_append(text, text->len > 0 ? ", " : "");
    if (*one == '(' && g_str_equal(one, other)) {
        g_string_append_printf(text, "only %.*s at %s", (int) strlen(one) - 2, one + 1, gene);
    } else {
        g_string_append_printf(text, "%s %s/%s", gene, one, other);
    }
}

char *
hs_plan_genes_text(const hs_plan_names_t *self, hs_makeup_t makeup)
{
    GString *text = g_string_new(NULL);
    for (int last = 0; last < 2; last++) {
        for (size_t at = 1; at < self->makeups->num_loci; at++) {
            const hs_plan_locus_t *locus = &self->makeups->loci[at];
            hs_pair_t pair = hs_makeup_pair(locus, makeup);
            bool is_plain = hs_set_has(self->plain, at) && pair == plain_pair(locus);
            if (is_plain == last && hs_makeup_asks(locus, makeup)) {
                write_pair(text, locus, pair);
            }
        }
    }
    return g_string_free(text, false);
}

GStrv
hs_step_carrots(const hs_makeups_t *makeups, const hs_plan_step_t *step, bool sire, bool in_words)
{
    g_autoptr(GStrvBuilder) tokens = g_strv_builder_new();
    hs_feed_t feed = step->feeds[sire];
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_gene_t *gene = makeups->loci[at].gene;
        hs_pair_t pair = 0;
        if (!hs_feed_carrot(makeups, &makeups->loci[at], &step->parents[sire], feed, &pair)) {
            continue;
        }
        g_autofree char *label = hs_pair_label(gene, pair);
        g_autofree char *token =
            in_words ? g_strconcat("a carrot of ", label, NULL)
                     : g_strjoin(":", "known", gene->key, gene->alleles[hs_pair_allele(pair, 0)],
                                 gene->alleles[hs_pair_allele(pair, 1)], NULL);
        g_strv_builder_add(tokens, token);
    }
    if (feed.bias != HS_PASS_EITHER) {
        g_autofree char *token = g_strconcat(
            in_words ? "a " : "", feed.bias == HS_PASS_EARLIER ? "stabilizer" : "magnifier", NULL);
        g_strv_builder_add(tokens, token);
    }
    return g_strv_builder_end(tokens);
}
