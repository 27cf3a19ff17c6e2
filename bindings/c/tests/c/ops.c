/* Runs the op script on standard input through the header, and then prints the state hash.
 * It reaches its views through an array, or through callbacks if it is given an argument. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wobble.h>

#define MAX_NAMES 1024
#define MAX_WORDS 256

typedef struct {
    const char *set;
    const char *name;
    uint32_t number;
} Constant;

/* The test lists the header's constants here, under their names in a script. */
static const Constant CONSTANTS[] = {
#include "constants.inc"
};

typedef struct {
    char names[MAX_NAMES][32];
    uint32_t count;
} Names;

static WobbleEngine *engine;
/* An index counts from 1. A node's index is its view's id. */
static Names nodes, objects;
static WobbleView views[MAX_NAMES];
static WobbleHandle handles[MAX_NAMES];

static void require(bool is_met, const char *what) {
    if (!is_met) {
        fprintf(stderr, "cannot run `%s`\n", what);
        exit(2);
    }
}

static uint32_t find(const Names *list, const char *name) {
    uint32_t index = list->count;
    while (index > 0 && strcmp(list->names[index], name) != 0) {
        index--;
    }
    return index;
}

static uint32_t find_or_add(Names *list, const char *name) {
    if (!find(list, name)) {
        require(list->count + 1 < MAX_NAMES && strlen(name) < sizeof *list->names, name);
        strcpy(list->names[++list->count], name);
    }
    return find(list, name);
}

static WobbleHandle object(const char *name) {
    require(find(&objects, name), name);
    return handles[find(&objects, name)];
}

static const char *name_of(WobbleHandle handle) {
    for (uint32_t index = 1; handle && index <= objects.count; index++) {
        if (handles[index] == handle) {
            return objects.names[index];
        }
    }
    return "-";
}

/* The value of a constant of `set`, a number, a node or an object. */
static double value(const char *set, const char *word) {
    for (size_t i = 0; i < WOBBLE_COUNT(CONSTANTS); i++) {
        if (strcmp(CONSTANTS[i].set, set) == 0 && strcmp(CONSTANTS[i].name, word) == 0) {
            return CONSTANTS[i].number;
        }
    }
    char *end;
    double number = strtod(word, &end);
    if (*end == '\0') {
        return number;
    }
    bool wants_node = !strcmp(set, "view") || !strcmp(set, "node") || !find(&objects, word);
    return wants_node && find(&nodes, word) ? find(&nodes, word) : object(word);
}

static void read_floats(float *numbers, char **words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (float)value("", words[i]);
    }
}

static void print_field(const char *name, double number) {
    printf(" %s=%.9g", name, number);
}

static void place_node(char **words) {
    float rect[4];
    read_floats(rect, words + 2, 4);
    WobbleBox *box = &views[find_or_add(&nodes, words[0])].layout;
    box->surface = (uint32_t)value("", words[1]);
    box->x = roundf(rect[0]);
    box->y = roundf(rect[1]);
    box->width = roundf(rect[0] + rect[2]) - box->x;
    box->height = roundf(rect[1] + rect[3]) - box->y;
}

static void create(char **words, size_t count) {
    WobbleParam params[MAX_WORDS];
    for (size_t i = 2; i < count; i++) {
        const char *key = strtok(words[i], "=");
        params[i - 2] = (WobbleParam){value("KEY", key), value(key, strtok(NULL, ""))};
    }
    WobbleHandle made = wobble_create(engine, (uint32_t)value("KIND", words[0]), params, count - 2);
    handles[find_or_add(&objects, words[1])] = made;
    if (!made) {
        printf("%s refused\n", words[1]);
    }
}

static void print_queries(char **words, size_t count) {
    WobbleHandle handle = object(words[0]);
    printf("%s", words[0]);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(words[i], "handle") == 0) {
            printf(" handle=0x%" PRIx32, handle);
        } else {
            uint32_t query = (uint32_t)value("QUERY", words[i]);
            print_field(words[i], wobble_query(engine, handle, query, NULL, 0));
        }
    }
    puts("");
}

static const char *event_name(uint32_t kind) {
    for (size_t i = 0; i < WOBBLE_COUNT(CONSTANTS); i++) {
        if (strcmp(CONSTANTS[i].set, "EVENT") == 0 && CONSTANTS[i].number == kind) {
            return CONSTANTS[i].name;
        }
    }
    return "?";
}

static void print_events(void) {
    static WobbleEvent events[2 * WOBBLE_MAX_EVENTS_WAITING];
    int count = 0;
    while (wobble_take_event(engine, &events[count])) {
        count++;
    }
    printf("events %d\n", count);
    for (const WobbleEvent *event = events; event < events + count; event++) {
        printf("%s %s %s", event_name(event->kind), name_of(event->a), name_of(event->b));
        print_field("x", event->x);
        print_field("y", event->y);
        print_field("nx", event->nx);
        print_field("ny", event->ny);
        print_field("speed", event->speed);
        puts("");
    }
}

static void print_pose(const char *node) {
    const WobblePose *pose = &views[find(&nodes, node)].pose;
    printf("%s", node);
    print_field("translateX", pose->translate_x);
    print_field("translateY", pose->translate_y);
    print_field("rotate", pose->rotation);
    print_field("skewX", pose->skew_x);
    print_field("scaleX", pose->scale_x);
    print_field("scaleY", pose->scale_y);
    print_field("originY", pose->origin_y);
    print_field("opacity", pose->opacity);
    puts("");
}

static void run(char **words, size_t count) {
    const char *verb = words[0];
    float numbers[MAX_WORDS];
    if (strcmp(verb, "rate") == 0) {
        require(wobble_set_tick_rate(engine, (uint32_t)value("", words[1])), verb);
    } else if (strcmp(verb, "tick") == 0) {
        for (int left = atoi(words[1]); left > 0; left--) {
            require(wobble_tick(engine), verb);
        }
    } else if (strcmp(verb, "node") == 0) {
        place_node(words + 1);
    } else if (strcmp(verb, "remove") == 0) {
        views[find(&nodes, words[1])].layout.surface = WOBBLE_SURFACE_NONE;
    } else if (strcmp(verb, "do") == 0) {
        uint32_t command = (uint32_t)value("COMMAND", words[2]);
        read_floats(numbers, words + 3, count - 3);
        wobble_apply(engine, object(words[1]), command, numbers, count - 3);
    } else if (strcmp(verb, "destroy") == 0) {
        wobble_destroy(engine, object(words[1]));
    } else if (strcmp(verb, "events") == 0) {
        print_events();
    } else if (strcmp(verb, "print") == 0) {
        print_queries(words + 1, count - 1);
    } else if (strcmp(verb, "pick") == 0) {
        read_floats(numbers, words + 2, 4);
        double body = wobble_query(engine, object(words[1]), WOBBLE_QUERY_PICK, numbers, 4);
        printf("pick %s\n", name_of((WobbleHandle)body));
    } else if (strcmp(verb, "pose") == 0) {
        print_pose(words[1]);
    } else {
        create(words, count);
    }
}

static bool layout(void *user, uint32_t view, WobbleBox *box) {
    *box = ((WobbleView *)user)[view].layout;
    return box->surface != WOBBLE_SURFACE_NONE;
}

static void set_pose(void *user, uint32_t view, const WobblePose *pose) {
    ((WobbleView *)user)[view].pose = *pose;
}

static void hide(void *user, uint32_t view) {
    ((WobbleView *)user)[view].pose.opacity = 0;
}

int main(int argc, char **argv) {
    const WobbleCapacity capacity = {
        .worlds = 8, .bodies = 512, .colliders = 64, .zones = 64, .emitters = 8,
        .events = WOBBLE_MAX_EVENTS_WAITING, .contacts = 4096, .joints = 512, .parts = 512,
    };
    const char *error;
    size_t size = wobble_size(&capacity);
    engine = wobble_init(malloc(size), size, &capacity, &error);
    require(engine, error);
    require(wobble_use_views(engine, views, MAX_NAMES), "wobble_use_views");
    if (argc > 1) {
        const WobbleCallbacks callbacks = {views, layout, set_pose, hide};
        require(wobble_use_callbacks(engine, &callbacks), argv[1]);
    }

    static char line[8192];
    while (fgets(line, sizeof line, stdin)) {
        char *words[MAX_WORDS];
        size_t count = 0;
        line[strcspn(line, "#")] = '\0';
        for (char *word = strtok(line, " \r\n"); word; word = strtok(NULL, " \r\n")) {
            require(count < MAX_WORDS, word);
            words[count++] = word;
        }
        if (count > 0) {
            run(words, count);
        }
    }
    printf("hash %016llx\n", (unsigned long long)wobble_state_hash(engine));
    return 0;
}
