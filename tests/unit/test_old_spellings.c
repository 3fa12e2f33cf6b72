/* The class genes brought 400 more tokens. What was read before them must be read alike. */
#include "core/spelling/genotype_parser.h"
#include "tests/support/support.h"

typedef struct {
    hs_catalogue_t *old, *now;
    GHashTable *tried;
    size_t read, changed;
} comparison_t;

/* NULL if it is refused. */
static char *
reading(const hs_catalogue_t *catalogue, const char *text)
{
    hs_genotype_t genotype;
    return hs_genotype_parse(&genotype, catalogue, text, NULL, NULL)
               ? hs_genotype_text(&genotype, catalogue)
               : NULL;
}

/* Takes the text. */
static void
compare(comparison_t *self, char *text)
{
    if (!g_hash_table_add(self->tried, text)) {
        return;
    }
    g_autofree char *before = reading(self->old, text);
    g_autofree char *after = before != NULL ? reading(self->now, text) : NULL;
    self->read += before != NULL;
    if (g_strcmp0(before, after) != 0) {
        print_error("'%s' was %s, and is %s\n", text, before, after != NULL ? after : "refused");
        self->changed++;
    }
}

static void
compare_token(comparison_t *self, const char *token)
{
    const char *const forms[][2] = {
        { "", "" },   { "n", "" },  { "N", "" },       { "", "n" },
        { "N/", "" }, { "", "/_" }, { "Ee Aa n", "" }, { "EeAan", "" }
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        compare(self, g_strconcat(forms[i][0], token, forms[i][1], NULL));
    }
    compare(self, g_strconcat(token, token, NULL));
    compare(self, g_strconcat(token, "/", token, NULL));
}

static void
compare_name(comparison_t *self, const char *name)
{
    compare(self, g_strconcat("homozygous ", name, NULL));
    compare(self, g_strconcat(name, " N/N", NULL));
    compare(self, g_strconcat(name, " carrier Ee", NULL));
}

static void
test_no_spelling_is_read_otherwise_than_without_the_class_genes(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_sources_t) released = hs_sources_new();
    released->from_0_1_0 = true;
    g_autoptr(hs_catalogue_t) old = hs_catalogue_load(NULL, released, NULL, NULL);
    g_autoptr(hs_catalogue_t) now = hs_catalogue_load(NULL, NULL, NULL, NULL);
    assert_int_equal(old->genes->len, 85);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    comparison_t comparison = { old, now, tried, 0, 0 };
    for (size_t g = 0; g < now->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(now->genes, g);
        for (char **token = gene->alleles; *token != NULL; token++) {
            g_autofree char *upper = g_ascii_strup(*token, -1),
                            *lower = g_ascii_strdown(*token, -1);
            compare_token(&comparison, *token);
            compare_token(&comparison, upper);
            compare_token(&comparison, lower);
        }
        compare_name(&comparison, gene->name);
        for (size_t i = 0; i < gene->num_lab_names; i++) {
            compare_name(&comparison, gene->lab_names[i].name);
            compare_token(&comparison, gene->lab_names[i].name);
        }
    }
    assert_true(comparison.read > 1000);
    assert_int_equal(comparison.changed, 0);
}

static void
test_the_games_short_form_means_the_class_gene(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_catalogue_t) now = hs_catalogue_load(NULL, NULL, NULL, NULL);
    g_autofree char *read = reading(now, "EeAa nPtt HornHorn CrnCrn");
    assert_string_equal(read, "extension E/e, agouti A/a, food_preference Ptt/n, unicorn_horn "
                              "Horn/Horn, antler_form Crn/Crn");
    g_autoptr(GPtrArray) findings = hs_findings_new();
    assert_true(hs_genotype_parse(&(hs_genotype_t){ 0 }, now, "CrnCrn", findings, NULL));
    assert_contains(((hs_finding_t *) findings->pdata[0])->message, "antler_form=Crn/Crn");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_spelling_is_read_otherwise_than_without_the_class_genes),
        cmocka_unit_test(test_the_games_short_form_means_the_class_gene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
