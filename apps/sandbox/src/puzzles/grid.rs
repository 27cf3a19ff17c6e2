//! The pages of cards from which the player picks a puzzle: Wobble's own, and then the player's.

use super::catalog::BUILT_IN;
use super::land::Land;
use super::progress::Progress;
use super::{Action, own};
use crate::camera::{CANVAS, Camera, Viewport};
use crate::render::{background, thumbnail};
use crate::scene::Scene;
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;
use wobble_contracts::Surface;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::{SMALL_TEXT, icons, palette};
use wobble_kit::storage::{Content, DocumentFolder, Recoverable};
use wobble_kit::widgets::Widget;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at, elide};

const CARDS: Area = Area::new(2.0, 2.0, 316.0, 201.0);
const COLUMNS: usize = 4;
const ROWS: usize = 3;
const PER_PAGE: usize = COLUMNS * ROWS;
const BUILT_IN_PAGES: usize = BUILT_IN.len().div_ceil(PER_PAGE);
const TABS: Area = Area::new(2.0, 205.0, 316.0, 34.0);
/// The height of the strip under a card's picture, in px.
const CAPTION: f32 = 16.0;
/// Land that takes more draws is only outlined on a card, as twelve cards share a frame.
const CARD_LAND_DRAWS: usize = 64;

/// Where a puzzle comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// An index into [`BUILT_IN`].
    BuiltIn(usize),
    /// An index into the saved scenes.
    Saved(usize),
}

/// A puzzle to play, with the key of its score.
#[derive(Clone, Debug)]
pub struct Level {
    pub scene: Scene,
    /// The view in its file, which may show less than the scene's.
    pub saved_view: Camera,
    pub land: Land,
    pub key: String,
    /// Its index in [`BUILT_IN`].
    pub number: Option<usize>,
}

impl Level {
    pub fn built_in(index: usize) -> Result<Self, String> {
        let (key, text) = BUILT_IN[index];
        let scene: Scene = text.parse().map_err(|error| format!("{key}: {error}"))?;
        let saved_view = scene.view;
        Ok(Self { land: Land::of(&scene), scene, saved_view, key: key.into(), number: Some(index) })
    }

    /// A player's puzzle. Its score follows its content, whatever its file is called.
    pub fn own(scene: Scene) -> Result<Self, String> {
        own::check(&scene)?;
        let key = format!("own-{:016x}", scene.fingerprint());
        let saved_view = scene.view;
        let scene = Scene { view: own::view(&scene), ..scene };
        Ok(Self { land: Land::of(&scene), scene, saved_view, key, number: None })
    }
}

#[derive(Debug)]
pub struct Grid {
    pub page: usize,
    /// The Sandbox's saved scenes.
    pub folder: DocumentFolder<Scene>,
    /// The puzzles on the page, as they are read.
    levels: [Option<Result<Level, String>>; PER_PAGE],
}

impl Grid {
    pub fn new() -> Self {
        let folder = DocumentFolder::new(crate::files::SCENES);
        Self { page: 0, folder, levels: Default::default() }
    }

    pub fn pages(&self) -> usize {
        BUILT_IN_PAGES + self.folder.entries().len().div_ceil(PER_PAGE).max(1)
    }

    pub fn shows_saved(&self) -> bool {
        self.page >= BUILT_IN_PAGES
    }

    pub fn turn_to(&mut self, page: usize) {
        self.page = page.min(self.pages() - 1);
        self.levels = Default::default();
    }

    /// Turns to the page of a built-in puzzle.
    pub fn reveal(&mut self, index: usize) {
        if self.page != index / PER_PAGE {
            self.turn_to(index / PER_PAGE);
        }
    }

    /// The indexes of the saved scenes that are on the page.
    pub fn saved_range(&self) -> Range<usize> {
        let Some(page) = self.page.checked_sub(BUILT_IN_PAGES) else { return 0..0 };
        page * PER_PAGE..self.folder.entries().len().min((page + 1) * PER_PAGE)
    }

    fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let built_in = self.page * PER_PAGE..BUILT_IN.len().min((self.page + 1) * PER_PAGE);
        built_in.map(Slot::BuiltIn).chain(self.saved_range().map(Slot::Saved))
    }

    /// Reads one more of the page's puzzles. One a frame avoids a stall.
    pub fn read_next(&mut self) {
        let mut unread = self.slots().enumerate().filter(|(card, _)| self.levels[*card].is_none());
        if let Some((card, level)) = unread.find_map(|(card, slot)| Some((card, self.level(slot)?)))
        {
            self.levels[card] = Some(level);
        }
    }

    /// A slot's puzzle, or why it cannot be played. There is neither while its file is loading.
    pub fn level(&self, slot: Slot) -> Option<Result<Level, String>> {
        let entry = match slot {
            Slot::BuiltIn(index) => return Some(Level::built_in(index)),
            Slot::Saved(index) => self.folder.entries().get(index)?,
        };
        match &entry.content {
            Content::Read(scene) => {
                Some(Level::own(Scene { name: entry.label.clone(), ..scene.clone() }))
            }
            Content::Unreadable(reason) => Some(Err(reason.clone())),
            Content::Unread | Content::Awaited => None,
        }
    }

    pub fn lay_out(&self, progress: &Progress, widgets: &mut Vec<Widget<Action>>) {
        let next = first_unsolved(progress).map(Slot::BuiltIn);
        for (slot, area) in self.slots().zip(CARDS.cells(COLUMNS, ROWS)) {
            let name: String = match slot {
                Slot::BuiltIn(index) => BUILT_IN[index].0.into(),
                Slot::Saved(index) => self.folder.entries()[index].label.clone(),
            };
            let card = Widget::button(area, name, Action::Open(slot)).icon(None).icon_only();
            widgets.push(card.highlighted(next == Some(slot)));
        }
        if self.shows_saved() && self.folder.entries().is_empty() {
            let lines = [
                "Make a puzzle of your own!",
                "Build it in the Sandbox, add a star,",
                "save it, and it appears here.",
            ];
            let areas = Area::new(0.0, 70.0, 320.0, 60.0).cells(1, lines.len());
            widgets.extend(areas.zip(lines).map(|(area, line)| Widget::label(area, line)));
        }

        // The last tab goes on through the pages of saved scenes.
        let saved_pages = self.pages() - BUILT_IN_PAGES;
        let saved_page = self.page.checked_sub(BUILT_IN_PAGES);
        let mut areas = TABS.cells(BUILT_IN_PAGES + 2, 1);
        widgets.extend(
            areas.next().map(|it| Widget::button(it, "Apps", Action::Leave).icon(&icons::HOME)),
        );
        for (page, area) in areas.enumerate() {
            let (name, target) = match saved_page {
                _ if page < BUILT_IN_PAGES => {
                    (format!("{} - {}", page * PER_PAGE + 1, (page + 1) * PER_PAGE), page)
                }
                Some(own) if saved_pages > 1 => {
                    (format!("Yours {}/{saved_pages}", own + 1), page + (own + 1) % saved_pages)
                }
                _ => ("Yours".into(), page),
            };
            let tab = Widget::button(area, name, Action::Page(target));
            widgets.push(tab.highlighted(self.page.min(BUILT_IN_PAGES) == page));
        }
    }

    /// Draws a card's picture, its number or name, and its stars.
    pub fn draw_card(&self, canvas: &mut Canvas, slot: Slot, area: Area, progress: &Progress) {
        let (Slot::BuiltIn(index) | Slot::Saved(index)) = slot;
        let level = self.levels[index % PER_PAGE].as_ref();
        let window = Area { high: area.high - vec2(0.0, CAPTION), ..area }.grown(-5.0);
        background::fill(canvas, window.corners(), background::SKY, Paint::PLAIN);
        if let Some(Ok(Level { scene, land, .. })) = level {
            let viewport = &Viewport::fitting(playfield(scene), window);
            let canvas = &mut canvas.within(Surface::Auxiliary, window);
            if land.draws() <= CARD_LAND_DRAWS {
                land.draw(canvas, viewport);
            }
            thumbnail::draw_start(canvas, scene, viewport);
        }
        if matches!(level, Some(Err(_))) {
            canvas.sprite(&icons::LOCK, at(window.middle()), Paint::PLAIN.faded(0.6));
        }

        let score = level.and_then(|level| progress.score(&level.as_ref().ok()?.key));
        let stars = score.map_or(0, |score| score.stars);
        let left = vec2(window.low.x + 2.0, window.high.y + CAPTION / 2.0);
        let is_next = first_unsolved(progress).map(Slot::BuiltIn) == Some(slot);
        let paint = Paint::PLAIN.tint(if is_next { palette::INK } else { palette::PAPER });
        if matches!(slot, Slot::BuiltIn(_)) {
            canvas.text_from(&wobble_kit::art::TEXT, &format!("{}", index + 1), left, paint);
            return draw_stars(canvas, vec2(window.high.x - 21.0, left.y), stars, 0.6);
        }
        let label = &self.folder.entries()[index].label;
        let fits = |line: &str| SMALL_TEXT.width(line) < window.size().x - 2.0;
        canvas.text_from(
            &SMALL_TEXT,
            &if fits(label) { label.clone() } else { elide(label, fits) },
            left,
            paint,
        );
        if stars > 0 {
            draw_stars(canvas, vec2(window.high.x - 21.0, window.low.y + 7.0), stars, 0.6);
        }
    }
}

/// The index of the first built-in puzzle that has not been solved.
pub fn first_unsolved(progress: &Progress) -> Option<usize> {
    BUILT_IN.iter().position(|(key, _)| progress.score(key).is_none())
}

/// Draws a row of three stars, of which `earned` are lit.
pub fn draw_stars(canvas: &mut Canvas, middle: Vec2, earned: u32, scale: f32) {
    for (index, side) in (1..).zip([-1.0, 0.0, 1.0]) {
        let dark = Paint::PLAIN.tint(palette::SHADOW).faded(0.4);
        let transform = at(middle).scaled(scale).moved([side * 23.0, 0.0]);
        canvas.sprite(&icons::STAR, transform, if index <= earned { Paint::PLAIN } else { dark });
    }
}

/// The part of the world that the two screens show.
fn playfield(scene: &Scene) -> Area {
    let mut seen = Viewport::new(scene.view, CANVAS).visible;
    if let Some(top) = super::draw::top_viewport(scene) {
        seen.low.y = scene.world.area().nearest(top.visible.low).y;
    }
    seen
}

impl StateHash for Grid {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.page as u32).add(&self.folder);
    }
}
