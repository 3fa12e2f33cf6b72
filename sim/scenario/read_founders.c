#include "sim/scenario/read_founders.h"

#include "core/pool/pool_load.h"
#include "core/pool/world_load.h"
#include "core/stable/horse_argument.h"
#include "core/stable/horse_file.h"
#include "core/table/cells.h"
#include "core/table/dealt_sexes.h"
#include "core/table/foreign_formats.h"
#include "core/table/horse_table.h"
#include "core/table/marker_table.h"
#include "core/table/own_loci.h"
#include "sim/scenario/partly_known.h"
#include "sim/scenario/read_regimes.h"

static hs_pool_t *
load_pool(hs_reader_t *self, const hs_node_t *node, const char *name, GError **error)
{
    hs_pool_t *pool = hs_pool_load_beside(self->catalogue, self->scenario->path, name,
                                          self->sources, self->findings, error);
    if (pool == NULL) {
        hs_node_locate(node, error);
    }
    return pool;
}

/* A relative weight: a number, or a percentage. */
static bool
read_weight(const hs_node_t *node, double *weight, GError **error)
{
    if (node->kind == HS_NODE_SCALAR && g_str_has_suffix(node->text, "%")) {
        bool read = hs_node_share(node, weight, error);
        *weight *= 100;
        return read;
    }
    if (!hs_node_number(node, weight, error)) {
        return false;
    }
    return (*weight >= 0 && *weight < 1e100) ||
           hs_node_fail(node, error, "the weight of '%s' is %s; it must be from 0 to 1e100",
                        node->key, node->text);
}

static bool
read_pool(hs_reader_t *self, const hs_node_t *node, hs_herd_t *herd, GError **error)
{
    if (node->kind != HS_NODE_MAP) {
        const char *name = NULL;
        herd->pool = hs_node_text(node, &name, error) ? load_pool(self, node, name, error) : NULL;
        return herd->pool != NULL;
    }
    g_autoptr(GPtrArray) pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    g_autofree double *weights = g_new0(double, hs_node_size(node));
    HS_FOR_EACH_CHILD (entry, node) {
        if (!read_weight(entry, &weights[pools->len], error)) {
            return false;
        }
        if (weights[pools->len] > 0) {
            hs_pool_t *pool = load_pool(self, entry, entry->key, error);
            if (pool == NULL) {
                return false;
            }
            g_ptr_array_add(pools, pool);
        }
    }
    if (pools->len == 0) {
        return hs_node_fail(node, error,
                            "a mix needs a pool with a weight above 0, as in "
                            "'pool: {wild: 1, my_breed.json: 3}'");
    }
    herd->pool = hs_pool_mix((hs_pool_t *const *) pools->pdata, weights, pools->len);
    return true;
}

/* The first field that says where packs are caught, or NULL. */
static const hs_node_t *
place_field(const hs_node_t *node)
{
    const hs_node_t *field = NULL;
    for (const char *const *name = HS_NAMES("biome", "time", "feral"); !field && *name; name++) {
        field = hs_node_get(node, *name);
    }
    return field;
}

static bool
read_packs(hs_reader_t *self, const hs_node_t *node, hs_herd_t *herd, GError **error)
{
    const hs_node_t *pool = hs_node_get(node, "pool"), *biome = hs_node_get(node, "biome");
    if (pool->kind != HS_NODE_SCALAR || hs_pool_is_built_in(pool->text)) {
        return hs_node_fail(place_field(node), error,
                            "'%s' picks among the breeds that spawn, so it needs 'pool: world', or "
                            "a folder of breeds as the pool",
                            place_field(node)->key);
    }
    hs_place_t place = { .feral_given = hs_node_get(node, "feral") != NULL };
    int time = HS_ANY_TIME;
    if (!hs_node_text(biome, &place.biome, error) ||
        !hs_node_choice(hs_node_get(node, "time"), hs_spawn_time_names, &time, error) ||
        !hs_node_share(hs_node_get(node, "feral"), &place.feral, error)) {
        return false;
    }
    place.time = (hs_spawn_time_t) time;
    g_autofree char *id = biome != NULL ? hs_biome_parse(place.biome, error) : NULL;
    if (biome != NULL && id == NULL) {
        return hs_node_propagate(biome, error);
    }
    g_autofree char *path = hs_pool_is_world(pool->text)
                                ? g_strdup(pool->text)
                                : hs_path_beside(self->scenario->path, pool->text);
    g_autoptr(hs_world_t) world =
        hs_world_load(self->catalogue, path, &place, self->sources, self->findings, error);
    if (world == NULL || !hs_world_check(world, error)) {
        return hs_node_propagate(world != NULL && biome != NULL ? biome : pool, error);
    }
    herd->pool = hs_world_pool(world);
    herd->packs = hs_packs_new(g_steal_pointer(&world), self->scenario->wild_breeds);
    return true;
}

static bool
parse_whole_pair(const hs_catalogue_t *catalogue, const char *name, const char *text,
                 hs_pair_t *pair, GError **error)
{
    hs_named_gene_t named = hs_catalogue_resolve(catalogue, name).of[0];
    hs_parsed_pair_t parsed;
    if (hs_parse_pair(named, text, &parsed, NULL) && parsed.alleles[1] != HS_UNREAD) {
        *pair = hs_pair(parsed.alleles[0], parsed.alleles[1]);
        return true;
    }
    return hs_gene_parse_pair(named.gene, text, pair, error);
}

static const hs_gene_t *
read_pair(hs_reader_t *self, const hs_node_t *gene_node, const hs_node_t *pair_node,
          const char *text, hs_pair_t *pair, GError **error)
{
    const char *key = gene_node->key;
    const hs_gene_t *gene;
    if (hs_is_own_locus(self->catalogue, key)) {
        gene = hs_catalogue_plain_pair(self->catalogue, key, text, pair, error);
    } else if ((gene = hs_catalogue_require(self->catalogue, key, error)) == NULL) {
        pair_node = gene_node;
    } else if (gene == self->catalogue->sex) {
        (void) hs_fail(error, "sex has no table: set 'stallions' or 'sexes' instead");
        gene = NULL;
    } else if (!parse_whole_pair(self->catalogue, key, text, pair, error)) {
        gene = NULL;
    }
    if (gene == NULL) {
        hs_node_locate(pair_node, error);
    }
    return gene;
}

/* One gene's table: pairs with weights, or the one pair that every founder has. */
static bool
read_table(hs_reader_t *self, const hs_node_t *node, hs_herd_t *herd, GError **error)
{
    bool fixed = node->kind == HS_NODE_SCALAR;
    if (!fixed && !hs_node_expect(node, HS_NODE_MAP, error)) {
        return false;
    }
    size_t num_entries = fixed ? 1 : hs_node_size(node);
    g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, num_entries);
    size_t num_rows = 0;
    const hs_gene_t *gene = NULL;
    for (size_t i = 0; i < num_entries; i++) {
        const hs_node_t *entry = fixed ? node : hs_node_at(node, i);
        hs_pair_share_t row = { .share = 1 };
        gene = read_pair(self, node, entry, fixed ? node->text : entry->key, &row.pair, error);
        if (gene == NULL || (!fixed && !read_weight(entry, &row.share, error))) {
            return false;
        }
        if (row.share > 0) {
            rows[num_rows++] = row;
        }
    }
    if (num_rows == 0) {
        return hs_node_fail(node, error,
                            "'%s' needs a pair with a weight above 0, as in {A/a: 1, a/a: 3}",
                            node->key);
    }
    g_autoptr(hs_pair_table_t) table = hs_table_new(gene, self->catalogue->sex, rows, num_rows);
    hs_pool_set_table(herd->pool, gene, table);
    herd->has_own_table[gene->index] = true;
    if (herd->packs != NULL) {
        hs_pool_set_table(herd->packs->members, gene, table);
    }
    return true;
}

/* 0.1.0 left them out, and its results must read as they were bred. */
static bool
declare_own_loci(const hs_reader_t *self, const char *text, GError **error)
{
    return self->sources->from_0_1_0 || hs_declare_own_loci(self->catalogue, text, error);
}

/* From the horse's one text, or its fields `genotype` and `look`. */
static bool
read_description(hs_reader_t *self, const hs_node_t *node, hs_description_t *horse, GError **error)
{
    bool is_map = node->kind == HS_NODE_MAP;
    const hs_node_t *look = hs_node_get(node, "look");
    bool needed = look == NULL && hs_node_get(node, "breed") == NULL;
    const hs_node_t *genotype = !is_map  ? node
                                : needed ? hs_node_require(node, "genotype", error)
                                         : hs_node_get(node, "genotype");
    const char *text = NULL, *seen = NULL;
    if ((needed && genotype == NULL) || !hs_node_text(genotype, &text, error) ||
        !hs_node_text(look, &seen, error)) {
        return false;
    }
    if (text != NULL &&
        !(declare_own_loci(self, text, error) &&
          hs_horse_argument_read(horse, NULL, self->catalogue, text, self->scenario->path,
                                 self->sources, self->findings, error))) {
        return hs_node_propagate(genotype, error);
    }
    if (seen != NULL && horse->look != NULL) {
        return hs_node_fail(look, error, "this founder's 'genotype' has a look too: keep one");
    }
    return seen == NULL || hs_description_read_look(horse, self->catalogue, seen, error) ||
           hs_node_propagate(look, error);
}

static bool
read_named_horse(hs_reader_t *self, const hs_node_t *node, bool has_pool, GArray *listed,
                 GError **error)
{
    hs_parentage_t names = hs_no_parentage();
    names.name = node->key != NULL ? node->key : "";
    const char *breed = "";
    int sex = -1;
    hs_listed_horse_t entry = { .line = node->line, .count = 1 };
    if (node->kind == HS_NODE_MAP &&
        !(hs_node_fields(
              node, HS_NAMES("name", "sex", "genotype", "look", "breed", "count", "sire", "dam"),
              error) &&
          hs_node_text(hs_node_get(node, "name"), &names.name, error) &&
          hs_node_text(hs_node_get(node, "breed"), &breed, error) &&
          hs_node_text(hs_node_get(node, "sire"), &names.ancestors[HS_SIRE], error) &&
          hs_node_text(hs_node_get(node, "dam"), &names.ancestors[HS_DAM], error) &&
          hs_node_choice(hs_node_get(node, "sex"), HS_NAMES("mare", "stallion", "gelding"), &sex,
                         error) &&
          hs_node_count(hs_node_get(node, "count"), 1, HS_MAX_HORSES, &entry.count, error))) {
        return false;
    }
    g_autoptr(hs_partly_known_t) known = hs_partly_known_new(breed, self->scenario->path);
    const hs_genotype_t *genotype = &known->description.genotype;
    if (!read_description(self, node, &known->description, error)) {
        return false;
    }
    bool stallion = sex > 0;
    if (!hs_genotype_sex(genotype, self->catalogue, &stallion) && sex < 0) {
        return hs_node_fail(node, error,
                            "say whether this founder is a mare or a stallion, as in 'mare Ee Aa'");
    }
    if (sex >= 0 && stallion != (sex > 0)) {
        return hs_node_fail(node, error, "this founder's 'sex' and its genotype disagree");
    }
    const hs_node_t *spelled = node->kind == HS_NODE_MAP ? hs_node_get(node, "genotype") : node;
    bool gelded = sex == 2 || (spelled != NULL && !hs_is_horse_file(spelled->text) &&
                               hs_says_gelding(spelled->text));
    if (gelded && !self->sources->from_0_1_0) {
        hs_node_warn(
            node, self->findings, "gelding",
            "a gelding cannot breed, so this is no founder unless you call him a stallion.");
        entry.count = 0;
    } else if (hs_description_is_partial(genotype, known->description.look, stallion) ||
               ((has_pool || *breed != '\0') && !genotype->whole)) {
        hs_horse_init(&entry.horse, self->catalogue, stallion);
        entry.partly_known = g_rc_box_acquire(known);
    } else if (!hs_genotype_horse(genotype, self->catalogue, stallion, &entry.horse, error)) {
        return hs_node_propagate(spelled, error);
    }
    hs_pedigree_t *pedigree = self->scenario->pedigree;
    entry.pedigree_entry = hs_pedigree_add(
        pedigree, (hs_pedigree_entry_t){ names, self->scenario->path, node->line,
                                         pedigree->num_lists, stallion, .count = entry.count });
    if (entry.count > 0) {
        entry.name = g_strdup(names.name);
        g_array_append_val(listed, entry);
    }
    return true;
}

/* A map's entries as "KEY=VALUE"; or the items of a list, or one alone. */
static bool
read_words(const hs_node_t *node, bool is_map, char ***words, GError **error)
{
    bool alone = !is_map && node != NULL && node->kind == HS_NODE_SCALAR;
    if (!alone && !hs_node_expect(node, is_map ? HS_NODE_MAP : HS_NODE_LIST, error)) {
        return false;
    }
    size_t count = alone ? 1 : hs_node_size(node);
    *words = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const hs_node_t *item = alone ? node : hs_node_at(node, i);
        const char *text = NULL;
        if (!hs_node_text(item, &text, error)) {
            return false;
        }
        (*words)[i] = is_map ? g_strconcat(item->key, "=", text, NULL) : g_strdup(text);
    }
    return true;
}

static bool
stallions_wanted(const void *herd, uint32_t founders, uint32_t *stallions, GError **error)
{
    return hs_read_founder_stallions(herd, founders, stallions, error);
}

/* The herd's `founders` is the file's name, or a map that also says what its columns are. */
static GArray *
read_horse_table(hs_reader_t *self, const hs_node_t *herd, bool has_pool, GError **error)
{
    const hs_node_t *node = hs_node_get(herd, "founders");
    const hs_node_t *file = node->kind == HS_NODE_MAP ? hs_node_get(node, "table") : node;
    const char *name = NULL, *population = NULL;
    g_auto(GStrv) columns = NULL;
    g_auto(GStrv) ignored = NULL;
    g_auto(GStrv) sexes = NULL;
    if ((file != node &&
         !hs_node_fields(node, HS_NAMES("table", "columns", "ignore", "sexes", "population"),
                         error)) ||
        !hs_node_text(hs_node_get(node, "population"), &population, error) ||
        !hs_node_text(file, &name, error) ||
        !read_words(hs_node_get(node, "columns"), true, &columns, error) ||
        !read_words(hs_node_get(node, "ignore"), false, &ignored, error) ||
        !read_words(hs_node_get(node, "sexes"), true, &sexes, error)) {
        return NULL;
    }
    g_autofree char *path = hs_path_beside(self->scenario->path, name);
    hs_horse_table_t table = { self->catalogue,
                               hs_sources_read(self->sources, path, error),
                               path,
                               { columns, ignored, sexes, true, NULL, population },
                               self->findings,
                               self->sources->from_0_1_0,
                               .has_pool = has_pool,
                               .founds_herd = true };
    if (table.text == NULL) {
        hs_explain_foreign_format(NULL, path, HS_NO_HEADER, error);
    }
    g_autoptr(hs_marker_table_t) markers = NULL;
    bool opened = table.text != NULL &&
                  hs_marker_table_open(&table, self->catalogue, &markers, error) &&
                  hs_declare_table_loci(&table, self->catalogue, error) &&
                  (markers == NULL || hs_deal_sexes(&table, stallions_wanted, herd, error));
    GArray *listed = opened ? hs_horse_list_read(&table, self->scenario->pedigree, error) : NULL;
    if (listed == NULL) {
        hs_node_locate(file, error);
    }
    return listed;
}

static bool
read_listed(hs_reader_t *self, const hs_node_t *herd_node, hs_herd_t *herd, GError **error)
{
    const hs_node_t *node = hs_node_get(herd_node, "founders");
    const hs_node_t *pool_node = hs_node_get(herd_node, "pool");
    /* The pool is not the herd's own: it only supplies what is not known of the listed horses. */
    if (pool_node != NULL && !read_pool(self, pool_node, herd, error)) {
        return false;
    }
    g_autoptr(hs_pool_t) pool = g_steal_pointer(&herd->pool);
    self->scenario->pedigree->num_lists++;
    bool is_table = node->kind == HS_NODE_SCALAR || hs_node_get(node, "table") != NULL;
    herd->listed =
        is_table ? read_horse_table(self, herd_node, pool != NULL, error) : hs_horse_list_new();
    bool read = herd->listed != NULL;
    for (size_t i = 0; !is_table && read && i < hs_node_size(node); i++) {
        read = read_named_horse(self, hs_node_at(node, i), pool != NULL, herd->listed, error);
    }
    return read &&
           (herd->listed->len > 0 || hs_node_fail(node, error, "the list of founders is empty")) &&
           hs_fit_partly_known(self, herd, pool, error);
}

/* `founders` is a number of horses to draw from the pool, or else the horses themselves. */
static bool
lists_horses(const hs_node_t *founders)
{
    return founders != NULL && (founders->kind != HS_NODE_SCALAR ||
                                founders->text[strspn(founders->text, "0123456789,_.-e")] != '\0');
}

bool
hs_read_founders(hs_reader_t *self, const hs_node_t *node, hs_herd_t *herd, GError **error)
{
    const hs_node_t *pool = hs_node_get(node, "pool");
    const hs_node_t *genes = hs_node_get(node, "genes");
    const hs_node_t *founders = hs_node_get(node, "founders");
    bool drawn = genes != NULL || hs_node_get(node, "catch") != NULL || place_field(node) != NULL;
    if (lists_horses(founders)) {
        return drawn ? hs_node_fail(founders, error,
                                    "listed founders have no use for 'genes' or 'catch', "
                                    "or for a place to catch them: "
                                    "keep either the list or those")
                     : read_listed(self, node, herd, error);
    }
    if (pool == NULL) {
        bool bred_from_others =
            hs_node_get(node, "sires_from") != NULL && hs_node_get(node, "dams_from") != NULL;
        return (bred_from_others && !drawn && founders == NULL) ||
               hs_node_fail(
                   node, error,
                   "'pool' is missing: say where the founders come from, with wild, plain, world "
                   "or the path of a breed file");
    }
    bool in_packs =
        place_field(node) != NULL || (pool->kind == HS_NODE_SCALAR && hs_pool_is_world(pool->text));
    bool read =
        (in_packs ? read_packs(self, node, herd, error) : read_pool(self, pool, herd, error)) &&
        hs_node_expect(genes, HS_NODE_MAP, error);
    for (size_t i = 0; read && i < hs_node_size(genes); i++) {
        read = read_table(self, hs_node_at(genes, i), herd, error);
    }
    return read;
}
