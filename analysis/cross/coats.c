/* A coat is a colour and then, gene by gene, what else is painted on it. There are far too many to
 * list, so only the likeliest beginnings are carried on. That loses nothing once the genes left are
 * independent of the rest, so the others go first, with more room. */
#include "analysis/cross/coats.h"

#include <math.h>

enum { TANGLED_BEGINNINGS = 32 };

typedef struct {
    const hs_outcome_t *colour;
    const hs_outcome_t *marks[HS_MAX_GENES]; /* by gene index; NULL where nothing is added */
    hs_rule_t *rule;                         /* of the colour and the tangled genes */
    double share;
} draft_t;

typedef struct {
    hs_odds_t *odds;
    GPtrArray *drafts;
    bool in_colour[HS_MAX_GENES];
    size_t room; /* for beginnings, while genes are tangled */
    bool failed;
} search_t;

static void
free_draft(void *data)
{
    hs_rule_unref(((draft_t *) data)->rule);
    g_free(data);
}

static double
share_of(search_t *search, const hs_rule_t *rule)
{
    double share = 0;
    search->failed =
        search->failed || !hs_odds_work_out(search->odds, rule, NULL, HS_ALIVE, &share);
    return share;
}

static int
likelier_first(const void *one, const void *other)
{
    double a = (*(draft_t *const *) one)->share, b = (*(draft_t *const *) other)->share;
    return fabs(a - b) <= 1e-12 * a ? 0 : (a < b) - (a > b);
}

static void
keep_likeliest(GPtrArray *drafts, size_t count)
{
    g_ptr_array_sort(drafts, likelier_first);
    g_ptr_array_set_size(drafts, (int) MIN(drafts->len, count));
}

static bool
is_mark(const hs_outcome_t *outcome)
{
    return outcome->paints || outcome->masks;
}

/* A colour speaks for a gene that it cannot do without, and white for all that it hides. */
static bool
colour_speaks_for(const search_t *search, const hs_outcome_t *colour, const hs_gene_t *gene)
{
    if (g_str_equal(colour->id, "white")) {
        return true;
    }
    if (!search->in_colour[gene->index]) {
        return false;
    }
    g_autoptr(hs_rule_t) without =
        hs_rule_and(hs_rule_is(gene, hs_gene_default_pair(gene, false)), hs_rule_ref(colour->rule));
    return !hs_rule_can_hold(without, NULL);
}

static void
add_draft(GPtrArray *drafts, const draft_t *before, const hs_gene_t *gene, const hs_outcome_t *mark,
          const hs_rule_t *rule, double share)
{
    if (share > 0) {
        draft_t *draft = g_memdup2(before, sizeof(*before));
        draft->marks[gene->index] = mark;
        draft->rule = hs_rule_ref(rule);
        draft->share = share;
        g_ptr_array_add(drafts, draft);
    }
}

/* `shares` has the share of each of the gene's marks among all horses, and 0 for other outcomes. */
static void
extend(search_t *search, const draft_t *draft, const hs_gene_t *gene, const double *shares,
       bool tangled, GPtrArray *drafts)
{
    bool spoken_for = colour_speaks_for(search, draft->colour, gene);
    double left = draft->share;
    g_autoptr(hs_rule_t) unmarked = hs_rule_ref(draft->rule);
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *mark = &gene->outcomes[i];
        if (shares[i] == 0 || (spoken_for && !mark->masks)) {
            continue;
        }
        double share = draft->share * shares[i];
        g_autoptr(hs_rule_t) rule = hs_rule_ref(draft->rule);
        if (tangled) {
            rule = hs_rule_and(rule, hs_rule_ref(mark->rule));
            unmarked = hs_rule_and(unmarked, hs_rule_not(hs_rule_ref(mark->rule)));
            share = share_of(search, rule);
        }
        left -= share;
        add_draft(drafts, draft, gene, mark, rule, share);
    }
    add_draft(drafts, draft, gene, NULL, unmarked, left > 1e-9 * draft->share ? left : 0);
}

static void
add_gene(search_t *search, const hs_gene_t *gene, bool tangled, size_t count)
{
    g_autofree double *shares = g_new0(double, gene->num_outcomes);
    bool any = false;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        shares[i] = is_mark(&gene->outcomes[i]) ? share_of(search, gene->outcomes[i].rule) : 0;
        any |= shares[i] > 0;
    }
    if (!any) {
        return;
    }
    GPtrArray *drafts = g_ptr_array_new_with_free_func(free_draft);
    for (size_t i = 0; i < search->drafts->len; i++) {
        extend(search, search->drafts->pdata[i], gene, shares, tangled, drafts);
    }
    keep_likeliest(drafts, tangled ? search->room : count);
    g_ptr_array_unref(search->drafts);
    search->drafts = drafts;
}

/* Counts one more reader of each block that holds a gene in `reads`, or else says whether one of
 * those blocks has several. */
static bool
share_blocks(const hs_odds_t *odds, const bool *reads, bool count, size_t *readers)
{
    bool seen[2 * HS_MAX_GENES + 1] = { false }, shared = false;
    for (size_t g = 0; g < odds->catalogue->genes->len; g++) {
        size_t block = odds->ties[g].block;
        if (reads[g] && odds->ties[g].locus.num_kinds > 1 && !seen[block]) {
            seen[block] = true;
            readers[block] += count;
            shared |= readers[block] > 1;
        }
    }
    return shared;
}

/* Sets tangled[g] where the gene's marks are not independent of the colour and the other marks. */
static void
find_tangled(const search_t *search, bool *tangled)
{
    const GPtrArray *genes = search->odds->catalogue->genes;
    size_t readers[2 * HS_MAX_GENES + 1] = { 0 };
    share_blocks(search->odds, search->in_colour, true, readers);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t g = 0; g < genes->len; g++) {
            const hs_gene_t *gene = hs_gene_at(genes, g);
            bool reads[HS_MAX_GENES] = { false };
            for (size_t i = 0; i < gene->num_outcomes; i++) {
                if (is_mark(&gene->outcomes[i])) {
                    hs_rule_genes(gene->outcomes[i].rule, reads);
                }
            }
            /* Sex ties the X-linked genes to each other. */
            tangled[g] = share_blocks(search->odds, reads, pass == 0, readers) || gene->sex_linked;
        }
    }
}

static void
add_colours(search_t *search)
{
    const hs_class_t *colours = &search->odds->catalogue->colour;
    for (size_t i = 0; i < colours->num_outcomes; i++) {
        const hs_outcome_t *colour = &colours->outcomes[i];
        hs_rule_genes(colour->rule, search->in_colour);
        double share = share_of(search, colour->rule);
        if (share > 0) {
            draft_t *draft = g_new0(draft_t, 1);
            draft->colour = colour;
            draft->rule = hs_rule_ref(colour->rule);
            draft->share = share;
            g_ptr_array_add(search->drafts, draft);
        }
    }
    keep_likeliest(search->drafts, search->room);
}

static char *
coat_text(const draft_t *draft, const GPtrArray *order)
{
    g_autoptr(GString) text = g_string_new(draft->colour->name);
    for (size_t place = 0; place < order->len; place++) {
        const hs_outcome_t *mark = draft->marks[hs_gene_at(order, place)->index];
        if (mark) {
            g_string_append_printf(text, ", %s", mark->name);
        }
    }
    return g_utf8_strdown(text->str, -1);
}

static void
clear_coat(void *coat)
{
    g_free(((hs_likely_coat_t *) coat)->text);
}

GArray *
hs_likeliest_coats(hs_odds_t *odds, size_t count, bool spliced)
{
    const GPtrArray *order = odds->catalogue->code_order;
    search_t search = { .odds = odds, .drafts = g_ptr_array_new_with_free_func(free_draft) };
    /* Gene splices tangle every gene, but so slightly that the order of beginnings holds. */
    search.room = spliced ? count + 2 : MAX(count, TANGLED_BEGINNINGS);
    add_colours(&search);
    bool tangled[HS_MAX_GENES] = { false };
    find_tangled(&search, tangled);
    for (int wanted = 1; wanted >= 0; wanted--) {
        for (size_t place = 0; place < order->len && !search.failed; place++) {
            if (tangled[hs_gene_at(order, place)->index] == wanted) {
                add_gene(&search, hs_gene_at(order, place), wanted, count);
            }
        }
    }
    GArray *coats = g_array_new(false, false, sizeof(hs_likely_coat_t));
    g_array_set_clear_func(coats, clear_coat);
    for (size_t i = 0; i < MIN(search.drafts->len, count) && !search.failed; i++) {
        const draft_t *draft = search.drafts->pdata[i];
        hs_likely_coat_t coat = { coat_text(draft, order), draft->share };
        g_array_append_val(coats, coat);
    }
    g_ptr_array_unref(search.drafts);
    return coats;
}
