#include "core/catalogue/eyes.h"
#include "tests/support/catalogue_fixture.h"

static bool
is_in(const char *token, const char *group)
{
    g_auto(GStrv) members = g_strsplit(group, " ", -1);
    return g_strv_contains((const char *const *) members, token);
}

#define ALLWHITE "W2 W9 W11 W14 W17 W24"
#define EXTENSIVE "W13 W23 W1 W3 W7 W16 W25 W27 W30 W39"
#define BROAD "W22 W10 W5 W15 W6 W12 W26 W28 W31 W33 W37 W38 W19"
#define SPECKLED "W8 W18 W21"
#define STRONG EXTENSIVE " " BROAD " " SPECKLED
#define COPIES(group) (is_in(a, group) + is_in(b, group))

/* The game's sixteen rows, one by one. */
static const char *
kit_outcome(const char *a, const char *b)
{
    int boosters = COPIES("W20 W35 W32 W34 W26 W37 W19");
    int sabino = COPIES("SB1");
    const struct {
        bool holds;
        const char *id;
    } rows[] = {
        { COPIES(ALLWHITE), "dominant-white" },
        { COPIES("W22") && boosters, "dominant-white" },
        { COPIES("W4"), "camarillo-white" },
        { COPIES(STRONG) == 2, "near-white" },
        { COPIES(EXTENSIVE) && (sabino || boosters), "near-white" },
        { COPIES(EXTENSIVE), "extensive-white" },
        { COPIES(SPECKLED), "speckled-white" },
        { COPIES(BROAD) && sabino, "near-white" },
        { COPIES(BROAD) && boosters, "extensive-white" },
        { COPIES(BROAD), "broad-white" },
        { sabino == 2, "near-white" },
        { sabino && boosters, "broad-white" },
        { sabino, "sabino" },
        { boosters == 2, "modest-white" },
        { boosters == 1, "minimal-white" },
        { true, "wild" },
    };
    size_t row = 0;
    while (!rows[row].holds) {
        row++;
    }
    return rows[row].id;
}

static void
all_780_kit_pairs_follow_the_games_table(void **state)
{
    const hs_gene_t *kit = hs_catalogue_find(*state, "kit");
    hs_horse_t horse = hs_test_coded_horse(*state, "");
    int impossible = 0;
    assert_int_equal(kit->num_pairs, 780);
    for (hs_pair_t pair = 0; pair < 780; pair++) {
        const char *a = kit->alleles[hs_pair_allele(pair, 0)];
        const char *b = kit->alleles[hs_pair_allele(pair, 1)];
        horse.pairs[kit->index] = pair;
        assert_string_equal(hs_horse_outcome(&horse, kit)->id, kit_outcome(a, b));
        assert_int_equal(kit->effects[pair].impossible,
                         a == b && is_in(a, ALLWHITE " " STRONG) && !is_in(a, "W15 W19"));
        impossible += kit->effects[pair].impossible;
    }
    assert_int_equal(impossible, 30);
}

/* Each entry is "code outcome", for the code's first gene. */
static void
pairs_come_out_as_in_the_game(void **state)
{
    const char *const *cases = HS_NAMES(
        "agouti=A/A-extension=e/e wild", "agouti=a/a-shade=ShD/ShD wild",
        "agouti=A/A-extension=E/e-shade=Sh/ShL blood-bay",
        "agouti=A/a-extension=E/e-shade=Sh/ShL bay", "agouti=A/a bay",
        "agouti=A/a-shade=ShD/Sh liver-bay", "agouti=A/A-extension=E/e-shade=ShD/ShD liver-bay",
        "agouti=A/a-extension=E/e-shade=ShD/ShD seal-brown", "flaxen=Fl2/Fl2 wild",
        "flaxen=Fl2/Fl1-extension=e/e strong-flaxen", "flaxen=Fl1/Fl1-extension=e/e flaxen",
        "sooty=S2/s sooty", "pangare=Pa1/pa trace-pangare", "markings=M2/M2 broad-markings",
        "grey=G2/N grey-slow", "grey=G2/G2 grey", "grey=G3/G2 grey-fast", "dun=D/d1 dun",
        "dun=d1/d2 primitive-marks", "mushroom=Mu/mu mushroom-carrier",
        "silver=Z/z-extension=e/e silver", "matp=Cr/prl double-dilute",
        "matp=prl/sno double-dilute", "matp=sun/sno double-dilute", "matp=prl/sun classic-pearl",
        "matp=sun/sun sunshine", "matp=sno/N dilution-carrier", "tiger_eye=TE1/TE2 tiger-eye-amber",
        "manchado=ma/ma manchado", "natural_zebra=Zeb/n shadow-striped",
        "mitf=SW3/SW9 splash-extensive", "mitf=SW3/N splash-bold", "mitf=SW1/SW5 splash-bold",
        "mitf=SW9/N splash", "mitf=SW1/N splash-minimal", "pax3=SW2/SW4 splash-bold",
        "leopard=lp/lp-patn1=PATN1/n wild", "leopard=LP/lp mottled", "leopard=LP/LP varnish-roan",
        "leopard=LP/lp-patn1=PATN1/PATN1 leopard", "leopard=LP/LP-patn1=PATN1/n fewspot",
        "leopard=LP/lp-patn2=PATN2/n blanket", "leopard=LP/LP-patn2=PATN2/n snowcap",
        "leopard=LP/LP-patn1=PATN1/n-patn2=PATN2/n semi-leopard",
        "brindle=Brn/Y-sex=X/Y brindle-carrier", "hued_pangare=Hpa/n classic",
        "hued_pangare=Hpa/Hpa extreme", "fielded=Flw/n wild", "fielded=Flk/Flw black",
        "yalia=Ylc/Ylo coloured", "yalia=Ylc/n wild", "yalia=Ylo/n outline",
        "acan=D1/D2 acan-dwarf", "fertility=tw/sf twin-prone", "fertility=n/sf wild",
        "mstn=T/T stayer", "magic_jump=Leaden/Vmp vampiric-less", "body_size=Big/Small balanced",
        "diet=Dmeat/Dfish wild", "eye_colour_left=Grn/Grn eye-green-left",
        "eye_colour_left=Grn/Gld eye-colour-mismatched");
    for (; *cases != NULL; cases++) {
        g_auto(GStrv) parts = g_strsplit(*cases, " ", 2);
        g_autofree char *key = g_strndup(parts[0], strcspn(parts[0], "="));
        hs_horse_t horse = hs_test_coded_horse(*state, parts[0]);
        assert_string_equal(hs_horse_outcome(&horse, hs_catalogue_find(*state, key))->id, parts[1]);
    }
}

static void
assert_only(const hs_outcome_t *outcomes, size_t count, const hs_outcome_t *only,
            const hs_horse_t *horse)
{
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(hs_rule_holds(outcomes[i].rule, horse), &outcomes[i] == only);
    }
}

static void
a_horse_has_one_colour_and_one_outcome_of_each_gene(void **state)
{
    const hs_catalogue_t *catalogue = *state;
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    for (int n = 0; n < 4000; n++) {
        hs_horse_t horse = hs_test_coded_horse(catalogue, "");
        for (size_t i = 0; i < catalogue->genes->len; i++) {
            if (hs_random_below(&random, 2) == 0) {
                horse.pairs[i] = (hs_pair_t) hs_random_below(
                    &random, hs_gene_at(catalogue->genes, i)->num_pairs);
            }
        }
        for (size_t i = 0; i < catalogue->genes->len; i++) {
            const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
            assert_only(gene->outcomes, gene->num_outcomes, hs_horse_outcome(&horse, gene), &horse);
        }
        const hs_classification_t *colour = &catalogue->colour;
        assert_only(colour->outcomes, colour->num_outcomes, hs_test_class(&horse, colour), &horse);
    }
}

static void
a_brindle_sire_passes_brindle_to_every_filly_and_no_colt(void **state)
{
    const hs_gene_t *brindle = hs_catalogue_find(*state, "brindle");
    hs_horse_t dam = hs_test_coded_horse(*state, "brindle=Brn/Brn");
    hs_horse_t sire = hs_test_coded_horse(*state, "sex=X/Y-brindle=Brn/Y");
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    int colts = 0;
    for (int n = 0; n < 2000; n++) {
        hs_horse_t foal;
        hs_horse_breed(&foal, *state, &dam, &sire, &random);
        bool colt = hs_horse_is_stallion(&foal, *state);
        assert_int_equal(hs_horse_outcome(&foal, brindle)->shows, !colt);
        colts += colt;
    }
    assert_near(colts, 1000, 90);
}

static void
the_copies_of_all_genes_are_passed_on_independently(void **state)
{
    enum { FOALS = 3200 };
    const hs_catalogue_t *catalogue = *state;
    hs_horse_t parents[2];
    hs_horse_init(&parents[0], catalogue, false);
    hs_horse_init(&parents[1], catalogue, true);
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        if (gene != catalogue->sex && !gene->sex_linked &&
            hs_eye_locus(catalogue->eyes, gene) == 0) {
            parents[0].pairs[gene->index] = parents[1].pairs[gene->index] = hs_pair(0, 1);
            g_ptr_array_add(genes, (void *) gene);
        }
    }
    g_autofree hs_horse_t *foals = g_new(hs_horse_t, FOALS);
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    for (size_t n = 0; n < FOALS; n++) {
        hs_horse_breed(&foals[n], catalogue, &parents[0], &parents[1], &random);
    }
    for (size_t i = 0; i < genes->len; i++) {
        for (size_t j = 0; j < i; j++) {
            int both = 0;
            for (size_t n = 0; n < FOALS; n++) {
                both += foals[n].pairs[hs_gene_at(genes, i)->index] == hs_pair(0, 0) &&
                        foals[n].pairs[hs_gene_at(genes, j)->index] == hs_pair(0, 0);
            }
            /* Six standard errors, as there are thousands of pairs of genes. */
            assert_near(both, FOALS / 16.0, 82);
        }
    }
}

static void
lethal_pairs_follow_the_health_mode(void **state)
{
    const struct {
        const char *code;
        hs_fate_t fates[3];
    } cases[] = {
        { "ednrb=O/O", { HS_DIES_AT_BIRTH, HS_LIVES, HS_LIVES } },
        { "scn4a=H/H", { HS_DIES_AT_BIRTH, HS_LIVES, HS_LIVES } },
        { "ednrb=O/O-met=met/met", { HS_LOST_AT_CONCEPTION, HS_LIVES, HS_LIVES } },
        { "pax3=SW4/SW4", { HS_LOST_AT_CONCEPTION, HS_LIVES, HS_LIVES } },
        { "roan=Rn/Rn-kit=W5/W10-acan=D2/D2-leopard=LP/LP", { HS_LIVES, HS_LIVES, HS_LIVES } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        hs_horse_t horse = hs_test_coded_horse(*state, cases[i].code);
        for (int mode = 0; mode < 3; mode++) {
            assert_int_equal(hs_horse_fate(&horse, *state, mode, NULL), cases[i].fates[mode]);
        }
    }
}

static void
codes_are_written_in_gene_order(void **state)
{
    hs_horse_t horse = hs_test_coded_horse(
        *state, "mitf=N/SW1-matp=Cr/Cr-grey=G3/N-agouti=a/A-brindle=Brn/Y-sex=X/Y-extension=E/e");
    g_autofree char *brief = hs_horse_short_code(&horse, *state);
    g_autofree char *code = hs_horse_code(&horse, *state);
    assert_string_equal(brief, "EeAa X-Brn CrCr G3N nSW1");
    assert_contains(code,
                    "horsegenetics.sex=X/Y-horsegenetics.extension=E/e-horsegenetics.agouti=A/a-");
    hs_horse_t again = hs_test_coded_horse(*state, code);
    assert_memory_equal(&horse, &again, sizeof(horse));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_780_kit_pairs_follow_the_games_table),
        cmocka_unit_test(pairs_come_out_as_in_the_game),
        cmocka_unit_test(a_horse_has_one_colour_and_one_outcome_of_each_gene),
        cmocka_unit_test(a_brindle_sire_passes_brindle_to_every_filly_and_no_colt),
        cmocka_unit_test(the_copies_of_all_genes_are_passed_on_independently),
        cmocka_unit_test(lethal_pairs_follow_the_health_mode),
        cmocka_unit_test(codes_are_written_in_gene_order),
    };
    return cmocka_run_group_tests(tests, hs_test_catalogue_setup, hs_test_catalogue_teardown);
}
