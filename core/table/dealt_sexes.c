#include "core/table/dealt_sexes.h"

#include "core/table/groups.h"
#include "core/table/horse_table.h"
#include "core/text/words.h"

typedef struct {
    size_t row;
    unsigned population;
} sexless_t;

typedef struct {
    const hs_horse_table_t *table;
    hs_groups_t *populations;
    GArray *sexless;
    uint32_t founders, stallions;
} census_t;

static bool
has_two_x_alleles(const hs_genotype_t *genotype)
{
    for (size_t i = 0; i < genotype->num_named; i++) {
        const hs_allele_t *alleles = genotype->alleles[genotype->genes[i]->index];
        if (genotype->genes[i]->sex_linked && alleles[0] != alleles[1] && alleles[1] != HS_UNREAD) {
            return true;
        }
    }
    return false;
}

static bool
count_founder(const hs_horse_row_t *row, void *data, G_GNUC_UNUSED GError **error)
{
    census_t *self = data;
    if (row->count == 0) {
        return true;
    }
    sexless_t horse = { row->index, hs_group_number(self->populations, row->group) };
    bool stallion;
    self->founders++;
    if (hs_genotype_sex(&row->genotype, self->table->catalogue, &stallion)) {
        self->stallions += stallion;
    } else if (has_two_x_alleles(&row->genotype)) {
        self->table->markers->sexes[row->index] = false;
    } else {
        g_array_append_val(self->sexless, horse);
    }
    return true;
}

static int
by_population(const void *one, const void *other)
{
    return (int) ((const sexless_t *) one)->population -
           (int) ((const sexless_t *) other)->population;
}

bool
hs_deal_sexes(const hs_horse_table_t *table, hs_stallions_wanted_t wanted, const void *data,
              GError **error)
{
    g_autoptr(hs_groups_t) populations = hs_groups_new();
    g_autoptr(GArray) sexless = g_array_new(false, false, sizeof(sexless_t));
    census_t census = { table, populations, sexless, 0, 0 };
    g_autoptr(GArray) columns = hs_horse_table_read(table, count_founder, &census, error);
    uint32_t stallions = 0;
    if (columns == NULL ||
        (sexless->len > 0 && !wanted(data, census.founders, &stallions, error))) {
        return false;
    }
    if (populations->names->len > 1) {
        g_autofree char *names = hs_few_text(populations->names, 8);
        hs_findings_add(table->findings, HS_NOTE, "populations", table->path,
                        "All %u populations found one herd: %s. To take one, write founders: "
                        "{table: FILE, population: NAME}.",
                        populations->names->len, names);
    }
    uint64_t count = sexless->len;
    uint64_t dealt = MIN(count, stallions - MIN(stallions, census.stallions));
    g_array_sort(sexless, by_population);
    for (uint64_t i = 0; i < count; i++) {
        table->markers->sexes[g_array_index(sexless, sexless_t, i).row] =
            (int8_t) (((i + 1) * dealt + count / 2) / count > (i * dealt + count / 2) / count);
    }
    if (count > 0) {
        hs_findings_add(table->findings, HS_WARNING, "dealt-sexes", table->path,
                        "The file gives no sex for %s founder%s. To suit the herd's 'stallions', "
                        "%s of them, spread evenly through the file's populations, are stallions "
                        "in every replicate. To choose, end their names in _mare or _stallion.",
                        hs_count_text(count).text, hs_plural(count), hs_count_text(dealt).text);
    }
    return true;
}
