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

hs_phrase_t
hs_about_tries_text(hs_estimate_t tries)
{
    return tries.error == 0 || tries.value == 1
               ? hs_tries_text(tries.value)
               : hs_phrase("about %s", hs_known_number_text(tries, 0).text);
}

void
hs_record_tries(hs_answer_t *answer, hs_estimate_t share, const hs_estimate_t needed[2])
{
    const hs_estimate_t none = { NAN, NAN };
    double one_in = 1 / share.value;
    hs_json_estimate(answer->data, "one_in",
                     (hs_estimate_t){ one_in, share.error * one_in * one_in });
    hs_json_estimate(answer->data, "needed_for_even_chance", needed ? needed[0] : none);
    hs_json_estimate(answer->data, "needed_for_95_percent", needed ? needed[1] : none);
}

static hs_estimate_t
estimate_tries(hs_estimate_t share, double chance)
{
    double slope = -log1p(-chance) / pow(log1p(-share.value), 2) / (1 - share.value);
    bool sure = share.error == 0 || share.value - 4 * share.error >= chance;
    return (hs_estimate_t){ hs_tries_needed(share.value, chance), sure ? 0 : slope * share.error };
}

void
hs_describe_tries(hs_answer_t *answer, hs_estimate_t share, const char *verb, const char *thing)
{
    hs_estimate_t needed[] = { estimate_tries(share, 0.5), estimate_tries(share, 0.95) };
    hs_record_tries(answer, share, needed);
    if (share.value > 0 && share.value < 1) {
        hs_answer_say(answer,
                      "%s %s %s%s for an even chance of at least one, and %s for a 95%% chance.",
                      verb, hs_about_tries_text(needed[0]).text, thing,
                      needed[0].value == 1 ? "" : "s", hs_about_tries_text(needed[1]).text);
    }
}

void
hs_record_chance(hs_node_t *map, hs_chance_t chance)
{
    hs_json_estimate(map, "probability", hs_chance_estimate(chance));
    hs_json_bool(map, "exact", chance.exact);
    hs_json_number(map, "low", chance.low);
    hs_json_number(map, "high", chance.high);
}

/* At the first digit of `reach`, but never as far as 0% or 100%. */
static double
rounded_end(double end, double reach, double (*outward)(double))
{
    double gap = fmin(end, 1 - end), step = pow(10, floor(log10(fmin(reach, gap))));
    return gap > 0 ? outward(end / step) * step : end;
}

hs_phrase_t
hs_interval_text(hs_chance_t chance)
{
    if (chance.probability == 0 || chance.probability == 1) {
        return hs_chance_text(chance);
    }
    double reach = (chance.high - chance.low) / 2;
    double low = rounded_end(chance.low, reach, floor),
           high = rounded_end(chance.high, reach, ceil);
    return hs_phrase("between %s", hs_span_text(low, " and ", high).text);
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
