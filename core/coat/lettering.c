/* Captions, in a small block alphabet. */
#include "core/coat/image.h"

enum { ROWS = 5, DOT = 2 };

/* Five rows, with a space between them. */
static const char *const GLYPHS[128] = {
    ['A'] = ".##. #..# #### #..# #..#",
    ['B'] = "###. #..# ###. #..# ###.",
    ['C'] = ".### #... #... #... .###",
    ['D'] = "###. #..# #..# #..# ###.",
    ['E'] = "### #.. ##. #.. ###",
    ['F'] = "### #.. ##. #.. #..",
    ['G'] = ".### #... #.## #..# .###",
    ['H'] = "#..# #..# #### #..# #..#",
    ['I'] = "# # # # #",
    ['J'] = "..# ..# ..# #.# .#.",
    ['K'] = "#..# #.#. ##.. #.#. #..#",
    ['L'] = "#.. #.. #.. #.. ###",
    ['M'] = "#...# ##.## #.#.# #...# #...#",
    ['N'] = "#..# ##.# #.## #..# #..#",
    ['O'] = ".##. #..# #..# #..# .##.",
    ['P'] = "###. #..# ###. #... #...",
    ['Q'] = ".##. #..# #..# #.#. .#.#",
    ['R'] = "###. #..# ###. #.#. #..#",
    ['S'] = ".### #... .##. ...# ###.",
    ['T'] = "### .#. .#. .#. .#.",
    ['U'] = "#..# #..# #..# #..# .##.",
    ['V'] = "#...# #...# .#.#. .#.#. ..#..",
    ['W'] = "#...# #...# #.#.# #.#.# .#.#.",
    ['X'] = "#.# #.# .#. #.# #.#",
    ['Y'] = "#.# #.# .#. .#. .#.",
    ['Z'] = "#### ...# .##. #... ####",
    ['0'] = "### #.# #.# #.# ###",
    ['1'] = ".#. ##. .#. .#. ###",
    ['2'] = "##. ..# .#. #.. ###",
    ['3'] = "##. ..# .#. ..# ##.",
    ['4'] = "#.# #.# ### ..# ..#",
    ['5'] = "### #.. ##. ..# ##.",
    ['6'] = ".## #.. ### #.# ###",
    ['7'] = "### ..# .#. .#. .#.",
    ['8'] = "### #.# ### #.# ###",
    ['9'] = "### #.# ### ..# ##.",
    [' '] = ".. .. .. .. ..",
    ['.'] = ". . . . #",
    [','] = ".. .. .. .# #.",
    ['-'] = ".. .. ## .. ..",
    ['('] = ".# #. #. #. .#",
    [')'] = "#. .# .# .# #.",
    ['/'] = "..# ..# .#. #.. #..",
    [':'] = ". # . # .",
    ['\''] = "# # . . .",
    ['*'] = "#.# .#. #.# ... ...",
    ['%'] = "##..# ##.#. ..#.. .#.## #..##",
    ['?'] = "##. ..# .#. ... .#.",
};

static const char *
glyph_of(char letter)
{
    const char *glyph = GLYPHS[g_ascii_toupper(letter) & 127];
    return glyph != NULL ? glyph : GLYPHS['?'];
}

/* In dots, with the gap after it. */
static int
glyph_width(const char *glyph)
{
    return (int) (strlen(glyph) + 1) / ROWS;
}

/* How many letters go on a line of this width, without breaking a word that could be whole. */
static size_t
letters_that_fit(const char *text, int width)
{
    size_t count = 0, whole_words = 0;
    for (; text[count] != '\0'; count++) {
        whole_words = text[count] == ' ' ? count : whole_words;
        width -= DOT * glyph_width(glyph_of(text[count]));
        if (width < 0) {
            return whole_words > 0 ? whole_words : count;
        }
    }
    return count;
}

/* Returns where the next letter would go. */
static int
write_letters(hs_image_t *self, int x, int y, const char *text, size_t count, hs_rgb_t ink)
{
    for (size_t i = 0; i < count; i++) {
        const char *glyph = glyph_of(text[i]);
        int width = glyph_width(glyph);
        for (int row = 0; row < ROWS * DOT; row++) {
            for (int column = 0; column < width * DOT; column++) {
                if (glyph[row / DOT * width + column / DOT] == '#') {
                    *hs_image_at(self, x + column, y + row) = (hs_pixel_t){ ink, 255 };
                }
            }
        }
        x += width * DOT;
    }
    return x;
}

void
hs_image_write(hs_image_t *self, int x, int y, int width, int lines, const char *text, hs_rgb_t ink)
{
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    const char *rest = ascii;
    for (int line = 0; line < lines; line++, y += HS_LINE_HEIGHT) {
        size_t count = letters_that_fit(rest, width);
        bool cut = line == lines - 1 && rest[count] != '\0';
        if (cut) {
            count = letters_that_fit(rest, width - 3 * DOT * glyph_width(glyph_of('.')));
        }
        int end = write_letters(self, x, y, rest, count, ink);
        write_letters(self, end, y, "...", cut ? 3 : 0, ink);
        rest += count + (rest[count] == ' ');
    }
}
