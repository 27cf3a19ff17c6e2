//! Hotkeys, the circle pad, and all else that acts for as long as it is held.

use crate::Sandbox;
use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::Outcome;
use crate::preferences::Command;
use crate::tools::Group;
use crate::ui::{Page, SCREEN, Showing, TRAY_HEIGHT};
use alloc::string::String;
use wobble_contracts::host::Message;
use wobble_contracts::input::{Buttons, Input, Stick};
use wobble_core::{Vec2, vec2};
use wobble_kit::hotkeys::Trigger;

/// A key tells only of its presses and repeats, so each counts as held for this many frames.
const DRIVE_KEY_FRAMES: u32 = 32;
const ZOOM_KEY_FRAMES: u32 = 8;
/// The zoom doubles in half a second.
const ZOOM_RATE: f32 = 1.023;
/// A resting circle pad reads up to this far from its centre, of 127.
const DEAD_ZONE: i16 = 20;
/// The view's speed for each step of the pad beyond that, in px a frame.
const PAN_RATE: f32 = 0.05;
/// Its speed while the cursor pushes at an edge, in px a frame.
const EDGE_PAN: f32 = 4.0;

impl Sandbox {
    /// Takes the buttons that went down, and the keys that were typed.
    pub(crate) fn press(&mut self, pressed: Buttons, input: &Input) -> Outcome {
        let key =
            |message: &Message| if let Message::Typed(key) = message { Some(*key) } else { None };
        let typed: String = input.messages.iter().filter_map(key).collect();
        if pressed.contains(Buttons::B) {
            return self.go_back();
        }
        if matches!(self.showing, Showing::Naming(_)) {
            typed.chars().for_each(|key| self.type_in(key));
            return Ok(());
        }
        for trigger in Trigger::all(pressed, &typed) {
            let hotkeys = &mut self.play.preferences.hotkeys;
            if let Showing::Binding(command) = self.showing {
                hotkeys.bind(command as usize, trigger);
                self.files.touch_settings();
                self.showing = Showing::Sheet(Page::Keys);
            } else if let Some(index) = hotkeys.command_of(trigger) {
                let command = Command::ALL[index];
                self.held[index] = match (trigger, command) {
                    (Trigger::Key(_), Command::DriveLeft | Command::DriveRight) => DRIVE_KEY_FRAMES,
                    (Trigger::Key(_), _) => ZOOM_KEY_FRAMES,
                    (Trigger::Button(_), _) => 0,
                };
                self.obey(command)?;
            }
        }
        Ok(())
    }

    /// Moves the view and the world on by a frame.
    pub(crate) fn steer(&mut self, input: &Input) -> Outcome {
        let [left, right, out, into] =
            [Command::DriveLeft, Command::DriveRight, Command::ZoomOut, Command::ZoomIn].map(
                |command| {
                    let button = self.play.preferences.hotkeys.button(command as usize);
                    self.held[command as usize] > 0 || input.buttons.intersects(button)
                },
            );
        self.held.iter_mut().for_each(|frames| *frames = frames.saturating_sub(1));

        if self.tools.gesture.is_none() {
            // Any other tray closes before the scene is used.
            let is_rewinding = self.showing == Showing::Tray(Group::Time);
            self.play.make_way(if is_rewinding { TRAY_HEIGHT } else { 0.0 });
        }
        if out != into {
            let floor = self.play.scene().world.size.y;
            self.play.camera.zoom_by(if into { ZOOM_RATE } else { 1.0 / ZOOM_RATE }, floor);
        }
        self.play.pan(push(input.stick) + self.edge_push(input.buttons));
        if self.play.is_paused {
            Ok(())
        } else {
            self.play.tick(input.tilt, i8::from(right) - i8::from(left))
        }
    }

    /// The view gives way to a cursor that can go no farther. A stroke has its own way with edges.
    fn edge_push(&self, buttons: Buttons) -> Vec2 {
        let is_on_scene = |cursor: &Vec2| {
            self.showing.page().is_none()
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

fn push(Stick { x, y }: Stick) -> Vec2 {
    let axis = |value: u8| {
        let lean = i16::from(value) - i16::from(Stick::CENTRE.x);
        f32::from(lean - lean.clamp(-DEAD_ZONE, DEAD_ZONE)) * PAN_RATE
    };
    vec2(axis(x), axis(y))
}
