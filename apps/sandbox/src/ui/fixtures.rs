//! The tray that edits the selected tap, drain or conveyor.

use super::tray::{FULL_WIDTH, ROW, tray};
use super::{Action, Widget, Widgets};
use crate::editor::EditResult;
use crate::math::{snapped, wrapped};
use crate::scene::{Drain, Ground, Scene, Tap};
use crate::workspace::{Selection, Workspace};
use alloc::format;
use wobble_core::math::lerp;
use wobble_kit::Area;
use wobble_kit::art::icons;

/// A number that the tray has a slider for, with the index of the thing that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    Flow(usize),
    Jet(usize),
    Aim(usize),
    DrainSize(usize),
    BeltSpeed(usize),
}

impl Dial {
    /// The slider's label, range and step.
    fn scale(self) -> (&'static str, [f32; 2], f32) {
        match self {
            Self::Flow(_) => ("Flow", Tap::RATES, 5.0),
            Self::Jet(_) => ("Speed", Tap::SPEEDS, 20.0),
            Self::Aim(_) => ("Angle", [-180.0, 180.0], 5.0),
            Self::DrainSize(_) => ("Size", Drain::SIZES, 2.0),
            Self::BeltSpeed(_) => {
                ("Speed", [-Ground::MAX_BELT_SPEED, Ground::MAX_BELT_SPEED], 20.0)
            }
        }
    }

    fn value(self, scene: &Scene) -> Option<f32> {
        Some(match self {
            Self::Flow(index) => scene.water.taps.get(index)?.rate,
            Self::Jet(index) => scene.water.taps.get(index)?.speed,
            Self::Aim(index) => wrapped(scene.water.taps.get(index)?.angle),
            Self::DrainSize(index) => 2.0 * scene.water.drains.get(index)?.radius,
            Self::BeltSpeed(index) => scene.terrain.get(index)?.belt_speed()?,
        })
    }

    /// Sets the number to `fraction` of the way along its slider.
    pub fn set(self, fraction: f32, workspace: &mut Workspace) -> EditResult {
        let (_, [least, most], step) = self.scale();
        let value = snapped(lerp(least, most, fraction), step);
        if self.value(workspace.scene()).is_none() {
            return Ok(());
        }
        workspace.editor.edit(|draft| match self {
            Self::Flow(index) => {
                let tap = &mut draft.scene.water.taps[index];
                *tap = Tap { rate: value, is_off: false, ..*tap };
            }
            Self::Jet(index) => draft.scene.water.taps[index].speed = value,
            Self::Aim(index) => draft.scene.water.taps[index].angle = value,
            Self::DrainSize(index) => draft.scene.water.drains[index].radius = value / 2.0,
            Self::BeltSpeed(index) => draft.scene.terrain[index].set_belt_speed(value),
        })
    }
}

pub fn lay_out(workspace: &Workspace, widgets: &mut Widgets) {
    let dials: &[Dial] = match workspace.selected {
        Some(Selection::Tap(index)) => &[Dial::Flow(index), Dial::Jet(index), Dial::Aim(index)],
        Some(Selection::Drain(index)) => &[Dial::DrainSize(index)],
        Some(Selection::Conveyor(index)) => &[Dial::BeltSpeed(index)],
        Some(Selection::Shape(_)) | None => return,
    };
    let [row] = tray(FULL_WIDTH, widgets);
    let sliders = Area::new(row.low.x, row.low.y, FULL_WIDTH - ROW, ROW);
    for (&dial, cell) in dials.iter().zip(sliders.grown(-2.0).cells(dials.len(), 1)) {
        let (name, [least, most], _) = dial.scale();
        let value = dial.value(workspace.scene()).unwrap_or_default();
        let fraction = (value - least) / (most - least);
        let readout = format!("{}", snapped(value, 1.0) as i32);
        widgets.push(Widget::slider(cell, name, Action::Adjust(dial), fraction, readout));
    }
    let bin = Area::new(sliders.high.x, row.low.y, ROW, ROW);
    widgets.push(Widget::button(bin, "Bin", Action::DeleteSelected).icon(&icons::BIN));
}
