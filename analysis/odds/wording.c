#include "analysis/odds/wording.h"

#include <math.h>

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
    return tries <= 1e15 ? hs_count_text((uint64_t) tries) : hs_phrase("%.2g", tries);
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
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (reads[gene->index] && gene->kind == HS_KIND_PLAIN) {
            hs_answer_say(answer,
                          "%s is not a gene that herdsim knows, so it is bred as a plain locus: "
                          "no outcomes, no lethal pairs, and n as its default allele.",
                          gene->key);
        }
    }
}
