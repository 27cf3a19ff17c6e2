//! The dock, its trays, and the buttons that float over the scene.

use super::tray::{FULL_WIDTH, ROW, material_buttons, tray};
use super::{Action, DOCK, UiState, Widget, Widgets, fixtures, inspector};
use crate::Sandbox;
use crate::choice::Choice;
use crate::geometry::Kind;
use crate::preferences::Command;
use crate::tools::{Group, Tool};
use alloc::format;
use wobble_contracts::FRAME_RATE;
use wobble_core::math::min;
use wobble_kit::Area;
use wobble_kit::art::{AtlasRegion, icons};

/// The side of a floating button, in px.
const FLOATING: f32 = 33.0;

/// The maximum width of a tray's button, in px.
const WIDEST: f32 = 62.0;

fn command(cell: Area, command: Command, icon: &'static AtlasRegion) -> Widget {
    Widget::button(cell, command.title(), Action::Command(command)).icon(icon)
}

impl Sandbox {
    pub(super) fn dock(&self, widgets: &mut Widgets) {
        self.floating(widgets);
        let mut cells = DOCK.cells(Group::ALL.len() + 1, 1);
        for (&group, cell) in Group::ALL.iter().zip(&mut cells) {
            let icon =
                self.tools.last_used_in(group).map_or(Some(&icons::CLOCK), |tool| tool.info().icon);
            let is_on =
                self.tools.tool.info().group == group || self.ui_state == UiState::Tray(group);
            widgets.push(
                Widget::button(cell, group.title(), Action::OpenTray(group))
                    .icon(icon)
                    .highlighted(is_on),
            );
        }
        widgets.extend(cells.map(|cell| command(cell, Command::More, &icons::MORE)));
        match self.ui_state {
            UiState::Tray(Group::Shapes) => self.shape_tray(widgets),
            UiState::Tray(Group::Joints) => self.joint_tray(widgets),
            UiState::Tray(Group::View) => self.view_tray(widgets),
            UiState::Tray(Group::Time) => self.time_tray(widgets),
            UiState::Tray(group) => {
                let count = tools_of(group).count();
                let [row] = tray(min(FULL_WIDTH, count as f32 * WIDEST), widgets);
                widgets.extend(
                    tools_of(group)
                        .zip(row.cells(count, 1))
                        .map(|(tool, cell)| self.tool_button(tool, cell)),
                );
            }
            _ if self.workspace.selected_shape().is_some() => {
                inspector::lay_out(&self.workspace, widgets)
            }
            _ => fixtures::lay_out(&self.workspace, widgets),
        }
    }

    fn floating(&self, widgets: &mut Widgets) {
        let slot = |left: f32| Area::new(left, 1.0, FLOATING, FLOATING);
        let history = self.workspace.editor.history();
        let right = DOCK.high.x - 1.0 - FLOATING;
        let clock = if self.workspace.is_paused { &icons::PLAY } else { &icons::PAUSE };
        let buttons = [
            command(slot(1.0), Command::Undo, &icons::UNDO).enabled(history.can_undo()),
            command(slot(1.0 + FLOATING), Command::Redo, &icons::REDO).enabled(history.can_redo()),
            command(slot(right - FLOATING), Command::Reset, &icons::RESET)
                .highlighted(self.start_notice.text().is_some()),
            command(slot(right), Command::Pause, clock).highlighted(self.workspace.is_paused),
        ];
        widgets.extend(buttons.map(Widget::icon_only));
        if self.workspace.wheel().is_some() {
            let pedals = [(Command::DriveLeft, &icons::BACK), (Command::DriveRight, &icons::PLAY)];
            let cells = Area::new(DOCK.middle().x - 52.0, 1.0, 104.0, FLOATING).cells(2, 1);
            widgets.extend(
                pedals
                    .into_iter()
                    .zip(cells)
                    .map(|((way, icon), cell)| command(cell, way, icon).icon_only()),
            );
        }
    }

    fn tool_button(&self, tool: Tool, cell: Area) -> Widget {
        Widget::button(cell, tool.title(), Action::Pick(tool))
            .icon(tool.info().icon)
            .highlighted(self.tools.tool == tool)
    }

    fn shape_tray(&self, widgets: &mut Widgets) {
        let [material, shapes] = tray(FULL_WIDTH, widgets);
        material_buttons(
            self.tools.material,
            Action::SetWeight,
            Action::ToggleJelly,
            &mut material.cells(4, 1),
            widgets,
        );
        let mut cells = shapes.cells(Kind::all().len() + 1, 1);
        widgets.extend(cells.next().map(|cell| self.tool_button(Tool::Draw, cell)));
        for (kind, cell) in Kind::all().zip(cells) {
            let is_on = self.tools.tool == Tool::Sized && self.tools.kind == kind;
            widgets.push(
                Widget::button(cell, kind.title, Action::PickKind(kind))
                    .icon(None)
                    .highlighted(is_on),
            );
        }
    }

    /// The upper row has what moves things, and the lower row what holds them.
    fn joint_tray(&self, widgets: &mut Widgets) {
        let rows: [Area; 2] = tray(FULL_WIDTH, widgets);
        let cells = rows.into_iter().flat_map(|row| row.cells(4, 1));
        let tools = tools_of(Group::Joints).zip(cells);
        widgets.extend(tools.map(|(tool, cell)| self.tool_button(tool, cell)));
    }

    fn view_tray(&self, widgets: &mut Widgets) {
        const MAP_WIDTH: f32 = 92.0;
        let [row] = tray(FULL_WIDTH, widgets);
        let buttons = Area::new(row.low.x, row.low.y, FULL_WIDTH - MAP_WIDTH, ROW);
        let mut cells = buttons.cells(5, 1);
        widgets.extend(
            tools_of(Group::View).zip(&mut cells).map(|(tool, cell)| self.tool_button(tool, cell)),
        );
        let rest = [
            ("Out", Action::Command(Command::ZoomOut), &icons::ZOOM_OUT),
            ("In", Action::Command(Command::ZoomIn), &icons::ZOOM_IN),
            ("Home", Action::Home, &icons::HOME),
        ];
        widgets.extend(
            rest.into_iter()
                .zip(cells)
                .map(|((name, action, icon), cell)| Widget::button(cell, name, action).icon(icon)),
        );
        widgets.push(Widget::custom(
            Area::new(buttons.high.x, row.low.y, MAP_WIDTH, ROW).grown(-2.0),
            "Map",
            Action::Map,
        ));
    }

    fn time_tray(&self, widgets: &mut Widgets) {
        const BUTTONS_WIDTH: f32 = 132.0;
        let [row] = tray(FULL_WIDTH, widgets);
        let buttons = [
            ("Step", Action::Command(Command::Step), &icons::STEP, false),
            ("Slow", Action::Command(Command::Slow), &icons::SNAIL, self.workspace.is_slow),
            ("Set start", Action::SetStart, &icons::FLAG, false),
        ];
        let cells = Area::new(row.low.x, row.low.y, BUTTONS_WIDTH, ROW).cells(3, 1);
        widgets.extend(buttons.into_iter().zip(cells).map(
            |((name, action, icon, is_on), cell)| {
                Widget::button(cell, name, action).icon(icon).highlighted(is_on)
            },
        ));

        let timeline = self.workspace.simulation().timeline();
        let tenths = timeline.back() * 10 / FRAME_RATE as usize;
        let readout = if timeline.back() == 0 {
            "now".into()
        } else {
            format!("{}.{} s ago", tenths / 10, tenths % 10)
        };
        let fraction = 1.0 - timeline.back() as f32 / timeline.frames().max(1) as f32;
        let area = Area::new(
            row.low.x + BUTTONS_WIDTH,
            row.low.y + 2.0,
            FULL_WIDTH - BUTTONS_WIDTH,
            ROW - 4.0,
        );
        widgets.push(Widget::slider(area, "Rewind", Action::Scrub, fraction, readout));
    }
}

fn tools_of(group: Group) -> impl Iterator<Item = Tool> {
    Tool::ALL.iter().copied().filter(move |tool| tool.info().group == group)
}
