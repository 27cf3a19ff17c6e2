//! Trays: the rows of controls that open above the dock.

use super::{Action, DOCK, PADDING, Widget, Widgets};
use crate::choice::Choice;
use crate::scene::{Material, Weight};
use crate::tools::Group;
use wobble_kit::Area;
use wobble_kit::art::icons;

/// The height of a tray's row, in px.
pub const ROW: f32 = 42.0;

/// The height of a group's tray, in px.
pub fn tray_height(group: Group) -> f32 {
    let rows = if matches!(group, Group::Shapes | Group::Joints) { 2.0 } else { 1.0 };
    rows * ROW + 2.0 * PADDING
}

/// Adds a tray's background above the dock, and returns the areas of its rows.
pub fn tray<const ROWS: usize>(width: f32, widgets: &mut Widgets) -> [Area; ROWS] {
    let top = DOCK.low.y - PADDING - ROWS as f32 * ROW;
    let left = DOCK.middle().x - width / 2.0;
    widgets.push(Widget::background(Area::new(left, top, width, ROWS as f32 * ROW).grown(PADDING)));
    core::array::from_fn(|row| Area::new(left, top + row as f32 * ROW, width, ROW))
}

pub const FULL_WIDTH: f32 = DOCK.high.x - 2.0 * PADDING;

/// Adds the buttons that choose a material.
pub fn material_buttons(
    material: Material,
    weigh: fn(Weight) -> Action,
    jelly: Action,
    cells: &mut impl Iterator<Item = Area>,
    widgets: &mut Widgets,
) {
    let weights = Weight::ALL.iter().zip([&icons::FEATHER, &icons::BLOCK, &icons::WEIGHT]);
    let weights = weights
        .map(|(&weight, icon)| (weight.title(), weigh(weight), icon, material.weight == weight));
    let all = weights.chain([("Jelly", jelly, &icons::JELLY, material.is_jelly())]);
    widgets.extend(all.zip(cells).map(|((name, action, icon, is_on), cell)| {
        Widget::button(cell, name, action).icon(icon).highlighted(is_on)
    }));
}
