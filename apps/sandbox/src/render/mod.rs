//! Draws both screens.

pub mod background;
mod bar;
mod contour;
pub mod detail;
mod face;
pub mod goal;
mod hud;
mod jelly;
mod machines;
mod overlay;
mod soft_shapes;
mod sticker;
pub mod thumbnail;
mod water;
pub mod world;

use crate::Sandbox;
use crate::camera::{CANVAS, Camera, Viewport};
use crate::choice::Choice;
use crate::geometry::{Kind, ShapeGeometry};
use crate::preferences::{Command, Switch};
use crate::presets::Preset;
use crate::scene::{Hue, Material, Scene};
use crate::ui::{Action, DOCK, Page, UiState};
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
/// The top screen's zoom relative to the touch screen's.
const WIDE_ZOOM: f32 = 0.6;
/// The top screen's budget is smaller, because it is drawn once for each eye.
const WIDE_BUDGET: Budget = Budget { fine: 0, plain: 90, flat: 1000 };
const CLOSE_BUDGET: Budget = Budget { fine: 160, plain: 320, flat: 1800 };
/// The size of a shape that is an icon, in px.
const ICON_SIZE: Vec2 = vec2(22.0, 17.0);

/// Cached resources for drawing.
#[derive(Debug)]
pub struct Art {
    atlas: Atlas,
    icons: Vec<ShapeGeometry>,
    presets: Vec<Scene>,
}

impl Default for Art {
    fn default() -> Self {
        let icon = |kind: &'static Kind| {
            ShapeGeometry::of(kind, if kind.is_square { vec2(20.0, 20.0) } else { ICON_SIZE })
        };
        Self { atlas: Atlas::load(), icons: Kind::all().map(icon).collect(), presets: Vec::new() }
    }
}

impl Art {
    /// Builds the next preset for the thumbnails. One a frame avoids a stall.
    pub fn build_next_preset(&mut self) {
        self.presets.extend(Preset::ALL.get(self.presets.len()).map(|preset| preset.scene()));
    }

    fn icon(&self, canvas: &mut Canvas, kind: &Kind, transform: Affine) {
        let icons = self.icons.iter().zip(Hue::ALL.iter().cycle());
        for (geometry, hue) in icons.filter(|(geometry, _)| geometry.kind == Some(kind)) {
            let transform = transform.moved(geometry.offset().into());
            Sticker {
                geometry,
                material: Material::PLAIN,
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
        let mut console = Canvas::new(frame, &self.art.atlas);
        let workspace = &self.workspace;
        console.background(palette::SHADOW);

        let canvas = &mut console.on(Surface::Primary);
        let wide = Camera { zoom: workspace.camera.zoom * WIDE_ZOOM, ..workspace.camera };
        let wide = if wide.angle == 0.0 {
            wide.clamped_to(workspace.scene().world.area(), WIDE_VIEW.size(), 6.0)
        } else {
            wide
        };
        let viewport = &Viewport::new(wide, WIDE_VIEW);
        background::draw(canvas, viewport, &workspace.scene().world);
        let frame =
            CANVAS.corners().map(|corner| viewport.project(workspace.camera.to_world(corner)));
        background::outline(
            canvas,
            frame,
            0.5,
            Paint::PLAIN.tint(palette::LILAC).faded(0.25).depth(-0.3),
        );
        world::draw_scene(canvas, viewport, workspace, WIDE_BUDGET);
        goal::draw_all(canvas, viewport, &workspace.scene().puzzle);
        if self.ui_state.page() == Some(Page::Show) {
            overlay::debug_draw(canvas, viewport, workspace);
        }
        workspace.effects.draw(canvas, viewport);
        self.draw_hud(canvas);
        self.start_notice.draw(canvas, [WIDE_VIEW.middle().x, 57.0], Paint::PLAIN.depth(0.3));
        // While the menu is open, a notice on the touch screen would cover what it refers to.
        if self.ui_state.page().is_some() {
            self.notice.draw(canvas, [WIDE_VIEW.middle().x, 96.0], Paint::PLAIN.depth(0.3));
        }

        let canvas = &mut console.on(Surface::Auxiliary);
        if self.ui_state.page().is_none() {
            let viewport = &Viewport::new(workspace.camera, CANVAS);
            background::draw(canvas, viewport, &workspace.scene().world);
            if workspace.preferences[Switch::Grid] {
                background::grid(canvas, viewport, &workspace.scene().world);
            }
            let flat = CLOSE_BUDGET.flat.saturating_sub(overlay::debug_draw_count(workspace));
            world::draw_scene(canvas, viewport, workspace, Budget { flat, ..CLOSE_BUDGET });
            goal::draw_all(canvas, viewport, &workspace.scene().puzzle);
            overlay::debug_draw(canvas, viewport, workspace);
            overlay::gesture(canvas, viewport, &self.tools, workspace);
            self.tutorial.inspect(|frame| overlay::tutorial(canvas, *frame));
            workspace.effects.draw(canvas, viewport);
            canvas.fill(DOCK.low.into(), DOCK.size().into(), Paint::PLAIN.tint(palette::SHADOW));
        }
        self.panel
            .draw(canvas, |canvas, widget, transform| self.decorate(canvas, widget, transform));
        if self.ui_state.shows_cards() {
            self.cards.draw_indicator(canvas, Paint::PLAIN);
        }
        if self.ui_state.page().is_none() {
            self.notice.draw(canvas, [CANVAS.middle().x, 38.0], Paint::PLAIN);
        }
        self.pointer.draw(canvas);
    }

    /// Draws a custom widget or a custom icon.
    fn decorate(&self, canvas: &mut Canvas, widget: &Widget<Action>, transform: Affine) {
        let area = widget.area;
        let window = Area { high: area.high - vec2(0.0, 11.0), ..area }.grown(-5.0);
        match widget.action {
            Some(Action::PickKind(kind)) => self.art.icon(canvas, kind, transform),
            Some(Action::OpenTray(_)) => self.art.icon(canvas, self.tools.kind, transform),
            Some(Action::Map) => thumbnail::minimap(
                &mut canvas.within(Surface::Auxiliary, area),
                &self.workspace,
                area,
            ),
            Some(Action::Start(Preset::Empty)) => {
                canvas.sprite(&icons::PLUS, transform, Paint::PLAIN)
            }
            Some(Action::Start(preset)) => {
                if let Some(scene) = self.art.presets.get(preset as usize) {
                    thumbnail::thumbnail(
                        &mut canvas.within(Surface::Auxiliary, window),
                        scene,
                        window,
                    );
                }
            }
            Some(Action::Card(index) | Action::Preview(index)) => {
                let Some(clip) = widget.visible_part(window) else { return };
                match self.files.folder.entries().get(index).map(|entry| &entry.content) {
                    Some(Content::Read(scene)) => thumbnail::thumbnail(
                        &mut canvas.within(Surface::Auxiliary, clip),
                        scene,
                        window,
                    ),
                    Some(Content::Unreadable(_)) => {
                        canvas.sprite(&icons::WARNING, at(window.middle()), Paint::PLAIN)
                    }
                    _ => background::fill(canvas, window.corners(), background::SKY, Paint::PLAIN),
                }
            }
            Some(Action::Rebind(command)) => {
                self.draw_hotkeys(canvas, command, transform.origin.into())
            }
            _ => {}
        }
    }

    /// Draws a command's hotkeys: a disc for its button, and a square for its key.
    fn draw_hotkeys(&self, canvas: &mut Canvas, command: Command, middle: Vec2) {
        const PITCH: f32 = 27.0;
        if self.ui_state == UiState::Binding(command) {
            return canvas.centred_text(&TEXT, "?", middle, Paint::PLAIN.tint(palette::INK));
        }
        let triggers = || self.workspace.preferences.hotkeys.triggers(command as usize);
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
