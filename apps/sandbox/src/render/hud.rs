//! The top screen's HUD: the energy plot, the status, the minimap and the help line.

use super::thumbnail::minimap;
use crate::Sandbox;
use crate::math::snapped;
use crate::preferences::{Command, Switch};
use crate::scene::Scene;
use crate::tools::{Group, Tool};
use crate::ui::{Page, UiState};
use alloc::{borrow::Cow, format};
use wobble_contracts::{Surface, frame::Color, input::Buttons};
use wobble_core::vec2;
use wobble_kit::art::widgets::PANEL;
use wobble_kit::art::{SMALL_TEXT, TEXT, palette};
use wobble_kit::{Area, Canvas, Paint};

const PLOT: Area = Area::new(2.0, 2.0, 152.0, 52.0);
const MAP: Area = Area::new(298.0, 2.0, 100.0, 52.0);
const TITLE: Area = Area::new(156.0, 2.0, 140.0, 52.0);
const LEGEND_WIDTH: f32 = 38.0;
const SERIES: [(&str, Color); 4] = [
    ("kinetic", palette::PINK),
    ("height", palette::CYAN),
    ("spring", palette::YELLOW),
    ("total", palette::PAPER),
];
const FOOTER: Area = Area::new(0.0, 222.0, 400.0, 18.0);

impl Sandbox {
    pub(super) fn draw_hud(&self, canvas: &mut Canvas) {
        let workspace = &self.workspace;
        let paint = Paint::PLAIN;
        if workspace.preferences[Switch::Plot] {
            canvas.nine_slice(&PANEL, PLOT, paint.faded(0.9));
            let inside = PLOT.grown(-7.0);
            for (row, (name, color)) in (0_u8..).zip(SERIES) {
                canvas.text_from(
                    &SMALL_TEXT,
                    name,
                    inside.low + vec2(0.0, 2.0 + 10.5 * f32::from(row)),
                    paint.tint(color),
                );
            }
            let area = Area { low: inside.low + vec2(LEGEND_WIDTH, 0.0), ..inside };
            workspace.energy_plot.plot.draw(
                canvas,
                area,
                SERIES.map(|(_, color)| color),
                workspace.energy_plot.least,
                paint,
            );
        }
        canvas.nine_slice(&PANEL, MAP, paint.faded(0.9));
        minimap(&mut canvas.within(Surface::Primary, MAP.grown(-4.0)), workspace, MAP.grown(-5.0));

        canvas.nine_slice(&PANEL, TITLE, paint.faded(0.9));
        let scene = workspace.scene();
        let name = self.label_of(if scene.name.is_empty() { "Sandbox" } else { &scene.name });
        let fits = |line: &str| TEXT.width(line) < TITLE.size().x - 8.0;
        let name = if fits(&name) { name } else { wobble_kit::elide(&name, fits).into() };
        canvas.centred_text(
            &TEXT,
            &name,
            vec2(TITLE.middle().x, 15.0),
            paint.tint(palette::YELLOW),
        );
        let counts = format!("{} of {} shapes", scene.shapes.len(), Scene::SHAPES);
        canvas.centred_text(
            &SMALL_TEXT,
            &counts,
            vec2(TITLE.middle().x, 30.0),
            paint.tint(palette::DIM),
        );
        let (status, color) = match (workspace.is_paused, workspace.is_slow, self.awake()) {
            (true, ..) => (Cow::from("paused"), palette::PINK),
            (_, true, _) => ("quarter speed".into(), palette::CYAN),
            (.., 0) if workspace.simulation().is_water_moving() => {
                ("water moving".into(), palette::MUTED)
            }
            (.., 0) => ("at rest".into(), palette::MUTED),
            (.., awake) => (format!("{awake} moving").into(), palette::MUTED),
        };
        canvas.centred_text(&SMALL_TEXT, &status, vec2(TITLE.middle().x, 42.0), paint.tint(color));

        canvas.fill(
            FOOTER.low.into(),
            FOOTER.size().into(),
            paint.tint(palette::SHADOW).faded(0.85),
        );
        canvas.centred_text(&TEXT, &self.help(), FOOTER.middle(), paint.tint(palette::DIM));
    }

    fn help(&self) -> Cow<'static, str> {
        let simulation = self.workspace.simulation();
        if let Some(body) = self
            .workspace
            .selected_shape()
            .and_then(|id| simulation.physics().body(simulation.shape_body(id)?.body).ok())
        {
            let [x, y, speed, spin, mass] = [
                body.position().x,
                body.position().y,
                body.speed(),
                body.spin(),
                100.0 * body.mass(),
            ]
            .map(|value| snapped(value, 1.0) as i32);
            let motion = format!("at {x}, {y}    speed {speed}    spin {spin}");
            return match mass {
                _ if body.mass() == 0.0 => format!("{motion}    fixed"),
                _ => format!("{motion}    mass {}.{:02}", mass / 100, mass % 100),
            }
            .into();
        }
        let help = match (&self.ui_state, self.ui_state.page()) {
            (UiState::Tray(Group::Time), _) => "Drag back through the last ten seconds",
            (UiState::Deleting, _) => "Tap the scene to remove",
            (UiState::Naming(_), _) => "Type a new name, or tap this one to add to it",
            (UiState::Asking(_), _) => "Keep leaves everything as it is",
            (_, Some(Page::Toys)) => "Pick a scene to play with",
            (_, Some(Page::Saved)) => "Tap a scene to open it",
            (_, Some(Page::World)) => "Bend the laws of nature, and watch up here",
            (_, Some(Page::Show)) => "See how it all works",
            (_, Some(Page::Keys)) => "The d-pad moves a cursor, A presses, and B goes back",
            (_, None)
                if matches!(self.tools.tool, Tool::Wheel | Tool::Suspension)
                    && self.workspace.wheel().is_some() =>
            {
                "Tap for another wheel. A yellow arrow, L or R drives"
            }
            (_, None)
                if self.workspace.are_taps_waiting && !simulation.scene().water.taps.is_empty() =>
            {
                "The taps are out of water. Drain some, or mop it up"
            }
            // A tip may ask for things that work only while the scene runs.
            (_, None) => match self.tip {
                Some(tip) if !self.workspace.is_paused => tip,
                _ => self.tools.tool.info().help,
            },
        };
        let hotkeys = &self.workspace.preferences.hotkeys;
        let pedals =
            [Command::DriveLeft, Command::DriveRight].map(|it| hotkeys.button(it as usize));
        if pedals == [Buttons::L, Buttons::R] {
            help.into()
        } else {
            help.replace(", L or R", "").into()
        }
    }
}
