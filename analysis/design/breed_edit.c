#include "analysis/design/breed_edit.h"

#include "analysis/design/parameter.h"
#include "core/pool/breed_stats.h"

bool
hs_remove_field(hs_node_t *map, const char *key)
{
    hs_node_t *field = hs_node_get(map, key);
    return field && g_ptr_array_remove(map->children, field);
}

hs_node_t *
hs_field_map(hs_node_t *map, const char *key)
{
    hs_node_t *field = hs_node_get(map, key);
    return field != NULL ? field : hs_json_map(map, key);
}

char *
hs_key_among(const hs_node_t *genes, const hs_gene_t *gene)
{
    for (size_t i = 0; i < hs_node_size(genes); i++) {
        const char *key = hs_node_at(genes, i)->key;
        if (strcmp(key + hs_key_prefix_length(key), gene->key) == 0) {
            return g_strdup(key);
        }
    }
    const char *first = hs_node_size(genes) > 0 ? hs_node_at(genes, 0)->key : "";
    int length = strchr(gene->key, '.') == NULL ? (int) hs_key_prefix_length(first) : 0;
    return length > 0 ? g_strdup_printf("%.*s%s", length, first, gene->key)
                      : hs_gene_full_key(gene);
}

/* `holder` is the breed or a strain. */
static bool
remove_pool(hs_node_t *holder, const hs_gene_t *gene)
{
    hs_node_t *genes = hs_node_get(holder, "genes");
    g_autofree char *key = hs_key_among(genes, gene);
    return hs_remove_field(genes, key);
}

static bool
remove_strains_pools(hs_node_t *breed, const hs_gene_t *gene)
{
    const hs_node_t *strains = hs_node_get(breed, "strains");
    bool had = false;
    for (size_t s = 0; s < hs_node_size(strains); s++) {
        had |= remove_pool(hs_node_at(strains, s), gene);
    }
    return had;
}

bool
hs_breed_remove_pool(hs_node_t *breed, const hs_gene_t *gene)
{
    bool had = remove_pool(breed, gene);
    return remove_strains_pools(breed, gene) || had;
}

bool
hs_strains_remove_stat(hs_node_t *breed, hs_stat_t stat)
{
    bool had = false;
    HS_FOR_EACH_CHILD (strain, hs_node_get(breed, "strains")) {
        had |= hs_remove_field(hs_node_get(strain, "stats"), hs_stat_names[stat]);
    }
    return had;
}

void
hs_breed_set_pool(hs_node_t *breed, const hs_gene_t *gene, const GArray *rows)
{
    hs_node_t *genes = hs_node_get(breed, "genes");
    g_autofree char *key = hs_key_among(genes, gene);
    hs_node_t *pool = hs_json_list(hs_field_map(breed, "genes"), key);
    HS_FOR_EACH (const hs_pair_share_t, row, rows) {
        g_autofree char *pair = hs_gene_pair_text(gene, row->pair);
        hs_node_t *entry = hs_json_map(pool, NULL);
        hs_json_text(entry, "pair", pair);
        hs_json_number(entry, "weight", row->share);
    }
    remove_strains_pools(breed, gene);
}

static void
convert_height(hs_node_t *hands)
{
    double height = 0;
    if (hands->kind == HS_NODE_SCALAR && hs_node_number(hands, &height, NULL)) {
        char size[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(size, sizeof(size), "%.4g", hs_size_of_height(height));
        g_free(hands->text);
        hands->text = g_strdup(size);
    }
    for (size_t i = 0; i < hs_node_size(hands); i++) {
        convert_height(hs_node_at(hands, i));
    }
}

/* `holder` is the breed or a strain. */
static bool
renew_height(hs_node_t *holder)
{
    hs_node_t *stats = hs_node_get(holder, "stats"), *height = hs_node_get(stats, "height");
    if (!height || hs_node_get(stats, "size")) {
        return hs_remove_field(stats, "height");
    }
    g_free(height->key);
    height->key = g_strdup("size");
    convert_height(height);
    return true;
}

static void
renew_fields(hs_node_t *breed, hs_answer_t *answer)
{
    if (hs_remove_field(breed, "hardy")) {
        hs_answer_say(answer, "The old field 'hardy' is left out: today's game rejects it.");
    }
    bool had_height = renew_height(breed);
    const hs_node_t *strains = hs_node_get(breed, "strains");
    for (size_t s = 0; s < hs_node_size(strains); s++) {
        had_height |= renew_height(hs_node_at(strains, s));
    }
    if (had_height) {
        hs_answer_say(answer, "The old field 'height', in hands, gives way to 'size'.");
    }
}

static void
copy_wild_tables(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (gene->kind != HS_KIND_SEX && hs_pool_strain(pool, 0)->tables[gene->index]) {
            hs_parameter_t parameter;
            hs_parameter_init(&parameter, pool, gene, true);
            g_autoptr(GArray) exact = hs_parameter_rows(&parameter, false);
            g_autoptr(GArray) rows = hs_rounded_rows(&parameter, exact, 4);
            hs_breed_set_pool(breed, gene, rows);
            hs_parameter_clear(&parameter);
        }
    }
}

/* "fen_pony" for "Fén Pony!" */
static char *
id_of(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1), *ascii = g_str_to_ascii(valid, "C");
    GString *id = g_string_new(NULL);
    for (const char *at = ascii; *at != '\0'; at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append(id, id->len > 0 && !g_ascii_isalnum(at[-1]) ? "_" : "");
            g_string_append_c(id, g_ascii_tolower(*at));
        }
    }
    return g_string_free(id, false);
}

hs_node_t *
hs_breed_draft(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const char *name,
               const char *path, hs_answer_t *answer)
{
    if (pool->file) {
        hs_node_t *breed = hs_node_copy(pool->file);
        renew_fields(breed, answer);
        return breed;
    }
    g_autofree char *file = g_filename_display_basename(path ? path : "");
    file[strcspn(file, ".")] = '\0';
    g_autofree char *id = id_of(name != NULL ? name : "");
    if (*id == '\0') {
        g_free(id);
        id = id_of(file);
    }
    bool usable = !g_strv_contains(HS_NAMES("", "splice", "feral_mixed"), id);
    hs_node_t *breed = hs_node_new(HS_NODE_MAP);
    hs_json_text(breed, "id", usable ? id : "new_breed");
    hs_json_text(breed, "name", usable ? g_strdelimit(file, "_", ' ') : "New breed");
    if (pool->wild) {
        copy_wild_tables(breed, catalogue, pool);
    }
    hs_answer_say(answer, "This is a new breed. %s",
                  pool->wild ? "It starts from the wild tables; one that depends on sex or on "
                               "another gene is written as the mares' overall shares."
                             : "As in any breed, the performance and fertility genes that it does "
                               "not name keep their wild tables.");
    return breed;
}
