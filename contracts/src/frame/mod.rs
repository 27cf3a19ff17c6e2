//! Everything that an app shows and asks for in one frame.
//!
//! A frame is self-contained: a host can draw it without having seen earlier frames.

mod draw;
mod image;
mod sound;

pub use draw::{Affine, Blend, Color, Draw, Primitive, Priority, Rect, Sprite, Vertex};
pub use image::{Image, ImageId, Pixels};
pub use sound::{Sound, Voice};

use crate::hash::{StateHash, StateHasher};
use crate::{Surface, hash_fields, host::Request};
use alloc::vec::Vec;

/// Both screens, the sounds and the requests of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The top screen, then the bottom one.
    pub screens: [Screen; 2],
    /// The images that this frame's sprites are cut from.
    pub images: Vec<Image>,
    /// The sounds that start with this frame.
    pub sounds: Vec<Sound>,
    /// What the host is to do, in order. A request is not repeated, so the host must serve those of
    /// every frame, even one that it does not draw.
    pub requests: Vec<Request>,
    /// Text is being entered, so a host with a keyboard passes on every key as typed.
    pub wants_text: bool,
    /// Something is open that Escape closes, so a host passes that key on instead of leaving the app.
    pub wants_escape: bool,
}

impl StateHash for Frame {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { screens, images, sounds, requests, wants_text, wants_escape } = self;
        hasher.add(screens).add(images).add(sounds);
        // Unused fields are not hashed, so that adding a field keeps stored hashes valid.
        if !requests.is_empty() || *wants_text {
            hasher.add(requests).add(wants_text);
        }
        if *wants_escape {
            hasher.add(wants_escape);
        }
    }
}

/// What one screen shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// The colour under everything. Its alpha is ignored.
    pub background: Color,
    /// Back to front, whatever their stereo depth.
    pub draws: Vec<Draw>,
}
hash_fields!(Screen { background, draws });

impl Frame {
    /// Empties the frame and keeps its memory.
    pub fn clear(&mut self) {
        for screen in &mut self.screens {
            screen.background = Color::default();
            screen.draws.clear();
        }
        self.images.clear();
        self.sounds.clear();
        self.requests.clear();
        self.wants_text = false;
        self.wants_escape = false;
    }

    /// One of the screens.
    pub fn screen(&self, surface: Surface) -> &Screen {
        &self.screens[surface as usize]
    }

    /// One of the screens, to draw on.
    pub fn screen_mut(&mut self, surface: Surface) -> &mut Screen {
        &mut self.screens[surface as usize]
    }

    /// Makes `image` available to this frame's sprites. No pixels are copied.
    pub fn add_image(&mut self, image: &Image) -> ImageId {
        let known = self.images.iter().position(|known| known.digest() == image.digest());
        ImageId(known.unwrap_or_else(|| {
            self.images.push(image.clone());
            self.images.len() - 1
        }) as u16)
    }

    /// The image that a sprite names. A host skips a sprite that has none.
    pub fn image(&self, id: ImageId) -> Option<&Image> {
        self.images.get(usize::from(id.0))
    }
}
