/* Three buttons drop into a menu and wobble to rest. */
#include <stdio.h>
#include <wobble.h>

#define BUTTONS 3

static uint64_t memory[1024];
static WobbleView views[BUTTONS];

int main(void) {
    const WobbleCapacity capacity = {.worlds = 1, .bodies = BUTTONS};
    const char *error;
    WobbleEngine *engine = wobble_init(memory, sizeof memory, &capacity, &error);
    if (!engine) {
        puts(error);
        return 1;
    }
    wobble_use_views(engine, views, BUTTONS);
    WobbleHandle world = wobble_create(engine, WOBBLE_KIND_WORLD, NULL, 0);

    for (int i = 0; i < BUTTONS; i++) {
        views[i].layout = (WobbleBox){.x = 60, .y = 40 + 50 * i, .width = 200, .height = 40};
        const WobbleParam button[] = {
            {WOBBLE_KEY_WORLD, world},   {WOBBLE_KEY_VIEW, i},
            {WOBBLE_KEY_X, 160},         {WOBBLE_KEY_Y, -40},
            {WOBBLE_KEY_STIFFNESS, 200}, {WOBBLE_KEY_DAMPING, 12},
            {WOBBLE_KEY_ANCHOR, WOBBLE_ANCHOR_LAYOUT},
        };
        if (!wobble_create(engine, WOBBLE_KIND_BODY, button, WOBBLE_COUNT(button))) {
            puts(wobble_error(engine));
            return 1;
        }
    }

    do {
        wobble_tick(engine);
        /* Draw each button here, through wobble_matrix(views[i].layout, views[i].pose). */
        printf("%.0f\n", views[0].layout.y + views[0].pose.translate_y);
    } while (!wobble_is_at_rest(engine));
    return 0;
}
