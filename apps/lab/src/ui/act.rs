//! What the stylus, the buttons and the keys do.

use super::{Action, PAD, PAD_SCALE, Page, SHELF_ROWS, TOP_SCREEN};
use crate::{Bench, Key, Lab, MOVES, SCENES, Setup, Shot};
use alloc::format;
use wobble_contracts::frame::{Sound, Voice};
use wobble_contracts::host::{Message, Request};
use wobble_contracts::input::{Buttons, Input};
use wobble_core::math::lerp;
use wobble_core::{Vec2, vec2};
use wobble_kit::storage::Content;
use wobble_kit::widgets::{Interaction, NameField, Phase, PointerEvent};

/// Degrees of turn for each pixel of a drag, and for each frame with the circle pad right over.
const DRAG_TURN: f32 = 0.9;
const STICK_TURN: f32 = 2.5;
/// Of the circle pad's 128 steps each way.
const DEAD_ZONE: f32 = 20.0;

impl Lab {
    /// The factor of the zoom for each frame that a button is held.
    pub(super) const ZOOM_RATE: f32 = 1.02;

    pub(crate) fn obey(&mut self, input: &Input) {
        let (pressed, pointer_event) = self.pointer.read(input);
        self.is_untouched &= pointer_event.is_none();
        self.pressed = None;
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(action, _, fraction)) => self.hold(action, fraction),
            Some(Interaction::Chosen(action)) => self.choose(action),
            Some(Interaction::Free(pointer_event)) => self.stroke(pointer_event),
            None => {}
        }
        for (button, action) in [(Buttons::X, Action::Pause), (Buttons::Y, Action::Press)] {
            if pressed.contains(button) {
                self.choose(action);
            }
        }
        if pressed.contains(Buttons::B) {
            self.page = if self.page == Page::Bench { Page::Scenes } else { Page::Bench };
        }
        for (button, factor) in [(Buttons::L, 1.0 / Self::ZOOM_RATE), (Buttons::R, Self::ZOOM_RATE)]
        {
            if input.buttons.contains(button) {
                self.steer(Vec2::ZERO, factor);
            }
        }
        let lean = vec2(f32::from(input.stick.x) - 128.0, f32::from(input.stick.y) - 128.0);
        if lean.length() > DEAD_ZONE {
            self.steer(lean * (STICK_TURN / 128.0), 1.0);
        }
        for message in &input.messages {
            match (message, &self.page) {
                (Message::Typed('\n'), Page::Naming(_)) => self.choose(Action::Save),
                (Message::Typed('\u{1b}'), Page::Naming(_)) => self.page = Page::FILES,
                (Message::Typed(key), Page::Naming(_)) => self.choose(Action::Type(*key)),
                _ => {}
            }
        }
        if let Page::Files { first, .. } = &mut self.page {
            let last = self.files.folder.entries().len().saturating_sub(1);
            *first = (*first).min(last - last % SHELF_ROWS);
            self.files.folder.load_visible(*first..*first + SHELF_ROWS, &mut self.files.requests);
        }
    }

    pub(super) fn throws(&self) -> bool {
        self.is_throwing && self.page == Page::Bench && self.bench.world().is_some()
    }

    /// Takes the camera over from the shot, turns the scene by so many degrees, and zooms.
    fn steer(&mut self, turn: Vec2, zoom: f32) {
        self.bench.setup.camera = self.camera().zoomed(zoom).turned(-turn.x, turn.y);
        self.follows_shot = false;
    }

    fn stroke(&mut self, PointerEvent { phase, point, is_tap, .. }: PointerEvent) {
        let lens = self.bench.lens(self.camera(), TOP_SCREEN);
        let pixel = on_top_screen(point);
        let last = self.stylus.take();
        match (phase, last) {
            (Phase::Down, _) if PAD.contains(point) && self.page.has_pad() => {
                self.stylus = Some(point);
                if self.throws() && self.bench.grab(&lens, pixel) {
                    self.sounds.push(Sound::new(Voice::Click, 900.0, 0.4));
                }
            }
            (Phase::Held, Some(last)) => {
                self.stylus = Some(point);
                if self.bench.world().is_some_and(|world| world.hand().is_some()) {
                    self.bench.drag(&lens, pixel);
                } else if !is_tap {
                    self.steer((point - last) * DRAG_TURN, 1.0);
                }
            }
            (Phase::Lifted, Some(_)) => {
                self.bench.release(true);
                if is_tap && self.bench.poke(&lens, pixel) {
                    self.sounds.push(Sound::new(Voice::Pop, 320.0, 0.6));
                }
            }
            _ => self.bench.release(false),
        }
    }

    fn hold(&mut self, action: Action, fraction: f32) {
        self.pressed = Some(action);
        let setup = &mut self.bench.setup;
        match action {
            Action::Zoom(factor) => self.steer(Vec2::ZERO, factor),
            Action::Slide(dial) => {
                let value = setup.scene.dials[dial].at(fraction);
                self.bench.turn(dial, value);
            }
            Action::Length => {
                setup.shot.seconds =
                    libm::roundf(lerp(Shot::SECONDS[0], Shot::SECONDS[1], fraction))
            }
            Action::Scrub => {
                let key = setup.shot.key_near(fraction).map(|key| setup.shot.keys()[key].when);
                self.playhead = key.unwrap_or(fraction);
                self.follows_shot = false;
                setup.camera = setup.shot.camera_at(self.playhead);
            }
            _ => {}
        }
    }

    fn choose(&mut self, action: Action) {
        let camera = self.camera();
        let is_playing = self.is_playing();
        let setup = &mut self.bench.setup;
        match action {
            Action::ShowScenes => self.toggle(Page::Scenes),
            Action::ShowShot => self.toggle(Page::Shot),
            Action::ShowFiles => {
                self.files.folder.refresh(&mut self.files.requests);
                self.toggle(Page::FILES);
            }
            Action::Pause => self.is_paused ^= true,
            Action::Restart => self.bench.restart(),
            Action::Scene(index) if SCENES[index] == setup.scene => self.page = Page::Bench,
            Action::Scene(index) => {
                let next = setup.moved_to(SCENES[index]);
                self.open(next);
            }
            Action::Reseed => {
                setup.seed = setup.seed.wrapping_add(1);
                self.bench.restart();
            }
            Action::Effect => setup.has_effect ^= true,
            Action::Menu => self.files.requests.push(Request::Menu),
            Action::Throwing(is_throwing) => self.is_throwing = is_throwing,
            Action::Press => self.bench.press(),
            Action::Pick(dial, choice) => self.bench.turn(dial, choice.into()),
            Action::Move(index) => {
                setup.shot = MOVES[index].shot(setup.camera, setup.shot.seconds);
                self.playhead = 0.0;
                self.follows_shot = true;
            }
            Action::Play if is_playing => self.steer(Vec2::ZERO, 1.0),
            Action::Play => {
                self.playhead %= 1.0;
                self.follows_shot = true;
            }
            Action::SetKey => {
                if !setup.shot.set(Key { when: self.playhead, camera }) {
                    self.notice.show(&format!("A shot has {} keys at most.", Shot::MAX_KEYS));
                }
            }
            Action::RemoveKey => setup.shot.remove(self.playhead),
            Action::ClearKeys => {
                setup.shot = Shot::new(setup.shot.seconds, false, Key { when: 0.0, camera });
                setup.camera = camera;
                self.playhead = 0.0;
                self.follows_shot = false;
            }
            Action::Loop => setup.shot.loops ^= true,
            Action::Zoom(_) | Action::Slide(_) | Action::Scrub | Action::Length => return,
            Action::Open(_)
            | Action::Remove(_)
            | Action::Leaf(_)
            | Action::Name
            | Action::Type(_)
            | Action::Save => {
                self.file(action);
            }
        }
        self.sounds.push(Sound::new(Voice::Click, 1400.0, 0.25));
    }

    fn file(&mut self, action: Action) {
        let folder = &mut self.files.folder;
        let requests = &mut self.files.requests;
        match (action, &mut self.page) {
            (Action::Open(index), _) => {
                match folder.entries().get(index).map(|entry| entry.content.clone()) {
                    Some(Content::Read(setup)) => {
                        self.files.protect_before_opening(&self.bench, &setup);
                        self.open(setup);
                    }
                    Some(Content::Unreadable(reason)) => self.notice.show(&reason),
                    _ => {}
                }
            }
            (Action::Remove(index), Page::Files { doomed, .. }) => {
                match doomed.take() == Some(index) {
                    true => folder.remove(index, requests),
                    false => *doomed = Some(index),
                }
            }
            (Action::Leaf(first), page) => *page = Page::Files { first, doomed: None },
            (Action::Name, Page::Naming(name)) => name.tap(),
            (Action::Name, page) => {
                *page = Page::Naming(NameField::with_selected(self.bench.setup.scene.word.into()))
            }
            (Action::Type(key), Page::Naming(name)) => name.type_in(key),
            (Action::Save, Page::Naming(name)) => {
                match self.files.save(name.name(), self.bench.saved()) {
                    Ok(()) => self.page = Page::FILES,
                    Err(reason) => self.notice.show(&reason),
                }
            }
            _ => {}
        }
    }

    fn toggle(&mut self, page: Page) {
        let is_open = core::mem::discriminant(&self.page) == core::mem::discriminant(&page);
        self.page = if is_open { Page::Bench } else { page };
    }

    pub(crate) fn open(&mut self, setup: Setup) {
        self.bench = Bench::new(setup);
        self.page = Page::Bench;
        self.playhead = 0.0;
        self.follows_shot = false;
        self.is_paused = false;
    }
}

/// The pixel of the top screen that a point of the pad stands for.
pub(super) fn on_top_screen(point: Vec2) -> Vec2 {
    (PAD.nearest(point) - PAD.low) * (1.0 / PAD_SCALE)
}
