//! From the accelerometer to a [`Tilt`] that holds still in a steady hand.

use wobble_contracts::input::Tilt;

/// What the accelerometer reads for one g.
const COUNTS_PER_G: i32 = 512;
/// Frames that are averaged to learn how the console is held: a third of a second.
const LEARNING_FRAMES: i32 = 20;
/// Frames over which a jolt is smoothed.
const SMOOTHING_FRAMES: i32 = 6;
/// Tilt moves in steps of this many thousandths of a g, about 3°. A hand shakes by less, so a tape
/// gets a new run only when its owner means it.
const STEP: i32 = 50;
/// The most tilt there is: one g.
const FULL: i32 = 1000;

/// Pulls are toward the right and the bottom edge, in thousandths of a g.
#[derive(Debug)]
pub enum TiltSensor {
    Learning { frames: i32, total: [i32; 2] },
    Following { level: [i32; 2], smoothed: [i32; 2], reported: [i32; 2] },
}

impl Default for TiltSensor {
    fn default() -> Self {
        Self::Learning { frames: 0, total: [0; 2] }
    }
}

impl TiltSensor {
    pub fn follow(&mut self, acceleration: (i16, i16, i16)) -> Tilt {
        let (left, _, toward_hinge) = acceleration;
        let pull = [left, toward_hinge].map(|counts| -i32::from(counts) * FULL / COUNTS_PER_G);
        match self {
            // The sensor reads nothing until it has started.
            Self::Learning { .. } if acceleration == (0, 0, 0) => {}
            Self::Learning { frames, total } => {
                *frames += 1;
                *total = [total[0] + pull[0], total[1] + pull[1]];
                if *frames == LEARNING_FRAMES {
                    let level = total.map(|total| total / LEARNING_FRAMES);
                    *self = Self::Following { level, smoothed: [0; 2], reported: [0; 2] };
                }
            }
            Self::Following { level, smoothed, reported } => {
                let [x, y] = [0, 1].map(|axis| {
                    let tilt = (pull[axis] - level[axis]).clamp(-FULL, FULL);
                    smoothed[axis] += (tilt - smoothed[axis]) / SMOOTHING_FRAMES;
                    reported[axis] = step_toward(reported[axis], smoothed[axis]);
                    reported[axis] as i16
                });
                return Tilt { x, y };
            }
        }
        Tilt::default()
    }
}

/// The step nearest `goal`, once that is well past halfway to it: a value on the border between
/// two steps would flicker.
fn step_toward(reported: i32, goal: i32) -> i32 {
    if (goal - reported).abs() > STEP * 4 / 5 {
        (goal + STEP / 2).div_euclid(STEP) * STEP
    } else {
        reported
    }
}
