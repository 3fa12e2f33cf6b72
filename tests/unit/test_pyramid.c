/* Plans against an exhaustive solver that lumps and prunes nothing, and played out from their JSON
 * with the one-horse path. */
#include "analysis/pyramid/pyramid.h"
#include "core/horse/carrot.h"
#include "tests/support/catalogue_fixture.h"

#include <math.h>
#include <string.h>

typedef struct {
    hs_catalogue_t *catalogue;
    hs_pool_t *pool;
    hs_stable_t *stable;
    hs_selector_t *want;
    hs_posterior_t *posterior;
    hs_answer_t *answer;
    const hs_node_t *plan;
    bool true_breeding;
} case_t;

static void
clear_case(case_t *self)
{
    hs_answer_free(self->answer);
    hs_posterior_free(self->posterior);
    g_autoptr(hs_selector_t) want = self->want;
    hs_stable_free(self->stable);
    hs_pool_free(self->pool);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_t, clear_case)

enum { TRUE_BREEDING = 1, CARROTS = 2, WILD = 4 };

/* `rows` are of name, sex and genotype. */
static case_t
make_plan(hs_catalogue_t *catalogue, const char *rows, const char *wish, int options)
{
    case_t self = { catalogue, options & WILD ? hs_pool_wild(catalogue) : hs_pool_plain(),
                    .true_breeding = options & TRUE_BREEDING };
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    g_autofree char *table = g_strconcat("name,sex,genotype\n", rows, NULL);
    hs_sources_add(sources, "stable.csv", table);
    self.stable =
        hs_stable_read(catalogue, HS_NAMES("stable.csv"),
                       &(hs_stable_reading_t){ .pool = self.pool }, sources, NULL, &error);
    assert_no_error(error);
    self.want = hs_selector_parse(catalogue, wish, &error);
    assert_no_error(error);
    self.posterior = hs_posterior_new(catalogue, self.stable, self.want->rule, 1, NULL, &error);
    assert_no_error(error);
    hs_pyramid_problem_t problem = { catalogue, self.stable,        self.posterior,
                                     self.want, self.true_breeding, options & CARROTS,
                                     .seed = 1 };
    g_autoptr(hs_pyramid_t) pyramid = hs_pyramid_search(&problem, NULL);
    assert_no_error(error);
    self.answer = hs_answer_new();
    hs_pyramid_describe(pyramid, self.answer);
    self.plan = hs_node_get(self.answer->data, "plan");
    return self;
}

static const char *
text_at(const hs_node_t *map, const char *key)
{
    const hs_node_t *node = hs_node_get(map, key);
    return node != NULL && (node->quoted || strcmp(node->text, "null") != 0) ? node->text : NULL;
}

/* Infinite for null. */
static double
number_at(const hs_node_t *map, const char *key)
{
    return text_at(map, key) != NULL ? g_ascii_strtod(text_at(map, key), NULL) : INFINITY;
}

/* Playing a plan out */

static bool
lists(const hs_node_t *list, const char *text)
{
    bool found = false;
    for (size_t i = 0; i < hs_node_size(list); i++) {
        found |= strcmp(hs_node_at(list, i)->text, text) == 0;
    }
    return found;
}

static bool
fits(const case_t *self, const hs_horse_t *foal, const char *name)
{
    if (name == NULL) {
        return hs_rule_holds(self->want->rule, foal);
    }
    const hs_node_t *kind = hs_node_get(hs_node_get(self->plan, "foals"), name);
    bool fit = hs_horse_is_stallion(foal, self->catalogue) ==
               g_str_equal(text_at(kind, "sex"), "stallion");
    const hs_node_t *genes = hs_node_get(kind, "genes"),
                    *strays = hs_node_get(self->plan, "never_keep");
    for (size_t i = 0; fit && i < hs_node_size(genes); i++) {
        g_autofree char *pair =
            hs_horse_pair_text(foal, self->catalogue, hs_node_at(genes, i)->key);
        fit = lists(hs_node_at(genes, i), pair);
    }
    for (size_t i = 0; fit && i < 2 * hs_node_size(strays); i++) {
        const hs_node_t *alleles = hs_node_at(strays, i / 2);
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, alleles->key);
        fit =
            !lists(alleles, gene->alleles[hs_pair_allele(foal->pairs[gene->index], (int) (i % 2))]);
    }
    return fit;
}

/* The parent as its carrots make it breed. `only_sex` gets 0 or 1 if they settle the foal's. */
static hs_horse_t
fed(const case_t *self, hs_horse_t parent, const hs_node_t *tokens, int *only_sex)
{
    for (size_t i = 0; i < hs_node_size(tokens); i++) {
        g_autoptr(GPtrArray) findings = hs_findings_new();
        g_autoptr(hs_carrots_t) carrots = hs_carrots_parse(
            self->catalogue, HS_NAMES(hs_node_at(tokens, i)->text), findings, NULL);
        assert_int_equal(findings->len, 0);
        HS_FOR_EACH_POINTER (GArray, splices, carrots->splices) {
            const hs_splice_t *splice = &g_array_index(splices, hs_splice_t, 0);
            parent.pairs[splice->gene->index] = splice->pair;
        }
        if (carrots->bias == HS_PASS_EITHER) {
            continue;
        }
        *only_sex = carrots->bias == HS_PASS_LATER;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
            hs_allele_t allele = hs_pair_allele(parent.pairs[gene->index], *only_sex);
            if (gene != self->catalogue->sex) {
                parent.pairs[gene->index] = hs_pair(allele, allele);
            }
        }
    }
    return parent;
}

static bool
seems_to_breed_true(const case_t *self, const hs_horse_t *one, const hs_horse_t *other,
                    hs_random_t *random)
{
    bool all = true, sire_first = hs_horse_is_stallion(one, self->catalogue);
    for (int i = 0; i < 3; i++) {
        hs_horse_t foal;
        assert_true(hs_horse_breed(&foal, self->catalogue, sire_first ? other : one,
                                   sire_first ? one : other, random));
        all &= hs_rule_holds(self->want->rule, &foal) || !hs_horse_lives(&foal, self->catalogue);
    }
    return all;
}

/* The foals that it takes, or 0 if it stalls or ends with the wrong horses. */
static int
play_once(const case_t *self, hs_random_t *random)
{
    g_autofree hs_horse_t *truth = g_new(hs_horse_t, self->stable->horses->len);
    g_autoptr(GHashTable) horses = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (size_t i = 0; i < self->stable->horses->len; i++) {
        hs_horse_init(&truth[i], self->catalogue, hs_stable_horse(self->stable, i)->stallion);
    }
    hs_posterior_draw(self->posterior, random, truth);
    for (size_t i = 0; i < self->stable->horses->len; i++) {
        g_hash_table_insert(horses, hs_stable_horse(self->stable, i)->name,
                            g_memdup2(&truth[i], sizeof(*truth)));
    }
    int foals = 0;
    for (double number = 1; isfinite(number);) {
        const hs_node_t *step = hs_node_at(hs_node_get(self->plan, "steps"), (size_t) number - 1);
        const hs_node_t *keeps = hs_node_get(step, "keep"), *keep = NULL;
        int only_sex = -1;
        const hs_horse_t *mare = g_hash_table_lookup(horses, text_at(step, "dam"));
        const hs_horse_t *stallion = g_hash_table_lookup(horses, text_at(step, "sire"));
        g_assert(mare != NULL && stallion != NULL);
        hs_horse_t foal, dam = fed(self, *mare, hs_node_get(step, "dam_carrots"), &(int){ 0 });
        hs_horse_t sire = fed(self, *stallion, hs_node_get(step, "sire_carrots"), &only_sex);
        for (int tries = 0; keep == NULL; tries++, foals++) {
            if (tries > 60 * number_at(step, "expected_foals")) {
                return 0;
            }
            do {
                assert_true(hs_horse_breed(&foal, self->catalogue, &dam, &sire, random));
            } while (only_sex == !hs_horse_is_stallion(&foal, self->catalogue));
            for (size_t k = 0; k < hs_node_size(keeps) && keep == NULL; k++) {
                keep = fits(self, &foal, text_at(hs_node_at(keeps, k), "foal"))
                           ? hs_node_at(keeps, k)
                           : NULL;
            }
            keep = keep != NULL && hs_horse_lives(&foal, self->catalogue) ? keep : NULL;
        }
        number = number_at(keep, "next");
        if (isfinite(number)) {
            g_hash_table_insert(horses, (char *) text_at(keep, "foal"),
                                g_memdup2(&foal, sizeof(foal)));
        } else if (self->true_breeding) {
            const hs_horse_t *mate = g_hash_table_lookup(horses, text_at(keep, "mate"));
            foals *= seems_to_breed_true(self, &foal, mate, random);
        } else {
            foals *= hs_rule_holds(self->want->rule, &foal);
        }
    }
    return foals;
}

/* Within 4.5 standard errors, of which the suite looks at a few hundred. */
static void
assert_keeps_its_promise(const case_t *self, int plays)
{
    assert_string_equal(text_at(self->plan, "status"), "planned");
    hs_random_t random = hs_random_keyed(16, 0, 0, 0);
    double worked = 0, sum = 0, squares = 0, unlucky = 0;
    for (int i = 0; i < plays; i++) {
        double foals = play_once(self, &random);
        worked += foals > 0;
        sum += foals;
        squares += foals * foals;
        unlucky += foals > number_at(self->plan, "bad_luck_foals");
    }
    double mean = sum / worked, chance = number_at(self->plan, "probability");
    double error = hypot(sqrt((squares / worked - mean * mean) / worked),
                         number_at(self->plan, "standard_error"));
    assert_near(mean, number_at(self->plan, "expected_foals"), 4.5 * error + 1e-9);
    assert_true(worked / plays >= chance - 4.5 * sqrt(chance * (1 - chance) / plays));
    assert_true(unlucky / worked <= 0.05 + 4.5 * sqrt(0.05 / worked));
}

/* The exhaustive solver. A state has a bit for each genotype and sex that is owned. */

enum { MOST_TYPES = 20 };

typedef struct {
    const char *key, *alleles[5]; /* NULL-ended */
} some_alleles_t;

typedef struct {
    hs_catalogue_t *catalogue;
    size_t num_genes, num_types;
    const hs_gene_t *genes[2];
    hs_horse_t types[MOST_TYPES]; /* all that live */
    bool stallion[MOST_TYPES];
    double foals[MOST_TYPES][MOST_TYPES][MOST_TYPES]; /* by dam, sire and foal */
    uint32_t matching, offspring[MOST_TYPES][MOST_TYPES];
    bool true_breeding;
    double *known; /* by state; 0 until solved */
} small_world_t;

static void
add_types(small_world_t *self, const some_alleles_t *const *genes, size_t at, hs_horse_t horse)
{
    bool stallion = hs_horse_is_stallion(&horse, self->catalogue);
    if (at >= MIN(self->num_genes, G_N_ELEMENTS(self->genes))) {
        if (hs_horse_lives(&horse, self->catalogue)) {
            assert_true(self->num_types < MOST_TYPES);
            self->stallion[self->num_types] = stallion;
            self->types[self->num_types++] = horse;
        }
        return;
    }
    const hs_gene_t *gene = self->genes[at];
    for (const char *const *a = genes[at]->alleles; *a != NULL; a++) {
        bool has_one = stallion && gene->sex_linked;
        for (const char *const *b = a; *b != NULL && (b == a || !has_one); b++) {
            horse.pairs[gene->index] =
                hs_pair((unsigned) hs_gene_allele(gene, *a),
                        has_one ? gene->placeholder : (unsigned) hs_gene_allele(gene, *b));
            add_types(self, genes, at + 1, horse);
        }
    }
}

static double
mendel(const small_world_t *self, size_t dam, size_t sire, size_t foal)
{
    double chance = 0.5;
    for (size_t g = 0; g < self->num_genes; g++) {
        size_t at = self->genes[g]->index;
        double ways = 0;
        for (int i = 0; i < 4; i++) {
            ways += self->types[foal].pairs[at] ==
                    hs_pair(hs_pair_allele(self->types[dam].pairs[at], i / 2),
                            hs_pair_allele(self->types[sire].pairs[at], i % 2));
        }
        /* Which of an X-linked pair the sire gave is the foal's sex, which is counted already. */
        chance *= ways / (self->genes[g]->sex_linked ? 2 : 4);
    }
    return chance;
}

static small_world_t *
small_world_new(hs_catalogue_t *catalogue, const some_alleles_t *const *genes)
{
    small_world_t *self = g_new0(small_world_t, 1);
    self->catalogue = catalogue;
    for (; self->num_genes < 2 && genes[self->num_genes] != NULL; self->num_genes++) {
        self->genes[self->num_genes] = hs_catalogue_find(catalogue, genes[self->num_genes]->key);
    }
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_horse_t horse;
        hs_horse_init(&horse, catalogue, stallion);
        add_types(self, genes, 0, horse);
    }
    size_t n = self->num_types;
    for (size_t i = 0; i < n * n * n; i++) {
        size_t dam = i / n / n, sire = i / n % n, foal = i % n;
        if (!self->stallion[dam] && self->stallion[sire]) {
            self->foals[dam][sire][foal] = mendel(self, dam, sire, foal);
            self->offspring[dam][sire] |= (uint32_t) (self->foals[dam][sire][foal] > 0) << foal;
        }
    }
    return self;
}

static bool
is_goal(const small_world_t *self, uint32_t owned)
{
    bool found = !self->true_breeding && (owned & self->matching) != 0;
    for (uint32_t dams = owned; self->true_breeding && dams != 0; dams &= dams - 1) {
        for (uint32_t sires = owned; sires != 0; sires &= sires - 1) {
            uint32_t foals = self->offspring[__builtin_ctz(dams)][__builtin_ctz(sires)];
            found |= foals != 0 && (foals & ~self->matching) == 0;
        }
    }
    return found;
}

/* Every foal is kept, so a state only leads to larger ones. Stored plus 1. */
static double
fewest_foals(small_world_t *self, uint32_t owned)
{
    if (self->known[owned] != 0) {
        return self->known[owned] - 1;
    }
    double best = is_goal(self, owned) ? 0 : INFINITY;
    for (uint32_t dams = owned; best > 0 && dams != 0; dams &= dams - 1) {
        for (uint32_t sires = owned; sires != 0; sires &= sires - 1) {
            int dam = __builtin_ctz(dams), sire = __builtin_ctz(sires);
            double sum = 1, moves = 0;
            for (uint32_t news = self->offspring[dam][sire] & ~owned; news != 0; news &= news - 1) {
                double chance = self->foals[dam][sire][__builtin_ctz(news)];
                moves += chance;
                sum += chance * fewest_foals(self, owned | (news & -news));
            }
            best = moves > 0 ? fmin(best, sum / moves) : best;
        }
    }
    self->known[owned] = best + 1;
    return best;
}

/* "key is a/b" joined by `joint`, or with "=" as a genotype. */
static void
write_type(GString *text, const small_world_t *self, size_t type, const char *is, const char *joint)
{
    for (size_t g = 0; g < self->num_genes; g++) {
        g_autofree char *pair =
            hs_horse_pair_text(&self->types[type], self->catalogue, self->genes[g]->key);
        g_string_append_printf(text, "%s%s%s%s", g > 0 ? joint : "", self->genes[g]->key, is, pair);
    }
}

static char *
random_wish(const small_world_t *self, hs_random_t *random)
{
    GString *wish = g_string_new(NULL);
    for (uint64_t terms = 1 + hs_random_below(random, 2) * hs_random_below(random, 4); terms > 0;
         terms--) {
        g_string_append(wish, wish->len > 0 ? " or (" : "(");
        size_t type = (size_t) hs_random_below(random, self->num_types);
        if (hs_random_below(random, 3) > 0) {
            write_type(wish, self, type, " is ", " and ");
        } else {
            for (size_t g = 0; g < self->num_genes; g++) {
                const hs_gene_t *gene = self->genes[g];
                g_string_append_printf(
                    wish, "%s%s has %s", g > 0 ? " and " : "", gene->key,
                    gene->alleles[hs_pair_allele(self->types[type].pairs[gene->index], 0)]);
            }
        }
        g_string_append_c(wish, ')');
    }
    return g_string_free(wish, false);
}

/* Returns whether it took any foals. */
static bool
compare_random_case(small_world_t *self, hs_random_t *random, bool true_breeding)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    uint32_t owned = 0;
    for (uint64_t i = 0, count = 2 + hs_random_below(random, 2) * hs_random_below(random, 3);
         i < count;) {
        size_t type = (size_t) hs_random_below(random, self->num_types);
        if (self->stallion[type] == i % 2) {
            owned |= 1U << type;
            g_string_append_printf(rows, "H%d,%s,", (int) i++,
                                   self->stallion[type] ? "stallion" : "mare");
            write_type(rows, self, type, "=", " ");
            g_string_append_c(rows, '\n');
        }
    }
    g_autofree char *wish = random_wish(self, random);
    g_auto(case_t) found =
        make_plan(self->catalogue, rows->str, wish, true_breeding ? TRUE_BREEDING : 0);
    self->true_breeding = true_breeding;
    self->matching = 0;
    for (size_t type = 0; type < self->num_types; type++) {
        self->matching |= (uint32_t) hs_rule_holds(found.want->rule, &self->types[type]) << type;
    }
    self->known = g_new0(double, (size_t) 1 << self->num_types);
    double fewest = fewest_foals(self, owned), planned = number_at(found.plan, "expected_foals");
    g_clear_pointer(&self->known, g_free);
    if (fewest != planned && !(fabs(fewest - planned) < 1e-6)) {
        fail_msg("%s%s%s: the fewest are %g, and the plan has %g (%s)", rows->str,
                 true_breeding ? "true-breeding " : "", wish, fewest, planned,
                 text_at(found.plan, "status"));
    }
    bool took_foals = fewest > 0 && isfinite(fewest);
    if (took_foals) {
        assert_string_equal(text_at(found.plan, "proven_best"), "true");
        assert_keeps_its_promise(&found, 200);
    }
    return took_foals;
}

static void
test_on_one_and_two_genes_the_plan_is_the_optimum(void **state)
{
    static const some_alleles_t extension = { "extension", { "E", "e" } },
                                agouti = { "agouti", { "A", "a" } },
                                shade = { "shade", { "ShD", "Sh", "ShL" } },
                                cream = { "matp", { "Cr", "prl", "sun", "N" } },
                                kit = { "kit", { "W5", "W20", "N" } },
                                frame = { "ednrb", { "O", "N" } }, met = { "met", { "met", "N" } },
                                brindle = { "brindle", { "Brn", "n" } };
    const some_alleles_t *const worlds[][2] = {
        { &extension },
        { &shade },
        { &cream },
        { &kit },
        { &brindle },
        { &frame, &met },
        { &extension, &agouti },
        { &agouti, &frame },
        { &agouti, &brindle },
        { &frame, &brindle },
    };
    const char *more = g_getenv("HERDSIM_PLAN_CASES");
    int64_t cases = more != NULL ? g_ascii_strtoll(more, NULL, 10) : 5, took_foals[2] = { 0 };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(worlds); i++) {
        g_autofree small_world_t *world = small_world_new(*state, worlds[i / 2]);
        hs_random_t random = hs_random_keyed(16, i, 0, 0);
        /* Many a random stable has the wish already, or can never have it. */
        int64_t found = 0;
        for (int64_t tries = 0; tries < 10 * cases && found < cases; tries++) {
            found += compare_random_case(world, &random, i % 2);
        }
        took_foals[i % 2] += found;
    }
    assert_true(took_foals[0] >= 8 * cases && took_foals[1] >= 5 * cases);
}

static void
test_two_carriers_take_four_foals_and_lost_foals_count(void **state)
{
    g_auto(case_t) plain = make_plan(*state, "A,mare,Ee\nB,stallion,Ee\n", "extension is e/e", 0);
    assert_near(number_at(plain.plan, "expected_foals"), 4, 1e-9);
    /* 1 - 0.75^n passes a half at 3, and 95% at 11. */
    assert_near(number_at(plain.plan, "typical_foals"), 3, 0);
    assert_near(number_at(plain.plan, "bad_luck_foals"), 11, 0);
    assert_near(number_at(plain.plan, "days"), 7, 1e-9);
    assert_near(number_at(plain.plan, "days_by_golden_carrots"), 0.75, 1e-9);

    g_auto(case_t) lethal =
        make_plan(*state, "A,mare,Ee met=met/N\nB,stallion,Ee met=met/N\n", "extension is e/e", 0);
    assert_true(number_at(lethal.plan, "expected_foals") > 4.5);
    assert_true(number_at(lethal.plan, "expected_foals") <= 16.0 / 3 + 1e-9);
    assert_keeps_its_promise(&lethal, 2000);
}

#define SEVEN_HORSES                                                                               \
    "Willow,mare,Ee Aa hued_pangare=Hpa/n shade=ShD/Sh\n"                                          \
    "Moss,mare,E_ A_ shade=ShD/ShD\n"                                                              \
    "Ginger,mare,ee A_ hued_pangare=Hpa/n\n"                                                       \
    "Inky,mare,E_ aa shade=??\n"                                                                   \
    "Rook,stallion,EE aa shade=ShD/Sh hued_pangare=Hpa/n\n"                                        \
    "Bracken,stallion,E_ A_ shade=ShD/_\n"                                                         \
    "Dusty,stallion,Ee Aa nCr Dd\n"
#define SEAL_BROWN "agouti is seal-brown and hued_pangare is extreme"

static void
test_a_plan_for_partly_known_horses_works_whatever_they_hide(void **state)
{
    for (int options = 0; options <= (TRUE_BREEDING | CARROTS); options++) {
        g_auto(case_t) found = make_plan(*state, SEVEN_HORSES, SEAL_BROWN, options | WILD);
        /* A stabilizer can make a carrier pass a hidden lethal to every foal. */
        assert_true(number_at(found.plan, "probability") > (options & CARROTS ? 0.95 : 0.99));
        assert_keeps_its_promise(&found, 1500);
    }
}

static void
test_six_genes_are_gathered_from_six_horses(void **state)
{
    g_auto(case_t) found = make_plan(
        *state,
        "A,mare,EE aa Z/z\nB,stallion,EE aa Ch/c\nC,mare,EE aa To/to\nD,stallion,EE aa Rn/rn\n"
        "E,mare,EE aa hued_pangare=Hpa/n\nF,stallion,Ee aa ednrb=O/N\n",
        "silver is Z/Z and champagne is Ch/Ch and tobiano is To/To and roan is Rn/Rn and "
        "hued_pangare is extreme and extension is e/e",
        0);
    assert_string_equal(text_at(found.plan, "proven_best"), "false");
    assert_keeps_its_promise(&found, 300);
}

static void
test_true_breeding_heterozygotes_take_two_lines(void **state)
{
    g_auto(case_t) found = make_plan(
        *state, "A,mare,Ee Aa nCr To/to\nB,stallion,Ee Aa nCr To/to\n",
        "extension is E/e and agouti is A/a and matp is Cr/N and tobiano is To/to", TRUE_BREEDING);
    assert_keeps_its_promise(&found, 300);
}

static void
test_a_wish_that_needs_a_hidden_allele_says_so(void **state)
{
    /* Half of wild horses are E/e and a quarter E/E. */
    g_auto(case_t) found =
        make_plan(*state, "A,mare,E_\nB,stallion,EE\n", "extension is e/e", WILD);
    const hs_node_t *need = hs_node_at(hs_node_get(found.plan, "assumes"), 0);
    assert_string_equal(text_at(need, "horse"), "A");
    assert_near(number_at(need, "probability"), 2.0 / 3, 1e-9);
    assert_near(number_at(found.plan, "probability"), 2.0 / 3, 0.02);
    assert_keeps_its_promise(&found, 1000);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_on_one_and_two_genes_the_plan_is_the_optimum),
        cmocka_unit_test(test_two_carriers_take_four_foals_and_lost_foals_count),
        cmocka_unit_test(test_a_plan_for_partly_known_horses_works_whatever_they_hide),
        cmocka_unit_test(test_six_genes_are_gathered_from_six_horses),
        cmocka_unit_test(test_true_breeding_heterozygotes_take_two_lines),
        cmocka_unit_test(test_a_wish_that_needs_a_hidden_allele_says_so),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
