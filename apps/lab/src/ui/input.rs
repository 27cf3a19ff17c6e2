//! Turns the stylus, the buttons and the keyboard into actions.

use super::{Action, FileAction, Page};
use crate::visibility::Visibility;
use crate::{Camera, Lab, SCENES, Shot};
use wobble_contracts::frame::{Sound, Voice};
use wobble_contracts::host::{Message, Request, key};
use wobble_contracts::input::{Buttons, Input};
use wobble_core::math::lerp;
use wobble_core::{Vec2, vec2};
use wobble_kit::History;
use wobble_kit::widgets::Interaction;

/// Degrees of turn for each frame with the circle pad right over.
const STICK_TURN: f32 = 2.5;
/// The circle pad's dead zone, out of 128 steps each way.
const DEAD_ZONE: f32 = 20.0;

impl Lab {
    /// The factor of the zoom for each frame that a button is held.
    pub(super) const ZOOM_RATE: f32 = 1.02;

    pub(crate) fn handle_input(&mut self, input: &Input) {
        let (pressed, pointer_event) = self.pointer.read(input);
        let is_tap = pointer_event.is_some_and(|event| event.is_tap);
        self.is_untouched &= pointer_event.is_none();
        self.is_sliding &= pointer_event.is_some_and(|event| event.phase.is_down());
        self.pressed = None;
        self.timeline.end_preview();
        let pointer_event = self.scroll_files(input.buttons, pointer_event);
        match self.panel.update(pointer_event) {
            Some(Interaction::Held(action, _, fraction)) => self.hold(action, fraction, is_tap),
            Some(Interaction::Chosen(action)) => self.choose(action),
            Some(Interaction::Free(pointer_event)) => self.handle_pad(pointer_event),
            None => {}
        }
        self.handle_buttons(input, pressed);
        for message in &input.messages {
            if let Message::Typed(typed) = message {
                self.handle_key(*typed);
            }
        }
        self.load_visible_files();
    }

    fn handle_buttons(&mut self, input: &Input, pressed: Buttons) {
        let back = if self.page == Page::Main { Action::ShowScenes } else { Action::Back };
        for (button, action) in
            [(Buttons::X, Action::Pause), (Buttons::Y, Action::Press), (Buttons::B, back)]
        {
            if pressed.contains(button) {
                self.choose(action);
            }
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
    }

    fn handle_key(&mut self, typed: char) {
        let action = match (typed, self.page.wants_text()) {
            (key::ESCAPE, _) if self.page != Page::Main => Action::Back,
            (key::ENTER, true) => Action::File(FileAction::Save),
            (_, true) => Action::File(FileAction::Type(typed)),
            (key::UNDO, _) if self.history.can_undo() => Action::Undo,
            (key::REDO, _) if self.history.can_redo() => Action::Redo,
            _ => return,
        };
        self.choose(action);
    }

    fn hold(&mut self, action: Action, fraction: f32, is_tap: bool) {
        self.pressed = Some(action);
        let setup = &mut self.simulation.setup;
        match action {
            Action::Zoom(factor) => self.move_camera(Vec2::ZERO, factor),
            Action::Slide(parameter) => {
                let value = setup.scene.parameters[parameter].at(fraction);
                self.is_sliding |= self.set_parameter(parameter, value);
            }
            Action::Length => {
                let seconds = libm::roundf(lerp(Shot::SECONDS[0], Shot::SECONDS[1], fraction));
                self.is_sliding |= self.edit(|lab| lab.simulation.setup.shot.seconds = seconds);
            }
            Action::Scrub => {
                self.timeline.scrub(setup, fraction, is_tap);
                self.is_layout_stale = true;
            }
            _ => {}
        }
    }

    fn choose(&mut self, action: Action) {
        let setup = &mut self.simulation.setup;
        match action {
            Action::ShowScenes => self.page.toggle(Page::Scenes),
            Action::ShowShot => self.page.toggle(Page::Shot),
            Action::ShowFiles => {
                self.files.folder.refresh(&mut self.files.requests);
                self.page.toggle(Page::FILES);
            }
            Action::Back => self.page = self.page.parent(),
            Action::Pause => self.is_paused ^= true,
            Action::Undo => self.revert(History::undo),
            Action::Redo => self.revert(History::redo),
            Action::ResetView => {
                let Camera { zoom, target, .. } = setup.scene.camera;
                let camera = Camera { zoom, target, ..self.timeline.camera(setup) };
                self.timeline.take_camera(setup, camera);
                self.visibility = Visibility::default();
                self.files.mark_changed();
            }
            Action::Scene(index) if SCENES[index] == setup.scene => self.page = Page::Main,
            Action::Scene(index) => {
                let next = setup.moved_to(SCENES[index]);
                self.edit(|lab| lab.open(next));
            }
            Action::Restart => _ = self.edit(|lab| lab.simulation.restart()),
            Action::Reseed => _ = self.edit(|lab| lab.simulation.reseed()),
            Action::Effect => _ = self.edit(|lab| lab.simulation.setup.has_effect ^= true),
            Action::Pick(parameter, choice) => _ = self.set_parameter(parameter, choice.into()),
            Action::Menu => self.files.requests.push(Request::Menu),
            Action::Throwing(is_throwing) => self.is_throwing = is_throwing,
            Action::Press if setup.scene.button.is_some() => {
                self.simulation.press();
                self.files.mark_changed();
            }
            Action::Shot(action) => self.handle_shot_action(action),
            Action::File(action) => self.handle_file_action(action),
            Action::Press | Action::Zoom(_) | Action::Slide(_) | Action::Scrub | Action::Length => {
                return;
            }
        }
        self.is_layout_stale |= action != Action::Press;
        self.sounds.push(Sound::new(Voice::Click, 1400.0, 0.25));
    }

    /// Returns whether the value is new.
    fn set_parameter(&mut self, parameter: usize, value: f32) -> bool {
        self.simulation.setup.parameters[parameter] != value
            && self.edit(|lab| lab.simulation.set_parameter(parameter, value, lab.is_paused))
    }
}
