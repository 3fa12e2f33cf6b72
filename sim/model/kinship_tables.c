#include "sim/model/kinship_tables.h"

#include "core/arrays.h"
#include "core/horse/kinship.h"

static uint32_t
whole_blocks(uint64_t horses)
{
    return (uint32_t) (horses + HS_KINSHIP_BLOCK - 1) / HS_KINSHIP_BLOCK * HS_KINSHIP_BLOCK;
}

uint32_t
hs_kinship_width(const hs_scenario_t *scenario, const hs_studbook_t *book, uint32_t generation)
{
    uint32_t horses = 0;
    HS_FOR_EACH (const uint32_t, herd, book->herds) {
        horses += hs_herd_regime(hs_scenario_herd(scenario, *herd), generation)->size;
    }
    return whole_blocks(horses);
}

void
hs_set_unrelated(float *table, uint32_t width, uint32_t first, uint32_t count)
{
    for (size_t horse = first; horse < first + count; horse++) {
        for (size_t other = 0; other < width; other++) {
            table[horse * width + other] = table[other * width + horse] = 1;
        }
        table[horse * width + horse] = 0.5F;
    }
}

/* The listed founders and their ancestors, each after its parents. */
typedef struct {
    const hs_relative_t *relatives;
    int32_t *numbers; /* by relative: its place in `parents` plus 1, or 0 */
    GArray *parents;  /* int32_t[2] */
} lineage_t;

/* With `anew`, it is one more of several full sibs that one entry stands for. */
static int32_t
add_horse(lineage_t *self, int32_t relative, bool anew)
{
    if (relative == HS_NO_PARENT) {
        return HS_NO_PARENT;
    }
    if (!anew && self->numbers[relative] > 0) {
        return self->numbers[relative] - 1;
    }
    int32_t parents[2];
    for (int side = 0; side < 2; side++) {
        parents[side] = add_horse(self, self->relatives[relative].parents[side], false);
    }
    g_array_append_vals(self->parents, parents, 1);
    self->numbers[relative] = anew ? self->numbers[relative] : (int32_t) self->parents->len;
    return (int32_t) self->parents->len - 1;
}

static void
relate_founders(const hs_scenario_t *scenario, const hs_listed_horse_t **const *listed,
                hs_kinship_table_t *table, uint32_t width)
{
    const hs_pedigree_t *pedigree = scenario->pedigree;
    g_autofree int32_t *numbers = g_new0(int32_t, pedigree->horses->len);
    lineage_t lineage = { (const hs_relative_t *) pedigree->horses->data, numbers,
                          g_array_new(false, false, 2 * sizeof(int32_t)) };
    g_autofree int32_t *horses = g_new(int32_t, width);
    size_t count = 0;
    HS_FOR_EACH (const uint32_t, herd, table->book->herds) {
        uint32_t size = hs_herd_regime(hs_scenario_herd(scenario, *herd), 0)->size;
        for (uint32_t place = 0; place < size; place++) {
            int32_t relative = listed[*herd] != NULL
                                   ? pedigree->horse_of[listed[*herd][place]->pedigree_entry]
                                   : HS_NO_PARENT;
            horses[count++] =
                add_horse(&lineage, relative,
                          relative != HS_NO_PARENT && lineage.relatives[relative].several);
        }
    }
    size_t total = lineage.parents->len;
    g_auto(hs_kinship_t) kinship =
        hs_kinship_of((void *) g_array_free(lineage.parents, false), total);
    g_autofree double *column = g_new(double, total);
    for (size_t i = 0; i < count; i++) {
        if (horses[i] == HS_NO_PARENT) {
            continue;
        }
        hs_kinship_with(&kinship, (size_t) horses[i], total, column);
        for (size_t j = 0; j < count; j++) {
            table->founders[i * width + j] =
                horses[j] != HS_NO_PARENT ? (float) (1 - column[horses[j]]) : 1;
        }
    }
}

static void
table_clear(void *data)
{
    g_free(((hs_kinship_table_t *) data)->founders);
}

hs_kinship_tables_t *
hs_kinship_tables_new(const hs_scenario_t *scenario, const hs_listed_horse_t **const *listed)
{
    g_autoptr(GArray) books = hs_find_studbooks(scenario);
    if (books->len == 0) {
        return NULL;
    }
    hs_kinship_tables_t *self = g_new0(hs_kinship_tables_t, 1);
    self->books = g_array_ref(books);
    self->tables = hs_owning_array(hs_kinship_table_t, table_clear);
    HS_FOR_EACH (const hs_studbook_t, book, books) {
        hs_kinship_table_t table = { book, self->floats, NULL };
        if (scenario->pedigree->horses != NULL) {
            uint32_t width = hs_kinship_width(scenario, book, 0);
            table.founders = g_new(float, (size_t) width *width);
            hs_set_unrelated(table.founders, width, 0, width);
            relate_founders(scenario, listed, &table, width);
        }
        g_array_append_val(self->tables, table);
        uint32_t widest = whole_blocks(book->horses);
        self->floats += (size_t) widest * widest;
        self->widest = MAX(self->widest, widest);
    }
    return self;
}

void
hs_kinship_tables_free(hs_kinship_tables_t *self)
{
    g_array_unref(self->tables);
    g_array_unref(self->books);
    g_free(self);
}
