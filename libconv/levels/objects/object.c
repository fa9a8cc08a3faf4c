#include "libconv/levels/objects/object.h"

#include "libconv/levels/level.h"

const Property *property_find(const Properties *properties, const char *name) {
    for (; properties; properties = properties->inherited)
        for (size_t i = 0; i < properties->count; i++)
            if (same_name(properties->items[i].name, name))
                return &properties->items[i];
    return NULL;
}
