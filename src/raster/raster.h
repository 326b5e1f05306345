/* The tile stage: from a tile's bins to its pixels.
 *
 * Primitives are set up a vector at a time and then cover cells: one vector of pixels, four wide.
 * An opaque primitive only leaves its id, and what is still visible is shaded later, once. Any
 * other queues its cells in order. Either way cells are shaded in batches, a stage at a time. */
#ifndef CANDELA_RASTER_RASTER_H
#define CANDELA_RASTER_RASTER_H

#include "pipeline/color.h"
#include "pipeline/extent.h"

enum {
    CELL_HEIGHT = LANES / 4,
    CELL_COLUMNS = TILE_SIZE / 4,
    CELL_ROWS = TILE_SIZE / CELL_HEIGHT,
    BLOCK_CELLS = BLOCK_PIXELS / LANES,
    BATCH = LANES == 16 ? 16 : 32, /* cells */
    MAX_PRIMITIVES = 4096,
    MAX_LAYERS = 32,
    ID_LAYER_SHIFT = 24,
};

/* The standard rotated grid, in subpixels from the pixel's centre. */
static const int8_t sample_offsets[MAX_SAMPLES][2] = {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}};

/* A cell is its row times CELL_COLUMNS, plus its column. */
ALWAYS_INLINE uint32_t cell_column(uint32_t cell) { return cell % CELL_COLUMNS; }
ALWAYS_INLINE uint32_t cell_row(uint32_t cell) { return cell / CELL_COLUMNS; }

ALWAYS_INLINE uint32_t cell_pixel(uint32_t cell)
{
    return PIXEL_IN_TILE(cell_column(cell) * 4, cell_row(cell) * CELL_HEIGHT);
}

/* What shading needs of a primitive. At (dx, dy) from the origin, its second and third vertices
 * weigh (b1x dx + b1y dy) w and (b2x dx + b2y dy) w, where 1 / w is 1 + wx dx + wy dy. */
typedef struct {
    float origin_x, origin_y, b1x, b1y;
    float b2x, b2y, wx, wy;
    const f4 *vertices[3]; /* only a triangle's first and third differ */
    const f4 *flat_vertex;
} primitive;

/* A vector of primitives, ready to cover cells. Pixel (x, y) of the tile is inside an edge if
 * a x + b y + c >= 0. */
typedef struct {
    vi a[3], b[3], c[3];
    vi ab[3];                    /* as halves, for narrow primitives */
    vi sample_c[MAX_SAMPLES][3]; /* to add to c */
    vf origin_x, origin_y, z, zx, zy;
    vf sample_z[MAX_SAMPLES]; /* to add to the depth */
    vi first, last;           /* pixels of the box: x and y as halves */
    vi back;
    unsigned live, narrow; /* a bit for each lane */
    uint32_t first_primitive;
} setup;

/* Cells that wait for one shader. A mask has a byte for each sample, or is all ones or zeros. */
typedef struct {
    const cdl_shader *shader;
    uint32_t count;
    bool mixed; /* each pixel has its own primitive */
    uint16_t cells[BATCH];
    uint32_t owners[1 + BATCH]; /* from [1]: each cell's primitive, as an offset in bytes */
    vi masks[BATCH];
    vi lane_owners[BATCH]; /* likewise, if mixed */
} fragments;

/* The opaque primitives of one shader, which ids name by its index plus one. */
typedef struct {
    fragments whole, mixed;
} layer;

/* Consecutive cells of one primitive. */
typedef struct {
    const primitive *owner;
    uint32_t first, end;
    bool weighed;
} span;

typedef struct {
    vf b1x, b1y, b2x, b2y, wx, wy;
} slopes;

/* Where a cell samples a texture. */
typedef struct {
    vf s, t, r, lod;
    vf stretch_s, stretch_t, taps; /* the anisotropic footprint, from its first tap to its last */
} lookup;

/* A batch on its way through the stages. */
typedef struct {
    const fragments *cells;
    uint32_t span_count;
    span spans[BATCH];
    struct {
        vf b1, b2, w;
    } weights[BATCH];
    color registers[REGISTER_COUNT][BATCH];
    lookup lookups[BATCH];
    slopes lane_slopes[BATCH];
    vi masks[BATCH];
} shading;

typedef struct {
    const cdl_frame *frame;
    int x, y, width, height;
    float *depth; /* these two are null until a primitive needs them */
    uint8_t *stencil;
    uint8_t *split;
    uint32_t *color_samples;
    bool has_color; /* in `color` */

    _Atomic uint64_t *counter;
    uint64_t counted;

    uint32_t primitive_count, layer_count;
    const cdl_shader *layer_shaders[MAX_LAYERS];
    vs dirty; /* where ids may be: halves of x and y, lane by lane, and their negatives */
    vs dirty_negated;

    /* Each cell's pixels: x and y as floats, and as halves. */
    bool has_tables;
    vf column_x[CELL_COLUMNS], row_y[CELL_ROWS];
    vi column_halves[CELL_COLUMNS], row_halves[CELL_ROWS];

    fragments queue;
    vf queue_depths[BATCH][MAX_SAMPLES]; /* these two for late tests */
    bool queue_backs[BATCH];
    shading shade;

    _Alignas(CACHE_LINE) uint32_t color[TILE_PIXELS];
    uint32_t ids[TILE_PIXELS * MAX_SAMPLES]; /* 0 for none, and always between tiles */
    primitive primitives[MAX_PRIMITIVES];
    layer layers[MAX_LAYERS];
} tile;

ALWAYS_INLINE const primitive *primitive_at(const tile *t, uint32_t offset)
{
    return (const primitive *)((const char *)t->primitives + offset);
}

#define run_tile PER_ISA(run_tile)
void run_tile(const cdl_frame *frame, uint32_t index, const cdl_bin *bins, void *scratch);

/* tile_color.c */
#define load_tile_color PER_ISA(load_tile_color)
void load_tile_color(tile *t);
#define store_tile_color PER_ISA(store_tile_color)
void store_tile_color(tile *t);

/* setup.c: takes a whole vector of primitives, of which `count` matter. */
#define set_up PER_ISA(set_up)
void set_up(tile *t, const cdl_run *run, const f4 *slots, const cdl_binned *binned, uint32_t count,
            setup *out);

/* coverage.c: `layer_number` is 0 unless the shader is deferred. */
#define cover PER_ISA(cover)
void cover(tile *t, const cdl_run *run, const setup *s, uint32_t layer_number);

/* visibility.c */
#define shade_visible PER_ISA(shade_visible)
void shade_visible(tile *t);

/* shade.c: shades, writes and empties a batch. */
#define shade_batch PER_ISA(shade_batch)
void shade_batch(tile *t, fragments *cells);

/* coordinates.c: fills a unit's register. */
#define apply_texture PER_ISA(apply_texture)
void apply_texture(tile *t, int unit);

/* sample.c */
#define sample_lookups PER_ISA(sample_lookups)
void sample_lookups(const cdl_view *view, const lookup *lookups, const vi *masks, uint32_t count,
                    color *out);

/* combine.c */
#define combine PER_ISA(combine)
void combine(const cdl_shader_stage *stage, color registers[REGISTER_COUNT][BATCH], uint32_t count);

/* output.c */
#define write_colors PER_ISA(write_colors)
void write_colors(tile *t, const fragments *cells, const color *colors, const vi *masks);

#endif
