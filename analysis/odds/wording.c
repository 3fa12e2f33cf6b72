#include "analysis/odds/wording.h"

#include <math.h>

enum { MOST_LOSS_ROWS = 8 };

hs_phrase_t
hs_odds_text(double share)
{
    hs_phrase_t text = hs_percent_text(share);
    if (share > 0 && share < 0.95) {
        g_autofree char *both = g_strdup_printf("%s (%s)", text.text, hs_one_in_text(share).text);
        g_strlcpy(text.text, both, sizeof(text.text));
    }
    return text;
}

double
hs_tries_needed(double share, double chance)
{
    if (share >= chance) {
        return 1;
    }
    /* Rounding must not ask for one more when the chance is met exactly. */
    return share > 0 ? ceil(log1p(-chance) / log1p(-share) * (1 - 1e-14)) : INFINITY;
}

hs_phrase_t
hs_tries_text(double tries)
{
    hs_phrase_t text = hs_count_text((uint64_t) fmin(tries, 1e15));
    if (tries > 1e15) {
        g_snprintf(text.text, sizeof(text.text), "%.2g", tries);
    }
    return text;
}

void
hs_record_tries(hs_answer_t *answer, double share, double even, double sure)
{
    hs_json_number(answer->data, "one_in", share > 0 ? 1 / share : NAN);
    hs_json_number(answer->data, "needed_for_even_chance", even);
    hs_json_number(answer->data, "needed_for_95_percent", sure);
}

void
hs_describe_tries(hs_answer_t *answer, double share, const char *verb, const char *thing)
{
    double even = hs_tries_needed(share, 0.5), sure = hs_tries_needed(share, 0.95);
    hs_record_tries(answer, share, even, sure);
    if (share > 0 && share < 1) {
        hs_answer_say(
            answer, "%s %s %s%s for an even chance of at least one, and %s for a 95%% chance.",
            verb, hs_tries_text(even).text, thing, even == 1 ? "" : "s", hs_tries_text(sure).text);
    }
}

void
hs_describe_selector(hs_answer_t *answer, const char *key, const hs_selector_t *selector)
{
    hs_node_t *echo = hs_json_map(answer->data, key);
    hs_json_text(echo, "text", selector->text);
    hs_json_text(echo, "words", selector->words);
    hs_describe_notes(answer, selector);
}

void
hs_describe_notes(hs_answer_t *answer, const hs_selector_t *selector)
{
    for (size_t i = 0; i < selector->notes->len; i++) {
        hs_answer_say(answer, "%s", (const char *) selector->notes->pdata[i]);
    }
}

void
hs_describe_plain_loci(hs_answer_t *answer, const hs_catalogue_t *catalogue, const bool *reads)
{
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        if (reads[g] && gene->kind == HS_KIND_PLAIN) {
            hs_answer_say(answer,
                          "%s is not a gene that herdsim knows, so it is bred as a plain locus: "
                          "no outcomes, no lethal pairs, and n as its default allele.",
                          gene->key);
        }
    }
}

static bool
is_among_worst(const hs_losses_t *losses, size_t num_genes, size_t gene)
{
    size_t worse = 0;
    for (size_t g = 0; g < num_genes; g++) {
        worse += hs_lost_to(losses, g) > hs_lost_to(losses, gene) ||
                 (g < gene && hs_lost_to(losses, g) == hs_lost_to(losses, gene));
    }
    return worse < MOST_LOSS_ROWS;
}

void
hs_describe_losses(hs_answer_t *answer, const hs_catalogue_t *catalogue, const hs_losses_t *losses,
                   bool in_words)
{
    hs_json_number(answer->data, "not_conceived", losses->not_conceived);
    hs_json_number(answer->data, "lost_at_conception", losses->at_conception);
    hs_json_number(answer->data, "lost_at_birth", losses->at_birth);
    hs_node_t *by_gene = hs_json_map(answer->data, "lost_by_gene");
    in_words &= losses->at_conception + losses->at_birth > 0;
    if (in_words) {
        hs_answer_table(answer, HS_NAMES("Gene", "Lost", "Share of conceptions"));
    }
    double others = 0;
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        double early = losses->at_conception_by_gene[gene->index];
        double late = losses->at_birth_by_gene[gene->index];
        if (early + late > 0) {
            hs_node_t *entry = hs_json_map(by_gene, gene->key);
            hs_json_number(entry, "at_conception", early);
            hs_json_number(entry, "at_birth", late);
        }
        if (early + late > 0 && !is_among_worst(losses, catalogue->genes->len, gene->index)) {
            others += early + late;
            continue;
        }
        if (in_words && early > 0) {
            hs_answer_row(answer, HS_NAMES(gene->key, "at conception", hs_odds_text(early).text));
        }
        if (in_words && late > 0) {
            hs_answer_row(answer, HS_NAMES(gene->key, "at birth", hs_odds_text(late).text));
        }
    }
    if (in_words && others > 0) {
        hs_answer_row(answer, HS_NAMES("all others", "", hs_odds_text(others).text));
    }
}
