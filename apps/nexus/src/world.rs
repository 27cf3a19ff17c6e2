//! The physics world: the walls round both screens, the collision layers and gravity.

use wobble_contracts::input::{Buttons, Input, Stick};
use wobble_core::math::limit;
use wobble_core::{
    ColliderDef, Geometry, Physics, Result, Vec2, WorldCommand, WorldDef, WorldId, vec2,
};

/// In px/s².
pub const GRAVITY: f32 = 1450.0;

/// The line down the middle of both screens.
pub const MIDDLE: f32 = 200.0;
/// The bottom screen's top left corner. The stylus reaches nothing above it.
pub const TOUCH_SCREEN: Vec2 = vec2(40.0, 296.0);
/// The y of the floor.
pub const FLOOR: f32 = 506.0;

const WALL_RADIUS: f32 = 4.0;
const WALLS: [Vec2; 8] = [
    vec2(0.0, 0.0),
    vec2(0.0, 240.0),
    TOUCH_SCREEN,
    vec2(TOUCH_SCREEN.x, FLOOR + WALL_RADIUS),
    vec2(360.0, FLOOR + WALL_RADIUS),
    vec2(360.0, TOUCH_SCREEN.y),
    vec2(400.0, 240.0),
    vec2(400.0, 0.0),
];

/// Collision layers. Toys collide with everything, and letters only with toys.
pub mod layer {
    pub const TOYS: u32 = 1;
    pub const LETTERS: u32 = 2;
    pub const WALLS: u32 = 4;
}

pub const WORLD: WorldDef = WorldDef::new()
    .gravity(vec2(0.0, GRAVITY))
    .max_speed(2436.0)
    .seed(20_260_929)
    .auxiliary_origin(TOUCH_SCREEN);

pub const WALL: ColliderDef =
    ColliderDef::new().friction(0.75).layer(layer::WALLS).mask(layer::TOYS);

/// What a full push on a pad adds to gravity, in px/s². Up is enough to lift toys to the letters.
const PUSH: Vec2 = vec2(652.0, 1900.0);
/// A circle pad at rest reads up to this far from its centre.
const STICK_DEAD_ZONE: i16 = 24;
const TILT_TO_A_G: f32 = 1000.0;

pub fn build(physics: &mut Physics, world: WorldId) -> Result<()> {
    let walls = Geometry::closed_chain(&WALLS, WALL_RADIUS);
    physics.create_collider(world, &walls, &WALL).map(drop)
}

/// Sets gravity from the buttons, the circle pad and the console's tilt, and returns it.
pub fn tilt(physics: &mut Physics, world: WorldId, input: &Input) -> Result<Vec2> {
    let push = |less: Buttons, more: Buttons, stick: u8| {
        let held = |buttons| f32::from(input.buttons.intersects(buttons));
        limit(held(more) - held(less) + lean(stick), 1.0)
    };
    let across = push(Buttons::LEFT | Buttons::L, Buttons::RIGHT | Buttons::R, input.stick.x);
    let down = push(Buttons::UP, Buttons::DOWN, input.stick.y);
    let pull = |tilt: i16| limit(f32::from(tilt) / TILT_TO_A_G, 2.0) * GRAVITY;
    let gravity = vec2(
        limit(across * PUSH.x + pull(input.tilt.x), GRAVITY),
        limit(GRAVITY + down * PUSH.y + pull(input.tilt.y), 2.0 * GRAVITY),
    );
    if gravity != physics.world(world)?.gravity() {
        physics.apply(world, WorldCommand::Gravity(gravity))?;
    }
    Ok(gravity)
}

/// One axis of the circle pad, from −1 to 1.
fn lean(reading: u8) -> f32 {
    let offset = i16::from(reading) - i16::from(Stick::CENTRE.x);
    let beyond = offset.signum() * (offset.abs() - STICK_DEAD_ZONE).max(0);
    f32::from(beyond) / f32::from(i16::from(i8::MAX) - STICK_DEAD_ZONE)
}
