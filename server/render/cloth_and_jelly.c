/* Sheets are first marked in a stencil, and then coloured from it. That finds their outlines, and
   keeps jelly equally clear where its faces meet or fold over. */
#include "render/cloth_and_jelly.h"

#include "base/memory.h"
#include "base/numbers.h"

/* A mark holds a tint and these. */
enum { MARK_CLOTH = TINTS, MARK_JELLY = 2 * TINTS, MARK_STRIPE = 4 * TINTS };

/* A node of a grid has links to later nodes across and down, and in jelly two diagonals. */
enum { MAX_LATER_NEIGHBOURS = 4 };

struct later_neighbours {
    int count;
    int16_t nodes[MAX_LATER_NEIGHBOURS];
};

/* So many places around a stencil stay blank, and no mark looks further for its neighbours. */
enum { MARGIN = 9 };

struct stencil {
    struct spot low;
    struct spot high; /* inclusive */
    int stride;
    int size;
    uint8_t *marks;
};

struct sheet_colors {
    uint32_t light;
    uint32_t plain;
    uint32_t edge; /* the weave of cloth, the skin of jelly */
};

static const struct sheet_colors cloth_colors[TINTS] = {{0xe3f2e6, 0x36a58c, 0x227063},
                                                        {0xe4ecf5, 0x4f86d9, 0x33569e},
                                                        {0xf7ecc9, 0xe0a030, 0xa66a1e},
                                                        {0xf3e3cf, 0xd9534f, 0x9e3438}};

/* None is blue, which would pass for water. */
static const struct sheet_colors jelly_colors[TINTS] = {{0xffe8f3, 0xf2609e, 0xffa3c9},
                                                        {0xf5e8ff, 0xb074f5, 0xd4b0ff},
                                                        {0xe6ffe0, 0x5fe08a, 0x9cf5b4},
                                                        {0xfff4d9, 0xffa53d, 0xffd08a}};

static bool is_sheet(const struct figure_node *node)
{
    return node->kind == FIGURE_CLOTH || node->kind == FIGURE_JELLY;
}

static struct spot spot_of(const struct figure_node *node)
{
    return (struct spot){node->x, node->y};
}

static uint8_t mark_of(const struct figure_node *node)
{
    return node->tint | (node->kind == FIGURE_CLOTH ? MARK_CLOTH : MARK_JELLY);
}

/* NULL outside the stencil. */
static uint8_t *mark_at(const struct stencil *stencil, int x, int y)
{
    const struct spot low = stencil->low;
    if (x < low.x || y < low.y || x > stencil->high.x || y > stencil->high.y) {
        return NULL;
    }
    return &stencil->marks[(y - low.y + MARGIN) * stencil->stride + x - low.x + MARGIN];
}

static void mark_line(const struct stencil *stencil, struct spot from, struct spot to, uint8_t mark)
{
    for (int step = line_steps(from, to); step >= 0; step--) {
        const struct spot at = line_spot(from, to, step);
        uint8_t *place = mark_at(stencil, at.x, at.y);
        if (place != NULL) {
            *place = mark;
        }
    }
}

/* Where the edge between `upper` and `lower` meets row `y`. */
static int edge_at(struct spot upper, struct spot lower, int y)
{
    return upper.x +
           (int)((int64_t)(lower.x - upper.x) * (y - upper.y) / max_int(lower.y - upper.y, 1));
}

static void order_by_row(struct spot *upper, struct spot *lower)
{
    if (upper->y > lower->y) {
        const struct spot other = *upper;
        *upper = *lower;
        *lower = other;
    }
}

static void mark_triangle(const struct stencil *stencil, struct spot top, struct spot middle,
                          struct spot bottom, uint8_t mark)
{
    order_by_row(&top, &middle);
    order_by_row(&middle, &bottom);
    order_by_row(&top, &middle);
    for (int y = max_int(top.y, stencil->low.y); y <= min_int(bottom.y, stencil->high.y); y++) {
        const int one = edge_at(top, bottom, y);
        const int other = y < middle.y ? edge_at(top, middle, y) : edge_at(middle, bottom, y);
        const int first = max_int(min_int(one, other), stencil->low.x);
        const int last = min_int(max_int(one, other), stencil->high.x);
        if (first <= last) {
            memset(mark_at(stencil, first, y), mark, (size_t)(last - first) + 1);
        }
    }
}

static bool leads_to(const struct later_neighbours *later, int node)
{
    for (int i = 0; i < later->count; i++) {
        if (later->nodes[i] == node) {
            return true;
        }
    }
    return false;
}

/* The node that closes a ring of four from `corner`, or -1. */
static int opposite_corner(const struct later_neighbours *later, size_t corner)
{
    if (later[corner].count < 2) {
        return -1;
    }
    const struct later_neighbours *across = &later[later[corner].nodes[0]];
    for (int i = 0; i < across->count; i++) {
        if (leads_to(&later[later[corner].nodes[1]], across->nodes[i])) {
            return across->nodes[i];
        }
    }
    return -1;
}

/* Cloth is chequered, which shows how it folds. Each node passes the other shade on. */
static void mark_cloth(const struct stencil *stencil, const struct figures *figures,
                       const struct later_neighbours *later)
{
    const struct figure_node *nodes = figures->nodes;
    bool *is_striped = allocate(figures->node_count, sizeof *is_striped);
    for (size_t i = 0; i < figures->node_count; i++) {
        const int opposite = nodes[i].kind == FIGURE_CLOTH ? opposite_corner(later, i) : -1;
        for (int k = 0; k < later[i].count; k++) {
            const int next = later[i].nodes[k];
            is_striped[next] = !is_striped[i];
            if (opposite >= 0) {
                mark_triangle(stencil, spot_of(&nodes[i]), spot_of(&nodes[next]),
                              spot_of(&nodes[opposite]),
                              mark_of(&nodes[i]) | (is_striped[i] ? MARK_STRIPE : 0));
            }
        }
    }
    free(is_striped);
}

static void mark_jelly(const struct stencil *stencil, const struct figures *figures,
                       const struct later_neighbours *later)
{
    const struct figure_node *nodes = figures->nodes;
    for (size_t i = 0; i < figures->link_count; i++) {
        const struct figure_link link = figures->links[i];
        const struct later_neighbours *beyond = &later[link.second];
        for (int k = 0; k < beyond->count && nodes[link.first].kind == FIGURE_JELLY; k++) {
            if (leads_to(&later[link.first], beyond->nodes[k])) {
                mark_triangle(stencil, spot_of(&nodes[link.first]), spot_of(&nodes[link.second]),
                              spot_of(&nodes[beyond->nodes[k]]), mark_of(&nodes[link.first]));
            }
        }
    }
}

static void mark_sheets(const struct stencil *stencil, const struct figures *figures)
{
    struct later_neighbours *later = allocate(figures->node_count, sizeof *later);
    for (size_t i = 0; i < figures->link_count; i++) {
        const struct figure_link link = figures->links[i];
        const struct figure_node *node = &figures->nodes[link.first];
        struct later_neighbours *it = &later[link.first];
        if (is_sheet(node)) {
            mark_line(stencil, spot_of(node), spot_of(&figures->nodes[link.second]), mark_of(node));
            if (it->count < MAX_LATER_NEIGHBOURS) {
                it->nodes[it->count++] = link.second;
            }
        }
    }
    mark_cloth(stencil, figures, later);
    mark_jelly(stencil, figures, later);
    free(later);
}

/* Whether the place at this offset from a mark is of the same sheet. */
static bool is_same_sheet(const uint8_t *mark, int offset)
{
    return ((mark[offset] ^ *mark) & ~MARK_STRIPE) == 0;
}

static bool is_inside(const struct stencil *stencil, const uint8_t *mark, int depth)
{
    return is_same_sheet(mark, -depth) && is_same_sheet(mark, depth) &&
           is_same_sheet(mark, -depth * stencil->stride) &&
           is_same_sheet(mark, depth * stencil->stride);
}

/* A straight edge has half of its surroundings inside, a corner a quarter, and a loose strand
   less. */
static bool is_corner(const struct stencil *stencil, const uint8_t *mark)
{
    enum { REACH = 6, AREA = (2 * REACH + 1) * (2 * REACH + 1) };
    int inside = 0;
    for (int y = -REACH; y <= REACH; y++) {
#pragma GCC unroll 13
        for (int x = -REACH; x <= REACH; x++) {
            inside += is_same_sheet(mark, y * stencil->stride + x);
        }
    }
    return inside > AREA / 6 && inside < AREA / 2;
}

static struct spot spot_in(const struct stencil *stencil, int index)
{
    return (struct spot){stencil->low.x - MARGIN + index % stencil->stride,
                         stencil->low.y - MARGIN + index / stencil->stride};
}

/* The first place from `index` on that has a mark, or else the size. Most have none. */
static int next_marked(const struct stencil *stencil, int index)
{
    for (uint64_t marks = 0; index + (int)sizeof marks <= stencil->size; index += sizeof marks) {
        memcpy(&marks, &stencil->marks[index], sizeof marks);
        if (marks != 0) {
            break;
        }
    }
    while (index < stencil->size && stencil->marks[index] == 0) {
        index++;
    }
    return index;
}

/* With sharp corners, jelly looks like glass. */
static void round_corners(struct stencil *stencil)
{
    enum { DEEPEST_CUT = 3 };
    uint8_t *rounded = allocate((size_t)stencil->size, 1);
    for (int i = 0; (i = next_marked(stencil, i)) < stencil->size; i++) {
        const uint8_t *mark = &stencil->marks[i];
        const bool is_cut = (*mark & MARK_JELLY) != 0 && !is_inside(stencil, mark, DEEPEST_CUT) &&
                            is_corner(stencil, mark);
        rounded[i] = is_cut ? 0 : *mark;
    }
    free(stencil->marks);
    stencil->marks = rounded;
}

static uint32_t cloth_pixel(const struct stencil *stencil, const uint8_t *mark, struct spot at)
{
    enum { WEAVE = 40 };
    const struct sheet_colors *colors = &cloth_colors[*mark % TINTS];
    const bool is_light = (*mark & MARK_STRIPE) != 0;
    if (!is_inside(stencil, mark, 1)) {
        return pixel_of(colors->plain);
    }
    return mix_pixels(pixel_of(is_light ? colors->light : colors->plain), pixel_of(colors->edge),
                      (at.x + at.y) % 2 * (is_light ? WEAVE : 2 * WEAVE));
}

/* Light comes from the upper left, and leaves a gleam just inside that corner. */
static uint32_t jelly_pixel(const struct stencil *stencil, const uint8_t *mark, uint32_t behind)
{
    enum { GLEAM = 3, GLEAM_LENGTH = MARGIN, CLEAR = 175, RIM = 215 };
    const struct sheet_colors *colors = &jelly_colors[*mark % TINTS];
    if (!is_inside(stencil, mark, 1)) {
        return pixel_of(colors->edge);
    }
    if (!is_inside(stencil, mark, GLEAM)) {
        return mix_pixels(behind, pixel_of(colors->plain), RIM);
    }
    const bool gleams = !is_inside(stencil, mark, GLEAM + 1) &&
                        !is_same_sheet(mark, -GLEAM_LENGTH) &&
                        !is_same_sheet(mark, -GLEAM_LENGTH * stencil->stride);
    return gleams ? pixel_of(colors->light) : mix_pixels(behind, pixel_of(colors->plain), CLEAR);
}

/* The part of the surface that sheets may cover. It has no marks yet. */
static struct stencil stencil_around(const struct surface *surface, const struct figures *figures)
{
    struct spot low = {surface->width, surface->height};
    struct spot high = {-1, -1};
    for (size_t i = 0; i < figures->node_count; i++) {
        const struct figure_node *node = &figures->nodes[i];
        if (is_sheet(node)) {
            low = (struct spot){min_int(low.x, node->x), min_int(low.y, node->y)};
            high = (struct spot){max_int(high.x, node->x), max_int(high.y, node->y)};
        }
    }
    return (struct stencil){
        .low = {max_int(low.x, 0), max_int(low.y, 0)},
        .high = {min_int(high.x, surface->width - 1), min_int(high.y, surface->height - 1)},
    };
}

void draw_cloth_and_jelly(const struct surface *surface, const struct figures *figures)
{
    struct stencil stencil = stencil_around(surface, figures);
    const int width = stencil.high.x - stencil.low.x + 1;
    const int height = stencil.high.y - stencil.low.y + 1;
    if (width <= 0 || height <= 0) {
        return;
    }
    stencil.stride = width + 2 * MARGIN;
    stencil.size = stencil.stride * (height + 2 * MARGIN);
    stencil.marks = allocate((size_t)stencil.size, 1);
    mark_sheets(&stencil, figures);
    round_corners(&stencil);
    for (int i = 0; (i = next_marked(&stencil, i)) < stencil.size; i++) {
        const uint8_t *mark = &stencil.marks[i];
        const struct spot at = spot_in(&stencil, i);
        uint32_t *pixel = &surface->pixels[at.y * surface->width + at.x];
        *pixel = *mark & MARK_CLOTH ? cloth_pixel(&stencil, mark, at)
                                    : jelly_pixel(&stencil, mark, *pixel);
    }
    free(stencil.marks);
}
