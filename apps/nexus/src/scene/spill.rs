//! The opening: the pocket shivers, then empties itself into the top screen.

use super::{Phase, Scene};
use crate::face::Mood;
use crate::pocket::MOUTH;
use crate::settings::Motion;
use crate::sounds::note;
use crate::toys::{Arc, Kind};
use wobble_contracts::frame::Voice;
use wobble_core::{Result, math::lerp};
use wobble_kit::time::frames;

/// Spin kicks, in degrees a second, and the frames between them.
const SHIVER: [f32; 5] = [70.0, -140.0, 140.0, -120.0, 90.0];
const SHIVER_EVERY: u32 = frames(0.05);
/// The pocket holds its breath, stretched by this much, until then.
const HELD_BREATH: f32 = -0.22;
const BREATH_ENDS: u32 = frames(0.28);
/// The first letter's and the last one's: seconds until it leaves, and seconds in the air.
const LAUNCH_TIMES: [f32; 2] = [0.3, 1.88];
const FLIGHT_TIMES: [f32; 2] = [0.66, 0.5];
/// How much the launches speed up: at 0 they are evenly spaced.
const LAUNCH_ACCELERATION: f32 = 0.55;
/// When each special follows the letters, and its aim.
const SPECIALS: [(u32, Kind, f32); 2] =
    [(frames(2.0), Kind::Handheld, 0.5), (frames(2.14), Kind::Mystery, -0.44)];
const WORDS_APPEAR: u32 = frames(2.1);
const PLAY_STARTS: u32 = frames(2.42);

impl Scene {
    /// Wakes the pocket.
    pub fn open(&mut self) -> Result<()> {
        self.hints.hide_hint();
        if self.context.motion == Motion::Reduced {
            return self.skip_spill(0);
        }
        self.phase = Phase::Spill { frame: 0 };
        self.context.sounds.play(Voice::Boing, 130.0, 0.6, MOUTH);
        self.pocket.peek(0.2, Mood::Wincing);
        self.pocket.press(&mut self.context, HELD_BREATH)
    }

    /// Does whatever is due `frame` frames after the tap.
    pub fn spill(&mut self, frame: u32) -> Result<()> {
        self.phase = Phase::Spill { frame: frame + 1 };
        if frame.is_multiple_of(SHIVER_EVERY)
            && let Some(&spin) = SHIVER.get((frame / SHIVER_EVERY) as usize)
        {
            self.pocket.kick(&mut self.context, 0.0, spin)?;
        }
        self.launch_letters(frame)?;
        self.toss_specials(|due| due == frame)?;
        match frame {
            BREATH_ENDS => self.pocket.press(&mut self.context, 0.0)?,
            WORDS_APPEAR => self.hints.show_words(),
            PLAY_STARTS => self.start_play(),
            _ => {}
        }
        Ok(())
    }

    /// Does at once all that the spill had yet to do at `frame`.
    pub fn skip_spill(&mut self, frame: u32) -> Result<()> {
        self.start_play();
        self.pocket.press(&mut self.context, 0.0)?;
        self.title.send_home(&mut self.context)?;
        self.toss_specials(|due| due >= frame)
    }

    fn start_play(&mut self) {
        self.phase = Phase::Play;
        self.hints.show_words();
        self.hints.hint_again_soon();
        self.idle.start_play(&mut self.context.random);
    }

    fn launch_letters(&mut self, frame: u32) -> Result<()> {
        let count = self.title.len();
        for index in 0..count {
            let along = index as f32 / (count - 1).max(1) as f32;
            let hurried = along * (1.0 + LAUNCH_ACCELERATION * (1.0 - along));
            if frame == frames(lerp(LAUNCH_TIMES[0], LAUNCH_TIMES[1], hurried)) {
                self.title.launch(
                    &mut self.context,
                    index,
                    lerp(FLIGHT_TIMES[0], FLIGHT_TIMES[1], along),
                )?;
                self.context.sounds.play(Voice::Pop, 2.0 * note(index, count), 0.6, MOUTH);
                self.pocket.eject(&mut self.context, -13.0, 9)?;
            }
        }
        Ok(())
    }

    fn toss_specials(&mut self, is_due: impl Fn(u32) -> bool) -> Result<()> {
        for (_, kind, aim) in SPECIALS.into_iter().filter(|&(due, ..)| is_due(due)) {
            self.toys.toss(&mut self.context, &self.pocket, kind, Arc::Low, aim)?;
            self.pocket.eject(&mut self.context, -11.0, 8)?;
        }
        Ok(())
    }
}
