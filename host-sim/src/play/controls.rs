use super::{keys::Action, stylus::Stylus};
use winit::keyboard::PhysicalKey;
use wobble_contracts::input::{Input, Stick, Tilt};

/// How far a key tips the console, in thousandths of a g: about 45°.
const FULL_TILT: i16 = 700;
/// How much the tilt changes in a frame, so that it eases in as a real hand would.
const TILT_RATE: i16 = 50;
/// The circle pad's full deflection: on one axis alone, and on each axis of a diagonal.
const STICK_DEFLECTION: [i16; 2] = [127, 90];

/// What holds a control down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputSource {
    Key(PhysicalKey),
    Mouse,
}

/// Turns presses and releases, whenever they come, into an [`Input`] for each frame.
#[derive(Default)]
pub struct Controls {
    pub stylus: Stylus,
    held: Vec<(InputSource, Action)>,
    /// Pressed since the last frame, so that a tap shorter than a frame counts.
    tapped: Vec<Action>,
    tilt: Tilt,
}

impl Controls {
    pub fn press(&mut self, source: InputSource, action: Action) {
        self.release(source);
        self.held.push((source, action));
        self.tapped.push(action);
    }

    pub fn release(&mut self, source: InputSource) {
        self.held.retain(|(held_by, _)| *held_by != source);
    }

    /// Lets go of everything, for when releases will no longer reach the window.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.stylus.cancel();
    }

    pub fn held(&self) -> impl Iterator<Item = Action> {
        self.held.iter().map(|(_, action)| *action)
    }

    pub fn next_frame(&mut self) -> Input {
        let mut actions = std::mem::take(&mut self.tapped);
        actions.extend(self.held());

        let mut input = Input::default();
        let mut stick = Directions::default();
        let mut tilt = Directions::default();
        for action in actions {
            match action {
                Action::Button(button) => input.buttons |= button,
                Action::Stick(direction) => stick.add(direction),
                Action::Tilt(direction) => tilt.add(direction),
                _ => {}
            }
        }

        let deflection = STICK_DEFLECTION[usize::from(!stick.sum().contains(&0))];
        let [x, y] = stick
            .sum()
            .map(|direction| (i16::from(Stick::CENTRE.x) + direction * deflection) as u8);
        let ease = |now: i16, direction: i16| {
            now + (direction * FULL_TILT - now).clamp(-TILT_RATE, TILT_RATE)
        };
        self.tilt =
            Tilt { x: ease(self.tilt.x, tilt.sum()[0]), y: ease(self.tilt.y, tilt.sum()[1]) };
        input.touches.extend(self.stylus.next_frame());
        input.stick(Stick { x, y }).tilt(self.tilt)
    }
}

/// Directions that are held. One held twice counts once, and opposites cancel.
#[derive(Default)]
struct Directions {
    min: [i16; 2],
    max: [i16; 2],
}

impl Directions {
    fn add(&mut self, direction: [i16; 2]) {
        self.min = [0, 1].map(|axis| self.min[axis].min(direction[axis]));
        self.max = [0, 1].map(|axis| self.max[axis].max(direction[axis]));
    }

    fn sum(&self) -> [i16; 2] {
        [0, 1].map(|axis| self.min[axis] + self.max[axis])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::KeyCode;
    use wobble_contracts::input::Buttons;

    const KEY: InputSource = InputSource::Key(PhysicalKey::Code(KeyCode::KeyA));

    #[test]
    fn a_key_tapped_between_frames_is_held_for_one() {
        let mut controls = Controls::default();
        controls.press(KEY, Action::Button(Buttons::A));
        controls.release(KEY);
        assert_eq!(controls.next_frame().buttons, Buttons::A);
        assert_eq!(controls.next_frame(), Input::default());
    }

    #[test]
    fn a_diagonal_stays_on_the_circle_pad() {
        let mut controls = Controls::default();
        controls.press(KEY, Action::Stick([1, 0]));
        assert_eq!(controls.next_frame().stick, Stick { x: 255, y: 128 });
        controls.press(InputSource::Mouse, Action::Stick([0, -1]));
        assert_eq!(controls.next_frame().stick, Stick { x: 218, y: 38 });
    }

    #[test]
    fn tilt_eases_in_and_comes_back_to_level_when_focus_is_lost() {
        let mut controls = Controls::default();
        controls.press(KEY, Action::Tilt([-1, 0]));
        let tilts: Vec<_> = (0..20).map(|_| controls.next_frame().tilt.x).collect();
        assert_eq!((tilts[0], tilts[19]), (-TILT_RATE, -FULL_TILT));
        controls.release_all();
        assert_eq!((0..20).map(|_| controls.next_frame()).last(), Some(Input::default()));
    }
}
