//! The starting settings.

use wobble_contracts::Settings;
use wobble_core::{BodyDef, Solver};
use wobble_kit::SettingError;

pub const TITLE: &str = "title";
pub const TAGLINE: &str = "tagline";
const REDUCED_MOTION: &str = "reduced-motion";
const SOLVER: &str = "solver";

const DEFAULT_TITLE: &str = "POCKET NEXUS";
const DEFAULT_TAGLINE: &str =
    "A pocketful of things that *bounce*, *squish* and *wobble* the same on every screen.";

/// The settings, with their defaults filled in.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub title: &'a str,
    pub tagline: &'a str,
    pub motion: Motion,
    pub solver: Solver,
}

/// Whether motion is reduced for accessibility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Full,
    Reduced,
}

impl<'a> Options<'a> {
    pub fn read(settings: &'a Settings) -> Result<Self, SettingError> {
        SettingError::refuse_unknown(settings, &[TITLE, TAGLINE, REDUCED_MOTION, SOLVER])?;
        let motion = match settings.get(REDUCED_MOTION) {
            None | Some("false" | "off" | "no" | "0") => Motion::Full,
            Some("true" | "on" | "yes" | "1") => Motion::Reduced,
            Some(other) => {
                let cause = format_args!("{other:?} is neither true nor false");
                return Err(SettingError::new(REDUCED_MOTION, cause));
            }
        };
        let solver = settings.get(SOLVER).map_or(Ok(Solver::Contract), |word| {
            Solver::from_name(word).ok_or_else(|| {
                SettingError::new(SOLVER, format_args!("{word:?} is neither contract nor solid"))
            })
        })?;
        Ok(Self {
            title: settings.get(TITLE).unwrap_or(DEFAULT_TITLE),
            tagline: settings.get(TAGLINE).unwrap_or(DEFAULT_TAGLINE),
            motion,
            solver,
        })
    }
}

impl Motion {
    /// `def`, with springs that barely overshoot if motion is reduced.
    pub fn applied_to(self, mut def: BodyDef<'_>) -> BodyDef<'_> {
        /// The springs are tuned to about a third of critical damping.
        const DAMPING_FACTOR: f32 = 2.5;
        if self == Self::Reduced {
            let BodyDef { anchor, jelly, .. } = &mut def;
            for spring in
                [&mut anchor.spring, &mut anchor.spin_spring, &mut jelly.squash, &mut jelly.lean]
            {
                spring.damping *= DAMPING_FACTOR;
            }
        }
        def
    }
}
