#include "analysis/starter/questions.h"

#include "analysis/odds/odds.h"
#include "analysis/starter/trait_names.h"
#include "core/catalogue/gene_words.h"
#include "core/catalogue/selector.h"
#include "core/horse/phenotype.h"
#include "core/ranking.h"

#include <math.h>

enum { MOST_OF_A_KIND = 3, MOST_ALLELES = 2 };

/* A share nearer than this to none or all takes too many horses to check. */
static const double CHECKABLE = 0.002;

typedef struct {
    char *name, *selector;
    double share, interest;
} topic_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    hs_odds_t *founders;
    GString *traits, *checks;
} writer_t;

char *
hs_yaml_quote(const char *text)
{
    GString *quoted = g_string_new("\"");
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (letter == '"' || letter == '\\') {
            g_string_append_printf(quoted, "\\%c", *text);
        } else if (letter == ' ' || (g_unichar_isprint(letter) && !g_unichar_isspace(letter))) {
            g_string_append_unichar(quoted, letter);
        } else {
            g_string_append_printf(quoted, "\\U%08X", letter);
        }
    }
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

/* Quotes only what needs it. */
static void
put(GString *yaml, const char *before, const char *text)
{
    bool plain = g_regex_match_simple("^[a-z][-\\w ,()]*(:\\w+)?\\z", text, G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? NULL : hs_yaml_quote(text);
    g_string_append_printf(yaml, "%s%s", before, plain ? text : quoted);
}

static void
topic_clear(void *data)
{
    g_free(((topic_t *) data)->name);
    g_free(((topic_t *) data)->selector);
}

static GArray *
topics_new(void)
{
    return hs_owning_array(topic_t, topic_clear);
}

static void
keep_best(GArray *topics, unsigned most)
{
    hs_sort_largest_first(topics, topic_t, interest);
    g_array_set_size(topics, MIN(topics->len, most));
}

/* NaN unless it can be asked, and answered exactly. */
static double
share_of(const writer_t *self, hs_odds_t *odds, const char *text)
{
    g_autoptr(hs_selector_t) selector = hs_selector_parse(self->catalogue, text, NULL);
    hs_chance_t chance = selector ? hs_odds_chance(odds, selector->rule, NULL) : (hs_chance_t){ 0 };
    return chance.exact ? chance.probability : NAN;
}

/* Takes both texts. The commoner it is among founders, the more it is of interest. */
static void
offer(const writer_t *self, GArray *topics, char *name, char *selector, bool even_if_all)
{
    double share = share_of(self, self->founders, selector);
    topic_t topic = { .share = share, .interest = share };
    topic.name = name;
    topic.selector = selector;
    if (share > 0 && (share < 1 || even_if_all)) {
        g_array_append_val(topics, topic);
    } else {
        topic_clear(&topic);
    }
}

/* Room for the check's interval, which reaches four standard errors, and five more for sampling
 * error. */
static void
put_within(GString *checks, double share, double independent_draws)
{
    double error = sqrt(share * (1 - share) / independent_draws) / fmin(share, 1 - share);
    g_string_append_printf(checks, "\n    within: %.0f%%", fmax(5 * ceil(9 * error * 20), 10));
}

static void
check_founders(const writer_t *self, const topic_t *topic)
{
    if (fmin(topic->share, 1 - topic->share) < CHECKABLE) {
        return;
    }
    g_autofree char *words = hs_trait_name_words(self->catalogue, topic->name);
    g_autofree char *name = g_strdup_printf("founders that are %s", words);
    put(self->checks, "\n  - name: ", name);
    put(self->checks, "\n    share: ", topic->selector);
    g_string_append_printf(self->checks, "\n    generation: 0\n    expect: %.4g%%",
                           100 * topic->share);
    put_within(self->checks, topic->share, HS_STARTER_SIZE * HS_STARTER_REPLICATES);
}

/* The colour of all founders. */
static void
check_sole_colour(const writer_t *self, const topic_t *colour)
{
    g_autoptr(hs_odds_t) last = hs_odds_new(self->catalogue, self->pool, HS_STARTER_GENERATIONS);
    bool lasts = share_of(self, last, colour->selector) == 1;
    g_autofree char *name =
        g_strconcat(lasts ? "every horse stays " : "every founder is ", colour->name, NULL);
    put(self->checks, "\n  - name: ", name);
    put(self->checks, "\n    share: ", colour->selector);
    g_string_append(self->checks, lasts ? "" : "\n    generation: 0");
    g_string_append(self->checks, "\n    expect: 100%\n    at_most: 1%");
}

static void
ask_colours(const writer_t *self)
{
    g_autoptr(GArray) colours = topics_new();
    for (size_t i = 0; i < self->catalogue->colour.num_outcomes; i++) {
        const char *id = self->catalogue->colour.outcomes[i].id;
        offer(self, colours, g_strdelimit(g_strdup(id), "-", ' '),
              g_strconcat("colour is ", id, NULL), true);
    }
    keep_best(colours, MOST_OF_A_KIND);
    for (size_t i = 0; i < colours->len; i++) {
        const topic_t *colour = &g_array_index(colours, topic_t, i);
        if (i == 0) {
            put(self->traits, "\n  usual-colour: ", colour->selector);
        }
        if (colour->share == 1) {
            check_sole_colour(self, colour);
        }
        check_founders(self, colour);
    }
}

/* The first of them is checked too. */
static void
list_traits(const writer_t *self, GArray *topics, unsigned most, const char *comment)
{
    keep_best(topics, most);
    for (size_t i = 0; i < topics->len; i++) {
        const topic_t *topic = &g_array_index(topics, topic_t, i);
        put(self->traits, "\n  ", topic->name);
        put(self->traits, ": ", topic->selector);
        g_string_append(self->traits, comment);
        if (i == 0) {
            check_founders(self, topic);
        }
    }
}

static void
ask_traits(const writer_t *self)
{
    g_autoptr(GArray) looks = topics_new();
    g_autoptr(GArray) hidden = topics_new();
    g_autoptr(GArray) carriers = topics_new();
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, g);
        const char *key = gene->key;
        bool paints = gene->kind == HS_KIND_COAT
                          ? hs_gene_in_stack(gene)
                          : gene->kind == HS_KIND_PART && gene->part_of == NULL;
        /* The shades of a base colour are reported with the look. */
        if (paints && !hs_gene_has_outcome(gene, HS_SHADING)) {
            offer(self, looks, g_strconcat("showing-", key, NULL), g_strconcat(key, " shows", NULL),
                  gene->phase == HS_MAGICAL);
        }
        for (size_t a = 0; a < gene->num_alleles; a++) {
            const char *allele = gene->alleles[a];
            if (a == gene->default_allele || hs_gene_is_placeholder(gene, a)) {
                continue;
            }
            if (gene->effects[hs_pair((unsigned) a, (unsigned) a)].fate != HS_LIVES) {
                offer(self, carriers, g_strdup_printf("carrying-%s-%s", key, allele),
                      g_strdup_printf("%s has %s", key, allele), true);
            } else if (paints) {
                offer(self, hidden, g_strdup_printf("hiding-%s-%s", key, allele),
                      g_strdup_printf("%s has %s and not %s shows", key, allele, key), true);
            }
        }
    }
    list_traits(self, looks, MOST_OF_A_KIND, "");
    list_traits(self, hidden, MOST_OF_A_KIND, "");
    list_traits(self, carriers, MOST_OF_A_KIND, "    # two copies are lethal");
}

/* The gene's allele that is nearest to half of all copies, if nothing selects it. */
static void
offer_steady_allele(const writer_t *self, const hs_gene_t *gene, GArray *topics)
{
    topic_t best = { .interest = 0.1 };
    for (size_t a = 0; a < gene->num_alleles; a++) {
        double share = hs_odds_allele_share(self->founders, gene, (hs_allele_t) a).probability;
        if (a != gene->default_allele && fmin(share, 1 - share) > best.interest) {
            topic_clear(&best);
            g_autofree char *words = hs_allele_words(gene, (hs_allele_t) a);
            best = (topic_t){ g_strdup_printf("on average, %s neither spreads nor fades", words),
                              g_strconcat(gene->key, ":", gene->alleles[a], NULL), share,
                              fmin(share, 1 - share) };
        }
    }
    g_array_append_vals(topics, &best, best.name != NULL);
}

static void
ask_alleles(const writer_t *self)
{
    g_autoptr(GArray) alleles = topics_new();
    g_autoptr(hs_odds_t) foals = hs_odds_new(self->catalogue, self->pool, 1);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, g);
        if (gene->kind == HS_KIND_COAT && !gene->sex_linked &&
            hs_odds_is_neutral(self->founders, gene)) {
            offer_steady_allele(self, gene, alleles);
        }
    }
    keep_best(alleles, hs_odds_dies_out(foals) ? 0 : MOST_ALLELES);
    /* How far herds have drifted apart by the end, with some room for uneven breeding. */
    double drift = 1.2 * -expm1(-(HS_STARTER_GENERATIONS + 2.0) / (2 * HS_STARTER_SIZE));
    HS_FOR_EACH (const topic_t, allele, alleles) {
        put(self->checks, "\n  - name: ", allele->name);
        put(self->checks, "\n    allele: ", allele->selector);
        g_string_append(self->checks, "    # without `expect`, theory supplies it");
        put_within(self->checks, allele->share, HS_STARTER_REPLICATES / drift);
    }
}

void
hs_suggest_questions(const hs_catalogue_t *catalogue, const hs_pool_t *pool, GString *traits,
                     GString *checks)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(catalogue, pool, 0);
    writer_t self = { catalogue, pool, founders, traits, checks };
    /* A gene that we do not know may replace the whole coat. */
    g_autoptr(GPtrArray) unknown = hs_unknown_genes(catalogue, pool);
    if (unknown->len == 0) {
        ask_colours(&self);
    }
    ask_traits(&self);
    ask_alleles(&self);
}
