// Stands in for the Vulkan loader, and loses the device as a driver's reset would.
//
// Creating the file that LOSE_DEVICE names loses it at its next submission, and removes the file. From then on
// every submission and wait fails, until another device is made.
//
// FIRST_ADAPTER=refuses makes the first adapter listed fail to create a device.
// FIRST_ADAPTER=fails loses every device of that adapter as it draws its first frame.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INITIALIZATION_FAILED = -3, DEVICE_LOST = -4 };

typedef void *(*Finder)(void *, const char *);

static Finder find_in_instance, find_in_device;
static int (*real_submit)(void *, uint32_t, const void *, uint64_t);
static int (*real_wait)(void *, const void *, uint64_t);
static int (*real_count)(void *, uint64_t, uint64_t *);
static int (*real_finish)(void *);
static int (*real_create)(void *, const void *, const void *, void **);
static int (*real_list)(void *, uint32_t *, void **);
static void *first_adapter;
static int is_lost, is_doomed, has_acquired;

static int is_set(const char *variable, const char *value) {
    return getenv(variable) && !strcmp(getenv(variable), value);
}

static int list_adapters(void *instance, uint32_t *count, void **adapters) {
    int result = real_list(instance, count, adapters);
    if (adapters && *count) first_adapter = adapters[0];
    return result;
}

static int create_device(void *adapter, const void *info, const void *allocator, void **device) {
    if (adapter == first_adapter && is_set("FIRST_ADAPTER", "refuses")) return INITIALIZATION_FAILED;
    is_doomed = adapter == first_adapter && is_set("FIRST_ADAPTER", "fails");
    return real_create(adapter, info, allocator, device);
}

static int submit(void *queue, uint32_t count, const void *work, uint64_t fence) {
    int result = real_submit(queue, count, work, fence);
    is_lost |= (is_doomed && has_acquired) || (getenv("LOSE_DEVICE") && unlink(getenv("LOSE_DEVICE")) == 0);
    if (!is_lost) return result;
    // What a lost device was using may be freed at once, so the real one must have done with it.
    real_finish(queue);
    return DEVICE_LOST;
}

static int wait_for(void *device, const void *semaphores, uint64_t timeout) {
    int result = real_wait(device, semaphores, timeout);
    return is_lost ? DEVICE_LOST : result;
}

static int count(void *device, uint64_t semaphore, uint64_t *value) {
    return is_lost ? DEVICE_LOST : real_count(device, semaphore, value);
}

// Once the file that HOLD_DISPLAY names exists, it is renamed to NAME.held, and the display has no image free
// until that is removed.
static int (*real_acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);

static int acquire(void *device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore, uint64_t fence,
                   uint32_t *index) {
    has_acquired = 1;
    const char *trigger = getenv("HOLD_DISPLAY");
    char held[4096];
    if (trigger && snprintf(held, sizeof held, "%s.held", trigger) > 0 && rename(trigger, held) == 0) {
        while (access(held, F_OK) == 0) usleep(10000);
        fputs("display released\n", stderr);
    }
    return real_acquire(device, swapchain, timeout, semaphore, fence, index);
}

static void *device_function(void *device, const char *name) {
    void *real = find_in_device(device, name);
    if (!strcmp(name, "vkQueueSubmit")) {
        is_lost = has_acquired = 0;
        real_finish = find_in_device(device, "vkQueueWaitIdle");
        return real_submit = real, submit;
    }
    if (!strcmp(name, "vkAcquireNextImageKHR")) return real_acquire = real, acquire;
    if (!strcmp(name, "vkWaitSemaphores")) return real_wait = real, wait_for;
    if (!strcmp(name, "vkGetSemaphoreCounterValue")) return real_count = real, count;
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    if (!find_in_instance) find_in_instance = dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *real = find_in_instance(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return find_in_device = real, device_function;
    if (real && !strcmp(name, "vkEnumeratePhysicalDevices")) return real_list = real, list_adapters;
    if (real && !strcmp(name, "vkCreateDevice")) return real_create = real, create_device;
    return real;
}
