/* Refuses the files on which Assimp would hang, exhaust memory or make up a wrong model. */
#ifndef CANDELA_ASSETS_MODEL_PREFLIGHT_H
#define CANDELA_ASSETS_MODEL_PREFLIGHT_H

#include "assets/file.h"

/* Knows PLY, OFF, text STL and glTF by their contents, and passes all else. */
bool model_preflight(asset_bytes file, asset_report *report);

#endif
