/* Transforms in double precision, which cglm lacks: a map's coordinates are large, its details
 * small. */
#ifndef CANDELA_ASSETS_MODEL_AFFINE_H
#define CANDELA_ASSETS_MODEL_AFFINE_H

#include <assimp/types.h>
#include <math.h>

typedef struct {
    double rows[3][4];
} affine;

typedef struct {
    double min[3], max[3];
} box;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define EMPTY_BOX ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline affine affine_from_assimp(const struct aiMatrix4x4 *m)
{
    return (affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

/* Applies `inner`, then `outer`. */
static inline affine affine_multiply(const affine *outer, const affine *inner)
{
    affine product = {0};
    for (int row = 0; row < 3; row++) {
        product.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
    }
    return product;
}

/* One coordinate of a transformed point (w = 1) or direction (w = 0). */
static inline double affine_apply(const affine *transform, int axis, const float vector[3],
                                  double w)
{
    const double *row = transform->rows[axis];
    return row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] + row[3] * w;
}

static inline void box_include(box *bounds, int axis, double value)
{
    if (value < bounds->min[axis]) bounds->min[axis] = value;
    if (value > bounds->max[axis]) bounds->max[axis] = value;
}

static inline double box_centre(const box *bounds, int axis)
{
    return (bounds->min[axis] + bounds->max[axis]) / 2;
}

/* Half the longest side, or 1 for a single point. */
static inline double box_reach(const box *bounds)
{
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = fmax(longest, bounds->max[axis] - bounds->min[axis]);
    return longest > 0 ? longest / 2 : 1;
}

#endif
