/* What the op scripts cannot reach: memory, errors, matrices and snapshots. */
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wobble.h>

#define CHECK(condition) check(condition, __LINE__, #condition)
/* The call returns zero, and the engine's message has these words. */
#define REFUSED(call, words) (CHECK(!(call)), check_text(wobble_error(engine), words, __LINE__))

static const WobbleCapacity SMALL = {.worlds = 1, .bodies = 2, .colliders = 1, .events = 4};
static uint64_t memory[4096], other_memory[4096];
static WobbleEngine *engine;
static WobbleHandle world, ball;
static WobbleView view;
static int failures;

static void check(bool is_met, int line, const char *what) {
    if (!is_met) {
        fprintf(stderr, "api.c:%d: %s\n", line, what);
        failures++;
    }
}

static void check_text(const char *text, const char *words, int line) {
    check(text && strstr(text, words), line, text ? text : "there is no message");
}

static WobbleHandle create_ball(void) {
    const WobbleParam params[] = {
        {WOBBLE_KEY_WORLD, world}, {WOBBLE_KEY_SHAPE, WOBBLE_SHAPE_CIRCLE}, {WOBBLE_KEY_RADIUS, 8},
        {WOBBLE_KEY_VIEW, 0},      {WOBBLE_KEY_LINEAR_DAMPING, 0},          {WOBBLE_KEY_HIT_SPEED, 1},
    };
    return wobble_create(engine, WOBBLE_KIND_BODY, params, WOBBLE_COUNT(params));
}

static void start(void *buffer, size_t size, const WobbleCapacity *capacity) {
    engine = wobble_init(buffer, size, capacity, NULL);
    view.layout = (WobbleBox){.x = -8, .y = -8, .width = 16, .height = 16};
    CHECK(wobble_use_views(engine, &view, 1));
    world = wobble_create(engine, WOBBLE_KIND_WORLD, NULL, 0);
    ball = create_ball();
    CHECK(ball && !wobble_error(engine));
}

static void run(int ticks) {
    while (ticks-- > 0) {
        CHECK(wobble_tick(engine));
    }
}

static const char *init_error(void *buffer, size_t size, const WobbleCapacity *capacity) {
    const char *error;
    CHECK(!wobble_init(buffer, size, capacity, &error));
    return error;
}

static void bad_memory_and_capacities_are_refused(void) {
    size_t size = wobble_size(&SMALL);
    check_text(init_error(NULL, size, &SMALL), "`memory` is null", __LINE__);
    check_text(init_error((char *)memory + 4, size, &SMALL), "aligned", __LINE__);
    check_text(init_error(memory, size - 1, &SMALL), "wobble_size", __LINE__);
    check_text(init_error(memory, size, NULL), "`capacity` is null", __LINE__);
    const WobbleCapacity bad[] = {
        {.bodies = 1},
        {.worlds = 1, .bodies = 65536},
        {.worlds = 1, .events = WOBBLE_MAX_EVENTS_WAITING + 1},
        {.worlds = 1, .contacts = UINT32_MAX},
    };
    for (size_t i = 0; i < WOBBLE_COUNT(bad); i++) {
        CHECK(wobble_size(&bad[i]) == 0);
        check_text(init_error(memory, sizeof memory, &bad[i]), "the capacity has", __LINE__);
    }
    CHECK(wobble_size(NULL) == 0);
}

/* The buffer starts dirty and at each alignment, and the engine has no room for events. */
static void an_engine_stays_inside_the_size_that_it_asked_for(void) {
    const WobbleCapacity capacity = {.worlds = 1, .bodies = 2};
    size_t size = wobble_size(&capacity);
    for (size_t offset = WOBBLE_ALIGNMENT; offset <= 16; offset += WOBBLE_ALIGNMENT) {
        unsigned char *bytes = memset(memory, 0xa5, sizeof memory);
        start(bytes + offset, size, &capacity);
        CHECK(create_ball());
        run(10);
        for (size_t i = 0; i < sizeof memory; i++) {
            CHECK((i >= offset && i < offset + size) || bytes[i] == 0xa5);
        }
    }
}

static void bad_arguments_are_refused_and_change_nothing(void) {
    const float numbers[WOBBLE_MAX_COMMAND_ARGUMENTS + 1] = {NAN};
    const WobbleCallbacks empty = {0};
    start(memory, sizeof memory, &SMALL);
    WobbleHandle gone = create_ball();
    REFUSED(create_ball(), "wobble_create: no room for another body");
    CHECK(wobble_destroy(engine, gone));
    uint64_t before = wobble_state_hash(engine);

    REFUSED(wobble_create(engine, 99, NULL, 0), "99 is not a kind");
    REFUSED(wobble_create(engine, WOBBLE_KIND_BODY, NULL, 0), "the world is missing");
    REFUSED(wobble_create(engine, WOBBLE_KIND_BODY, NULL, 1), "`params` is null");
    REFUSED(wobble_create(engine, WOBBLE_KIND_BODY, (void *)other_memory, (size_t)-1), "more than");
    REFUSED(wobble_use_views(engine, (void *)((char *)other_memory + 1), 1), "not aligned");
    REFUSED(wobble_use_callbacks(engine, NULL), "`callbacks` is null");
    REFUSED(wobble_use_callbacks(engine, &empty), "`callbacks->layout` is null");
    REFUSED(wobble_apply(engine, ball, 999, NULL, 0), "999 is not a command");
    REFUSED(wobble_apply(engine, gone, WOBBLE_COMMAND_WAKE, NULL, 0), "no live object");
    REFUSED(wobble_apply(engine, world, WOBBLE_COMMAND_WAKE, NULL, 0), "this kind of object");
    REFUSED(wobble_apply(engine, ball, WOBBLE_COMMAND_IMPULSE, numbers, 1), "not a finite number");
    REFUSED(wobble_apply(engine, ball, WOBBLE_COMMAND_IMPULSE, numbers, 17), "more than 16");
    REFUSED(wobble_apply(engine, ball, WOBBLE_COMMAND_IMPULSE, NULL, 1), "`arguments` is null");
    REFUSED(wobble_query(engine, ball, 999, NULL, 0), "999 is not a query");
    REFUSED(wobble_query(engine, gone, WOBBLE_QUERY_X, NULL, 0), "no live object");
    REFUSED(wobble_query(engine, world, WOBBLE_QUERY_PICK, numbers, 5), "more than 4");
    REFUSED(wobble_destroy(engine, gone), "no live object");
    REFUSED(wobble_take_event(engine, NULL), "`event` is null");
    REFUSED(wobble_set_tick_rate(engine, 0), "from 1 to 1000");
    CHECK(wobble_state_hash(engine) == before && !wobble_error(engine));
}

static void a_null_or_moved_engine_is_refused(void) {
    start(memory, sizeof memory, &SMALL);
    engine = memcpy(other_memory, memory, sizeof memory);
    REFUSED(wobble_tick(engine), "has moved");
    engine = NULL;
    REFUSED(wobble_tick(engine), "`engine` is null");
    REFUSED(create_ball(), "`engine` is null");
}

static bool destroy_from_layout(void *calls, uint32_t id, WobbleBox *box) {
    REFUSED(wobble_destroy(engine, world), "its own callback");
    ++*(int *)calls;
    *box = view.layout;
    return id == 0;
}

static void keep_pose(void *user, uint32_t id, const WobblePose *pose) {
    CHECK(user && id == 0);
    view.pose = *pose;
}

static void a_callback_cannot_enter_the_engine(void) {
    int calls = 0;
    const WobbleCallbacks callbacks = {&calls, destroy_from_layout, keep_pose, NULL};
    start(memory, sizeof memory, &SMALL);
    CHECK(wobble_use_callbacks(engine, &callbacks));
    run(1);
    CHECK(calls > 0 && view.pose.translate_y > 0 && !wobble_error(engine));
}

static void a_matrix_draws_a_falling_ball_where_it_is(void) {
    const float turned[] = {0, 0, 90};
    start(memory, sizeof memory, &SMALL);
    CHECK(wobble_apply(engine, ball, WOBBLE_COMMAND_TELEPORT, turned, 3));
    run(60);
    WobbleMatrix matrix = wobble_matrix(view.layout, view.pose);
    /* It falls g t^2 / 2, and its right is turned downward. */
    CHECK(fabs(matrix.f - 490) < 5 && fabs(matrix.e) < 1e-3);
    CHECK(fabs(matrix.a) < 1e-3 && fabs(matrix.b - 1) < 1e-3);
    CHECK(!wobble_is_at_rest(engine));
    CHECK(wobble_destroy(engine, ball) && view.pose.translate_y == 0 && view.pose.scale_x == 1);
}

static void a_snapshot_goes_on_in_another_engine(void) {
    const WobbleCapacity larger = {.worlds = 2, .bodies = 5};
    unsigned char bytes[2048];
    start(memory, sizeof memory, &SMALL);
    run(20);
    size_t size = wobble_snapshot_size(engine);
    REFUSED(wobble_save(engine, bytes, size - 1), "wobble_save: ");
    REFUSED(wobble_save(engine, NULL, size), "`buffer` is null");
    CHECK(wobble_save(engine, bytes, sizeof bytes) == size);
    run(20);
    uint64_t later = wobble_state_hash(engine);

    start(other_memory, sizeof other_memory, &larger);
    CHECK(wobble_load(engine, bytes, size));
    run(20);
    REFUSED(wobble_load(engine, NULL, 0), "wobble_load: snapshot, byte");
    bytes[size / 2] ^= 1;
    REFUSED(wobble_load(engine, bytes, size), "wobble_load: snapshot, byte");
    CHECK(wobble_state_hash(engine) == later);
}

static void water_fills_a_zone_and_a_soft_body_has_a_mesh(void) {
    const WobbleCapacity capacity = {
        .worlds = 1, .bodies = 1, .zones = 1, .contacts = 8, .soft_bodies = 1, .drops = 64,
    };
    void *buffer = malloc(wobble_size(&capacity));
    engine = wobble_init(buffer, wobble_size(&capacity), &capacity, NULL);
    const WobbleParam wet[] = {{WOBBLE_KEY_SOLVER, WOBBLE_SOLVER_SOLID}, {WOBBLE_KEY_DROP_SIZE, 8}};
    world = wobble_create(engine, WOBBLE_KIND_WORLD, wet, WOBBLE_COUNT(wet));
    const WobbleParam disc[] = {
        {WOBBLE_KEY_WORLD, world},  {WOBBLE_KEY_SHAPE, WOBBLE_SHAPE_CIRCLE}, {WOBBLE_KEY_RADIUS, 24},
        {WOBBLE_KEY_SOFTNESS, 0.1}, {WOBBLE_KEY_X, 200},
    };
    WobbleHandle pool = wobble_create(engine, WOBBLE_KIND_ZONE, disc, 3);
    WobbleHandle jelly = wobble_create(engine, WOBBLE_KIND_BODY, disc, WOBBLE_COUNT(disc));
    CHECK(wobble_apply(engine, pool, WOBBLE_COMMAND_FILL, NULL, 0));
    run(5);
    /* The disc's area is 1810, and a drop takes about 64 of it. */
    CHECK(fabs(wobble_query(engine, world, WOBBLE_QUERY_DROPS, NULL, 0) - 28) < 10);
    CHECK(fabs(wobble_query(engine, jelly, WOBBLE_QUERY_AREA, NULL, 0) - 1810) < 180);
    free(buffer);
}

static void the_self_test_notices_another_rounding_mode(void) {
    start(memory, sizeof memory, &SMALL);
    CHECK(wobble_self_test(engine));
    CHECK(fesetround(FE_UPWARD) == 0);
    REFUSED(wobble_self_test(engine), "does not give the standard bits");
    fesetround(FE_TONEAREST);
}

static void a_collider_cannot_follow_view_0(void) {
    start(memory, sizeof memory, &SMALL);
    const WobbleParam walls[] = {
        {WOBBLE_KEY_WORLD, world}, {WOBBLE_KEY_SHAPE, WOBBLE_SHAPE_ENCLOSURE}, {WOBBLE_KEY_NODE, 0},
    };
    REFUSED(wobble_create(engine, WOBBLE_KIND_COLLIDER, walls, WOBBLE_COUNT(walls)), "above 0");
}

int main(void) {
    bad_memory_and_capacities_are_refused();
    an_engine_stays_inside_the_size_that_it_asked_for();
    bad_arguments_are_refused_and_change_nothing();
    a_null_or_moved_engine_is_refused();
    a_callback_cannot_enter_the_engine();
    a_matrix_draws_a_falling_ball_where_it_is();
    a_snapshot_goes_on_in_another_engine();
    water_fills_a_zone_and_a_soft_body_has_a_mesh();
    the_self_test_notices_another_rounding_mode();
    a_collider_cannot_follow_view_0();
    return failures > 0;
}
