//! The menu's layout and motion. It only says where things belong, and springs take them there.

use embedded_graphics::prelude::Size;
use wobble_core::{
    AnchorDef, BodyCommand, BodyDef, BodyId, BodyView, JellyDef, Kick, LayoutBox, Physics, Pose,
    Result, Spring, SpringStorage, Surface, Vec2, ViewId, Views, WorldDef, WorldId, vec2,
};

/// The size of the display, in px.
pub const SCREEN: Size = Size::new(240, 240);

/// The cards are views 0 to 4.
pub(crate) const CARDS: usize = 5;
/// The cursor is the view after them.
pub(crate) const CURSOR: usize = CARDS;
const VIEWS: usize = CARDS + 1;

/// The engine's memory for one menu.
pub type MenuStorage = SpringStorage<VIEWS>;

const FIRST_CARD: Vec2 = vec2(14.0, 42.0);
const CARD_SIZE: Vec2 = vec2(194.0, 32.0);
const CURSOR_SIZE: Vec2 = vec2(12.0, 12.0);
/// From the top of one card to the top of the next, in px.
const PITCH: f32 = 37.0;
/// How far the selected card steps aside for the cursor, in px.
const INDENT: f32 = 18.0;
/// The extra space above and below the selected card, in px.
const MARGIN: f32 = 3.0;
/// Each card starts this much further off the screen than the one above it, in px.
const STAGGER: f32 = 60.0;

const CARD: BodyDef = BodyDef::new()
    .anchor(AnchorDef::layout().spring(Spring::with_bounce(0.45, 0.33)).air_gravity(1400.0))
    .jelly(JELLY.lean(Spring::WOBBLY).lean_gain(0.08).lean_limit(18.0).squash_across(0.2));
const DOT: BodyDef = BodyDef::new().anchor(AnchorDef::layout().spring(Spring::SNAPPY)).jelly(JELLY);
const JELLY: JellyDef = JellyDef::new().squash(Spring::WOBBLY).land_gain(0.03).land_max(5.0);

/// A button of the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Selects the card above, or the last one.
    Up,
    /// Selects the card below, or the first one.
    Down,
    /// Makes the selected card hop.
    Select,
}

/// All that the engine knows of the UI.
#[derive(Debug)]
pub(crate) struct Screen {
    pub selected: usize,
    pub poses: [Pose; VIEWS],
}

impl Screen {
    /// Where a view belongs.
    pub fn place(&self, view: usize) -> LayoutBox {
        let row = if view == CURSOR { self.selected } else { view };
        let margins = usize::from(row >= self.selected) + usize::from(row > self.selected);
        let corner = FIRST_CARD + vec2(0.0, row as f32 * PITCH + margins as f32 * MARGIN);
        let (offset, size) = match view {
            CURSOR => (vec2(-1.0, (CARD_SIZE.y - CURSOR_SIZE.y) / 2.0), CURSOR_SIZE),
            _ if view == self.selected => (vec2(INDENT, 0.0), CARD_SIZE),
            _ => (Vec2::ZERO, CARD_SIZE),
        };
        LayoutBox::new(Surface::Primary, corner + offset, size)
    }
}

impl Views for Screen {
    fn layout(&self, ViewId(view): ViewId) -> Option<LayoutBox> {
        Some(self.place(view as usize))
    }

    fn set_pose(&mut self, ViewId(view): ViewId, pose: &Pose) {
        self.poses[view as usize] = *pose;
    }

    fn release(&mut self, view: ViewId) {
        self.set_pose(view, &Pose::REST);
    }
}

/// A list of five teas. Draw it with `Drawable::draw`.
#[derive(Debug)]
pub struct Menu<'a> {
    physics: &'a mut Physics,
    world: WorldId,
    bodies: [Option<BodyId>; VIEWS],
    pub(crate) screen: Screen,
}

impl<'a> Menu<'a> {
    /// A menu whose cards are about to slide in from the right.
    pub fn new(physics: &'a mut Physics) -> Result<Self> {
        let screen = Screen { selected: 0, poses: [Pose::REST; VIEWS] };
        let world = physics.create_world(&WorldDef::new())?;
        let mut bodies = [None; VIEWS];
        for (view, body) in bodies.iter_mut().enumerate() {
            let (def, distance) = match view {
                CURSOR => (&DOT, -STAGGER),
                _ => (&CARD, SCREEN.width as f32 + view as f32 * STAGGER),
            };
            let start = screen.place(view).centre() + vec2(distance, 0.0);
            let views = [BodyView::new(ViewId(view as u32))];
            *body = Some(physics.create_body(world, &def.views(&views).position(start))?);
        }
        Ok(Self { physics, world, bodies, screen })
    }

    /// Acts on a button.
    pub fn press(&mut self, key: Key) -> Result<()> {
        let selected = &mut self.screen.selected;
        *selected = match key {
            Key::Up => (*selected + CARDS - 1) % CARDS,
            Key::Down => (*selected + 1) % CARDS,
            Key::Select => *selected,
        };
        let (view, command) = match key {
            Key::Select => (*selected, BodyCommand::Hop { up: 150.0, stretch: 3.0, spin: 0.0 }),
            Key::Up | Key::Down => (CURSOR, BodyCommand::Kick(Kick::new().squash(-9.0))),
        };
        self.bodies[view].map_or(Ok(()), |body| self.physics.apply(body, command))
    }

    /// Advances by a sixtieth of a second. Returns whether the display needs drawing. If it does
    /// not, the device can sleep until the next button.
    pub fn tick(&mut self) -> bool {
        self.physics.tick(&mut self.screen);
        self.physics.world(self.world).is_ok_and(|world| !world.is_at_rest())
    }
}
