#include "assets/model/mtl_options.h"

#include "assets/model/text.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    const char *material;
    asset_map_kind kind;
    struct aiUVTransform transform;
    char storage[]; /* for `material` */
} entry;

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->material, b->material);
}

/* The second number may be left out. */
static bool read_option(const char *line, const char *option, struct aiVector2D *value)
{
    const char *found = strstr(line, option);
    if (!found) return false;
    char *first_end = NULL, *second_end = NULL;
    float first = strtof(found + strlen(option), &first_end),
          second = strtof(first_end, &second_end);
    if (first_end == found + strlen(option)) return false;
    value->x = first;
    if (second_end != first_end) value->y = second;
    return true;
}

static void read_map(mtl_options *options, const char *material, asset_map_kind kind,
                     const char *line)
{
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    bool scaled = read_option(line, " -s ", &transform.mScaling);
    if (!read_option(line, " -o ", &transform.mTranslation) && !scaled) return;
    size_t size = strlen(material) + 1;
    entry *added = malloc(sizeof *added + size), **stored = NULL;
    if (added) {
        *added = (entry){added->storage, kind, transform};
        memcpy(added->storage, material, size);
        stored = tsearch(added, &options->tree, compare_entries);
    }
    options->incomplete |= !stored;
    if (!stored || *stored != added) free(added);
}

void mtl_options_read(mtl_options *options, asset_bytes library)
{
    static const char *const keywords[ASSET_MAP_COUNT] = {[ASSET_MAP_COLOR] = "map_Kd",
                                                          [ASSET_MAP_OPACITY] = "map_d",
                                                          [ASSET_MAP_EMISSION] = "map_Ke"};
    char line[LINE_SIZE], material[LINE_SIZE] = "";
    while (take_line(&library, line)) {
        if (starts_with_word(line, "newmtl")) {
            const char *name = line + strlen("newmtl");
            name += strspn(name, " \t");
            memcpy(material, name, strlen(name) + 1);
        }
        for (int kind = 0; kind < ASSET_MAP_COUNT; kind++)
            if (keywords[kind] && starts_with_word(line, keywords[kind]))
                read_map(options, material, kind, line);
    }
}

void mtl_options_find(const mtl_options *options, const char *material, asset_map_kind kind,
                      struct aiUVTransform *transform)
{
    entry **found =
        tfind(&(entry){.material = material, .kind = kind}, &options->tree, compare_entries);
    if (found) *transform = (*found)->transform;
}

void mtl_options_free(mtl_options *options) { tdestroy(options->tree, free); }
