#include "analysis/summary/estimates.h"

#include "analysis/summary/given.h"

static const hs_herd_t *
herd_of(const hs_herd_view_t *view)
{
    return hs_scenario_herd(view->scenario, view->herd);
}

static bool
is_independent(const hs_herd_view_t *view, size_t record)
{
    return record == 0 && herd_of(view)->listed == NULL && herd_of(view)->packs == NULL;
}

/* The labels with the same key, which stand together. */
static void
find_siblings(const hs_herd_view_t *view, hs_label_kind_t kind, size_t label, size_t *first,
              size_t *end)
{
    const hs_array_t *axis = hs_view_array(view, hs_label_datasets[kind].axis);
    const char *text = axis->texts[label];
    size_t length = strcspn(text, ":") + 1;
    *first = *end = label;
    while (*first > 0 && strncmp(axis->texts[*first - 1], text, length) == 0) {
        --*first;
    }
    while (*end < axis->size && strncmp(axis->texts[*end], text, length) == 0) {
        ++*end;
    }
}

/* Labels cover all that can occur, and but for looks and traits each horse has one of a key. */
static bool
is_certain(const hs_herd_view_t *view, hs_label_kind_t kind, size_t label)
{
    size_t first = 0, end = 0;
    find_siblings(view, kind, label, &first, &end);
    const char *text = hs_view_array(view, hs_label_datasets[kind].axis)->texts[label];
    return end - first == 1 && !g_str_has_prefix(text, "trait:") &&
           !g_str_has_prefix(text, HS_LOOK_KEY ":");
}

/* The file's spread is that of counts. Where sexes are left to chance, the copies of an X-linked
 * gene vary too, so a common allele's share varies less: by no more than the other alleles do. */
static double
share_spread(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record, size_t label,
             double share)
{
    double spread = hs_view_number(view, hs_label_datasets[kind].spread, record, label);
    if (kind != HS_ALLELES || share <= 0.5 ||
        !hs_herd_regime(herd_of(view), hs_view_generation(view, record))->random_sex) {
        return spread;
    }
    size_t first = 0, end = 0;
    find_siblings(view, kind, label, &first, &end);
    double others = 0;
    for (size_t k = first; k < end; k++) {
        others += k != label ? hs_view_number(view, HS_DATA_ALLELE_SPREAD, record, k) : 0;
    }
    return fmin(spread, others);
}

/* Among unrelated founders, whose own two copies may yet be more or less alike than by chance. */
static double
founders_allele_error(const hs_herd_view_t *view, size_t allele, double share)
{
    hs_label_parts_t label = hs_view_label(view, HS_ALLELES, allele);
    g_autofree char *twice = g_strconcat(label.text, "/", label.name, NULL);
    char *const *pairs = hs_view_array(view, HS_AXIS_PAIR)->texts;
    size_t pair = 0;
    while (pairs[pair] != NULL && strcmp(pairs[pair], twice) != 0) {
        pair++;
    }
    double horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, 0, 0);
    double homozygotes = pairs[pair] != NULL ? horses * hs_view_share(view, HS_PAIRS, 0, pair) : 0;
    double single = label.gene != NULL && label.gene->sex_linked
                        ? hs_view_number(view, HS_DATA_TOTAL_STALLIONS, 0, 0)
                        : 0;
    double copies = 2 * horses - single;
    double variance =
        copies * share * (1 - share) + 2 * (homozygotes - (horses - single) * share * share);
    return horses > 1 ? sqrt(fmax(variance, 0)) / copies : NAN;
}

hs_estimate_t
hs_share_estimate(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record, size_t label)
{
    double share = hs_view_share(view, kind, record, label);
    if (hs_label_is_given(view, kind, record, label) ||
        (share == 1 && is_certain(view, kind, label))) {
        return (hs_estimate_t){ share, isnan(share) ? NAN : 0 };
    }
    double herds = hs_view_number(view, HS_DATA_LIVING, record, 0);
    double horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0);
    double trials = kind == HS_ALLELES ? 2 * horses : horses;
    hs_estimate_t unrelated = { share, hs_binomial_estimate(share * trials, trials).error };
    bool unseen = share == 0 || share == 1;
    if (is_independent(view, record) && (unseen || herds < HS_ENOUGH_HERDS)) {
        return kind == HS_ALLELES && !unseen
                   ? (hs_estimate_t){ share, founders_allele_error(view, label, share) }
                   : unrelated;
    }
    if (unseen) {
        /* What was missed would have come as a family, which grows with the generations. */
        double family =
            herd_of(view)->packs != NULL ? trials : 1.0 + hs_view_generation(view, record);
        return (hs_estimate_t){ share, herds > 1 ? fmin(family / trials, 1 / herds) : NAN };
    }
    hs_estimate_t mean =
        hs_mean_estimate(share, share_spread(view, kind, record, label, share), herds);
    return herds < HS_ENOUGH_HERDS && mean.error < unrelated.error ? unrelated : mean;
}

hs_estimate_t
hs_lost_estimate(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record, size_t label)
{
    hs_estimate_t lost =
        hs_binomial_estimate(hs_view_number(view, hs_label_datasets[kind].lost, record, label),
                             hs_view_number(view, HS_DATA_LIVING, record, 0));
    bool sure = hs_label_is_given(view, kind, record, label) ||
                (lost.value == 0 && is_certain(view, kind, label));
    return (hs_estimate_t){ lost.value, sure ? 0 : lost.error };
}

hs_estimate_t
hs_herds_estimate(const hs_herd_view_t *view, double count)
{
    return hs_binomial_estimate(count, (double) view->scenario->replicates);
}

hs_estimate_t
hs_herd_count_estimate(const hs_herd_view_t *view, hs_dataset_t dataset, size_t record)
{
    double count = hs_view_number(view, dataset, record, 0);
    return (hs_estimate_t){ count, hs_herds_estimate(view, count).error *
                                       (double) view->scenario->replicates };
}

hs_estimate_t
hs_number_estimate(const hs_herd_view_t *view, hs_dataset_t dataset, size_t record, size_t number)
{
    double value = hs_view_number(view, dataset, record, number);
    double herds = hs_view_number(view, HS_DATA_LIVING, record, 0);
    double deviation = hs_view_number(view, HS_DATA_NUMBER_DEVIATION, record, number);
    double spread = hs_view_number(view, HS_DATA_NUMBER_SPREAD, record, number);
    double error = hs_mean_estimate(value, spread, herds).error;
    if (is_independent(view, record) && herds < HS_ENOUGH_HERDS && number < HS_NUM_STATS) {
        double horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0);
        error = hs_mean_estimate(value, deviation, horses).error;
    }
    /* The file has no spread of the other two. They get the errors of a normal sample of as many
     * unrelated horses as would give the mean its own. */
    if (dataset == HS_DATA_NUMBER_DEVIATION) {
        error /= G_SQRT2;
    } else if (dataset == HS_DATA_NUMBER_IN_BAND && error > 0) {
        double worth = fmax(pow(deviation / error, 2), 2);
        error = hs_binomial_estimate(value * worth, worth).error;
    }
    return (hs_estimate_t){ value, isnan(value) ? NAN : error };
}

hs_array_t *
hs_read_stored(const hs_herd_view_t *view, hs_dataset_t dataset, size_t most, size_t record,
               size_t num_records)
{
    return hs_results_box(view->results, view->point, dataset,
                          (size_t[HS_MAX_RANK]){ 0, view->herd, record },
                          (size_t[HS_MAX_RANK]){ most, 1, num_records, SIZE_MAX, 1 });
}

hs_phrase_t
hs_seen_share_text(hs_estimate_t share)
{
    return share.value == 0 || share.value == 1 ? hs_share_text(share.value)
                                                : hs_about_share_text(share);
}

hs_phrase_t
hs_basis_text(const hs_herd_view_t *view, size_t record, size_t outcome)
{
    hs_estimate_t share = hs_share_estimate(view, HS_OUTCOMES, record, outcome);
    /* Of a single herd, the headlines say already that it is one throw of the dice. */
    bool counted = view->scenario->replicates == 1 && record > 0;
    if (share.error == 0 || share.value > (counted ? 0.01 : 0.5)) {
        return (hs_phrase_t){ "" };
    }
    double horses = share.value * hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0);
    double herds = hs_view_number(view, HS_DATA_LIVING, record, 0);
    double holding = herds - hs_view_number(view, HS_DATA_OUTCOME_LOST, record, outcome);
    hs_phrase_t few = hs_only_text(horses, "horse");
    if (*few.text == '\0') {
        few = 2 * holding < herds ? hs_only_text(holding, "herd") : few;
    } else if (holding < herds && 2 * holding <= round(horses)) {
        /* A herd's horses are relatives, so a dozen in one herd are a single stroke of luck. */
        few = hs_phrase("%s of %s herd%s", few.text, hs_count_text((uint64_t) holding).text,
                        hs_plural((uint64_t) holding));
    }
    return *few.text != '\0' ? hs_phrase("seen in %s", few.text) : few;
}

void
hs_append_basis(GString *text, hs_phrase_t basis)
{
    if (*basis.text != '\0') {
        bool joins = g_str_has_suffix(text->str, ")");
        g_string_truncate(text, text->len - joins);
        g_string_append_printf(text, "%s%s)", joins ? "; " : " (", basis.text);
    }
}

hs_phrase_t
hs_average_text(const hs_herd_view_t *view, hs_estimate_t mean)
{
    return view->scenario->replicates == 1 || mean.value == 0
               ? hs_count_text((uint64_t) llround(mean.value))
           : mean.value < 0.1 ? hs_known_number_text(mean, (int) -floor(log10(mean.value)))
                              : hs_known_number_text(mean, (mean.value < 100) + (mean.value < 1));
}

hs_phrase_t
hs_whole_text(const hs_herd_view_t *view, hs_estimate_t number)
{
    return view->scenario->replicates == 1 ? hs_count_text((uint64_t) llround(number.value))
                                           : hs_known_number_text(number, 0);
}

hs_phrase_t
hs_generation_text(const hs_herd_view_t *view, hs_estimate_t generation)
{
    return view->scenario->replicates > 1 &&
                   hs_known_number(generation) > view->scenario->generations
               ? hs_count_text(view->scenario->generations)
               : hs_whole_text(view, generation);
}
