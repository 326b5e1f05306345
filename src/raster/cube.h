/* The faces of a cube map. */
#ifndef CANDELA_RASTER_CUBE_H
#define CANDELA_RASTER_CUBE_H

#include "base/simd.h"

/* Each lane is in exactly one of the three masks. */
ALWAYS_INLINE void find_major_axis(vf x, vf y, vf z, vi major[3])
{
    x = abs_f(x), y = abs_f(y), z = abs_f(z);
    major[2] = (z >= x) & (z >= y);
    major[1] = ~major[2] & (y >= x);
    major[0] = ~(major[1] | major[2]);
}

/* Where a direction meets the face at either end of an axis. */
ALWAYS_INLINE void project_on_face(const vf direction[3], int axis, vf *s, vf *t)
{
    const vf signed_scale = 0.5F / direction[axis], scale = abs_f(signed_scale);
    *s = 0.5F + (axis == 0 ? -direction[2] * signed_scale
                           : direction[0] * (axis == 1 ? scale : signed_scale));
    *t = 0.5F + (axis == 1 ? direction[2] * signed_scale : -direction[1] * scale);
}

#endif
