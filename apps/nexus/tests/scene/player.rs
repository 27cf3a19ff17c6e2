use wobble_contracts::Settings;
use wobble_contracts::frame::{Frame, Sound};
use wobble_contracts::hash::StateHasher;
use wobble_contracts::input::{Buttons, Input, Touch};
use wobble_kit::{App, BodyReport};
use wobble_nexus::Nexus;

/// Points of the touch screen.
pub const POCKET: [u16; 2] = [160, 180];
pub const EMPTY_SPACE: [u16; 2] = [40, 30];

pub struct Player {
    pub app: Nexus,
    /// Every sound so far.
    pub sounds: Vec<Sound>,
    letters: usize,
    /// The letters, the pocket and the shelf, which are listed before the toys.
    fixtures: usize,
}

impl Player {
    pub fn with(settings: &Settings) -> Self {
        let app = Nexus::new(settings).unwrap();
        let title = settings.get("title").unwrap_or("POCKET NEXUS");
        let letters = title.chars().filter(|character| !character.is_whitespace()).count();
        Self { fixtures: app.bodies().len(), app, sounds: Vec::new(), letters }
    }

    pub fn asleep() -> Self {
        Self::with(&Settings::new())
    }

    /// After the spill, with the two specials at rest.
    pub fn playing() -> Self {
        let mut player = Self::asleep();
        player.tap(POCKET).wait(280).sounds.clear();
        player
    }

    pub fn hold(&mut self, input: &Input, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.app.step(input);
            assert_eq!(self.app.fault(), None);
            self.sounds.extend(self.frame().sounds);
        }
        self
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        self.hold(&Input::default(), frames)
    }

    pub fn press(&mut self, button: Buttons) -> &mut Self {
        self.hold(&Input::default().buttons(button), 1).wait(1)
    }

    pub fn touch(&mut self, [x, y]: [u16; 2], frames: u32) -> &mut Self {
        self.hold(&Input::default().touch(Touch::stylus(x, y)), frames)
    }

    pub fn tap(&mut self, point: [u16; 2]) -> &mut Self {
        self.touch(point, 3).wait(1)
    }

    pub fn cancel(&mut self) -> &mut Self {
        self.hold(&Input::default().touch(Touch::stylus(0, 0).cancel()), 1)
    }

    /// Slides the stylus in a straight line, and leaves it down.
    pub fn slide(&mut self, from: [u16; 2], to: [u16; 2], frames: u16) -> &mut Self {
        for frame in 0..=frames {
            self.touch([0, 1].map(|i| (from[i] * (frames - frame) + to[i] * frame) / frames), 1);
        }
        self
    }

    /// The most that `measure` reaches while the player waits.
    pub fn peak(&mut self, frames: u32, measure: impl Fn(&Self) -> f32) -> f32 {
        (0..frames).map(|_| measure(self.wait(1))).fold(f32::MIN, f32::max)
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.app.draw(&mut frame);
        frame
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.app.hash_state(&mut hasher);
        hasher.finish()
    }

    pub fn letters(&self) -> Vec<BodyReport> {
        self.app.bodies()[..self.letters].to_vec()
    }

    pub fn toys(&self) -> Vec<BodyReport> {
        self.app.bodies().split_off(self.fixtures)
    }

    /// Where a toy is on the touch screen.
    pub fn point_of(&self, toy: usize) -> [u16; 2] {
        let [x, y] = self.toys()[toy].position;
        [(x - 40.0) as u16, (y - 296.0) as u16]
    }

    /// How far the letter farthest from its slot is, in px.
    pub fn max_displacement(&self) -> f32 {
        let from_home = |letter: &BodyReport| {
            let [x, y] = letter.position;
            let [home_x, home_y] = letter.home.unwrap();
            (x - home_x).hypot(y - home_y)
        };
        self.letters().iter().map(from_home).fold(0.0, f32::max)
    }
}
