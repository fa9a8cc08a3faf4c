#include "tools/levels/relative.h"

#include "libconv/core/buffer.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

// With a slash before each part, and no "." or "..".
static const char *absolute(Job *job, const char *path) {
    char folder[PATH_MAX];
    const char *rest =
        job_format(job, "%s/%s", *path != '/' && getcwd(folder, sizeof folder) ? folder : "", path);
    Buffer out = {.job = job};
    while (*rest) {
        size_t length = strcspn(rest, "/");
        bool dots = length <= 2 && strspn(rest, ".") >= length;
        if (!dots)
            buffer_printf(&out, "/%.*s", (int)length, rest);
        while (dots && length == 2 && out.size && out.data[--out.size] != '/')
            continue;
        rest += length + (rest[length] == '/');
    }
    return buffer_string(&out);
}

const char *path_between(Job *job, const char *from, const char *to) {
    size_t shared = 0;
    from = absolute(job, from);
    to = absolute(job, to);
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    Buffer out = {.job = job};
    for (const char *c = from + shared; *c; c++)
        buffer_text(&out, *c == '/' ? "../" : "");
    buffer_text(&out, to + shared);
    return buffer_string(&out);
}
