/* The table through which the core reaches one instruction set's stages. */
#include "geometry/geometry.h"
#include "raster/raster.h"

const cdl_kernels PER_ISA(kernels) = {sizeof(geometry), sizeof(tile), run_job, run_tile,
                                      index_range};
