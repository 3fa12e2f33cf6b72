#include "core/spelling/genotype_parser.h"
#include "tests/support/support.h"

typedef struct {
    const char *text, *result;
} example_t;

static int
load_catalogue(void **state)
{
    *state = hs_catalogue_load(NULL, NULL, NULL, NULL);
    return *state == NULL;
}

static int
free_catalogue(void **state)
{
    hs_catalogue_free(*state);
    return 0;
}

/* How the text is read, or "refused: " and why. */
static char *
read_back(const hs_catalogue_t *catalogue, const char *text, GPtrArray *findings)
{
    g_autoptr(GError) error = NULL;
    hs_genotype_t genotype;
    return hs_genotype_parse(&genotype, catalogue, text, findings, &error)
               ? hs_genotype_text(&genotype, catalogue)
               : g_strconcat("refused: ", error->message, NULL);
}

/* Each text is several spellings of one horse, with " ~ " between them. */
static void
assert_read(const hs_catalogue_t *catalogue, const example_t *examples)
{
    for (; examples->text != NULL; examples++) {
        g_auto(GStrv) spellings = g_strsplit(examples->text, " ~ ", -1);
        for (char **text = spellings; *text != NULL; text++) {
            g_autofree char *result = read_back(catalogue, *text, NULL);
            if (!g_str_equal(result, examples->result)) {
                fail_msg("'%s' gives '%s', not '%s'", *text, result, examples->result);
            }
        }
        g_autofree char *echo = read_back(catalogue, examples->result, NULL);
        assert_string_equal(echo, examples->result);
    }
}

static void
test_labs_breeders_and_papers_spell_the_same_pairs(void **state)
{
    const example_t examples[] = {
        { "Ee ~ eE ~ E/e ~ E / e ~ EEEe ~ E^E/E^e ~ E\u1d31E\u1d49 ~ Eea ~ MC1R:E/e",
          "extension E/e" },
        { "EE ~ homozygous black", "extension E/E" },
        { "aa ~ AaAa ~ agouti negative", "agouti a/a" },
        { "AA ~ AAAA", "agouti A/A" },
        { "N/Cr ~ Cr/N ~ NCr ~ nCr ~ Crn ~ CR/cr ~ CRcr ~ CCr ~ cream carrier", "matp Cr/N" },
        { "CrCr ~ CR/CR ~ CCrCCr ~ homozygous cream", "matp Cr/Cr" },
        { "crcr ~ CC ~ cream N/N ~ negative for pearl", "matp N/N" },
        { "N/PRL ~ PRLprl ~ nPrl ~ nprl", "matp prl/N" },
        { "Cr/Prl ~ CrPRL ~ N/Cr N/PRL", "matp Cr/prl" },
        { "nT ~ Tt ~ TO/to ~ TOto ~ nTO ~ heterozygous tobiano", "tobiano To/to" },
        { "TT", "tobiano To/To" },
        { "CH/ch ~ CHCh ~ nCh", "champagne Ch/c" },
        { "LP/lp ~ n/LP ~ Lplp", "leopard LP/lp" },
        { "Dd ~ nD ~ Dnd2 ~ D/nd", "dun D/d2" },
        { "dd ~ nd2nd2", "dun d2/d2" },
        { "nd1/nd2 ~ nd1nd2", "dun d1/d2" },
        { "Gg ~ Gn ~ N/G ~ NG3", "grey G3/N" },
        { "Rr ~ nR ~ Rnrn ~ nRn", "roan Rn/rn" },
        { "nO ~ O/N ~ Oo", "ednrb O/N" },
        { "SW1n ~ SW1/sw1", "mitf SW1/N" },
        { "W2W20 ~ nW20 nW2", "kit W2/W20" },
        { "nPATN1", "patn1 PATN1/n" },
        { "nHpa", "hued_pangare Hpa/n" },
        { "N/HERDA", "ppib herda/N" },
        { NULL, NULL },
    };
    assert_read(*state, examples);
}

static void
test_a_whole_horse_reads_alike_in_every_form(void **state)
{
    const example_t examples[] = {
        { "Ee Aa nCr nT ~ nT, nCr; Aa  Ee ~ EeAa nCr nTo ~ EeAanCrnT ~ Ee/Aa/nCr/nT ~ "
          "extension=E/e-agouti=a/A-matp=Cr/N-tobiano=To/to",
          "extension E/e, agouti A/a, matp Cr/N, tobiano To/to" },
        { "horsegenetics.sex=X/Y-horsegenetics.brindle=Brn/Y ~ X-Brn ~ colt brindle=Brn",
          "stallion, brindle Brn/Y" },
        { "sex=X/Y-brindle=Brn/n ~ sex=X/Y-brindle=Brn/Brn", "stallion, brindle Brn/Y" },
        { "sex=X/X-brindle=Brn/Y", "mare, brindle Brn/n" },
        { "sex=X/X-brindle=n/Y", "mare, brindle n/n" },
        { "mare EeAa X-Brn", "mare, extension E/e, agouti A/a, brindle Brn/n" },
        { "agouti=A/A-agouti=a/a", "agouti a/a" },
        { "eeaa nd1", "extension e/e, agouti a/a, dun d1/d2" },
        { "Mare E_ A? ~ filly _/E A/_", "mare, extension E/_, agouti A/_" },
        { "grey positive ~ Gray positive ~ G_", "grey G3/_" },
        { "agouti=??", "agouti _/_" },
        { NULL, NULL },
    };
    assert_read(*state, examples);
}

static void
test_a_horse_in_doubt_is_refused_with_the_choices(void **state)
{
    const example_t examples[] = {
        { "Ee A", "A/a for one, A/A for two" },
        { "Cr", "Cr/N for one, Cr/Cr for two" },
        { "Rn", "one allele of roan" },
        { "Ee Aa nd1", "one allele of dun" },
        { "N/N", "does not say which gene" },
        { "??", "does not say which gene" },
        { "negative", "does not say which gene" },
        { "Ee tobiano", "does not say how many copies" },
        { "njeb", "lamc2=jeb/N or lama3=jeb/N" },
        { "homozygous kit", "which allele of kit" },
        { "ncr", "not a pair of any gene" },
        { "Pp", "alleles of pangare are Pa2, Pa1, pa" },
        { "Ff", "alleles of flaxen are Fl2, Fl1, f" },
        { "Ee ee", "given twice" },
        { "CrCr nprl", "given twice" },
        { "mare stallion", "given twice" },
        { "mare X-Brn", "A mare cannot be" },
        { "stallion Brn/n", "A stallion cannot be" },
        { "CHCh ChCh", "ambiguous" },
        { "agouti=A/q", "alleles are A and a" },
        { "agouti=A/a-extension", "not a pair of agouti" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *result = read_back(*state, examples[i].text, NULL);
        assert_contains(result, "refused: ");
        assert_contains(result, examples[i].result);
    }
}

static void
test_a_word_that_others_mean_differently_gets_a_warning(void **state)
{
    const example_t examples[] = {
        { "ChCh", "no champagne" },
        { "EeAa nT", "ckm=T/C" },
        { "extension=E/e-agoutti=A/a", "did you mean 'agouti'" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autoptr(GPtrArray) findings = hs_findings_new();
        g_free(read_back(*state, "Ee Aa nCr nT Dd Gg nO Rr", findings));
        g_free(read_back(*state, examples[i].text, findings));
        assert_int_equal(findings->len, 1);
        assert_contains(((hs_finding_t *) findings->pdata[0])->message, examples[i].result);
    }
}

static void
assert_same_horse(const hs_catalogue_t *catalogue, const hs_horse_t *horse, const char *text)
{
    g_autoptr(GError) error = NULL;
    hs_genotype_t genotype;
    hs_horse_t read;
    if (hs_genotype_parse(&genotype, catalogue, text, NULL, &error)) {
        hs_genotype_horse(&genotype, catalogue, false, &read, &error);
    }
    assert_no_error(error);
    if (memcmp(read.pairs, horse->pairs, catalogue->genes->len * sizeof(hs_pair_t)) != 0) {
        fail_msg("'%s' gives another horse", text);
    }
}

static void
test_every_natural_coat_pair_survives_the_games_code_and_short_form(void **state)
{
    const hs_catalogue_t *catalogue = *state;
    for (size_t i = 0; i < catalogue->paint_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->paint_order, i);
        for (size_t pair = 0;
             gene->phase == HS_NATURAL && gene->kind == HS_KIND_COAT && pair < gene->num_pairs;
             pair++) {
            hs_horse_t horse;
            hs_horse_init(&horse, catalogue, false);
            horse.pairs[gene->index] = hs_gene_fit_pair(gene, (hs_pair_t) pair, false);
            g_autofree char *code = hs_horse_code(&horse, catalogue);
            g_autofree char *short_code = hs_horse_short_code(&horse, catalogue);
            assert_same_horse(catalogue, &horse, code);
            assert_same_horse(catalogue, &horse, short_code);
        }
    }
}

static void
test_a_partly_known_horse_is_no_whole_horse(void **state)
{
    g_autoptr(GError) error = NULL;
    hs_genotype_t genotype;
    hs_horse_t horse;
    assert_true(hs_genotype_parse(&genotype, *state, "E_ aa", NULL, NULL));
    assert_false(hs_genotype_horse(&genotype, *state, false, &horse, &error));
    assert_contains(error->message, "extension is E/_");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_labs_breeders_and_papers_spell_the_same_pairs),
        cmocka_unit_test(test_a_whole_horse_reads_alike_in_every_form),
        cmocka_unit_test(test_a_horse_in_doubt_is_refused_with_the_choices),
        cmocka_unit_test(test_a_word_that_others_mean_differently_gets_a_warning),
        cmocka_unit_test(test_every_natural_coat_pair_survives_the_games_code_and_short_form),
        cmocka_unit_test(test_a_partly_known_horse_is_no_whole_horse),
    };
    return cmocka_run_group_tests(tests, load_catalogue, free_catalogue);
}
