/* Just enough to look through a model's text before Assimp does. */
#ifndef CANDELA_ASSETS_MODEL_TEXT_H
#define CANDELA_ASSETS_MODEL_TEXT_H

#include "assets/file.h"

#include <string.h>

enum { LINE_SIZE = 1024 };

/* Takes the next line that is not blank, and copies its start, trimmed. False at the end of the
 * text. */
static inline bool take_line(asset_bytes *text, char line[LINE_SIZE])
{
    const uint8_t *start = text->data, *limit = start + text->size;
    while (start < limit && *start <= ' ') start++;
    const uint8_t *end = start;
    while (end < limit && *end != '\n' && *end != '\r') end++;
    while (end > start && end[-1] <= ' ') end--;
    size_t length = end - start < LINE_SIZE ? end - start : LINE_SIZE - 1;
    memcpy(line, start, length);
    line[length] = '\0';
    *text = (asset_bytes){end, limit - end};
    return end > start;
}

static inline bool starts_with_word(const char *line, const char *word)
{
    size_t length = strlen(word);
    return strcspn(line, " \t") == length && strncasecmp(line, word, length) == 0;
}

/* Null if the text lacks it. */
static inline const uint8_t *find_text(asset_bytes text, const char *wanted)
{
    return memmem(text.data, text.size, wanted, strlen(wanted));
}

#endif
