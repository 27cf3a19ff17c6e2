//! Packs sprites into pages.

use crate::picture::Picture;
use anyhow::{Context, Result};
use guillotiere::{SimpleAtlasAllocator, size2};
use std::cmp::Reverse;

/// The longest side of a texture on the 3DS.
const PAGE_SIDE: i32 = 1024;

/// Sprites that are drawn one after another share a page, so that hosts seldom switch texture.
#[derive(Clone, Copy, Debug)]
pub enum Page {
    Scene,
    Rims,
    Capitals,
}

impl Page {
    pub const ALL: [Self; 3] = [Self::Scene, Self::Rims, Self::Capitals];

    pub fn name(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Rims => "rims",
            Self::Capitals => "capitals",
        }
    }
}

/// Identifies a sprite before the atlas is packed.
#[derive(Clone, Copy, Debug)]
pub struct SpriteId(usize);

#[derive(Default)]
pub struct Atlas(Vec<(Page, Picture)>);

pub struct Packed {
    pub pages: [Picture; Page::ALL.len()],
    sprites: Vec<(Page, Picture)>,
    positions: Vec<[i32; 2]>,
}

impl Atlas {
    pub fn add(&mut self, page: Page, picture: Picture) -> SpriteId {
        self.0.push((page, picture));
        SpriteId(self.0.len() - 1)
    }

    /// Packs the sprites. Every sprite's size is even, so every position is too.
    pub fn pack(self) -> Result<Packed> {
        let sprites = self.0;
        let mut pages = Page::ALL.map(|_| Picture::clear([PAGE_SIDE; 2]));
        let mut spaces = Page::ALL.map(|_| SimpleAtlasAllocator::new(size2(PAGE_SIDE, PAGE_SIDE)));
        let mut positions = vec![[0; 2]; sprites.len()];
        let mut longest_first: Vec<_> = sprites.iter().zip(&mut positions).collect();
        longest_first.sort_by_key(|((_, picture), _)| Reverse(picture.size.into_iter().max()));
        for ((page, picture), position) in longest_first {
            let space = spaces[*page as usize].allocate(picture.size.into());
            *position = space.with_context(|| format!("{}.png is full", page.name()))?.min.into();
            pages[*page as usize].paste(picture, *position);
        }
        Ok(Packed { pages, sprites, positions })
    }
}

impl Packed {
    /// The Rust expression that finds a sprite.
    pub fn expression(&self, SpriteId(index): SpriteId) -> String {
        let (page, Picture { corner, size, .. }) = &self.sprites[index];
        let position = self.positions[index];
        format!("AtlasRegion::new({page:?}, {position:?}, {size:?}, {corner:?})")
    }
}
