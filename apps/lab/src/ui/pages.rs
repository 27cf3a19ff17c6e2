//! Which controls each page has, and where.

use super::icons::{self, ICONS};
use super::{Action, Appearance, Control, FILE_LIST, FileAction, PAD, Page, SIDE, ShotAction};
use crate::screen::Pen;
use crate::visibility::Loss;
use crate::{Lab, MOVES, SCENES, Setup, Shot};
use alloc::{format, vec::Vec};
use wobble_kit::widgets::{NameField, Widget, keyboard};
use wobble_kit::{Area, elide, whole_pixels};

/// A longer name is elided in the list of files.
const LISTED_LETTERS: usize = 42;
/// A row with more choices than this has no room for a heading.
const MAX_HEADED: usize = 4;

/// A strip right across the screen.
const fn band(top: f32, height: f32) -> Area {
    Area::new(1.0, top, 318.0, height)
}

/// `area` cut into columns of these widths.
fn columns<const N: usize>(area: Area, widths: [f32; N]) -> [Area; N] {
    let mut left = area.low.x;
    widths.map(|width| {
        left += width;
        Area::new(left - width, area.low.y, width, area.size().y)
    })
}

impl Lab {
    pub(crate) fn lay_out(&mut self) {
        let mut controls = core::mem::take(&mut self.controls);
        controls.clear();
        self.bar(&mut controls);
        match &self.page {
            Page::Main => self.main_page(&mut controls),
            Page::Scenes => self.scenes_page(&mut controls),
            Page::Shot => self.shot_page(&mut controls),
            Page::Files { to_remove } => self.files_page(to_remove.as_deref(), &mut controls),
            Page::Naming(name) => self.naming_page(name, &mut controls),
            Page::Replacing(name) => replacing_page(name, &mut controls),
        }
        if self.page.has_pad() {
            self.pad_buttons(&mut controls);
        }
        let widget = |control: &Control| match control.action {
            Some(action) if control.is_listed => {
                Widget::custom(control.area, "", action).clipped(FILE_LIST)
            }
            Some(action) => Widget::custom(control.area, "", action),
            None => Widget::background(control.area),
        };
        self.panel.widgets.clear();
        self.panel.widgets.extend(controls.iter().map(widget));
        self.controls = controls;
    }

    fn bar(&self, controls: &mut Vec<Control>) {
        let [scenes, shot, files, pause, restart] =
            columns(band(1.0, 24.0), [82.0, 60.0, 60.0, 58.0, 58.0]);
        let is_on_files = matches!(self.page, Page::Files { .. }) || self.page.wants_text();
        controls.extend([
            Control::button(scenes, "scenes", Action::ShowScenes)
                .highlighted(self.page == Page::Scenes),
            Control::button(shot, "shot", Action::ShowShot).highlighted(self.page == Page::Shot),
            Control::button(files, "files", Action::ShowFiles).highlighted(is_on_files),
            Control::button(pause, "pause", Action::Pause).highlighted(self.is_paused),
            Control::button(restart, "reset", Action::Restart),
        ]);
    }

    /// The buttons that lie over the pad, each only while it has something to do.
    fn pad_buttons(&self, controls: &mut Vec<Control>) {
        let top = Area::new(PAD.low.x, PAD.low.y, PAD.size().x, 22.0);
        let [undo, _, redo] = columns(top, [38.0, PAD.size().x - 76.0, 38.0]);
        if self.history.can_undo() {
            let button = Control::button(undo, "undo", Action::Undo);
            controls.push(button.highlighted(self.has_dropped_keys));
        }
        if self.history.can_redo() {
            controls.push(Control::button(redo, "redo", Action::Redo));
        }
        let (name, action) = match self.visibility.loss() {
            Some(Loss::Bodies) => ("reset scene", Action::Restart),
            Some(Loss::View) => ("reset view", Action::ResetView),
            None => return,
        };
        let area = Area::new(PAD.middle().x - 45.0, PAD.high.y - 44.0, 90.0, 26.0);
        controls.push(Control::button(area, name, action).highlighted(true));
    }

    fn main_page(&self, controls: &mut Vec<Control>) {
        let setup = &self.simulation.setup;
        let has_bodies = self.simulation.world().is_some();
        let widths = match setup.scene.button {
            Some(_) => [62.0, 62.0, 39.0, 39.0, 116.0],
            None => [101.0, 101.0, 58.0, 58.0, 0.0],
        };
        let [turn, throw, out, closer, own] = columns(band(147.0, 26.0), widths);
        controls.extend([
            Control::button(turn, "turn", Action::Throwing(false)).highlighted(!self.throws()),
            Control::button(throw, "throw", Action::Throwing(true))
                .highlighted(self.throws())
                .enabled(has_bodies),
        ]);
        controls.extend(zoom_buttons([out, closer]));
        controls.extend(setup.scene.button.map(|name| Control::button(own, name, Action::Press)));

        let parameters = setup.scene.parameters.iter().zip(setup.parameters).enumerate();
        let shown = parameters.filter(|(_, (parameter, _))| {
            parameter.shown_for.is_none_or(|own| own == setup.parameters[0])
        });
        let upper = band(175.0, 32.0);
        let lower = band(207.0, 32.0);
        let areas = [upper].into_iter().chain(lower.cells(shown.clone().count().max(2) - 1, 1));
        for ((index, (parameter, value)), area) in shown.zip(areas) {
            if parameter.choices.is_empty() {
                let fraction = parameter.fraction(value);
                let readout = parameter.readout(value);
                let appearance =
                    Appearance::Slider { fraction, readout, stops: parameter.marks.len() };
                controls.push(
                    Control::button(area, parameter.word, Action::Slide(index)).with(appearance),
                );
                controls.extend(choices(lower, parameter.marks, index, value));
            } else if parameter.choices.len() > MAX_HEADED {
                controls.extend(choices(area, parameter.choices, index, value));
            } else {
                let [heading, rest] = columns(area, [48.0, area.size().x - 48.0]);
                controls.push(Control::label(heading, parameter.word).with(Appearance::Heading));
                controls.extend(choices(rest, parameter.choices, index, value));
            }
        }
    }

    fn scenes_page(&self, controls: &mut Vec<Control>) {
        let setup = &self.simulation.setup;
        let scenes = SCENES.iter().zip(&ICONS).enumerate();
        let tiles = scenes
            .map(|(index, (scene, icon))| (scene.word, icon, Action::Scene(index)))
            .chain([("all apps", &icons::APPS, Action::Menu)]);
        for ((name, icon, action), cell) in tiles.zip(band(27.0, 183.0).cells(4, 3)) {
            let tile =
                Control::button(cell, name, action).with(Appearance::Button { icon: Some(icon) });
            controls.push(tile.highlighted(name == setup.scene.word));
        }
        let [seed, effect] = columns(band(212.0, 27.0), [159.0; 2]);
        controls.extend([
            Control::button(seed, format!("new seed (now {})", setup.seed), Action::Reseed),
            Control::button(effect, "glow and trails", Action::Effect)
                .highlighted(setup.has_effect),
        ]);
    }

    fn shot_page(&self, controls: &mut Vec<Control>) {
        let Setup { shot, camera, .. } = &self.simulation.setup;
        for ((index, own), cell) in MOVES.iter().enumerate().zip(SIDE.grown(1.0).cells(2, 4)) {
            let is_current = own.shot(*camera, shot.seconds) == *shot;
            controls.push(
                Control::button(cell, own.word, Action::Shot(ShotAction::Move(index)))
                    .highlighted(is_current),
            );
        }
        let [play, set, remove, clear, looping, out, closer] =
            columns(band(147.0, 26.0), [44.0, 56.0, 74.0, 44.0, 40.0, 30.0, 30.0]);
        let is_playing = self.timeline.is_playing();
        let is_on_key = !is_playing && shot.key_near(self.timeline.position(shot)).is_some();
        let can_remove = is_on_key && shot.keys().len() > 1;
        let [least, most] = Shot::SECONDS;
        let fraction = (shot.seconds - least) / (most - least);
        let readout = format!("{} s", shot.seconds);
        controls.extend([
            Control::button(play, "play", Action::Shot(ShotAction::Play)).highlighted(is_playing),
            Control::button(set, "set key", Action::Shot(ShotAction::SetKey)),
            Control::button(remove, "remove key", Action::Shot(ShotAction::RemoveKey))
                .enabled(can_remove),
            Control::button(clear, "clear", Action::Shot(ShotAction::ClearKeys))
                .enabled(shot.keys().len() > 1),
            Control::button(looping, "loop", Action::Shot(ShotAction::Loop))
                .highlighted(shot.loops),
            Control::button(band(175.0, 32.0), "time", Action::Scrub).with(Appearance::Timeline),
            Control::button(band(207.0, 32.0), "length", Action::Length).with(Appearance::Slider {
                fraction,
                readout,
                stops: 0,
            }),
        ]);
        controls.extend(zoom_buttons([out, closer]));
    }

    fn files_page(&self, to_remove: Option<&str>, controls: &mut Vec<Control>) {
        let entries = self.files.folder.entries();
        for (index, row) in self.file_list.cells() {
            let Some(entry) = entries.get(index) else { break };
            let [open, remove] = columns(row, [row.size().x - 50.0, 50.0]);
            let name = elide(&entry.label, |line| line.chars().count() <= LISTED_LETTERS);
            let is_confirming = to_remove == Some(&entry.label);
            controls.extend([
                Control::button(open, name, Action::File(FileAction::Open(index))).listed(),
                Control::button(
                    remove,
                    if is_confirming { "sure?" } else { "remove" },
                    Action::File(FileAction::Remove(index)),
                )
                .highlighted(is_confirming)
                .listed(),
            ]);
        }
        if entries.is_empty() {
            controls.push(Control::label(FILE_LIST, "The scenes that you save will be here."));
        }
        controls.push(Control::button(
            band(207.0, 32.0),
            "save this",
            Action::File(FileAction::Name),
        ));
    }

    fn naming_page(&self, name: &NameField, controls: &mut Vec<Control>) {
        let text =
            Control::button(band(28.0, 32.0), name.shown('_'), Action::File(FileAction::Name));
        controls.push(text.highlighted(name.is_selected()));
        let keys =
            keyboard(Area::new(0.0, 62.0, 320.0, 140.0), |key| Action::File(FileAction::Type(key)));
        controls
            .extend(keys.filter_map(|key| Some(Control::button(key.area, key.name, key.action?))));
        let [cancel, save] = columns(band(207.0, 32.0), [159.0; 2]);
        let verb = if self.files.folder.find(name.name()).is_some() { "replace" } else { "save" };
        controls.extend([
            Control::button(cancel, "cancel", Action::Back),
            Control::button(save, verb, Action::File(FileAction::Save))
                .enabled(!name.name().is_empty()),
        ]);
    }
}

fn replacing_page(name: &NameField, controls: &mut Vec<Control>) {
    let [_, no, _, yes] = columns(band(140.0, 32.0), [44.0, 110.0, 10.0, 110.0]);
    controls.extend([
        Control::label(band(80.0, 16.0), format!("Replace \"{}\"?", name.name())),
        Control::label(band(100.0, 16.0), "What that file holds will be lost."),
        Control::button(no, "no, keep it", Action::Back),
        Control::button(yes, "yes, replace", Action::File(FileAction::Save)),
    ]);
}

/// A button for each of a parameter's `words`. The spare width is divided evenly between them.
fn choices(
    area: Area,
    words: &'static [&'static str],
    parameter: usize,
    value: f32,
) -> impl Iterator<Item = Control> {
    let spare = area.size().x - words.iter().map(|word| Pen::width(word)).sum::<f32>();
    let mut left = area.low.x;
    (0..).zip(words).map(move |(choice, word)| {
        let from = whole_pixels(left);
        left += Pen::width(word) + spare / words.len() as f32;
        let cell = Area::new(from, area.low.y, whole_pixels(left) - from, area.size().y);
        Control::button(cell, *word, Action::Pick(parameter, choice))
            .highlighted(f32::from(choice) == value)
    })
}

fn zoom_buttons([out, closer]: [Area; 2]) -> [Control; 2] {
    [
        Control::button(out, "-", Action::Zoom(1.0 / Lab::ZOOM_RATE)),
        Control::button(closer, "+", Action::Zoom(Lab::ZOOM_RATE)),
    ]
}
