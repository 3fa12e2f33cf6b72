#include "core/pool/breed_genes.h"

#include <math.h>

#include "core/catalogue/names.h"
#include "core/text/words.h"

/* "horsegenetics.cream" with the allele Cr means matp. The name alone could be a gene of the game's
 * that herdsim lacks. */
static const char *
key_of_lab_name(const hs_catalogue_t *catalogue, const hs_node_t *node)
{
    hs_named_genes_t found = hs_catalogue_resolve(catalogue, hs_key_without_prefix(node->key));
    for (size_t row = 0; node->kind == HS_NODE_LIST && row < hs_node_size(node); row++) {
        const hs_node_t *pair = hs_node_get(hs_node_at(node, row), "pair");
        bool is_text = pair != NULL && pair->kind == HS_NODE_SCALAR;
        g_auto(GStrv) tokens = g_strsplit(is_text ? pair->text : "", "/", 2);
        for (char **token = tokens; *token != NULL; token++) {
            HS_FOR_EACH_OF (const hs_named_gene_t, named, found.of, found.count) {
                int allele = hs_gene_allele(named->gene, *token);
                if (allele >= 0 && allele != named->gene->default_allele &&
                    named->gene->kind != HS_KIND_PLAIN) {
                    return named->gene->key;
                }
            }
        }
    }
    return NULL;
}

/* The known gene that the node's key names, or NULL. */
static const hs_gene_t *
find_known(hs_breed_reader_t *self, const hs_node_t *node)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, node->key);
    if (gene != NULL && gene->kind == HS_KIND_PLAIN) {
        gene = NULL;
    }
    const char *meant = gene == NULL ? hs_catalogue_near_miss(self->catalogue, node->key) : NULL;
    meant = gene == NULL && meant == NULL ? key_of_lab_name(self->catalogue, node) : meant;
    if (meant != NULL) {
        hs_breed_warn(self, node, "near-miss",
                      "'%s' is not a gene that herdsim knows. Did you mean '%s%s'?", node->key,
                      strchr(meant, '.') != NULL ? "" : "horsegenetics.", meant);
    } else if (gene != NULL && gene->absent) {
        hs_breed_warn(self, node, "absent-gene",
                      "your game has no gene %s, and will skip it, as this answer does.",
                      gene->key);
    } else if (strchr(node->key, '.') == NULL) {
        self->short_key = self->short_key != NULL ? self->short_key : node->key;
        hs_breed_warn(self, node, "short-key",
                      "the game skips a gene whose key is not in full, though herdsim reads it. "
                      "Write \"horsegenetics.%s\".",
                      node->key);
    }
    return gene;
}

void
hs_breed_note_unknown(hs_breed_reader_t *self)
{
    size_t count = self->unknown_keys->len;
    if (count == 0) {
        return;
    }
    g_ptr_array_add(self->unknown_keys, NULL);
    g_autofree char *keys = hs_list_text((const char *const *) self->unknown_keys->pdata, "and");
    hs_findings_add(self->findings, HS_NOTE, "plain-locus", self->root->path,
                    "herdsim does not know %s, so %s: alleles and pairs, no outcomes, and the "
                    "default allele assumed to be n. Give any gene files with --genes.",
                    keys,
                    count == 1 ? "it is bred as a plain locus" : "each is bred as a plain locus");
}

typedef struct {
    const hs_node_t *node;
    const hs_gene_t *gene; /* NULL for a plain locus until its first pair is read */
    GArray *rows;
    double total; /* of their weights */
} locus_t;

static bool
is_past_limit(const hs_breed_reader_t *self, const locus_t *locus)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, locus->node->key);
    return gene == NULL ? self->catalogue->genes->len >= HS_MAX_GENES
                        : gene->kind == HS_KIND_PLAIN && gene->num_alleles >= HS_MAX_ALLELES;
}

static bool
parse_pair(hs_breed_reader_t *self, locus_t *locus, const char *text, hs_pair_t *pair,
           GError **error)
{
    /* The game trims nothing, so "E / e" holds no allele that it knows. */
    if (strpbrk(text, " \t\r\n") != NULL) {
        return hs_fail(error, "the game allows no spaces in a pair.");
    }
    const hs_gene_t *gene =
        hs_catalogue_plain_pair(self->catalogue, locus->node->key, text, pair, error);
    locus->gene = gene != NULL ? gene : locus->gene;
    return gene != NULL;
}

static bool
add_row(hs_breed_reader_t *self, locus_t *locus, const hs_node_t *node, double weight,
        GError **error)
{
    const char *text = "";
    if (!hs_node_text(node, &text, error)) {
        return false;
    }
    hs_phrase_t shown = hs_excerpt(text);
    const char *slash = strchr(text, '/');
    if (slash == NULL || slash == text || slash[1] == '\0') {
        return hs_node_fail(
            node, error, "'%s' is not a pair. Write two alleles and a /, as in E/e.", shown.text);
    }
    hs_pair_share_t row = { .share = weight };
    g_autoptr(GError) cause = NULL;
    if (weight <= 0) {
        hs_breed_warn(self, node, "no-weight",
                      "%s has the weight %g, so the game drops it. Remove it, or weigh it above 0.",
                      shown.text, weight);
    } else if (parse_pair(self, locus, text, &row.pair, &cause)) {
        g_array_append_val(locus->rows, row);
        locus->total += weight;
    } else if (is_past_limit(self, locus)) {
        hs_node_locate(node, &cause);
        hs_breed_reject(self, &cause);
    } else {
        hs_breed_warn(self, node, "unknown-allele", "the entry %s is dropped, as in the game: %s",
                      shown.text, cause->message);
    }
    return true;
}

static bool
read_rows(hs_breed_reader_t *self, locus_t *locus, bool may_be_pair, GError **error)
{
    if (may_be_pair && locus->node->quoted) {
        return add_row(self, locus, locus->node, 1, error);
    }
    bool good = hs_node_expect(locus->node, HS_NODE_LIST, error);
    for (size_t i = 0; good && i < hs_node_size(locus->node); i++) {
        const hs_node_t *entry = hs_node_at(locus->node, i);
        double weight = 1;
        good = hs_node_fields(entry, HS_NAMES("pair", "weight"), error) &&
               hs_node_require(entry, "pair", error) != NULL &&
               hs_node_number(hs_node_get(entry, "weight"), &weight, error) &&
               add_row(self, locus, hs_node_get(entry, "pair"), weight, error);
    }
    return good;
}

/* NULL for a pool that is rejected, which sets the error, or that counts for nothing. */
static hs_pair_table_t *
read_pool(hs_breed_reader_t *self, const hs_node_t *node, bool may_be_pair, const hs_gene_t **gene,
          GError **error)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    const hs_gene_t *known = find_known(self, node);
    locus_t locus = { node, known, rows, 0 };
    g_autoptr(GError) cause = NULL;
    if (!read_rows(self, &locus, may_be_pair, known != NULL ? error : &cause)) {
        if (cause != NULL) {
            hs_breed_warn(self, node, "unknown-gene",
                          "the unknown gene '%s' is skipped, since its pool cannot be read: %s "
                          "If the game knows the gene, it rejects the file for this.",
                          node->key, cause->message);
        }
        return NULL;
    }
    if (!isfinite(locus.total)) {
        (void) hs_node_fail(node, error, "these weights are too large to add up. Scale them down.");
        return NULL;
    }
    if (known != NULL && known->absent) {
        return NULL;
    }
    if (known == self->catalogue->sex) {
        hs_breed_warn(self, node, "sex-pool", "the game ignores a pool for sex. Remove it.");
        return NULL;
    }
    if (locus.gene == NULL || rows->len == 0) {
        hs_breed_warn(self, node, "empty-pool",
                      "the pool of '%s' has no entry that counts, so it is as if left out.",
                      node->key);
        return NULL;
    }
    *gene = locus.gene;
    if (known == NULL && self->named[locus.gene->index] == NULL) {
        g_ptr_array_add(self->unknown_keys, locus.gene->key);
    }
    return hs_table_new(locus.gene, self->catalogue->sex, (hs_pair_share_t *) rows->data,
                        rows->len);
}

bool
hs_breed_read_gene(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain,
                   GError **error)
{
    const hs_gene_t *gene = NULL;
    hs_pair_table_t *table = read_pool(self, node, false, &gene, error);
    if (table != NULL) {
        g_clear_pointer(&strain->tables[gene->index], hs_table_unref);
        strain->tables[gene->index] = table;
        if (self->named[gene->index] == NULL) {
            self->named[gene->index] = node;
        }
    }
    return *error == NULL;
}

static bool
read_group_loci(hs_breed_reader_t *self, const hs_node_t *loci, hs_count_group_t *group,
                GError **error)
{
    for (size_t i = 0; i < hs_node_size(loci) && *error == NULL; i++) {
        const hs_node_t *node = hs_node_at(loci, i);
        const hs_gene_t *gene = NULL;
        hs_pair_table_t *table = read_pool(self, node, true, &gene, error);
        if (table == NULL) {
            continue;
        }
        group->genes[group->num_loci] = gene;
        group->tables[group->num_loci++] = table;
        if (self->named[gene->index] != NULL) {
            return hs_node_fail(node, error,
                                "%s is in this count group and also on line %d. Keep one of them.",
                                gene->key, self->named[gene->index]->line);
        }
        self->named[gene->index] = node;
    }
    return *error == NULL;
}

static bool
read_counts(hs_breed_reader_t *self, const hs_node_t *counts, hs_count_group_t *group,
            GError **error)
{
    double total = 0;
    for (size_t k = 0; k < hs_node_size(counts); k++) {
        double weight = 0;
        if (!hs_node_number(hs_node_at(counts, k), &weight, error)) {
            return false;
        }
        if (weight < 0) {
            return hs_node_fail(hs_node_at(counts, k), error, "'counts' should be 0 or more.");
        }
        if (k <= group->num_loci) {
            total += group->counts[k] = weight;
        }
    }
    if (hs_node_size(counts) == 0 || !isfinite(total)) {
        return hs_node_fail(counts, error,
                            "'counts' needs a weight for 0 loci being set, for 1, and so on.");
    }
    if (hs_node_size(counts) > group->num_loci + 1 && group->num_loci > 0) {
        hs_breed_warn(self, counts, "excess-counts",
                      "the game ignores all but the first %zu of these counts, since the group "
                      "cannot set more loci than its %zu.",
                      group->num_loci + 1, group->num_loci);
    }
    for (size_t k = 0; k <= group->num_loci; k++) {
        group->counts[k] = total > 0 ? group->counts[k] / total : k == 0;
    }
    return true;
}

bool
hs_breed_read_count_group(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain,
                          GError **error)
{
    const hs_node_t *loci = hs_node_get(node, "loci");
    const hs_node_t *counts = hs_node_get(node, "counts");
    const char *name = NULL;
    g_autoptr(hs_count_group_t) group = hs_count_group_new(hs_node_size(loci));
    if (!hs_node_fields(node, HS_NAMES("name", "counts", "loci"), error) ||
        !hs_node_text(hs_node_get(node, "name"), &name, error) ||
        !hs_node_require(node, "counts", error) || !hs_node_expect(counts, HS_NODE_LIST, error) ||
        !hs_node_expect(loci, HS_NODE_MAP, error) || !read_group_loci(self, loci, group, error) ||
        !read_counts(self, counts, group, error)) {
        return false;
    }
    if (group->num_loci == 0) {
        hs_breed_warn(self, node, "empty-group",
                      "this count group has no locus left, so the game drops it.");
    } else {
        g_ptr_array_add(strain->count_groups, g_steal_pointer(&group));
    }
    return true;
}

static bool
read_seed(const hs_node_t *node, uint64_t *seed, GError **error)
{
    int64_t whole = 0;
    double number = 0;
    if (!node->quoted && hs_node_number(node, &number, NULL) && number == floor(number)) {
        whole = number >= 0x1p63 ? INT64_MAX : (int64_t) fmax(number, -0x1p63);
    } else if (!node->quoted ||
               !g_ascii_string_to_signed(node->text, 10, INT64_MIN, INT64_MAX, &whole, NULL)) {
        return hs_node_fail(node, error, "'%s' is a seed, so it should be one whole number.",
                            node->key);
    }
    *seed = (uint64_t) whole;
    return true;
}

static bool
read_band(hs_breed_reader_t *self, const hs_gene_t *gene, const hs_node_t *node,
          hs_strain_t *strain, GError **error)
{
    int value = hs_gene_value(gene, node->key);
    if (value < 0) {
        g_autofree char *fix = hs_gene_suggest_value(gene, node->key);
        hs_breed_warn(self, node, "unknown-value",
                      "herdsim knows no value '%s' of %s, so this band is ignored.%s%s", node->key,
                      gene->key, fix != NULL ? " " : "", fix != NULL ? fix : "");
        return true;
    }
    hs_band_t band = { .gene = gene, .value = value };
    hs_range_t range = { 0 };
    if (gene->values[value].kind == HS_VALUE_SEED ? !read_seed(node, &band.seed, error)
                                                  : !hs_breed_range(node, &range, error)) {
        return false;
    }
    band.low = fmin(range.low, range.high);
    band.high = fmax(range.low, range.high);
    g_array_append_val(strain->bands, band);
    return true;
}

bool
hs_breed_read_bands(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain,
                    GError **error)
{
    const hs_gene_t *gene = find_known(self, node);
    if (gene == NULL) {
        gene = hs_catalogue_find(self->catalogue, node->key);
        if (gene == NULL || self->named[gene->index] == NULL) {
            hs_breed_warn(self, node, "unknown-gene",
                          "the bands of '%s' are skipped: herdsim does not know the gene, and the "
                          "breed gives it no pool.",
                          node->key);
        }
        return true;
    }
    if (gene->kind == HS_KIND_BODY_STAT) {
        hs_breed_warn(self, node, "body-stat-band",
                      "the game ignores bands on %s. Set '%s' under 'stats' instead.", gene->key,
                      hs_stat_names[gene->stat]);
        return true;
    }
    bool good = hs_node_expect(node, HS_NODE_MAP, error);
    for (size_t i = 0; good && i < hs_node_size(node); i++) {
        good = read_band(self, gene, hs_node_at(node, i), strain, error);
    }
    return good;
}
