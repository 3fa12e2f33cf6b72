#include "sim/scenario/studbooks.h"

#include "core/arrays.h"

static void
studbook_clear(void *data)
{
    g_array_unref(((hs_studbook_t *) data)->herds);
}

/* Gives the herd and its sources that mark. Herds that share another mark with one come along. */
static void
mark_sources(const hs_scenario_t *scenario, uint32_t index, uint32_t mark, uint32_t *marks)
{
    uint32_t other = marks[index];
    if (other != 0) {
        for (size_t h = 0; other != mark && h < scenario->herds->len; h++) {
            marks[h] = marks[h] == other ? mark : marks[h];
        }
        return;
    }
    marks[index] = mark;
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    HS_FOR_EACH (const hs_regime_t, regime, herd->regimes) {
        if (regime->from > 0) {
            mark_sources(scenario, regime->sires_from, mark, marks);
            mark_sources(scenario, regime->dams_from, mark, marks);
        }
    }
    HS_FOR_EACH (const hs_migration_t, migration, herd->migrations) {
        mark_sources(scenario, migration->from, mark, marks);
    }
}

GArray *
hs_find_studbooks(const hs_scenario_t *scenario)
{
    GArray *books = hs_owning_array(hs_studbook_t, studbook_clear);
    g_autofree uint32_t *marks = g_new0(uint32_t, scenario->herds->len);
    for (uint32_t h = 0; scenario->generations > 0 && h < scenario->num_herds; h++) {
        HS_FOR_EACH (const hs_regime_t, regime, hs_scenario_herd(scenario, h)->regimes) {
            if (regime->mating->by_kinship && marks[h] == 0) {
                mark_sources(scenario, h, h + 1, marks);
            }
        }
    }
    for (uint32_t first = 0; first < scenario->num_herds; first++) {
        if (marks[first] != first + 1) {
            continue;
        }
        hs_studbook_t book = { g_array_new(false, false, sizeof(uint32_t)), 0 };
        for (uint32_t h = 0; h < scenario->herds->len; h++) {
            if (marks[h] == first + 1) {
                g_array_append_val(book.herds, h);
                book.horses += hs_herd_capacity(hs_scenario_herd(scenario, h));
            }
        }
        g_array_append_val(books, book);
    }
    return books;
}
