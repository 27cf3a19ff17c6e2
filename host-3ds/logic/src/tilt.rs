//! From the accelerometer to a [`Tilt`] that holds still in a steady hand.

use wobble_contracts::input::Tilt;

/// What the accelerometer reads for one g.
const COUNTS_PER_G: i32 = 512;
/// Frames that are averaged to learn how the console is held: a third of a second.
const CALIBRATION_FRAMES: i32 = 20;
/// Frames over which a jolt is smoothed.
const SMOOTHING_FRAMES: i32 = 6;
/// Tilt moves in steps of this many thousandths of a g, about 3°. A hand shakes by less, so the tilt
/// changes only on purpose, and tapes stay small.
const STEP: i32 = 50;
/// The most tilt there is: one g.
const FULL: i32 = 1000;

/// Filters the accelerometer. Each pair is gravity toward the right and the bottom edge, in
/// thousandths of a g.
#[derive(Debug)]
pub enum TiltSensor {
    Calibrating { frames: i32, total: [i32; 2] },
    Tracking { level: [i32; 2], smoothed: [i32; 2], reported: [i32; 2] },
}

impl Default for TiltSensor {
    fn default() -> Self {
        Self::Calibrating { frames: 0, total: [0; 2] }
    }
}

impl TiltSensor {
    pub fn update(&mut self, acceleration: (i16, i16, i16)) -> Tilt {
        let (left, _, toward_hinge) = acceleration;
        let gravity = [left, toward_hinge].map(|counts| -i32::from(counts) * FULL / COUNTS_PER_G);
        match self {
            // The sensor reads nothing until it has started.
            Self::Calibrating { .. } if acceleration == (0, 0, 0) => {}
            Self::Calibrating { frames, total } => {
                *frames += 1;
                *total = [total[0] + gravity[0], total[1] + gravity[1]];
                if *frames == CALIBRATION_FRAMES {
                    let level = total.map(|total| total / CALIBRATION_FRAMES);
                    *self = Self::Tracking { level, smoothed: [0; 2], reported: [0; 2] };
                }
            }
            Self::Tracking { level, smoothed, reported } => {
                let [x, y] = [0, 1].map(|axis| {
                    let tilt = (gravity[axis] - level[axis]).clamp(-FULL, FULL);
                    smoothed[axis] += (tilt - smoothed[axis]) / SMOOTHING_FRAMES;
                    reported[axis] = quantize(reported[axis], smoothed[axis]);
                    reported[axis] as i16
                });
                return Tilt { x, y };
            }
        }
        Tilt::default()
    }
}

/// Rounds `target` to a step, with hysteresis, because a value on the border between two steps
/// would flicker.
fn quantize(reported: i32, target: i32) -> i32 {
    if (target - reported).abs() > STEP * 4 / 5 {
        (target + STEP / 2).div_euclid(STEP) * STEP
    } else {
        reported
    }
}
