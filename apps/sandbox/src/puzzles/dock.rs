//! The buttons under a puzzle. Each has a fixed place, which a hint's stylus knows.

use super::Action;
use super::attempt::{Attempt, Phase};
use super::plan::Tool;
use crate::choice::Choice;
use crate::scene::Scene;
use alloc::vec::Vec;
use wobble_kit::Area;
use wobble_kit::art::{AtlasRegion, icons};
use wobble_kit::widgets::Widget;

/// The ink meter, which is above the buttons.
pub const METER: Area = Area::new(4.0, 202.0, 312.0, 6.0);
const TOP: f32 = 209.0;
const HEIGHT: f32 = 31.0;
const WIDTH: f32 = 34.0;
/// The tools share this area. The arrows take their place while the scene runs.
const TOOLS: Area = Area::new(139.0, TOP, 105.0, HEIGHT);
pub const GO: Area = Area::new(247.0, TOP, 73.0, HEIGHT);

pub fn icon_of(tool: Tool) -> &'static AtlasRegion {
    match tool {
        Tool::Draw => &icons::PENCIL,
        Tool::Pin => &icons::PIN,
        Tool::Pour => &icons::DROP,
    }
}

/// Each of a puzzle's tools, with its button's area.
pub fn tools(scene: &Scene) -> impl Iterator<Item = (Tool, Area)> {
    Tool::all_in(scene).zip(TOOLS.cells(Tool::all_in(scene).count().max(1), 1))
}

/// The area of the left arrow if `way` is negative, and else of the right one.
pub fn arrow(way: i8) -> Area {
    TOOLS.cells(2, 1).nth(usize::from(way > 0)).unwrap_or(TOOLS)
}

pub fn lay_out(attempt: &Attempt, widgets: &mut Vec<Widget<Action>>) {
    let scene = &attempt.plan.scene;
    let is_planning = matches!(attempt.phase, Phase::Planning);
    let commands = [
        ("Puzzles", Action::Grid, &icons::MORE, true),
        ("Hint", Action::Hint, &icons::BULB, !scene.puzzle.hint.is_empty()),
        ("Clear", Action::Clear, &icons::BIN, attempt.plan.ink > 0),
        ("Undo", Action::Undo, &icons::UNDO, attempt.can_undo()),
    ];
    let areas = Area::new(0.0, TOP, 4.0 * WIDTH, HEIGHT).cells(4, 1);
    for ((name, action, icon, is_enabled), area) in commands.into_iter().zip(areas) {
        let button = Widget::button(area, name, action).icon(icon).icon_only().enabled(is_enabled);
        widgets.push(button.highlighted(action == Action::Hint && attempt.ghost.is_some()));
    }

    let ghost_steers = attempt.ghost.as_ref().is_some_and(|ghost| ghost.has_started_scene());
    if scene.is_steered() && (!is_planning || ghost_steers || tools(scene).next().is_none()) {
        for (name, way, icon) in [("Left", -1, &icons::BACK), ("Right", 1, &icons::PLAY)] {
            widgets
                .push(Widget::button(arrow(way), name, Action::Steer(way)).icon(icon).icon_only());
        }
    } else {
        for (tool, area) in tools(scene) {
            let button = Widget::button(area, tool.title(), Action::Pick(tool));
            widgets.push(button.icon(icon_of(tool)).icon_only().highlighted(attempt.tool == tool));
        }
    }

    widgets.push(match is_planning {
        true => Widget::button(GO, "Go", Action::Go).icon(&icons::PLAY),
        false => Widget::button(GO, "Retry", Action::Go).icon(&icons::RESET),
    });
}
