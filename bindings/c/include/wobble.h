/* Wobble: physics for user interfaces that gives the same bits on every machine.
 *
 * This header is C99 and C++. docs/c.md is its guide, and docs/contract.md explains every key,
 * command, event and query. Lengths are in pixels, times in seconds, and angles in degrees,
 * clockwise. The y axis points down.
 *
 * A call that fails returns false, 0 or NULL and changes nothing, and wobble_error says why. Null
 * and misaligned pointers are refused. Any other pointer must lead to as many items as you say.
 * Use an engine from one thread at a time.
 *
 * It is generated: run `cargo xtask c --header` rather than edit it.
 */

#ifndef WOBBLE_H
#define WOBBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Raised whenever the same calls give other bits. Store it with any hashes that you keep.
#define WOBBLE_REVISION 4

// The length of an array, for the calls that take a count.
#define WOBBLE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The surface of a view that is not laid out.
#define WOBBLE_SURFACE_NONE UINT32_MAX

// The kinds of object, for wobble_create.
enum {
  WOBBLE_KIND_WORLD = 1,
  WOBBLE_KIND_BODY = 2,
  WOBBLE_KIND_COLLIDER = 3,
  WOBBLE_KIND_ZONE = 4,
  WOBBLE_KIND_EMITTER = 5,
  WOBBLE_KIND_JOINT = 7
};

// The keys of a WobbleParam.
enum {
  WOBBLE_KEY_WORLD = 1,
  WOBBLE_KEY_LAYER = 2,
  WOBBLE_KEY_MASK = 3,
  WOBBLE_KEY_VIEW = 4,
  WOBBLE_KEY_VIEW_OFFSET_X = 5,
  WOBBLE_KEY_VIEW_OFFSET_Y = 6,
  WOBBLE_KEY_X = 7,
  WOBBLE_KEY_Y = 8,
  WOBBLE_KEY_ANGLE = 9,
  WOBBLE_KEY_SHAPE = 10,
  WOBBLE_KEY_RADIUS = 11,
  WOBBLE_KEY_HALF_WIDTH = 12,
  WOBBLE_KEY_HALF_HEIGHT = 13,
  WOBBLE_KEY_CORNER = 14,
  WOBBLE_KEY_POINT_X = 15,
  WOBBLE_KEY_POINT_Y = 16,
  WOBBLE_KEY_CLOSED = 17,
  WOBBLE_KEY_NODE = 18,
  WOBBLE_KEY_PAD = 19,
  WOBBLE_KEY_RESTITUTION = 20,
  WOBBLE_KEY_FRICTION = 21,
  WOBBLE_KEY_GRAVITY_X = 22,
  WOBBLE_KEY_GRAVITY_Y = 23,
  WOBBLE_KEY_SUBSTEPS = 24,
  WOBBLE_KEY_SEED = 25,
  WOBBLE_KEY_PRIMARY_X = 26,
  WOBBLE_KEY_PRIMARY_Y = 27,
  WOBBLE_KEY_AUXILIARY_X = 28,
  WOBBLE_KEY_AUXILIARY_Y = 29,
  WOBBLE_KEY_MAX_SPEED = 30,
  WOBBLE_KEY_DENSITY = 31,
  WOBBLE_KEY_MASS = 32,
  WOBBLE_KEY_INERTIA = 33,
  WOBBLE_KEY_GRAVITY_SCALE = 34,
  WOBBLE_KEY_LINEAR_DAMPING = 35,
  WOBBLE_KEY_ANGULAR_DAMPING = 36,
  WOBBLE_KEY_MAX_SPIN = 37,
  WOBBLE_KEY_BOUNCE_SPEED = 38,
  WOBBLE_KEY_HIT_SPEED = 39,
  WOBBLE_KEY_VX = 40,
  WOBBLE_KEY_VY = 41,
  WOBBLE_KEY_SPIN = 42,
  WOBBLE_KEY_PICKABLE = 43,
  WOBBLE_KEY_GHOST = 44,
  WOBBLE_KEY_ANCHOR = 45,
  WOBBLE_KEY_ANCHOR_X = 46,
  WOBBLE_KEY_ANCHOR_Y = 47,
  WOBBLE_KEY_ANCHOR_ANGLE = 48,
  WOBBLE_KEY_ANCHOR_AXES = 49,
  WOBBLE_KEY_STIFFNESS = 50,
  WOBBLE_KEY_DAMPING = 51,
  WOBBLE_KEY_SPIN_STIFFNESS = 52,
  WOBBLE_KEY_SPIN_DAMPING = 53,
  WOBBLE_KEY_AIR_GRAVITY = 54,
  WOBBLE_KEY_SQUASH_STIFFNESS = 55,
  WOBBLE_KEY_SQUASH_DAMPING = 56,
  WOBBLE_KEY_SQUASH_LIMIT = 57,
  WOBBLE_KEY_SQUASH_X = 58,
  WOBBLE_KEY_SQUASH_Y = 59,
  WOBBLE_KEY_SQUASH_AXIS = 60,
  WOBBLE_KEY_SQUASH_IMPACT = 61,
  WOBBLE_KEY_DENT = 62,
  WOBBLE_KEY_DENT_LIMIT = 63,
  WOBBLE_KEY_LAND_GAIN = 64,
  WOBBLE_KEY_LAND_MIN = 65,
  WOBBLE_KEY_LAND_MAX = 66,
  WOBBLE_KEY_LAND_SPIN = 67,
  WOBBLE_KEY_LEAN_STIFFNESS = 68,
  WOBBLE_KEY_LEAN_DAMPING = 69,
  WOBBLE_KEY_LEAN_GAIN = 70,
  WOBBLE_KEY_LEAN_LIMIT = 71,
  WOBBLE_KEY_LEAN_IMPACT = 72,
  WOBBLE_KEY_PULSE_STIFFNESS = 73,
  WOBBLE_KEY_PULSE_DAMPING = 74,
  WOBBLE_KEY_STRETCH_GAIN = 75,
  WOBBLE_KEY_STRETCH_LIMIT = 76,
  WOBBLE_KEY_PIVOT = 77,
  WOBBLE_KEY_OWNER = 78,
  WOBBLE_KEY_OWNER_SQUASH = 79,
  WOBBLE_KEY_OWNER_SQUASH_LIMIT = 80,
  WOBBLE_KEY_OWNER_SPIN = 81,
  WOBBLE_KEY_OWNER_SPIN_LIMIT = 82,
  WOBBLE_KEY_TEXTURE = 83,
  WOBBLE_KEY_LIFE_MIN = 84,
  WOBBLE_KEY_LIFE_MAX = 85,
  WOBBLE_KEY_SPEED_MIN = 86,
  WOBBLE_KEY_SPEED_MAX = 87,
  WOBBLE_KEY_SIZE_MIN = 88,
  WOBBLE_KEY_SIZE_MAX = 89,
  WOBBLE_KEY_SPIN_MIN = 90,
  WOBBLE_KEY_SPIN_MAX = 91,
  WOBBLE_KEY_DRAG = 92,
  WOBBLE_KEY_SCALE_CURVE = 93,
  WOBBLE_KEY_ALPHA_CURVE = 94,
  WOBBLE_KEY_STREAM_ANGLE = 95,
  WOBBLE_KEY_STREAM_SPREAD = 96,
  WOBBLE_KEY_ASLEEP = 97,
  WOBBLE_KEY_JELLY_SPEED = 98,
  WOBBLE_KEY_ANCHOR_FREE = 99,
  WOBBLE_KEY_OWNER_SPEED = 100,
  WOBBLE_KEY_SOLVER = 1000,
  WOBBLE_KEY_SLEEP = 1001,
  WOBBLE_KEY_TYPE = 1002,
  WOBBLE_KEY_BODY_A = 1003,
  WOBBLE_KEY_BODY_B = 1004,
  WOBBLE_KEY_LENGTH = 1005,
  WOBBLE_KEY_MOTOR_SPEED = 1006,
  WOBBLE_KEY_MOTOR_TORQUE = 1007,
  WOBBLE_KEY_LOWER_ANGLE = 1008,
  WOBBLE_KEY_UPPER_ANGLE = 1009,
  WOBBLE_KEY_BREAK_STRAIN = 1010,
  WOBBLE_KEY_COLLIDE = 1011,
  WOBBLE_KEY_PART = 1012,
  WOBBLE_KEY_PART_X = 1013,
  WOBBLE_KEY_PART_Y = 1014,
  WOBBLE_KEY_PART_ANGLE = 1015,
  WOBBLE_KEY_AXIS_X = 1016,
  WOBBLE_KEY_AXIS_Y = 1017,
  WOBBLE_KEY_LOWER_TRANSLATION = 1018,
  WOBBLE_KEY_UPPER_TRANSLATION = 1019,
  WOBBLE_KEY_MOTOR_FORCE = 1020,
  WOBBLE_KEY_KINEMATIC = 1021,
  WOBBLE_KEY_ROLLING_RESISTANCE = 1022,
  WOBBLE_KEY_CONTACT_EVENTS = 1023,
  WOBBLE_KEY_SURFACE_SPEED = 1024,
  WOBBLE_KEY_ONE_WAY = 1025,
  WOBBLE_KEY_SOFTNESS = 1026,
  WOBBLE_KEY_SOFT_DAMPING = 1027,
  WOBBLE_KEY_DROP_SIZE = 1028,
  WOBBLE_KEY_VISCOSITY = 1029,
  WOBBLE_KEY_PRESSURE_INTERVAL = 1030,
  WOBBLE_KEY_FLOW = 1031,
  WOBBLE_KEY_FLOW_RATE = 1032
};

// The values of WOBBLE_KEY_SHAPE and WOBBLE_KEY_PART.
enum {
  WOBBLE_SHAPE_NONE = 0,
  WOBBLE_SHAPE_CIRCLE = 1,
  WOBBLE_SHAPE_BOX = 2,
  WOBBLE_SHAPE_CHAIN = 3,
  WOBBLE_SHAPE_NODE = 4,
  WOBBLE_SHAPE_CAPSULE = 128,
  WOBBLE_SHAPE_POLYGON = 129,
  WOBBLE_SHAPE_VIEW = 130,
  WOBBLE_SHAPE_ENCLOSURE = 131
};

// The values of WOBBLE_KEY_ANCHOR.
enum {
  WOBBLE_ANCHOR_NONE = 0,
  WOBBLE_ANCHOR_LAYOUT = 1,
  WOBBLE_ANCHOR_POINT = 2
};

// The values of WOBBLE_KEY_SQUASH_AXIS.
enum {
  WOBBLE_SQUASH_AXIS_BODY = 0,
  WOBBLE_SQUASH_AXIS_IMPACT = 1
};

// The values of WOBBLE_KEY_SCALE_CURVE.
enum {
  WOBBLE_SCALE_CURVE_CONSTANT = 0,
  WOBBLE_SCALE_CURVE_POP = 1,
  WOBBLE_SCALE_CURVE_SHRINK = 2
};

// The values of WOBBLE_KEY_ALPHA_CURVE.
enum {
  WOBBLE_ALPHA_CURVE_CONSTANT = 0,
  WOBBLE_ALPHA_CURVE_FADE = 1,
  WOBBLE_ALPHA_CURVE_TWINKLE = 2
};

// The values of WOBBLE_KEY_SOLVER.
enum {
  WOBBLE_SOLVER_CONTRACT = 0,
  WOBBLE_SOLVER_SOLID = 128
};

// The values of WOBBLE_KEY_TYPE.
enum {
  WOBBLE_JOINT_PIN = 128,
  WOBBLE_JOINT_ROD = 129,
  WOBBLE_JOINT_ROPE = 130,
  WOBBLE_JOINT_SPRING = 131,
  WOBBLE_JOINT_WELD = 132,
  WOBBLE_JOINT_SLIDER = 133,
  WOBBLE_JOINT_WHEEL = 134
};

// The values of WOBBLE_KEY_FLOW.
enum {
  WOBBLE_FLOW_NONE = 0,
  WOBBLE_FLOW_SOURCE = 128,
  WOBBLE_FLOW_DRAIN = 129
};

// The commands of wobble_apply.
enum {
  WOBBLE_COMMAND_IMPULSE = 1,
  WOBBLE_COMMAND_VELOCITY = 2,
  WOBBLE_COMMAND_TELEPORT = 3,
  WOBBLE_COMMAND_LAUNCH = 4,
  WOBBLE_COMMAND_HOP = 5,
  WOBBLE_COMMAND_KICK = 6,
  WOBBLE_COMMAND_GRAB = 7,
  WOBBLE_COMMAND_DRAG = 8,
  WOBBLE_COMMAND_RELEASE = 9,
  WOBBLE_COMMAND_PRESS = 10,
  WOBBLE_COMMAND_SETTLE = 11,
  WOBBLE_COMMAND_GRAVITY = 12,
  WOBBLE_COMMAND_BURST = 13,
  WOBBLE_COMMAND_STREAM = 14,
  WOBBLE_COMMAND_ANCHOR = 15,
  WOBBLE_COMMAND_WAKE = 16,
  WOBBLE_COMMAND_LISTEN = 17,
  WOBBLE_COMMAND_MOVE = 128,
  WOBBLE_COMMAND_EXPLODE = 129,
  WOBBLE_COMMAND_MOTOR = 130,
  WOBBLE_COMMAND_SPRING = 131,
  WOBBLE_COMMAND_LENGTH = 132,
  WOBBLE_COMMAND_FORCE = 133,
  WOBBLE_COMMAND_TORQUE = 134,
  WOBBLE_COMMAND_SURFACE_SPEED = 135,
  WOBBLE_COMMAND_ANCHOR_TO_LAYOUT = 136,
  WOBBLE_COMMAND_REST_ANGLE = 137,
  WOBBLE_COMMAND_REST_EVENTS = 138,
  WOBBLE_COMMAND_SHOW = 139,
  WOBBLE_COMMAND_HIDE = 140,
  WOBBLE_COMMAND_DRAG_RULES = 141,
  WOBBLE_COMMAND_DRAG_BOUNDS = 142,
  WOBBLE_COMMAND_SNAP = 143,
  WOBBLE_COMMAND_ADD_SNAP = 144,
  WOBBLE_COMMAND_GLIDE_TO = 145,
  WOBBLE_COMMAND_CLEAR_DRAG = 146,
  WOBBLE_COMMAND_SHIFT = 147,
  WOBBLE_COMMAND_ADD_DROP = 148,
  WOBBLE_COMMAND_FILL = 149,
  WOBBLE_COMMAND_DRAIN = 150,
  WOBBLE_COMMAND_FLOW = 151
};

// The modes of WOBBLE_COMMAND_GRAB.
enum {
  WOBBLE_GRAB_TETHER = 0,
  WOBBLE_GRAB_CARRY = 1
};

// The kinds of WobbleEvent.
enum {
  WOBBLE_EVENT_LAND = 1,
  WOBBLE_EVENT_HIT = 2,
  WOBBLE_EVENT_ENTER = 3,
  WOBBLE_EVENT_LEAVE = 4,
  WOBBLE_EVENT_CLEAR = 5,
  WOBBLE_EVENT_OVERFLOW = 6,
  WOBBLE_EVENT_BREAK = 128,
  WOBBLE_EVENT_CONTACTS_FULL = 129,
  WOBBLE_EVENT_CONTACT_BEGIN = 130,
  WOBBLE_EVENT_CONTACT_END = 131,
  WOBBLE_EVENT_REST = 132,
  WOBBLE_EVENT_HIDDEN = 133,
  WOBBLE_EVENT_SHOWN = 134
};

// The queries of wobble_query.
enum {
  WOBBLE_QUERY_PICK = 1,
  WOBBLE_QUERY_X = 2,
  WOBBLE_QUERY_Y = 3,
  WOBBLE_QUERY_ANGLE = 4,
  WOBBLE_QUERY_VX = 5,
  WOBBLE_QUERY_VY = 6,
  WOBBLE_QUERY_SPIN = 7,
  WOBBLE_QUERY_SPEED = 8,
  WOBBLE_QUERY_GROUNDED = 9,
  WOBBLE_QUERY_AIRBORNE = 10,
  WOBBLE_QUERY_MODE = 11,
  WOBBLE_QUERY_PARTICLES = 12,
  WOBBLE_QUERY_ANCHOR_X = 13,
  WOBBLE_QUERY_ANCHOR_Y = 14,
  WOBBLE_QUERY_SLEEPING = 128,
  WOBBLE_QUERY_MASS = 129,
  WOBBLE_QUERY_STRAIN = 130,
  WOBBLE_QUERY_TORQUE = 131,
  WOBBLE_QUERY_LENGTH = 132,
  WOBBLE_QUERY_ENERGY = 133,
  WOBBLE_QUERY_KINETIC_ENERGY = 134,
  WOBBLE_QUERY_HEIGHT_ENERGY = 135,
  WOBBLE_QUERY_SPRING_ENERGY = 136,
  WOBBLE_QUERY_MOMENTUM_X = 137,
  WOBBLE_QUERY_MOMENTUM_Y = 138,
  WOBBLE_QUERY_ANGULAR_MOMENTUM = 139,
  WOBBLE_QUERY_RAY = 140,
  WOBBLE_QUERY_RAY_X = 141,
  WOBBLE_QUERY_RAY_Y = 142,
  WOBBLE_QUERY_RAY_NX = 143,
  WOBBLE_QUERY_RAY_NY = 144,
  WOBBLE_QUERY_CONTACTS = 145,
  WOBBLE_QUERY_MISSED_CONTACTS = 146,
  WOBBLE_QUERY_CONTACT_BODY = 147,
  WOBBLE_QUERY_CONTACT_OTHER = 148,
  WOBBLE_QUERY_CONTACT_X = 149,
  WOBBLE_QUERY_CONTACT_Y = 150,
  WOBBLE_QUERY_CONTACT_NX = 151,
  WOBBLE_QUERY_CONTACT_NY = 152,
  WOBBLE_QUERY_CONTACT_DEPTH = 153,
  WOBBLE_QUERY_CONTACT_FORCE = 154,
  WOBBLE_QUERY_TRANSLATION = 155,
  WOBBLE_QUERY_OVERLAPS = 156,
  WOBBLE_QUERY_OVERLAP = 157,
  WOBBLE_QUERY_CAST = 158,
  WOBBLE_QUERY_CAST_X = 159,
  WOBBLE_QUERY_CAST_Y = 160,
  WOBBLE_QUERY_CAST_NX = 161,
  WOBBLE_QUERY_CAST_NY = 162,
  WOBBLE_QUERY_CAST_FRACTION = 163,
  WOBBLE_QUERY_TARGET_X = 164,
  WOBBLE_QUERY_TARGET_Y = 165,
  WOBBLE_QUERY_DRAG_MIN_X = 166,
  WOBBLE_QUERY_DRAG_MIN_Y = 167,
  WOBBLE_QUERY_DRAG_MAX_X = 168,
  WOBBLE_QUERY_DRAG_MAX_Y = 169,
  WOBBLE_QUERY_DROPS = 170,
  WOBBLE_QUERY_DROP_X = 171,
  WOBBLE_QUERY_DROP_Y = 172,
  WOBBLE_QUERY_DROP_VX = 173,
  WOBBLE_QUERY_DROP_VY = 174,
  WOBBLE_QUERY_DROPS_PASSED = 175,
  WOBBLE_QUERY_SPLASH = 176,
  WOBBLE_QUERY_NODES = 177,
  WOBBLE_QUERY_EDGES = 178,
  WOBBLE_QUERY_NODE_X = 179,
  WOBBLE_QUERY_NODE_Y = 180,
  WOBBLE_QUERY_AREA = 181
};

// The answers to WOBBLE_QUERY_MODE.
enum {
  WOBBLE_MODE_FREE = 0,
  WOBBLE_MODE_ANCHORED = 1,
  WOBBLE_MODE_FLIGHT = 2,
  WOBBLE_MODE_GRABBED = 3
};

// The bits of WOBBLE_KEY_ANCHOR_AXES.
enum {
  WOBBLE_AXIS_X = 1,
  WOBBLE_AXIS_Y = 2,
  WOBBLE_AXIS_ANGLE = 4
};

// The screens. On a 3DS, the top one is primary.
enum {
  WOBBLE_SURFACE_PRIMARY = 0,
  WOBBLE_SURFACE_AUXILIARY = 1
};

// The limits.
enum {
  WOBBLE_MAX_BODY_VIEWS = 4,
  WOBBLE_MAX_BODY_PARTS = 32,
  WOBBLE_MAX_CHAIN_POINTS = 32,
  WOBBLE_MAX_COMMAND_ARGUMENTS = 16,
  WOBBLE_MAX_EMITTER_TEXTURES = 16,
  WOBBLE_MAX_EMITTER_VIEWS = 64,
  WOBBLE_MAX_EVENTS_WAITING = 1024,
  WOBBLE_MAX_POLYGON_POINTS = 8,
  WOBBLE_MAX_SNAP_POINTS = 16,
  WOBBLE_MAX_SOFT_EDGES = 32,
  WOBBLE_MAX_SOFT_NODES = 48,
  WOBBLE_MAX_SOFT_POINTS = 64
};

// What an engine's memory must be aligned to. `malloc` and an array of `uint64_t` both are.
#define WOBBLE_ALIGNMENT 8

// Every world, the objects in them, and the queue of events.
typedef struct WobbleEngine WobbleEngine;

// How many of each thing an engine holds, over all its worlds. Zero means none.
typedef struct WobbleCapacity {
  // At least 1. Each kind of object has a limit of 65,535.
  uint32_t worlds;
  uint32_t bodies;
  uint32_t colliders;
  uint32_t zones;
  uint32_t emitters;
  // The events that can wait to be taken, up to 1,024.
  uint32_t events;
  // Needs the `solid` feature. Six for each body is enough for a dense pile.
  uint32_t contacts;
  // Needs the `solid` feature.
  uint32_t joints;
  // The parts of compound bodies. Needs the `solid` feature.
  uint32_t parts;
  // How many of the bodies can be soft. Needs the `soft` feature.
  uint32_t soft_bodies;
  // Drops of water. Needs the `soft` feature.
  uint32_t drops;
} WobbleCapacity;

// The name of an object. 0 names nothing, and a destroyed object's handle is refused.
typedef uint32_t WobbleHandle;

// One option of a new object, such as `{WOBBLE_KEY_RADIUS, 12}`. A double holds any handle
// exactly, but C++ wants the cast written out.
typedef struct WobbleParam {
  double key;
  double value;
} WobbleParam;

// Something that happened in a tick. The contract says what each kind puts in the fields.
typedef struct WobbleEvent {
  // A `WOBBLE_EVENT_` constant.
  uint32_t kind;
  WobbleHandle a;
  WobbleHandle b;
  float x;
  float y;
  float nx;
  float ny;
  float speed;
} WobbleEvent;

// Where layout put a view, in the pixels of its screen.
typedef struct WobbleBox {
  // The top left corner.
  float x;
  float y;
  float width;
  float height;
  // A `WOBBLE_SURFACE_` constant. `WOBBLE_SURFACE_NONE` means that the view is not laid out.
  uint32_t surface;
} WobbleBox;

// How to draw a view: as CSS's `translate() rotate() skewX() scale()`, about a point on the
// view's vertical centre line. A pose never changes the layout.
typedef struct WobblePose {
  float translate_x;
  float translate_y;
  // Clockwise, in degrees.
  float rotation;
  // In degrees. A positive skew moves the bottom to the right.
  float skew_x;
  float scale_x;
  float scale_y;
  // How far that point is below the view's centre, as a share of its height.
  float origin_y;
  // From 0 to 1.
  float opacity;
  // A particle's texture, or -1 for the view's own.
  int32_t texture;
} WobblePose;

// One row of the array that `wobble_use_views` takes.
typedef struct WobbleView {
  // You write this, and each tick reads it.
  struct WobbleBox layout;
  // Each tick writes this. An idle particle's opacity is 0.
  struct WobblePose pose;
} WobbleView;

// How the engine reaches a UI tree of your own. A callback must return: it may not throw or
// `longjmp`. Its calls on the same engine fail.
typedef struct WobbleCallbacks {
  // Passed to each callback.
  void *user;
  // Fills in a view's box, which starts as zeros. Returns false if the view is not laid out.
  bool (*layout)(void *user, uint32_t view, struct WobbleBox *layout);
  // Poses a view. A destroyed object's views are given the pose that changes nothing.
  void (*set_pose)(void *user, uint32_t view, const struct WobblePose *pose);
  // Hides the view of an idle particle, until its next pose. It may be NULL.
  void (*hide)(void *user, uint32_t view);
} WobbleCallbacks;

// A point (x, y) of the screen is drawn at (a*x + c*y + e, b*x + d*y + f).
typedef struct WobbleMatrix {
  float a;
  float b;
  float c;
  float d;
  float e;
  float f;
} WobbleMatrix;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The bytes of memory that an engine of this capacity needs. Returns 0 for a capacity that
// `wobble_init` would refuse, and that call says why.
size_t wobble_size(const struct WobbleCapacity *capacity);

// Makes an empty engine in `size` bytes of `memory`, which must then stay where it is. There is
// nothing to shut down: free or reuse the memory when you have finished.
//
// If it fails, it returns NULL and sets `*error` to a static message. `error` may be NULL.
struct WobbleEngine *wobble_init(void *memory,
                                 size_t size,
                                 const struct WobbleCapacity *capacity,
                                 const char **error);

// Why the last call on this engine failed, or NULL if it succeeded. The text lasts until the
// engine's next call.
const char *wobble_error(const struct WobbleEngine *engine);

// Creates an object of a `WOBBLE_KIND_`, and returns its handle. As the contract says, it skips
// an unknown key and a value that is not finite.
WobbleHandle wobble_create(struct WobbleEngine *engine,
                           uint32_t kind,
                           const struct WobbleParam *params,
                           size_t count);

// Runs a `WOBBLE_COMMAND_` on an object. An argument that is left out is 0, unless the contract
// gives it a default.
bool wobble_apply(struct WobbleEngine *engine,
                  WobbleHandle object,
                  uint32_t command,
                  const float *arguments,
                  size_t count);

// Destroys an object, and puts its views back at rest. A world takes its objects with it.
bool wobble_destroy(struct WobbleEngine *engine, WobbleHandle object);

// Takes the oldest waiting event. Returns false if there is none, which is not an error.
bool wobble_take_event(struct WobbleEngine *engine, struct WobbleEvent *event);

// Answers a `WOBBLE_QUERY_` about an object. Most queries take no arguments, and none takes more
// than four.
double wobble_query(struct WobbleEngine *engine,
                    WobbleHandle object,
                    uint32_t query,
                    const float *arguments,
                    size_t count);

// Advances every world by one tick: reads the layout, moves the bodies, and writes the poses.
bool wobble_tick(struct WobbleEngine *engine);

// Sets the ticks in a second, from 1 to 1,000. A new engine has 60.
bool wobble_set_tick_rate(struct WobbleEngine *engine, uint32_t rate);

// Whether nothing in any world has moved for a while, so that ticks and drawing can stop until
// your next call or change of layout.
bool wobble_is_at_rest(struct WobbleEngine *engine);

// A hash of the whole state. It is the same on every machine, and for any capacity.
uint64_t wobble_state_hash(struct WobbleEngine *engine);

// Checks that this build gives the standard bits on this thread, whose floating-point mode your
// program may have changed. If not, `wobble_error` names what differs. It leaves the engine's
// state alone, and builds its own scenes on the stack.
bool wobble_self_test(struct WobbleEngine *engine);

// How many bytes `wobble_save` would write now.
size_t wobble_snapshot_size(struct WobbleEngine *engine);

// Writes the whole state to a buffer of `size` bytes, and returns how many it took. The bytes are
// the same on every machine.
size_t wobble_save(struct WobbleEngine *engine, void *buffer, size_t size);

// Replaces the whole state with exactly the bytes that `wobble_save` wrote, on any machine. It
// refuses a snapshot that is damaged or does not fit. The next tick poses the loaded objects'
// views, and any other view keeps the pose that it had.
bool wobble_load(struct WobbleEngine *engine, const void *snapshot, size_t size);

// Reads layout from an array and writes poses to it. A view's id is its index, and only a body
// can follow view 0. This call sets every pose to rest, and keeps the pointer until this call or
// `wobble_use_callbacks` replaces it.
bool wobble_use_views(struct WobbleEngine *engine, struct WobbleView *views, size_t count);

// Reads layout and writes poses through callbacks, with any view ids. The struct is copied.
bool wobble_use_callbacks(struct WobbleEngine *engine, const struct WobbleCallbacks *callbacks);

// A pose as an affine matrix, for a view with this layout.
struct WobbleMatrix wobble_matrix(struct WobbleBox layout, struct WobblePose pose);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WOBBLE_H */
