#include "core/table/horse_list.h"
#include "core/table/horse_table.h"
#include "tests/support/support.h"

/* "name x count code; ...", or the error. */
static char *
read_list(const char *text)
{
    g_autoptr(hs_catalogue_t) catalogue = hs_catalogue_load(NULL, NULL, NULL, NULL);
    g_autoptr(GError) error = NULL;
    const hs_horse_table_t table = { .catalogue = catalogue, .text = text, .path = "stud.csv" };
    g_autoptr(hs_pedigree_t) pedigree = hs_pedigree_new();
    g_autoptr(GArray) horses = hs_horse_list_read(&table, pedigree, &error);
    if (horses == NULL) {
        return g_strdup(error->message);
    }
    GString *result = g_string_new(NULL);
    for (size_t i = 0; i < horses->len; i++) {
        const hs_listed_horse_t *listed = &g_array_index(horses, hs_listed_horse_t, i);
        g_autofree char *code = hs_horse_short_code(&listed->horse, catalogue);
        g_string_append_printf(
            result, "%s x%d %s %s; ", listed->name, (int) listed->count,
            hs_horse_is_stallion(&listed->horse, catalogue) ? "stallion" : "mare", code);
    }
    return g_string_free(result, false);
}

static void
test_a_stud_book_gives_the_same_horses_however_it_is_laid_out(void **state)
{
    (void) state;
    const char *tables[] = {
        "name,sex,count,extension,agouti,matp\nFen,mare,2,E/e,A/a,Cr/N\nAsh,stallion,1,e/e,a/a,N/"
        "N\n",
        "My stud, 2024\r\n\r\nHorse;Gender;Count;MC1R;Agouti (ASIP);Cream\r\n"
        " Fen ;F;2;Ee;Aa;het\r\n;;;;;\r\n\"Ash\";M;1;ee;aa;negative",
        "name\tsex\tcount\tgenotype\rFen\tM\t2\tEe, Aa, nCr\rAsh\tS\t1\teeaa\rTotal\t\t3\t\r",
        "name,count,code\nFen,2,extension=E/e-agouti=A/a-matp=Cr/N\nAsh,1,sex=X/Y-extension=e/e\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *result = read_list(tables[i]);
        assert_string_equal(result, "Fen x2 mare EeAa nCr; Ash x1 stallion eeaa; ");
    }
}

static void
test_a_herd_cannot_be_founded_from_horses_in_doubt(void **state)
{
    (void) state;
    const char *tables[][2] = {
        { "name,sex,agouti\n\"Two\nlines\",mare,A/a\n\nAsh,mare,A/Q\n", "stud.csv:5:" },
        { "name,agouti\nFen,A/a\n", "stud.csv:2: The horse has no sex" },
        { "name,code\nFen,agouti=A/a\n", "have no sex" },
        { "sex,agouti\nM,A/a\n", "could be mare or male" },
        { "name,sex,agouti\n\"Fen,mare,A/a\nAsh,mare,A/a\n", "stud.csv:2: A quotation mark" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *result = read_list(tables[i][0]);
        assert_contains(result, tables[i][1]);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_stud_book_gives_the_same_horses_however_it_is_laid_out),
        cmocka_unit_test(test_a_herd_cannot_be_founded_from_horses_in_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
