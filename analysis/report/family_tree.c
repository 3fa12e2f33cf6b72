/* A layered drawing, after Sugiyama, Tagawa and Toda (1981). A horse keeps a narrow lane through
 * each column up to its last foal's, so no line runs behind another horse. */
#include "analysis/report/family_tree.h"

#include "core/horse/pedigree.h"
#include "core/text/words.h"

enum { WIDTH = 124, HEIGHT = 38, LANE = 2, ACROSS = 36, DOWN = 8, MARGIN = 2, LETTERS = 16 };

typedef struct {
    const hs_kin_t *kin;
    int column, last_column; /* the last that it or its lane is in */
    int mate;                /* the other parent of its earliest foal */
    bool has_foal;
    int wanted;      /* how far down it would best be, in the column at hand */
    int y, y_before; /* of its middle: in that column, and in the one before */
} spot_t;

static bool
has_parent(const hs_kin_t *kin)
{
    return kin->parents[HS_SIRE] != HS_NO_PARENT || kin->parents[HS_DAM] != HS_NO_PARENT;
}

/* Lists ancestors side by side, so that the first column has mates together. */
static void
rank_from(spot_t *spots, int place, int *next)
{
    if (place != HS_NO_PARENT && spots[place].wanted == 0) {
        spots[place].wanted = --*next;
        rank_from(spots, spots[place].kin->parents[HS_DAM], next);
        rank_from(spots, spots[place].kin->parents[HS_SIRE], next);
    }
}

/* Returns how many there are. A horse without parents stands just before its earliest foal. */
static int
assign_columns(spot_t *spots, int count)
{
    int num_columns = 0, next = 0;
    for (int i = 0; i < count; i++) {
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            int parent = spots[i].kin->parents[side];
            if (parent != HS_NO_PARENT) {
                spots[i].column = MAX(spots[i].column, spots[parent].column + 1);
            }
        }
        num_columns = MAX(num_columns, spots[i].column + 1);
    }
    for (int i = count; i-- > 0;) {
        spots[i].last_column = MAX(spots[i].last_column, spots[i].column);
        rank_from(spots, i, &next);
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            if (spots[i].kin->parents[side] == HS_NO_PARENT) {
                continue;
            }
            spot_t *parent = &spots[spots[i].kin->parents[side]];
            parent->last_column = MAX(parent->last_column, spots[i].column - 1);
            if (!has_parent(parent->kin) &&
                (!parent->has_foal || spots[i].column <= parent->column)) {
                parent->column = spots[i].column - 1;
                parent->mate = spots[i].kin->parents[!side];
            }
            parent->has_foal = true;
        }
    }
    return num_columns;
}

static int
between_parents(const spot_t *spots, const spot_t *foal)
{
    int sire = foal->kin->parents[HS_SIRE], dam = foal->kin->parents[HS_DAM];
    return (spots[sire != HS_NO_PARENT ? sire : dam].y_before +
            spots[dam != HS_NO_PARENT ? dam : sire].y_before) /
           2;
}

static int
compare_wanted(const void *left, const void *right)
{
    return (*(spot_t *const *) left)->wanted - (*(spot_t *const *) right)->wanted;
}

/* The column's horses and lanes, each with its `y`. */
static GPtrArray *
fill_column(spot_t *spots, int count, int column)
{
    GPtrArray *filled = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        spots[i].y_before = spots[i].y;
    }
    for (spot_t *spot = spots; spot < spots + count; spot++) {
        if (column >= spot->column && column <= spot->last_column &&
            (spot->has_foal || has_parent(spot->kin))) {
            g_ptr_array_add(filled, spot);
            spot->wanted = column > spot->column   ? spot->y_before
                           : has_parent(spot->kin) ? between_parents(spots, spot)
                                                   : spot->wanted;
        }
    }
    HS_FOR_EACH_POINTER (spot_t, spot, filled) {
        if (column > 0 && column == spot->column && !has_parent(spot->kin) &&
            spot->mate != HS_NO_PARENT) {
            spot->wanted = spots[spot->mate].wanted;
        }
    }
    g_ptr_array_sort(filled, compare_wanted);
    int top = MARGIN;
    HS_FOR_EACH_POINTER (spot_t, spot, filled) {
        int half = (column == spot->column ? HEIGHT : LANE) / 2;
        spot->y = MAX(top + half, spot->wanted);
        top = spot->y + half + DOWN;
    }
    return filled;
}

static void
draw_line(hs_page_t *page, const spot_t *parent, int x, int y, int onward)
{
    int middle = x - ACROSS / 2;
    hs_page_put(page, "path", "style", parent->kin->stallion ? "descent c0" : "descent c1",
                "points",
                hs_phrase("M%d %dC%d %d %d %d %d %dh%d", x - ACROSS, parent->y_before, middle,
                          parent->y_before, middle, y, x, y, onward)
                    .text);
}

static char *
shortened(const char *text, long letters)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), letters - 1));
    return g_utf8_strlen(text, -1) <= letters ? g_strdup(text) : g_strconcat(start, "\u2026", NULL);
}

static void
draw_horse(hs_page_t *page, const spot_t *spots, const spot_t *spot, int x)
{
    const hs_kin_t *kin = spot->kin;
    for (int side = HS_SIRE; side <= HS_DAM; side++) {
        if (kin->parents[side] != HS_NO_PARENT) {
            draw_line(page, &spots[kin->parents[side]], x, spot->y, 0);
        }
    }
    g_autofree char *name = shortened(kin->name, LETTERS);
    g_autofree char *note = shortened(kin->note, LETTERS + 4);
    hs_page_put(page, "kin", "kind", kin->marked ? "marked" : "", "x", hs_phrase("%d", x).text, "y",
                hs_phrase("%d", spot->y - HEIGHT / 2).text, "width", hs_phrase("%d", WIDTH).text,
                "height", hs_phrase("%d", HEIGHT).text, "corner", kin->stallion ? "2" : "14",
                "name", name, "note", note, "whole name", kin->name, "whole note", kin->note);
}

/* Returns its height, and only measures it if `page` is NULL. */
static int
draw_tree(hs_page_t *page, const GArray *kin, int *width)
{
    int count = (int) kin->len, height = 0;
    g_autofree spot_t *spots = g_new0(spot_t, kin->len);
    for (int i = 0; i < count; i++) {
        spots[i].kin = &g_array_index(kin, hs_kin_t, i);
    }
    int num_columns = assign_columns(spots, count);
    for (int column = 0; column < num_columns; column++) {
        int x = MARGIN + column * (WIDTH + ACROSS);
        g_autoptr(GPtrArray) filled = fill_column(spots, count, column);
        HS_FOR_EACH_POINTER (const spot_t, spot, filled) {
            height = MAX(height, spot->y + HEIGHT / 2 + MARGIN);
            if (page != NULL && column == spot->column) {
                draw_horse(page, spots, spot, x);
            } else if (page != NULL) {
                draw_line(page, spot, x, spot->y, WIDTH);
            }
        }
        *width = x + WIDTH + MARGIN;
    }
    return height;
}

void
hs_family_tree(hs_page_t *page, const char *title, const GArray *kin, const char *marked)
{
    int width = 0;
    int height = draw_tree(NULL, kin, &width);
    hs_page_open(page, "figure", "kind", "", "title", title);
    hs_page_open(page, "legend");
    hs_page_put(page, "key", "style", "descent c0", "name", "from the sire");
    hs_page_put(page, "key", "style", "descent c1", "name", "from the dam");
    hs_page_put(page, "band key", "style", "band", "name", marked);
    hs_page_close(page);
    hs_page_open(page, "tree", "title", title, "width", hs_phrase("%d", width).text, "height",
                 hs_phrase("%d", height).text);
    draw_tree(page, kin, &width);
    hs_page_close(page);
    hs_page_close(page);
}
