use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_contracts::{Surface, hash_fields};
use wobble_core::Vec2;

/// Turns each frame's raw input state into button presses and stylus events.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: Buttons,
    contact: Option<Contact>,
}

/// What changed in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputChanges {
    /// The buttons that went down.
    pub pressed: Buttons,
    /// The stylus event, if any.
    pub stylus: Option<Stylus>,
}

/// A stylus event. A stroke is everything from a touch down to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stylus {
    /// It touched down.
    Down(Contact),
    /// It is still down.
    Held(Contact),
    /// It was lifted, from where it was last seen.
    Lifted(Contact),
    /// The stroke ended without a lift, as when the lid is closed.
    Cancelled,
}

/// The stylus's contact with the touch screen. Points are in console coordinates, as for a
/// `Canvas`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The current position.
    pub point: Vec2,
    start: Vec2,
    id: u8,
    age: u32,
    left_tap_radius: bool,
}
hash_fields!(Contact { point, start, id, age, left_tap_radius });

impl Contact {
    /// A tap stays within this many px of where it began.
    const TAP_RADIUS: f32 = 8.0;
    /// A tap lasts less than this.
    const TAP_FRAMES: u32 = crate::time::frames(0.4);

    /// Whether the stroke has been short and still enough for a tap.
    pub fn is_tap(&self) -> bool {
        !self.left_tap_radius && self.age < Self::TAP_FRAMES
    }

    /// Whether it is less than `reach` px from `point`.
    pub fn is_near(&self, point: Vec2, reach: f32) -> bool {
        (self.point - point).length_squared() < reach * reach
    }

    fn begin(touch: &Touch) -> Self {
        let point = point_of(touch);
        Self { point, start: point, id: touch.id, age: 0, left_tap_radius: false }
    }

    fn moved_to(self, touch: &Touch) -> Self {
        let moved = Self { point: point_of(touch), age: self.age.saturating_add(1), ..self };
        Self {
            left_tap_radius: self.left_tap_radius || !moved.is_near(self.start, Self::TAP_RADIUS),
            ..moved
        }
    }
}

/// Converts a touch to console coordinates, clamped to its screen.
fn point_of(touch: &Touch) -> Vec2 {
    let [left, top] = touch.surface.screen_origin();
    let [width, height] = touch.surface.screen_size();
    [left + touch.x.min(width - 1), top + touch.y.min(height - 1)].map(f32::from).into()
}

impl Controls {
    /// Takes a frame's input. The first contact on the touch screen is the stylus until it ends.
    pub fn read(&mut self, input: &Input) -> InputChanges {
        let mut touches = input.touches.iter();
        let on_screen = |touch: &Touch| touch.surface == Surface::Auxiliary && !touch.cancelled;
        let stylus = match self.contact {
            None => touches.find(|touch| on_screen(touch)).map(Contact::begin).map(Stylus::Down),
            Some(last) if touches.clone().any(|touch| touch.id == last.id && touch.cancelled) => {
                Some(Stylus::Cancelled)
            }
            Some(last) => {
                Some(match touches.find(|touch| touch.id == last.id && on_screen(touch)) {
                    Some(touch) => Stylus::Held(last.moved_to(touch)),
                    None => Stylus::Lifted(last),
                })
            }
        };
        self.contact = match stylus {
            Some(Stylus::Down(contact) | Stylus::Held(contact)) => Some(contact),
            _ => None,
        };
        let pressed = input.buttons - self.held;
        self.held = input.buttons;
        InputChanges { pressed, stylus }
    }

    /// Where the stylus is, while it is down.
    pub fn stylus(&self) -> Option<Vec2> {
        self.contact.map(|contact| contact.point)
    }
}

impl StateHash for Controls {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.held.bits()).add(&self.contact);
    }
}
