//! Which controls each page has, and where.

use super::{Action, Control, Look, Page, SHELF_ROWS, SIDE};
use crate::{Lab, MOVES, SCENES, Shot};
use alloc::{format, string::String, vec::Vec};
use wobble_kit::Area;
use wobble_kit::keeping::Content;
use wobble_kit::widgets::{Widget, keyboard};

/// A longer name is cut short in the list of files.
const LISTED_LETTERS: usize = 42;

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
            Page::Bench => self.bench_page(&mut controls),
            Page::Scenes => self.scenes_page(&mut controls),
            Page::Shot => self.shot_page(&mut controls),
            Page::Files { first, doomed } => self.files_page(*first, *doomed, &mut controls),
            Page::Naming(name) => self.naming_page(name, &mut controls),
        }
        let widget = |control: &Control| match control.action {
            Some(action) => Widget::bare(control.area, "", action),
            None => Widget::backing(control.area),
        };
        self.panel.widgets.clear();
        self.panel.widgets.extend(controls.iter().map(widget));
        self.controls = controls;
    }

    fn bar(&self, controls: &mut Vec<Control>) {
        let [scenes, shot, files, pause, restart] =
            columns(band(1.0, 24.0), [82.0, 60.0, 60.0, 58.0, 58.0]);
        let is_filing = matches!(self.page, Page::Files { .. } | Page::Naming(_));
        controls.extend([
            Control::button(scenes, "scenes", Action::ShowScenes).lit(self.page == Page::Scenes),
            Control::button(shot, "shot", Action::ShowShot).lit(self.page == Page::Shot),
            Control::button(files, "files", Action::ShowFiles).lit(is_filing),
            Control::button(pause, "pause", Action::Pause).lit(self.is_paused),
            Control::button(restart, "reset", Action::Restart),
        ]);
    }

    fn bench_page(&self, controls: &mut Vec<Control>) {
        let (setup, has_bodies) = (&self.bench.setup, self.bench.world().is_some());
        let [turn, throw, out, closer, own] =
            columns(band(147.0, 26.0), [62.0, 62.0, 39.0, 39.0, 116.0]);
        controls.extend([
            Control::button(turn, "turn", Action::Throwing(false)).lit(!self.throws()),
            Control::button(throw, "throw", Action::Throwing(true))
                .lit(self.throws())
                .enabled(has_bodies),
        ]);
        controls.extend(zoom_buttons([out, closer]));
        controls.extend(setup.scene.button.map(|name| Control::button(own, name, Action::Press)));

        let dials = setup.scene.dials.iter().zip(setup.dials).enumerate();
        let shown =
            dials.filter(|(_, (dial, _))| dial.belongs_to.is_none_or(|own| own == setup.dials[0]));
        let (upper, lower) = (band(175.0, 32.0), band(207.0, 32.0));
        let areas = [upper].into_iter().chain(lower.cells(shown.clone().count().max(2) - 1, 1));
        for ((index, (dial, value)), area) in shown.zip(areas) {
            if dial.choices.is_empty() {
                let reading = dial.reading(value);
                controls.push(Control::slider(
                    area,
                    dial.word,
                    Action::Slide(index),
                    dial.share(value),
                    reading,
                ));
            }
            for ((choice, word), cell) in
                (0..).zip(dial.choices).zip(area.cells(dial.choices.len().max(1), 1))
            {
                controls.push(
                    Control::button(cell, *word, Action::Pick(index, choice))
                        .lit(f32::from(choice) == value),
                );
            }
        }
    }

    fn scenes_page(&self, controls: &mut Vec<Control>) {
        let setup = &self.bench.setup;
        for ((index, scene), cell) in SCENES.iter().enumerate().zip(band(30.0, 172.0).cells(3, 4)) {
            controls.push(
                Control::button(cell, scene.title, Action::Scene(index)).lit(*scene == setup.scene),
            );
        }
        let [seed, effect, menu] = columns(band(207.0, 32.0), [106.0; 3]);
        controls.extend([
            Control::button(seed, format!("seed {}", setup.seed), Action::Reseed),
            Control::button(effect, "glow and trails", Action::Effect).lit(setup.has_effect),
            Control::button(menu, "all apps", Action::Menu),
        ]);
    }

    fn shot_page(&self, controls: &mut Vec<Control>) {
        let shot = &self.bench.setup.shot;
        for ((index, own), cell) in MOVES.iter().enumerate().zip(SIDE.grown(1.0).cells(2, 4)) {
            controls.push(Control::button(cell, own.word, Action::Move(index)));
        }
        let [play, set, remove, looping, out, closer] =
            columns(band(147.0, 26.0), [52.0, 72.0, 78.0, 52.0, 32.0, 32.0]);
        let can_remove = shot.keys().len() > 1 && shot.key_near(self.playhead).is_some();
        let [least, most] = Shot::SECONDS;
        let (share, reading) =
            ((shot.seconds - least) / (most - least), format!("{} s", shot.seconds));
        controls.extend([
            Control::button(play, "play", Action::Play).lit(self.is_playing()),
            Control::button(set, "set key", Action::SetKey),
            Control::button(remove, "remove key", Action::RemoveKey).enabled(can_remove),
            Control::button(looping, "loop", Action::Loop).lit(shot.loops),
            Control {
                look: Look::Timeline,
                ..Control::button(band(175.0, 32.0), "time", Action::Scrub)
            },
            Control::slider(band(207.0, 32.0), "length", Action::Length, share, reading),
        ]);
        controls.extend(zoom_buttons([out, closer]));
    }

    fn files_page(&self, first: usize, doomed: Option<usize>, controls: &mut Vec<Control>) {
        let (entries, list) = (self.files.shelf.entries(), band(30.0, 174.0));
        for ((index, entry), row) in
            entries.iter().enumerate().skip(first).zip(list.cells(1, SHELF_ROWS))
        {
            let [open, remove] = columns(row, [268.0, 50.0]);
            let name: String = entry.name.chars().take(LISTED_LETTERS).collect();
            let is_here = matches!(entry.content, Content::Read(_) | Content::Unreadable(_));
            let is_doomed = doomed == Some(index);
            controls.extend([
                Control::button(open, name, Action::Open(index)).enabled(is_here),
                Control::button(
                    remove,
                    if is_doomed { "sure?" } else { "remove" },
                    Action::Remove(index),
                )
                .lit(is_doomed),
            ]);
        }
        if entries.is_empty() {
            controls.push(Control::label(list, "The scenes that you save will be here."));
        }
        let [earlier, save, later] = columns(band(207.0, 32.0), [50.0, 218.0, 50.0]);
        controls.extend([
            Control::button(earlier, "<", Action::Leaf(first.saturating_sub(SHELF_ROWS)))
                .enabled(first > 0),
            Control::button(save, "save this", Action::Name),
            Control::button(later, ">", Action::Leaf(first + SHELF_ROWS))
                .enabled(first + SHELF_ROWS < entries.len()),
        ]);
    }

    fn naming_page(&self, name: &str, controls: &mut Vec<Control>) {
        controls.push(Control::label(band(28.0, 32.0), format!("{name}_")));
        let keys = keyboard(Area::new(0.0, 62.0, 320.0, 140.0), Action::Type);
        controls
            .extend(keys.filter_map(|key| Some(Control::button(key.area, key.name, key.action?))));
        let [cancel, save] = columns(band(207.0, 32.0), [159.0; 2]);
        let verb = if self.files.shelf.find(name.trim()).is_some() { "replace" } else { "save" };
        controls.extend([
            Control::button(cancel, "cancel", Action::Leaf(0)),
            Control::button(save, verb, Action::Save).enabled(!name.trim().is_empty()),
        ]);
    }
}

fn zoom_buttons([out, closer]: [Area; 2]) -> [Control; 2] {
    [
        Control::button(out, "-", Action::Zoom(1.0 / Lab::ZOOM_RATE)),
        Control::button(closer, "+", Action::Zoom(Lab::ZOOM_RATE)),
    ]
}
