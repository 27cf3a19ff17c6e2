//! Handles the stylus, the buttons and the keyboard.

use super::{Action, FILE_ROWS, PAD, PAD_SCALE, Page, TOP_SCREEN};
use crate::{Keyframe, Lab, MOVES, SCENES, Setup, Shot, Simulation};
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
/// The circle pad's dead zone, out of 128 steps each way.
const DEAD_ZONE: f32 = 20.0;

impl Lab {
    /// The factor of the zoom for each frame that a button is held.
    pub(super) const ZOOM_RATE: f32 = 1.02;

    pub(crate) fn handle_input(&mut self, input: &Input) {
        let (pressed, pointer_event) = self.pointer.read(input);
        self.is_untouched &= pointer_event.is_none();
        self.pressed = None;
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(action, _, fraction)) => self.hold(action, fraction),
            Some(Interaction::Chosen(action)) => self.choose(action),
            Some(Interaction::Free(pointer_event)) => self.handle_pad(pointer_event),
            None => {}
        }
        for (button, action) in [(Buttons::X, Action::Pause), (Buttons::Y, Action::Press)] {
            if pressed.contains(button) {
                self.choose(action);
            }
        }
        if pressed.contains(Buttons::B) {
            self.page = if self.page == Page::Main { Page::Scenes } else { Page::Main };
        }
        for (button, factor) in [(Buttons::L, 1.0 / Self::ZOOM_RATE), (Buttons::R, Self::ZOOM_RATE)]
        {
            if input.buttons.contains(button) {
                self.move_camera(Vec2::ZERO, factor);
            }
        }
        let lean = vec2(f32::from(input.stick.x) - 128.0, f32::from(input.stick.y) - 128.0);
        if lean.length() > DEAD_ZONE {
            self.move_camera(lean * (STICK_TURN / 128.0), 1.0);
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
            *first = (*first).min(last - last % FILE_ROWS);
            self.files.folder.load_visible(*first..*first + FILE_ROWS, &mut self.files.requests);
        }
    }

    pub(super) fn throws(&self) -> bool {
        self.is_throwing && self.page == Page::Main && self.simulation.world().is_some()
    }

    /// Takes the camera back from the shot, then rotates it by the given degrees and zooms.
    fn move_camera(&mut self, turn: Vec2, zoom: f32) {
        self.simulation.setup.camera = self.camera().zoomed(zoom).turned(-turn.x, turn.y);
        self.follows_shot = false;
    }

    fn handle_pad(&mut self, PointerEvent { phase, point, is_tap, .. }: PointerEvent) {
        let projection = self.simulation.projection(self.camera(), TOP_SCREEN);
        let pixel = on_top_screen(point);
        let last = self.stylus.take();
        match (phase, last) {
            (Phase::Down, _) if PAD.contains(point) && self.page.has_pad() => {
                self.stylus = Some(point);
                if self.throws() && self.simulation.grab(&projection, pixel) {
                    self.sounds.push(Sound::new(Voice::Click, 900.0, 0.4));
                }
            }
            (Phase::Held, Some(last)) => {
                self.stylus = Some(point);
                if self.simulation.world().is_some_and(|world| world.drag().is_some()) {
                    self.simulation.move_drag(&projection, pixel);
                } else if !is_tap {
                    self.move_camera((point - last) * DRAG_TURN, 1.0);
                }
            }
            (Phase::Lifted, Some(_)) => {
                self.simulation.release(true);
                if is_tap && self.simulation.poke(&projection, pixel) {
                    self.sounds.push(Sound::new(Voice::Pop, 320.0, 0.6));
                }
            }
            _ => self.simulation.release(false),
        }
    }

    fn hold(&mut self, action: Action, fraction: f32) {
        self.pressed = Some(action);
        let setup = &mut self.simulation.setup;
        match action {
            Action::Zoom(factor) => self.move_camera(Vec2::ZERO, factor),
            Action::Slide(parameter) => {
                let value = setup.scene.parameters[parameter].at(fraction);
                self.simulation.set_parameter(parameter, value);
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
        let setup = &mut self.simulation.setup;
        match action {
            Action::ShowScenes => self.toggle(Page::Scenes),
            Action::ShowShot => self.toggle(Page::Shot),
            Action::ShowFiles => {
                self.files.folder.refresh(&mut self.files.requests);
                self.toggle(Page::FILES);
            }
            Action::Pause => self.is_paused ^= true,
            Action::Restart => self.simulation.restart(),
            Action::Scene(index) if SCENES[index] == setup.scene => self.page = Page::Main,
            Action::Scene(index) => {
                let next = setup.moved_to(SCENES[index]);
                self.open(next);
            }
            Action::Reseed => {
                setup.seed = setup.seed.wrapping_add(1);
                self.simulation.restart();
            }
            Action::Effect => setup.has_effect ^= true,
            Action::Menu => self.files.requests.push(Request::Menu),
            Action::Throwing(is_throwing) => self.is_throwing = is_throwing,
            Action::Press => self.simulation.press(),
            Action::Pick(parameter, choice) => {
                self.simulation.set_parameter(parameter, choice.into())
            }
            Action::Move(index) => {
                setup.shot = MOVES[index].shot(setup.camera, setup.shot.seconds);
                self.playhead = 0.0;
                self.follows_shot = true;
            }
            Action::Play if is_playing => self.move_camera(Vec2::ZERO, 1.0),
            Action::Play => {
                self.playhead %= 1.0;
                self.follows_shot = true;
            }
            Action::SetKey => {
                if !setup.shot.set(Keyframe { when: self.playhead, camera }) {
                    self.notice.show(&format!("A shot has {} keys at most.", Shot::MAX_KEYS));
                }
            }
            Action::RemoveKey => setup.shot.remove(self.playhead),
            Action::ClearKeys => {
                setup.shot = Shot::new(setup.shot.seconds, false, Keyframe { when: 0.0, camera });
                setup.camera = camera;
                self.playhead = 0.0;
                self.follows_shot = false;
            }
            Action::Loop => setup.shot.loops ^= true,
            Action::Zoom(_) | Action::Slide(_) | Action::Scrub | Action::Length => return,
            Action::Open(_)
            | Action::Remove(_)
            | Action::TurnPage(_)
            | Action::Name
            | Action::Type(_)
            | Action::Save => {
                self.handle_file_action(action);
            }
        }
        self.sounds.push(Sound::new(Voice::Click, 1400.0, 0.25));
    }

    fn handle_file_action(&mut self, action: Action) {
        let folder = &mut self.files.folder;
        let requests = &mut self.files.requests;
        match (action, &mut self.page) {
            (Action::Open(index), _) => {
                match folder.entries().get(index).map(|entry| entry.content.clone()) {
                    Some(Content::Read(setup)) => {
                        self.files.protect_before_opening(&self.simulation, &setup);
                        self.open(setup);
                    }
                    Some(Content::Unreadable(reason)) => self.notice.show(&reason),
                    _ => {}
                }
            }
            (Action::Remove(index), Page::Files { to_remove, .. }) => {
                match to_remove.take() == Some(index) {
                    true => folder.remove(index, requests),
                    false => *to_remove = Some(index),
                }
            }
            (Action::TurnPage(first), page) => *page = Page::Files { first, to_remove: None },
            (Action::Name, Page::Naming(name)) => name.tap(),
            (Action::Name, page) => {
                *page =
                    Page::Naming(NameField::with_selected(self.simulation.setup.scene.word.into()))
            }
            (Action::Type(key), Page::Naming(name)) => name.type_in(key),
            (Action::Save, Page::Naming(name)) => {
                match self.files.save(name.name(), self.simulation.saved()) {
                    Ok(()) => self.page = Page::FILES,
                    Err(reason) => self.notice.show(&reason),
                }
            }
            _ => {}
        }
    }

    fn toggle(&mut self, page: Page) {
        let is_open = core::mem::discriminant(&self.page) == core::mem::discriminant(&page);
        self.page = if is_open { Page::Main } else { page };
    }

    pub(crate) fn open(&mut self, setup: Setup) {
        self.simulation = Simulation::new(setup);
        self.page = Page::Main;
        self.playhead = 0.0;
        self.follows_shot = false;
        self.is_paused = false;
    }
}

/// Converts a point on the pad to a pixel of the top screen.
pub(super) fn on_top_screen(point: Vec2) -> Vec2 {
    (PAD.nearest(point) - PAD.low) * (1.0 / PAD_SCALE)
}
