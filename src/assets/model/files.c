#include "assets/model/files.h"

#include "assets/file.h"
#include "assets/find_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct aiFile file;
    asset_bytes mapping;
    asset_bytes content; /* what Assimp gets to see */
    size_t position;
} open_file;

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count)
{
    open_file *self = (open_file *)file;
    size_t left = size ? (self->content.size - self->position) / size : 0;
    if (count > left) count = left;
    if (count) memcpy(to, self->content.data + self->position, size * count);
    self->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *file) { return ((open_file *)file)->position; }
static size_t tell_size(struct aiFile *file) { return ((open_file *)file)->content.size; }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *self = (open_file *)file;
    if (origin == aiOrigin_CUR) offset += self->position;
    if (origin == aiOrigin_END) offset += self->content.size;
    if (offset > self->content.size) return aiReturn_FAILURE;
    self->position = offset;
    return aiReturn_SUCCESS;
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

/* Windows editors start text with a mark that several of Assimp's readers trip over. */
static asset_bytes without_byte_order_mark(asset_bytes bytes)
{
    if (bytes.size < 3 || memcmp(bytes.data, "\xef\xbb\xbf", 3) != 0) return bytes;
    return (asset_bytes){bytes.data + 3, bytes.size - 3};
}

/* Assimp has put the model's folder before the reference. */
static const char *reference_in(const model_files *files, const char *path)
{
    size_t length = strlen(files->folder);
    return strncmp(path, files->folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                            : path;
}

static struct aiFile *open_for_reading(struct aiFileIO *io, const char *path, const char *mode)
{
    model_files *files = (model_files *)io;
    const char *reference = reference_in(files, path);
    char found[PATH_MAX];
    asset_bytes bytes;
    asset_report unused = {0};
    bool opened = *mode == 'r' && (strcmp(path, files->path) == 0
                                       ? asset_map_file(path, &bytes, &unused)
                                       : asset_find_file(files->folder, reference, found) &&
                                             asset_map_file(found, &bytes, &unused));
    if (has_ending(path, ".mtl")) {
        files->found_library |= opened;
        if (!*files->missing_library) snprintf(files->missing_library, PATH_MAX, "%s", reference);
    }
    if (!opened) return NULL;
    open_file *self = malloc(sizeof *self);
    if (!self) {
        asset_unmap_file(bytes);
        return NULL;
    }
    *self =
        (open_file){.file = {.ReadProc = read_file,
                             .TellProc = tell_position,
                             .FileSizeProc = tell_size,
                             .SeekProc = seek_file},
                    .mapping = bytes,
                    .content = has_ending(path, ".bin") ? bytes : without_byte_order_mark(bytes)};
    return &self->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    asset_unmap_file(((open_file *)file)->mapping);
    free(file);
}

void model_files_init(model_files *files, const char *path, const char *folder)
{
    *files = (model_files){.io = {.OpenProc = open_for_reading, .CloseProc = close_file},
                           .path = path,
                           .folder = folder};
}
