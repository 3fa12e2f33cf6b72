#include "analysis/tally/diversity_answer.h"

#include <math.h>

#include "core/text/share.h"

/* A smaller group's figures are mostly luck, so no sentence picks it out. */
enum { FEW_HORSES = 10, MOST_NAMED = 8, MOST_ROWS = 2000 };

static void
say_variety(hs_answer_t *answer, const hs_table_diversity_t *self)
{
    const hs_diversity_t *mean = &self->all.overall.of;
    if (isnan(mean->observed)) {
        return;
    }
    hs_answer_say(answer,
                  "%s, %s of these horses have two different copies (observed heterozygosity). "
                  "Pairing the copies by chance would give %s: that is their variety (expected "
                  "heterozygosity).",
                  self->num_varying == 1
                      ? "At the one gene that varies"
                      : hs_phrase("Averaged over the %zu genes that vary", self->num_varying).text,
                  hs_percent_text(mean->observed).text, hs_percent_text(mean->expected).text);
}

static bool
is_large(const hs_group_variety_t *group)
{
    return group->overall.horses >= FEW_HORSES;
}

static void
say_furthest(hs_answer_t *answer, const hs_table_diversity_t *self)
{
    const hs_group_pair_t *furthest = NULL;
    size_t num_pairs = 0;
    HS_FOR_EACH (const hs_group_pair_t, pair, self->pairs) {
        if (is_large(pair->groups[0]) && is_large(pair->groups[1]) && hs_fst(pair->parts) > 0) {
            furthest =
                num_pairs++ == 0 || hs_fst(pair->parts) > hs_fst(furthest->parts) ? pair : furthest;
        }
    }
    if (num_pairs > 1) {
        hs_answer_item(answer,
                       "Of those with %d horses or more, %s and %s came out furthest apart (Fst "
                       "%s). Luck has a part in which two do.",
                       FEW_HORSES, furthest->groups[0]->name, furthest->groups[1]->name,
                       hs_f_statistic_text(hs_fst(furthest->parts)).text);
    }
}

static void
say_groups(hs_answer_t *answer, const hs_table_diversity_t *self, double confidence)
{
    const hs_table_counts_t *counts = self->counts;
    g_autoptr(GPtrArray) names = g_ptr_array_new(), differing = g_ptr_array_new();
    size_t num_small = 0;
    HS_FOR_EACH (const hs_group_variety_t, group, self->groups) {
        g_ptr_array_add(names, (char *) group->name);
        num_small += !is_large(group);
    }
    for (size_t i = 0; i < counts->num_genes; i++) {
        if (self->all.genes[i].adjusted < 1 - confidence) {
            g_ptr_array_add(differing, counts->genes[i].gene->key);
        }
    }
    g_autofree char *listed = hs_few_text(names, MOST_NAMED);
    g_autofree char *genes = hs_answer_few_text(answer, differing, MOST_NAMED);
    double fst = self->all.overall.fst;
    hs_answer_say(answer, "By '%s' there are %s groups: %s.", counts->grouped_by,
                  hs_count_text(names->len).text, listed);
    if (isnan(fst)) {
        hs_answer_item(answer, "Cannot tell how far apart they are: that takes a gene that varies, "
                               "read in two groups, and in more than one horse of a group.");
    } else if (differing->len == 0) {
        hs_answer_item(answer,
                       "At no gene do they differ by more than luck explains (Fst %s). More horses "
                       "could still show a difference.",
                       hs_f_statistic_text(fst).text);
    } else {
        hs_answer_item(answer,
                       "They differ by more than luck explains at %s. Over all genes they are %s "
                       "(Fst %s). A mix of unlike groups also strays from random pairing.",
                       genes, hs_fst_words(fst), hs_f_statistic_text(fst).text);
        say_furthest(answer, self);
    }
    if (num_small > 0) {
        hs_answer_item(answer,
                       "%s of the groups %s under %d horses. Such a group's own figures are "
                       "largely luck, and its variety comes out too low.",
                       hs_count_text(num_small).text, num_small == 1 ? "has" : "have", FEW_HORSES);
    }
    if (counts->ungrouped > 0) {
        hs_answer_item(answer, "Horses in no group, which Fst and Fis leave out: %s.",
                       hs_count_text(counts->ungrouped).text);
    }
}

static hs_phrase_t
percent_or_nothing(double share)
{
    return isnan(share) ? hs_phrase("%s", "") : hs_percent_text(share);
}

#define FIGURE_TITLES "Horses", HS_OBSERVED_TITLE, HS_EXPECTED_TITLE, HS_FIS_TITLE, HS_ALLELES_TITLE

static void
add_figures(hs_answer_t *answer, const hs_table_variety_t *variety)
{
    const hs_diversity_t *of = &variety->of;
    hs_answer_more_cells(
        answer,
        HS_NAMES(hs_count_text((uint64_t) variety->horses).text,
                 percent_or_nothing(of->observed).text, percent_or_nothing(of->expected).text,
                 hs_f_statistic_text(of->fis).text,
                 isnan(of->alleles) ? "" : hs_phrase("%g", round(of->alleles * 10) / 10).text));
}

static bool
varies(const hs_table_diversity_t *self, size_t gene)
{
    return self->all.genes[gene].of.alleles > 1;
}

static void
show_genes(hs_answer_t *answer, const hs_table_diversity_t *self, double confidence)
{
    bool grouped = self->groups->len > 1;
    hs_answer_say(answer, "%s%s", HS_DIVERSITY_MEANING,
                  grouped ? " Here it is the shortfall within the groups. " HS_FST_MEANING : "");
    hs_answer_table(
        answer, HS_NAMES("Gene", FIGURE_TITLES, grouped ? HS_FST_TITLE : NULL, "Could be luck"));
    for (size_t i = 0; i < self->counts->num_genes; i++) {
        const hs_table_variety_t *gene = &self->all.genes[i];
        if (!varies(self, i)) {
            continue;
        }
        hs_answer_row(answer, HS_NAMES(self->counts->genes[i].gene->name));
        add_figures(answer, gene);
        const char *luck = isnan(gene->p) ? "" : gene->adjusted < 1 - confidence ? "no" : "yes";
        if (grouped) {
            hs_answer_more_cells(answer, HS_NAMES(hs_f_statistic_text(gene->fst).text, luck));
        }
    }
}

static void
show_groups(hs_answer_t *answer, const hs_table_diversity_t *self)
{
    hs_answer_table(answer, HS_NAMES("Group", FIGURE_TITLES));
    HS_FOR_EACH (const hs_group_variety_t, group, self->groups) {
        hs_answer_row(answer, HS_NAMES(group->name));
        add_figures(answer, &group->overall);
    }
    if (self->num_varying * self->groups->len > MOST_ROWS) {
        hs_answer_say(answer, "--json has each group's figures gene by gene.");
    } else if (self->num_varying > 1) {
        hs_answer_table(answer, HS_NAMES("Gene", "Group", FIGURE_TITLES));
        for (size_t i = 0; i < self->counts->num_genes; i++) {
            for (size_t k = 0; k < self->groups->len && varies(self, i); k++) {
                const hs_group_variety_t *group =
                    &g_array_index(self->groups, hs_group_variety_t, k);
                hs_answer_row(answer, HS_NAMES(self->counts->genes[i].gene->name, group->name));
                add_figures(answer, &group->genes[i]);
            }
        }
    }
}

static void
show_pairs(hs_answer_t *answer, const hs_table_diversity_t *self)
{
    if (self->pairs->len > MOST_ROWS) {
        hs_answer_say(answer, "--json has Fst between each two %s.",
                      self->groups->len > HS_MAX_HERDS
                          ? hs_phrase("of the %d largest groups", HS_MAX_HERDS).text
                          : "groups");
        return;
    }
    hs_answer_table(answer, HS_NAMES("Between", "And", HS_FST_TITLE));
    HS_FOR_EACH (const hs_group_pair_t, pair, self->pairs) {
        hs_answer_row(answer, HS_NAMES(pair->groups[0]->name, pair->groups[1]->name,
                                       hs_f_statistic_text(hs_fst(pair->parts)).text));
    }
}

static void
add_variety(hs_node_t *map, const hs_table_variety_t *variety)
{
    hs_json_count(map, "horses", (uint64_t) variety->horses);
    hs_json_number(map, "observed", variety->of.observed);
    hs_json_number(map, "expected", variety->of.expected);
    hs_json_number(map, "fis", variety->of.fis);
    hs_json_number(map, "alleles", variety->of.alleles);
}

static void
add_group(hs_node_t *map, const hs_table_diversity_t *self, const hs_group_variety_t *group)
{
    add_variety(map, &group->overall);
    hs_node_t *genes = hs_json_map(map, "genes");
    for (size_t i = 0; i < self->counts->num_genes; i++) {
        /* A table of whole codes names hundreds of genes that no group varies at. */
        if (group != &self->all && self->all.genes[i].of.alleles == 1 &&
            self->counts->num_genes * self->groups->len > MOST_ROWS) {
            continue;
        }
        hs_node_t *gene = hs_json_map(genes, self->counts->genes[i].gene->key);
        add_variety(gene, &group->genes[i]);
        if (group == &self->all) {
            hs_json_number(gene, "fst", group->genes[i].fst);
            hs_json_number(gene, "fst_p", group->genes[i].p);
            hs_json_number(gene, "fst_p_adjusted", group->genes[i].adjusted);
        }
    }
}

static void
add_data(hs_node_t *map, const hs_table_diversity_t *self)
{
    hs_json_number(map, "fst", self->all.overall.fst);
    add_group(map, self, &self->all);
    hs_json_text(map, "grouped_by", self->counts->grouped_by);
    hs_node_t *groups = hs_json_list(map, "groups"), *pairs = hs_json_list(map, "between");
    HS_FOR_EACH (const hs_group_variety_t, group, self->groups) {
        hs_node_t *entry = hs_json_map(groups, NULL);
        hs_json_text(entry, "name", group->name);
        add_group(entry, self, group);
    }
    HS_FOR_EACH (const hs_group_pair_t, pair, self->pairs) {
        hs_node_t *entry = hs_json_map(pairs, NULL);
        hs_json_text(entry, "first", pair->groups[0]->name);
        hs_json_text(entry, "second", pair->groups[1]->name);
        hs_json_number(entry, "fst", hs_fst(pair->parts));
    }
}

void
hs_describe_table_diversity(hs_answer_t *answer, const hs_table_diversity_t *diversity,
                            double confidence)
{
    add_data(hs_json_map(answer->data, "diversity"), diversity);
    bool grouped = diversity->groups->len > 1;
    if (diversity->counts->num_genes == 0 || (diversity->num_varying == 0 && !grouped)) {
        return;
    }
    hs_answer_heading(answer, "Diversity");
    say_variety(answer, diversity);
    if (grouped) {
        say_groups(answer, diversity, confidence);
    }
    if (diversity->too_partly_read->len > 0) {
        g_autofree char *genes = hs_answer_few_text(answer, diversity->too_partly_read, MOST_NAMED);
        hs_answer_item(answer, "Left out%s, as too many horses are read only in part: %s.",
                       grouped ? " in some or all groups" : "", genes);
    }
    if (diversity->num_varying == 0) {
        return;
    }
    hs_answer_say_in_brief(answer, "--all gives this gene by gene%s.",
                           grouped ? ", for each group, and between each two" : "");
    size_t first = answer->parts->len;
    show_genes(answer, diversity, confidence);
    if (grouped) {
        show_groups(answer, diversity);
    }
    if (diversity->groups->len > 2) {
        show_pairs(answer, diversity);
    }
    hs_answer_mark_details(answer, first);
}
