/* Opens a model's files for Assimp, finding its material libraries and buffers as textures are. */
#ifndef CANDELA_ASSETS_MODEL_FILES_H
#define CANDELA_ASSETS_MODEL_FILES_H

#include <assimp/cfileio.h>
#include <limits.h>
#include <stdbool.h>

typedef struct {
    struct aiFileIO io;
    const char *path, *folder;      /* of the model */
    char missing_library[PATH_MAX]; /* the first .mtl file that was not found... */
    bool found_library;             /* ...though Assimp may then have found another */
} model_files;

void model_files_init(model_files *files, const char *path, const char *folder);

#endif
