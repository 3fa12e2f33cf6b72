/* What the herd looks like at the start and at the end, and which alleles it loses. */
#include "analysis/summary/summary.h"
#include "core/words.h"

typedef struct {
    char *name;
    double shares[2]; /* at the start and the end */
} look_t;

static void
look_clear(void *data)
{
    g_free(((look_t *) data)->name);
}

typedef enum { COLOURS, PATTERNS, TRAITS, NUM_GROUPS } group_t;

static const char *const GROUP_KEYS[] = { "colours", "patterns", "traits" };

/* Patterns are the coat genes that show and are no part of a colour's name. */
static void
collect_looks(const hs_herd_view_t *view, GArray *groups[NUM_GROUPS])
{
    const hs_class_t *colour = &view->scenario->catalogue->colour;
    bool in_colour[HS_MAX_GENES] = { false };
    for (size_t k = 0; k < colour->num_outcomes; k++) {
        if (strcmp(colour->outcomes[k].id, "white") != 0) {
            hs_rule_genes(colour->outcomes[k].rule, in_colour);
        }
    }
    const hs_gene_t *previous = NULL;
    for (size_t k = 0; k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        const hs_outcome_t *outcome = hs_view_outcome(view, k);
        group_t group = label.gene != NULL ? PATTERNS : outcome == NULL ? TRAITS : COLOURS;
        bool pattern = label.gene != NULL && outcome != NULL && outcome->shows &&
                       label.gene->kind == HS_KIND_COAT;
        bool masking_gene = false;
        for (size_t i = 0; pattern && i < label.gene->num_outcomes; i++) {
            masking_gene |= label.gene->outcomes[i].masks;
        }
        if (group == PATTERNS ? !pattern || (in_colour[label.gene->index] && !masking_gene)
                              : group == COLOURS && !g_str_has_prefix(label.text, "colour:")) {
            continue;
        }
        GArray *looks = groups[group];
        if (group != PATTERNS || label.gene != previous) {
            look_t look = { g_strdup(group == PATTERNS ? label.gene->name : label.name), { 0, 0 } };
            g_array_append_val(looks, look);
        }
        previous = label.gene;
        for (int end = 0; end < 2; end++) {
            g_array_index(looks, look_t, looks->len - 1).shares[end] += hs_view_number(
                view, HS_SET_FREQUENCY + HS_OUTCOMES, end ? view->last : view->first, k);
        }
    }
}

static hs_phrase_t
look_text(double share)
{
    return share <= HS_RARE ? hs_share_text(share) : hs_percent_text(MIN(share, 1));
}

static void
add_look(const hs_herd_view_t *view, hs_answer_t *answer, const char *name, const double shares[2])
{
    hs_answer_row(answer, HS_NAMES(name, look_text(shares[0]).text,
                                   view->last > view->first ? look_text(shares[1]).text : NULL));
}

static void
tell_group(const hs_herd_view_t *view, hs_telling_t to, group_t group, const GArray *looks)
{
    static const char *const titles[] = { "Colour", "Also shows", "Trait" };
    g_autoptr(GArray) ranking = hs_ranking_new();
    hs_node_t *data = hs_json_map(to.data, GROUP_KEYS[group]);
    for (size_t i = 0; i < looks->len; i++) {
        const look_t *look = &g_array_index(looks, look_t, i);
        hs_ranking_add(ranking, i, group == TRAITS ? 1 : look->shares[0] + look->shares[1]);
        hs_node_t *entry = hs_json_map(data, look->name);
        hs_json_number(entry, "start", look->shares[0]);
        hs_json_number(entry, "end", look->shares[1]);
    }
    if (ranking->len == 0) {
        return;
    }
    g_autofree char *start = hs_generation_title(view, view->first);
    g_autofree char *end = view->last > view->first ? hs_generation_title(view, view->last) : NULL;
    hs_answer_table(to.answer, HS_NAMES(titles[group], start, end));
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    size_t shown =
        group == TRAITS || ranking->len <= to.most_rows + 1 ? ranking->len : to.most_rows;
    double rest[2] = { 0, 0 };
    for (size_t i = 0; i < ranking->len; i++) {
        const look_t *look = &g_array_index(looks, look_t, ranked[i].index);
        if (i < shown) {
            add_look(view, to.answer, look->name, look->shares);
        } else {
            rest[0] += look->shares[0];
            rest[1] += look->shares[1];
        }
    }
    if (shown < ranking->len && group == COLOURS) {
        g_autofree char *name = g_strdup_printf("%zu other colours", ranking->len - shown);
        add_look(view, to.answer, name, rest);
    }
}

void
hs_tell_looks(const hs_herd_view_t *view, hs_telling_t to)
{
    if (hs_view_number(view, HS_SET_LIVING, view->last, 0) == 0) {
        return;
    }
    GArray *groups[NUM_GROUPS];
    for (group_t group = 0; group < NUM_GROUPS; group++) {
        groups[group] = g_array_new(false, false, sizeof(look_t));
        g_array_set_clear_func(groups[group], look_clear);
    }
    collect_looks(view, groups);
    for (group_t group = 0; group < NUM_GROUPS; group++) {
        tell_group(view, to, group, groups[group]);
        g_array_unref(groups[group]);
    }
    for (size_t i = 0; view->herd == 0 && i < view->scenario->traits->len; i++) {
        const hs_trait_t *trait = &g_array_index(view->scenario->traits, hs_trait_t, i);
        hs_answer_item(to.answer, "%s: horses that %s.", trait->name, trait->selector->words);
    }
}

/* The first recorded generation in which half of the herds lack it. */
static hs_phrase_t
half_lost_by(const hs_herd_view_t *view, size_t allele)
{
    for (size_t record = view->first; record <= view->last; record++) {
        if (hs_view_lost(view, record, allele) >= 0.5) {
            return hs_count_text(hs_view_generation(view, record));
        }
    }
    return (hs_phrase_t){ "" };
}

static void
list_lost(const hs_herd_view_t *view, hs_telling_t to, GArray *ranking)
{
    bool many = view->scenario->replicates > 1;
    hs_answer_table(to.answer, many ? HS_NAMES("Allele", "Starts at", "Herds that lose it",
                                               "Never had it", "Half lack it by generation")
                                    : HS_NAMES("Allele", "Starts at", "Gone by generation"));
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    for (size_t i = 0; i < MIN(ranking->len, to.most_rows); i++) {
        size_t allele = ranked[i].index;
        const char *name = hs_view_label(view, HS_ALLELES, allele).text;
        hs_phrase_t start = hs_percent_text(
            hs_view_number(view, HS_SET_FREQUENCY + HS_ALLELES, view->first, allele));
        double never = hs_view_lost(view, view->first, allele);
        hs_phrase_t by = half_lost_by(view, allele);
        hs_answer_row(
            to.answer,
            many ? HS_NAMES(name, start.text,
                            hs_percent_text(hs_view_lost(view, view->last, allele) - never).text,
                            hs_percent_text(never).text, by.text)
                 : HS_NAMES(name, start.text, by.text));
    }
}

void
hs_tell_lost_alleles(const hs_herd_view_t *view, hs_telling_t to)
{
    if (view->last == view->first) {
        return;
    }
    g_autoptr(GArray) ranking = hs_ranking_new();
    hs_node_t *data = hs_json_map(to.data, "alleles");
    double held = 0;
    double lost = 0;
    for (size_t allele = 0; allele < hs_view_labels(view, HS_ALLELES); allele++) {
        double before = hs_view_lost(view, view->first, allele);
        double after = hs_view_lost(view, view->last, allele);
        const hs_gene_t *gene = hs_view_label(view, HS_ALLELES, allele).gene;
        /* Every breed draws these from the wild, so the designer's own genes come first. */
        bool incidental =
            gene != NULL && (gene->kind == HS_KIND_PERFORMANCE || gene->kind == HS_KIND_FERTILITY ||
                             gene->kind == HS_KIND_BODY_STAT);
        hs_ranking_add(ranking, allele, (after - before) * (incidental ? 0.05 : 1));
        held += 1 - before;
        lost += MAX(after - before, 0);
        hs_node_t *entry = hs_json_map(data, hs_view_label(view, HS_ALLELES, allele).text);
        hs_json_number(entry, "start",
                       hs_view_number(view, HS_SET_FREQUENCY + HS_ALLELES, view->first, allele));
        hs_json_number(entry, "end",
                       hs_view_number(view, HS_SET_FREQUENCY + HS_ALLELES, view->last, allele));
        hs_json_number(entry, "lost", after);
    }
    hs_json_number(to.data, "diversity_start", hs_view_diversity(view, view->first));
    hs_json_number(to.data, "diversity_end", hs_view_diversity(view, view->last));
    if (ranking->len == 0) {
        hs_answer_say(to.answer, "No allele was lost.");
        return;
    }
    hs_answer_say(to.answer, "By generation %u %s %.*f of the %.0f alleles that it started with.%s",
                  hs_view_generation(view, view->last),
                  view->scenario->replicates > 1 ? "the average herd had lost"
                                                 : "the herd had lost",
                  view->scenario->replicates > 1 ? lost < 0.1 ? 3 : 1 : 0, lost, held,
                  ranking->len > to.most_rows ? " Among them:" : "");
    list_lost(view, to, ranking);
}
