// Stands in for the OpenXR loader, as a runtime that lists the STAGE space but can locate nothing in it.

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

enum { STAGE = 3 };

// The start of XrReferenceSpaceCreateInfo, of XrSpaceLocation and XrViewState, and of XrViewLocateInfo.
struct space_info { int type; void *next; int kind; };
struct location { int type; void *next; uint64_t flags; };
struct view_info { int type; void *next; int configuration; int64_t time; void *space; };

static int (*real_create)(void *, const struct space_info *, void **);
static int (*real_locate)(void *, void *, int64_t, struct location *);
static int (*real_views)(void *, const struct view_info *, struct location *, uint32_t, uint32_t *, void *);
static void *stage;

static int create(void *session, const struct space_info *info, void **space) {
    int result = real_create(session, info, space);
    if (info->kind == STAGE) stage = *space;
    return result;
}

static int locate(void *space, void *base, int64_t time, struct location *location) {
    int result = real_locate(space, base, time, location);
    if (base == stage) location->flags = 0;
    return result;
}

static int locate_views(void *session, const struct view_info *info, struct location *state, uint32_t capacity,
                        uint32_t *count, void *views) {
    int result = real_views(session, info, state, capacity, count, views);
    if (info->space == stage) state->flags = 0;
    return result;
}

int xrGetInstanceProcAddr(void *instance, const char *name, void **function) {
    int (*find)(void *, const char *, void **) = dlsym(dlopen("libopenxr_loader.so.1", RTLD_NOW), "xrGetInstanceProcAddr");
    int result = find(instance, name, function);
    if (!strcmp(name, "xrCreateReferenceSpace")) real_create = *function, *function = create;
    if (!strcmp(name, "xrLocateSpace")) real_locate = *function, *function = locate;
    if (!strcmp(name, "xrLocateViews")) real_views = *function, *function = locate_views;
    return result;
}

// A loader also exports the three functions that need no instance. Each takes at most four integers or pointers.
#define FORWARD(name) \
    int name(void *a, void *b, void *c, void *d) { \
        int (*real)(void *, void *, void *, void *) = dlsym(dlopen("libopenxr_loader.so.1", RTLD_NOW), #name); \
        return real(a, b, c, d); \
    }
FORWARD(xrCreateInstance)
FORWARD(xrEnumerateInstanceExtensionProperties)
FORWARD(xrEnumerateApiLayerProperties)
