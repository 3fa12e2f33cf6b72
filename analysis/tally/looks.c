/* A pool has thousands of rare looks, and any herd shows some of them: testing those that were seen
 * would always find fault. So the tests are of each colour and marking that the pool can show. */
#include "analysis/tally/looks.h"

#include "analysis/odds/odds.h"
#include "analysis/stats/binomial.h"
#include "analysis/tally/wording.h"
#include "core/catalogue/facet.h"
#include "core/catalogue/rule_parts.h"
#include "core/catalogue/rule_search.h"
#include "core/text/words.h"

#include <math.h>

enum { MOST_ROWS = 15, MOST_NAMED = 6 };

/* A look's parts: the pairs that it allows at each gene, and the rest as one rule. */
typedef struct {
    GPtrArray *parts;
    bool *possible[HS_MAX_GENES];
    hs_rule_t *rest;
} split_look_t;

static void
clear_split_look(void *data)
{
    g_ptr_array_unref(((split_look_t *) data)->parts);
    hs_rule_unref(((split_look_t *) data)->rest);
}

static split_look_t
split_look(const hs_rule_t *look)
{
    split_look_t self = { hs_rule_parts(look), .rest = hs_rule_constant(true) };
    HS_FOR_EACH_POINTER (const hs_rule_t, part, self.parts) {
        if (part->kind == HS_RULE_PAIRS) {
            self.possible[part->gene->index] = part->pairs;
        } else {
            self.rest = hs_rule_and(self.rest, hs_rule_ref(part));
        }
    }
    return self;
}

/* Takes the rule. */
static bool
allows(const split_look_t *look, hs_rule_t *rule)
{
    g_autoptr(hs_rule_t) both = rule;
    if (!hs_rule_can_hold(both, look->possible)) {
        return false;
    }
    both = hs_rule_and(both, hs_rule_ref(look->rest));
    return hs_rule_can_hold(both, look->possible);
}

/* Takes the name. Where the count is open, it is the one that fits the pool best. */
static void
add_test(GArray *tests, const hs_table_counts_t *counts, const GArray *looks, hs_odds_t *odds,
         char *name, const hs_rule_t *rule)
{
    hs_chance_t chance = hs_odds_chance(odds, rule, NULL);
    hs_look_test_t test = { name, .chance = chance.probability };
    for (size_t i = 0; i < looks->len; i++) {
        const split_look_t *look = &g_array_index(looks, split_look_t, i);
        uint64_t horses = g_array_index(counts->looks, hs_look_count_t, i).horses;
        if (allows(look, hs_rule_ref(rule))) {
            test.most += horses;
            test.fewest += allows(look, hs_rule_not(hs_rule_ref(rule))) ? 0 : horses;
        }
    }
    if (!chance.exact || (test.chance == 0 && test.fewest == 0)) {
        g_free(name);
        return;
    }
    uint64_t likeliest =
        (uint64_t) fmin(test.chance * (double) (counts->with_look + 1), (double) counts->with_look);
    test.p = test.adjusted =
        hs_binomial_test(CLAMP(likeliest, test.fewest, test.most), counts->with_look, test.chance);
    g_array_append_val(tests, test);
}

static void
clear_test(void *test)
{
    g_free(((hs_look_test_t *) test)->name);
}

static char *
facet_name(const hs_facet_t *facet)
{
    g_autofree char *gene = g_utf8_strdown(facet->gene->name, -1);
    return facet->features->len == 1 ? g_strdup(hs_feature_at(facet, 0)->name)
                                     : g_strconcat("any ", gene, NULL);
}

GArray *
hs_test_looks(const hs_table_counts_t *counts, const hs_catalogue_t *catalogue,
              const hs_pool_t *pool)
{
    GArray *tests = hs_owning_array(hs_look_test_t, clear_test);
    if (pool == NULL || counts->with_look == 0) {
        return tests;
    }
    g_autoptr(GArray) looks = hs_owning_array(split_look_t, clear_split_look);
    HS_FOR_EACH (const hs_look_count_t, count, counts->looks) {
        split_look_t look = split_look(count->rule);
        g_array_append_val(looks, look);
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(catalogue, pool, 0);
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        if (facet->kind >= HS_FACET_MARKING && !hs_facet_describes_part(facet)) {
            g_autoptr(hs_rule_t) any = hs_rule_not(hs_facet_none(facet));
            add_test(tests, counts, looks, odds, facet_name(facet), any);
        }
        bool each = facet->kind == HS_FACET_COLOUR || facet->kind == HS_FACET_SHADE;
        for (size_t i = 0; each && i < facet->features->len; i++) {
            const hs_feature_t *feature = hs_feature_at(facet, i);
            add_test(tests, counts, looks, odds, g_strdup(feature->name), feature->rule);
        }
    }
    return tests;
}

static bool
stands_out(const hs_look_test_t *test, const hs_tally_request_t *options)
{
    return test->adjusted < 1 - options->confidence;
}

void
hs_say_looks_verdict(hs_answer_t *answer, const GArray *tests, const hs_tally_request_t *options)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    HS_FOR_EACH (const hs_look_test_t, test, tests) {
        if (stands_out(test, options)) {
            g_ptr_array_add(names, test->name);
        }
    }
    if (names->len > 0) {
        g_autofree char *few = hs_few_text(names, MOST_NAMED);
        hs_answer_item(answer,
                       "Seen more or less often than on the founders of %s, by more than luck "
                       "explains, if the looks name all that is seen: %s.",
                       options->pool->name, few);
    } else if (tests->len > 0) {
        hs_answer_item(
            answer, "No colour or marking is further from the founders of %s than luck explains.",
            options->pool->name);
    }
}

static void
describe_counts(hs_answer_t *answer, const hs_table_counts_t *counts)
{
    hs_node_t *map = hs_json_map(answer->data, "looks");
    hs_answer_table(answer, HS_NAMES("Look", "Horses", "Share"));
    uint64_t others = counts->with_look;
    for (size_t i = 0; i < counts->looks->len; i++) {
        const hs_look_count_t *look = &g_array_index(counts->looks, hs_look_count_t, i);
        double share = (double) look->horses / (double) counts->with_look;
        hs_node_t *entry = hs_json_map(map, look->name);
        hs_json_count(entry, "horses", look->horses);
        hs_json_number(entry, "share", share);
        if (i < MOST_ROWS) {
            hs_answer_row(answer, HS_NAMES(look->name, hs_count_text(look->horses).text,
                                           hs_percent_text(share).text));
            others -= look->horses;
        }
    }
    if (others > 0) {
        hs_answer_row(answer,
                      HS_NAMES("all others", hs_count_text(others).text,
                               hs_percent_text((double) others / (double) counts->with_look).text));
    }
}

static void
describe_test(hs_answer_t *answer, const hs_look_test_t *test, double expected, bool told,
              hs_node_t *entry)
{
    hs_json_count(entry, "fewest", test->fewest);
    hs_json_count(entry, "most", test->most);
    hs_json_number(entry, "pool_expected", expected);
    hs_json_number(entry, "pool_p", test->p);
    hs_json_number(entry, "pool_p_adjusted", test->adjusted);
    if (!told) {
        return;
    }
    bool many = (double) test->fewest > expected;
    const char *bound = test->fewest == test->most ? "" : many ? "at least " : "at most ";
    hs_answer_item(answer, "Too %s show %s: %s%s, where the pool gives %s (corrected, %s).",
                   many ? "many" : "few", test->name, bound,
                   hs_count_text(many ? test->fewest : test->most).text,
                   test->chance == 0 ? "none" : hs_expected_text(expected).text,
                   hs_p_value_text(log(test->adjusted)).text);
}

void
hs_describe_looks(hs_answer_t *answer, const hs_table_counts_t *counts, const GArray *tests,
                  const hs_tally_request_t *options)
{
    if (counts->with_look == 0) {
        return;
    }
    hs_answer_heading(answer, "Looks: %s horse%s", hs_count_text(counts->with_look).text,
                      hs_plural(counts->with_look));
    describe_counts(answer, counts);
    hs_node_t *map = hs_json_map(answer->data, "seen");
    HS_FOR_EACH (const hs_look_test_t, test, tests) {
        describe_test(answer, test, test->chance * (double) counts->with_look,
                      stands_out(test, options), hs_json_map(map, test->name));
    }
    hs_answer_say(answer, "A look does not show what a horse carries, so %s",
                  counts->num_genes == 0
                      ? "no allele is counted."
                      : "only written pairs are counted below. If horses were tested for their "
                        "look, those shares are not the herd's.");
}
