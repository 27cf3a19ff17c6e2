//! Notices when there is little or nothing left on the screen.

use crate::ui::TOP_SCREEN;
use crate::{Camera, Simulation};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;
use wobble_lab_physics::Vec3;

/// The frames between checks.
const INTERVAL: u8 = 29;
/// A loss counts after this many checks in a row, so that a body that is tossed up is not one.
const PATIENCE: u8 = 3;

/// Why the screen is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// At least half of the bodies have left the scene's own view.
    Bodies,
    /// The player's camera shows none of the scene.
    View,
}

#[derive(Clone, Debug, Default)]
pub struct Visibility {
    frames: u8,
    /// What the latest checks found, and how many in a row found it.
    found: Option<Loss>,
    streak: u8,
}

impl Visibility {
    pub fn loss(&self) -> Option<Loss> {
        self.found.filter(|_| self.streak == PATIENCE)
    }

    /// Advances one frame. `camera` is the player's, unless a shot is playing. Returns true if
    /// [`Self::loss`] has changed.
    pub fn step(&mut self, simulation: &Simulation, camera: Option<Camera>) -> bool {
        self.frames = (self.frames + 1) % INTERVAL;
        if self.frames != 0 {
            return false;
        }
        let before = self.loss();
        let found = find_loss(simulation, camera);
        self.streak = if found == self.found { PATIENCE.min(self.streak + 1) } else { 1 };
        self.found = found;
        self.loss() != before
    }
}

fn find_loss(simulation: &Simulation, camera: Option<Camera>) -> Option<Loss> {
    const SCREEN: Area = Area { low: Vec2::ZERO, high: TOP_SCREEN };
    let landmarks = simulation.landmarks();
    let shows_over = |camera: Camera, count: usize| {
        let projection = simulation.projection(camera, TOP_SCREEN);
        let pixels = landmarks.iter().map(|point| projection.project(*point));
        pixels.filter(|&Vec3 { x, y, .. }| SCREEN.contains(vec2(x, y))).nth(count).is_some()
    };
    if simulation.is_holding() {
        None
    } else if !shows_over(simulation.setup.scene.camera, landmarks.len() / 2) {
        Some(Loss::Bodies)
    } else {
        camera.filter(|camera| !shows_over(*camera, 0)).map(|_| Loss::View)
    }
}

impl StateHash for Visibility {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let found = self.found.map(|loss| loss as u8);
        hasher.add(&self.frames).add(&found).add(&self.streak);
    }
}
