/* Drops boxes on a floor, and prints the state hash. It is also C++. On ARM it has no C
 * library, and makes the two Linux system calls that qemu answers. */
#include <wobble.h>

static uint64_t simulate(void) {
    static uint64_t memory[2048];
    static WobbleCapacity capacity;
    capacity.worlds = 1;
    capacity.bodies = 6;
    capacity.colliders = 1;
    WobbleEngine *engine = wobble_init(memory, sizeof memory, &capacity, NULL);
    double world = wobble_create(engine, WOBBLE_KIND_WORLD, NULL, 0);
    const WobbleParam floor[] = {
        {WOBBLE_KEY_WORLD, world},    {WOBBLE_KEY_SHAPE, WOBBLE_SHAPE_BOX}, {WOBBLE_KEY_Y, 100},
        {WOBBLE_KEY_HALF_WIDTH, 500}, {WOBBLE_KEY_HALF_HEIGHT, 10},
    };
    bool is_made = wobble_create(engine, WOBBLE_KIND_COLLIDER, floor, WOBBLE_COUNT(floor));
    for (int i = 0; i < 6; i++) {
        const WobbleParam box[] = {
            {WOBBLE_KEY_WORLD, world},   {WOBBLE_KEY_SHAPE, WOBBLE_SHAPE_BOX},
            {WOBBLE_KEY_Y, -30.0 * i},   {WOBBLE_KEY_ANGLE, 17.0 * i},
            {WOBBLE_KEY_HALF_WIDTH, 12}, {WOBBLE_KEY_HALF_HEIGHT, 8},
        };
        is_made = is_made && wobble_create(engine, WOBBLE_KIND_BODY, box, WOBBLE_COUNT(box));
    }
    for (int i = 0; i < 300; i++) {
        wobble_tick(engine);
    }
    return is_made ? wobble_state_hash(engine) : 0;
}

#if __STDC_HOSTED__
#include <stdio.h>

int main(void) {
    uint64_t hash = simulate();
    printf("%016llx", (unsigned long long)hash);
    return hash == 0;
}
#else
enum { EXIT = 1, WRITE = 4, STDOUT = 1 };

static void system_call(uintptr_t number, uintptr_t first, const void *second, size_t third) {
    register uintptr_t r0 __asm__("r0") = first;
    register const void *r1 __asm__("r1") = second;
    register size_t r2 __asm__("r2") = third;
    register uintptr_t r7 __asm__("r7") = number;
    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r7) : "memory");
}

void _start(void) {
    uint64_t hash = simulate();
    for (int shift = 60; shift >= 0; shift -= 4) {
        system_call(WRITE, STDOUT, &"0123456789abcdef"[hash >> shift & 15], 1);
    }
    system_call(EXIT, hash == 0, NULL, 0);
}
#endif
