//! Handles hotkeys, typed keys, the circle pad and held buttons.

use crate::Sandbox;
use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::{EditResult, Travel};
use crate::preferences::Command;
use crate::ui::{Page, SCREEN, UiState, tray_height};
use alloc::format;
use wobble_contracts::host::{Message, key};
use wobble_contracts::input::{Buttons, Input, Stick};
use wobble_core::{Vec2, vec2};
use wobble_kit::hotkeys::Trigger;

/// A keyboard reports presses and repeats but no releases, so each press counts as held for this
/// many frames.
const DRIVE_KEY_FRAMES: u32 = 32;
const ZOOM_KEY_FRAMES: u32 = 8;
/// The zoom doubles in half a second.
const ZOOM_RATE: f32 = 1.023;
/// A resting circle pad reads up to this far from its centre, of 127.
const DEAD_ZONE: i16 = 20;
/// The pan speed for each unit of the circle pad past the dead zone, in px a frame.
const PAN_RATE: f32 = 0.05;
/// The pan speed while the cursor pushes at a screen edge, in px a frame.
const EDGE_PAN: f32 = 4.0;

impl Sandbox {
    /// Handles this frame's button presses and typed keys.
    pub(crate) fn handle_presses(&mut self, pressed: Buttons, input: &Input) -> EditResult {
        if pressed.contains(Buttons::B) {
            return self.go_back();
        }
        if !pressed.is_empty() {
            Trigger::all(pressed, "").try_for_each(|trigger| self.handle_trigger(trigger))?;
        }
        input.messages.iter().try_for_each(|message| match *message {
            Message::Typed(key) => self.handle_key(key),
            _ => Ok(()),
        })
    }

    fn handle_key(&mut self, key: char) -> EditResult {
        match (key, &self.ui_state) {
            (key::ESCAPE, _) => self.go_back(),
            (_, UiState::Naming(_)) => {
                self.type_in(key);
                Ok(())
            }
            (key::UNDO | key::REDO, UiState::Binding(_) | UiState::Asking(_)) => Ok(()),
            (key::UNDO, _) => self.run_command(Command::Undo),
            (key::REDO, _) => self.run_command(Command::Redo),
            _ => Trigger::all(Buttons::empty(), key.encode_utf8(&mut [0; 4]))
                .try_for_each(|trigger| self.handle_trigger(trigger)),
        }
    }

    fn handle_trigger(&mut self, trigger: Trigger) -> EditResult {
        let hotkeys = &mut self.workspace.preferences.hotkeys;
        let bound = hotkeys.command_of(trigger).map(|index| Command::ALL[index]);
        match (&self.ui_state, bound) {
            (&UiState::Binding(command), _) => {
                hotkeys.bind(command as usize, trigger);
                if let Some(loser) = bound.filter(|bound| *bound != command) {
                    let [new, old] = [command, loser].map(Command::title);
                    let legend = trigger.legend();
                    self.notice.show(&format!("{legend} is now for {new}, and not for {old}."));
                }
                self.files.settings_changed();
                self.ui_state = UiState::Menu(Page::Keys);
                Ok(())
            }
            (UiState::Naming(_) | UiState::Asking(_), _) | (_, None) => Ok(()),
            (_, Some(command)) => {
                self.held[command as usize] = match (trigger, command) {
                    (Trigger::Key(_), Command::DriveLeft | Command::DriveRight) => DRIVE_KEY_FRAMES,
                    (Trigger::Key(_), _) => ZOOM_KEY_FRAMES,
                    (Trigger::Button(_), _) => 0,
                };
                self.run_command(command)
            }
        }
    }

    /// Applies the held controls, then advances the camera and the simulation by one frame.
    pub(crate) fn advance(&mut self, input: &Input) -> EditResult {
        let [left, right, out, into] =
            [Command::DriveLeft, Command::DriveRight, Command::ZoomOut, Command::ZoomIn].map(
                |command| {
                    let button = self.workspace.preferences.hotkeys.button(command as usize);
                    self.held[command as usize] > 0 || input.buttons.intersects(button)
                },
            );
        self.held.iter_mut().for_each(|frames| *frames = frames.saturating_sub(1));

        if self.tools.gesture.is_none() {
            let tray =
                if let UiState::Tray(group) = self.ui_state { tray_height(group) } else { 0.0 };
            self.workspace.avoid_tray(tray);
        }
        if out != into {
            let floor = self.workspace.scene().world.size.y;
            self.workspace.camera.zoom_by(if into { ZOOM_RATE } else { 1.0 / ZOOM_RATE }, floor);
        }
        self.workspace.pan(stick_pan(input.stick) + self.edge_push(input.buttons));
        let start_change = self.workspace.editor.take_start_change();
        match start_change.moved_by {
            Some(Travel::Redo) => {
                self.start_notice.show("New start. Undo brings back the old one.")
            }
            Some(Travel::Undo) => self.start_notice.show("The old start is back."),
            None => {}
        }
        // Time stands still for a frame, so that the player sees the very start that was captured.
        if self.workspace.is_paused || start_change.is_captured {
            Ok(())
        } else {
            self.workspace.tick(input.tilt, i8::from(right) - i8::from(left))
        }
    }

    /// The pan from a cursor that pushes at a screen edge. During a stroke, the toolbox scrolls
    /// instead.
    fn edge_push(&self, buttons: Buttons) -> Vec2 {
        let is_on_scene = |cursor: &Vec2| {
            self.ui_state.page().is_none()
                && self.tools.gesture.is_none()
                && CANVAS.contains(*cursor)
                && self.panel.widget_at(*cursor).is_none()
        };
        let Some(cursor) = self.pointer.cursor().filter(is_on_scene) else { return Vec2::ZERO };
        let pushes = |button, is_at_edge: bool| {
            if is_at_edge && buttons.contains(button) { EDGE_PAN } else { 0.0 }
        };
        let across = pushes(Buttons::RIGHT, cursor.x >= SCREEN.high.x - 1.0)
            - pushes(Buttons::LEFT, cursor.x <= 0.0);
        vec2(across, -pushes(Buttons::UP, cursor.y <= 0.0))
    }
}

fn stick_pan(Stick { x, y }: Stick) -> Vec2 {
    let axis = |value: u8| {
        let offset = i16::from(value) - i16::from(Stick::CENTRE.x);
        f32::from(offset - offset.clamp(-DEAD_ZONE, DEAD_ZONE)) * PAN_RATE
    };
    vec2(axis(x), axis(y))
}
