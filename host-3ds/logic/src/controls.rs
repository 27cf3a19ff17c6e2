//! From the console's hardware to an app's [`Input`].

use crate::tilt::TiltSensor;
use wobble_contracts::input::{Buttons, Input, Stick, Touch};

/// The button of each bit of the console's key mask, from the lowest.
const KEYS: [Buttons; 16] = [
    Buttons::A,
    Buttons::B,
    Buttons::SELECT,
    Buttons::START,
    Buttons::RIGHT,
    Buttons::LEFT,
    Buttons::UP,
    Buttons::DOWN,
    Buttons::R,
    Buttons::L,
    Buttons::X,
    Buttons::Y,
    Buttons::empty(),
    Buttons::empty(),
    Buttons::ZL,
    Buttons::ZR,
];

/// The buttons that are the host's, and never reach an app.
const RESERVED: Buttons = Buttons::SELECT.union(Buttons::START);

/// What a stick reads when it is pushed all the way.
const STICK_RANGE: i32 = 156;

/// The hardware at one screen refresh, in libctru's units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The mask of the keys that are held.
    pub keys: u32,
    /// The circle pad: right and up.
    pub circle_pad: (i16, i16),
    /// A New 3DS's second stick: right and up.
    pub c_stick: (i16, i16),
    /// The pixel of the bottom screen that is touched.
    pub stylus: Option<(u16, u16)>,
    /// Gravity: toward the left edge, out of the bottom screen, and toward the hinge.
    pub acceleration: (i16, i16, i16),
    /// The console has slept or shown the HOME menu since the last frame.
    pub resumed: bool,
}

impl Reading {
    pub(crate) fn buttons(&self) -> Buttons {
        let held = KEYS.iter().enumerate().filter(|(bit, _)| self.keys >> bit & 1 == 1);
        held.map(|(_, button)| *button).collect()
    }
}

/// One frame of input for the host's own menu.
#[derive(Clone, Copy, Debug)]
pub struct Presses {
    /// The buttons that went down in this frame.
    pub buttons: Buttons,
    /// Where the stylus went down in this frame.
    pub stylus: Option<(u16, u16)>,
    /// All the buttons that are down.
    pub held: Buttons,
    /// Where the stylus is, while it is down.
    pub contact: Option<(u16, u16)>,
}

/// Follows the hardware from frame to frame.
#[derive(Debug, Default)]
pub struct Controls {
    reading: Reading,
    /// Buttons held since an interruption. They were pressed for something other than the app.
    suppressed_buttons: Buttons,
    /// Whether the stylus has been down since an interruption.
    suppressed_stylus: bool,
    /// The contact that the app last saw.
    contact: Option<Touch>,
    /// A contact that was interrupted, and that the app has yet to be told of.
    cancelled: Option<Touch>,
    tilt: TiltSensor,
}

impl Controls {
    /// Takes this frame's reading.
    pub fn read(&mut self, reading: &Reading) -> Presses {
        if reading.resumed {
            self.interrupt();
        }
        let before = std::mem::replace(&mut self.reading, *reading);
        self.suppressed_buttons &= reading.buttons();
        self.suppressed_stylus &= reading.stylus.is_some();
        Presses {
            buttons: reading.buttons() - before.buttons() - self.suppressed_buttons,
            stylus: reading.stylus.filter(|_| before.stylus.is_none() && !self.suppressed_stylus),
            held: reading.buttons() - self.suppressed_buttons,
            contact: reading.stylus,
        }
    }

    /// Cancels the touch, ignores whatever is held until it is released, and recalibrates the tilt.
    pub fn interrupt(&mut self) {
        self.cancelled = self.contact.take().or(self.cancelled);
        self.suppressed_buttons = Buttons::all();
        self.suppressed_stylus = true;
        self.tilt = TiltSensor::default();
    }

    /// Forgets the contact when a new app starts, since that app has seen none to cancel.
    pub fn forget_contact(&mut self) {
        self.contact = None;
        self.cancelled = None;
    }

    /// The app's input for this frame.
    pub fn input(&mut self) -> Input {
        let Reading { circle_pad, c_stick, stylus, acceleration, .. } = self.reading;
        let cancelled = self.cancelled.take().map(Touch::cancel);
        // A new contact has the cancelled one's id, so it waits a frame.
        let stylus = stylus.filter(|_| !self.suppressed_stylus && cancelled.is_none());
        self.contact = stylus.map(|(x, y)| Touch::stylus(x, y));

        let mut input = Input::default()
            .buttons(self.reading.buttons() - self.suppressed_buttons - RESERVED)
            .stick(stick(circle_pad))
            .right_stick(stick(c_stick))
            .tilt(self.tilt.update(acceleration));
        input.touches.extend(cancelled.or(self.contact));
        input
    }
}

fn stick((right, up): (i16, i16)) -> Stick {
    let axis = |raw: i32| (128 + raw * 127 / STICK_RANGE).clamp(0, 255) as u8;
    Stick { x: axis(right.into()), y: axis(-i32::from(up)) }
}
