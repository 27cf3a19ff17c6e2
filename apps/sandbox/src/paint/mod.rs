//! Both screens.

mod detail;
mod miniature;
mod overlay;
mod readouts;
mod room;
mod sticker;
mod world;

use crate::Sandbox;
use crate::camera::{CANVAS, Camera, Lens};
use crate::choice::Choice;
use crate::form::{Form, Kind};
use crate::preferences::{Command, Switch};
use crate::presets::Preset;
use crate::scene::{Hue, Scene, Stuff};
use crate::ui::{Action, DOCK, Page, Showing};
use alloc::vec::Vec;
use detail::{Budget, Detail};
use sticker::Sticker;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Affine, Frame};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::{KNOB, TILE};
use wobble_kit::art::{Atlas, TEXT, icons, palette};
use wobble_kit::hotkeys::Trigger;
use wobble_kit::storage::Content;
use wobble_kit::widgets::Widget;
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

/// The part of the top screen that is above the line of help.
const WIDE_VIEW: Area = Area::new(0.0, 0.0, 400.0, 222.0);
/// Its zoom, for each of the touch screen's.
const WIDE_ZOOM: f32 = 0.6;
/// The top screen is drawn once for each eye.
const WIDE_BUDGET: Budget = Budget { fine: 0, plain: 90, flat: 1000 };
const CLOSE_BUDGET: Budget = Budget { fine: 160, plain: 320, flat: 1800 };
/// The size of a shape that is an icon, in px.
const ICON_SIZE: Vec2 = vec2(22.0, 17.0);

/// What is made once, to be drawn again and again.
#[derive(Debug)]
pub struct Art {
    atlas: Atlas,
    icons: Vec<Form>,
    presets: Vec<Scene>,
}

impl Default for Art {
    fn default() -> Self {
        let icon = |kind: &'static Kind| {
            Form::of(kind, if kind.is_even { vec2(20.0, 20.0) } else { ICON_SIZE })
        };
        Self { atlas: Atlas::load(), icons: Kind::all().map(icon).collect(), presets: Vec::new() }
    }
}

impl Art {
    /// Makes one more thumbnail, if any is missing.
    pub fn build_a_preset(&mut self) {
        self.presets.extend(Preset::ALL.get(self.presets.len()).map(|preset| preset.scene()));
    }

    fn icon(&self, canvas: &mut Canvas, kind: &Kind, transform: Affine) {
        let icons = self.icons.iter().zip(Hue::ALL.iter().cycle());
        for (form, hue) in icons.filter(|(form, _)| form.kind == Some(kind)) {
            let transform = transform.moved(form.offset().into());
            Sticker {
                form,
                stuff: Stuff::PLAIN,
                color: hue.color(),
                transform,
                zoom: 1.0,
                angle: 0.0,
            }
            .draw(canvas, Detail::Plain, Paint::PLAIN);
        }
    }
}

impl Sandbox {
    pub(crate) fn paint(&self, frame: &mut Frame) {
        let mut face = Canvas::new(frame, &self.art.atlas);
        let play = &self.play;
        face.background(palette::SHADOW);

        let canvas = &mut face.on(Surface::Primary);
        let wide = Camera { zoom: play.camera.zoom * WIDE_ZOOM, ..play.camera };
        let wide = if wide.angle == 0.0 {
            wide.kept_in(play.scene().world.area(), WIDE_VIEW.size(), 6.0)
        } else {
            wide
        };
        let lens = &Lens::new(wide, WIDE_VIEW);
        room::draw(canvas, lens, &play.scene().world);
        let frame = CANVAS.corners().map(|corner| lens.show(play.camera.to_world(corner)));
        room::outline(
            canvas,
            frame,
            0.5,
            Paint::PLAIN.tint(palette::LILAC).faded(0.25).depth(-0.3),
        );
        world::things(canvas, lens, play, WIDE_BUDGET);
        if self.showing.page() == Some(Page::Show) {
            overlay::workings(canvas, lens, play);
        }
        play.effects.draw(canvas, lens);
        self.readouts(canvas);
        // On a sheet, a notice would cover what it is about.
        if self.showing.page().is_some() {
            self.notice.draw(canvas, [WIDE_VIEW.middle().x, 96.0], Paint::PLAIN.depth(0.3));
        }

        let canvas = &mut face.on(Surface::Auxiliary);
        if self.showing.page().is_none() {
            let lens = &Lens::new(play.camera, CANVAS);
            room::draw(canvas, lens, &play.scene().world);
            if play.preferences[Switch::Grid] {
                room::grid(canvas, lens, &play.scene().world);
            }
            let flat = CLOSE_BUDGET.flat.saturating_sub(overlay::most_draws(play));
            world::things(canvas, lens, play, Budget { flat, ..CLOSE_BUDGET });
            overlay::workings(canvas, lens, play);
            overlay::gesture(canvas, lens, &self.tools, play);
            self.invitation.inspect(|frame| overlay::invitation(canvas, *frame));
            play.effects.draw(canvas, lens);
            canvas.fill(DOCK.low.into(), DOCK.size().into(), Paint::PLAIN.tint(palette::SHADOW));
        }
        self.panel
            .draw(canvas, |canvas, widget, transform| self.decorate(canvas, widget, transform));
        if self.showing.page().is_none() {
            self.notice.draw(canvas, [CANVAS.middle().x, 38.0], Paint::PLAIN);
        }
        self.pointer.draw(canvas);
    }

    /// Draws the part of a widget that the kit cannot.
    fn decorate(&self, canvas: &mut Canvas, widget: &Widget<Action>, transform: Affine) {
        let area = widget.area;
        let window = Area { high: area.high - vec2(0.0, 11.0), ..area }.grown(-5.0);
        match widget.action {
            Some(Action::PickKind(kind)) => self.art.icon(canvas, kind, transform),
            Some(Action::OpenTray(_)) => self.art.icon(canvas, self.tools.kind, transform),
            Some(Action::Map) => {
                miniature::minimap(&mut canvas.within(Surface::Auxiliary, area), &self.play, area)
            }
            Some(Action::Start(Preset::Empty)) => {
                canvas.sprite(&icons::PLUS, transform, Paint::PLAIN)
            }
            Some(Action::Start(preset)) => {
                if let Some(scene) = self.art.presets.get(preset as usize) {
                    miniature::thumbnail(
                        &mut canvas.within(Surface::Auxiliary, window),
                        scene,
                        window,
                    );
                }
            }
            Some(Action::Card(index)) => {
                match self.files.folder.entries().get(index).map(|entry| &entry.content) {
                    Some(Content::Read(scene)) => miniature::thumbnail(
                        &mut canvas.within(Surface::Auxiliary, window),
                        scene,
                        window,
                    ),
                    Some(Content::Unreadable(_)) => {
                        canvas.sprite(&icons::WARNING, at(window.middle()), Paint::PLAIN)
                    }
                    _ => {}
                }
            }
            Some(Action::Rebind(command)) => self.legends(canvas, command, transform.origin.into()),
            _ => {}
        }
    }

    /// A command's button is round, and its key square.
    fn legends(&self, canvas: &mut Canvas, command: Command, middle: Vec2) {
        const PITCH: f32 = 27.0;
        if self.showing == Showing::Binding(command) {
            return canvas.centred_text(&TEXT, "?", middle, Paint::PLAIN.tint(palette::INK));
        }
        let triggers = || self.play.preferences.hotkeys.triggers(command as usize);
        let mut middle = middle - vec2(PITCH * (triggers().count() as f32 - 1.0) / 2.0, 0.0);
        for trigger in triggers() {
            match trigger {
                Trigger::Button(_) => {
                    canvas.sprite(&KNOB, at(middle).scaled(1.3), Paint::PLAIN.tint(palette::YELLOW))
                }
                Trigger::Key(_) => canvas.sprite(&TILE, at(middle).scaled(0.62), Paint::PLAIN),
            }
            canvas.centred_text(&TEXT, &trigger.legend(), middle, Paint::PLAIN.tint(palette::INK));
            middle.x += PITCH;
        }
    }
}
