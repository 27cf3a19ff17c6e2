//! Lays out the menu that covers the touch screen, and its pages.

use super::{Action, DOCK, PADDING, Page, UiState, Widget, Widgets};
use crate::Sandbox;
use crate::choice::Choice;
use crate::preferences::{Command, Switch};
use crate::presets::Preset;
use crate::scene::{Edges, Parameter, World};
use alloc::format;
use wobble_core::Vec2;
use wobble_core::vec2;
use wobble_kit::Area;
use wobble_kit::art::{SMALL_TEXT, TEXT, icons};
use wobble_kit::widgets::{NameField, ScrollList, keyboard};

/// A full-width row of the page.
pub const fn band(top: f32, height: f32) -> Area {
    Area::new(PADDING, top, DOCK.high.x - 2.0 * PADDING, height)
}

/// The list of saved scenes. It shows at most nine at once, which bounds the memory that they take.
pub fn card_list() -> ScrollList {
    ScrollList::new(band(PADDING, 154.0), 3, 77.0)
}

impl Sandbox {
    pub(super) fn menu(&self, page: Page, widgets: &mut Widgets) {
        widgets.push(Widget::background(Area {
            low: Vec2::ZERO,
            high: vec2(DOCK.high.x, DOCK.low.y),
        }));
        match &self.ui_state {
            UiState::Naming(name) => return self.naming(name, widgets),
            UiState::Asking(question) => return self.question(question, widgets),
            _ => {}
        }
        let tabs = Page::ALL.iter().zip([
            &icons::STAR,
            &icons::FOLDER,
            &icons::GLOBE,
            &icons::EYE,
            &icons::KEYS,
        ]);
        let tabs = tabs.map(|(&tab, icon)| (tab.title(), Action::OpenPage(tab), icon));
        let all = tabs.chain([
            ("Apps", Action::Leave, &icons::HOME),
            ("Close", Action::Close, &icons::CROSS),
        ]);
        for ((name, action, icon), cell) in all.zip(DOCK.cells(Page::ALL.len() + 2, 1)) {
            widgets.push(
                Widget::button(cell, name, action)
                    .icon(icon)
                    .highlighted(action == Action::OpenPage(page)),
            );
        }
        match page {
            Page::Toys => {
                let cards = Preset::ALL.iter().zip(band(PADDING, 192.0).cells(4, 4));
                widgets.extend(cards.map(|(&preset, cell)| {
                    Widget::button(cell, preset.title(), Action::Start(preset)).icon(None)
                }));
            }
            Page::Saved => self.saved(widgets),
            Page::World => self.world(widgets),
            Page::Show => self.show(widgets),
            Page::Keys => self.keys(widgets),
        }
    }

    fn saved(&self, widgets: &mut Widgets) {
        let entries = self.files.folder.entries();
        let is_deleting = self.ui_state == UiState::Deleting;
        for (index, cell) in self.cards.cells() {
            let Some(entry) = entries.get(index) else { break };
            let name = wobble_kit::elide(&entry.label, |line| {
                SMALL_TEXT.width(line) < cell.size().x - 2.0 * PADDING
            });
            let card = Widget::button(cell, name, Action::Card(index)).icon(None);
            widgets.push(card.highlighted(is_deleting).clipped(self.cards.viewport()));
        }
        if entries.is_empty() {
            widgets.push(Widget::label(
                self.cards.viewport(),
                "The scenes that you save will be here.",
            ));
        }
        let cell = |left: f32, width: f32| Area::new(PADDING + left, 160.0, width, 36.0);
        widgets.extend([
            Widget::button(cell(0.0, 196.0), "Save this", Action::Name).icon(&icons::SAVE),
            Widget::button(cell(196.0, 116.0), "Remove", Action::ToggleDeleting)
                .icon(&icons::BIN)
                .highlighted(is_deleting)
                .enabled(!entries.is_empty()),
        ]);
    }

    fn naming(&self, name: &NameField, widgets: &mut Widgets) {
        let area = band(10.0, 34.0).grown(-2.0);
        let shown = name.shown('|');
        let fits = |line: &str| TEXT.width(line) < area.size().x - 2.0 * PADDING;
        let text =
            Widget::button(area, wobble_kit::elide(&self.label_of(&shown), fits), Action::Name);
        widgets.push(text.highlighted(name.is_selected()));
        widgets.extend(keyboard(band(52.0, 144.0), Action::Type));
        let verb = if self.files.folder.find(name.name()).is_some() { "Replace" } else { "Save" };
        let buttons = [
            ("Cancel", Action::OpenPage(Page::Saved), &icons::CROSS),
            (verb, Action::Save, &icons::TICK),
        ];
        for ((label, action, icon), cell) in buttons.into_iter().zip(DOCK.cells(2, 1)) {
            widgets.push(
                Widget::button(cell, label, action)
                    .icon(icon)
                    .enabled(action != Action::Save || !name.name().is_empty()),
            );
        }
    }

    fn world(&self, widgets: &mut Widgets) {
        let world = &self.workspace.scene().world;
        let mut cells = band(6.0, 152.0).cells(2, 4);
        for (&parameter, cell) in Parameter::ALL.iter().zip(&mut cells) {
            let [least, most] = parameter.range();
            let value = world[parameter];
            let readout = match parameter {
                Parameter::Gravity => {
                    format!("{}%", (value * 100.0 / World::DEFAULT_GRAVITY + 0.5) as i32)
                }
                Parameter::Tilt => format!("{} deg", value as i32),
                Parameter::Stiffness => format!("{value} Hz"),
                Parameter::Friction | Parameter::Bounce | Parameter::Damping => {
                    format!("{}%", (value * 100.0 + 0.5) as i32)
                }
            };
            widgets.push(Widget::slider(
                cell,
                parameter.title(),
                Action::Parameter(parameter),
                (value - least) / (most - least),
                readout,
            ));
        }
        let [narrowest, widest] = World::WIDTHS;
        let fraction = (world.size.x - narrowest) / (widest - narrowest);
        let readout = format!("{} px", world.size.x);
        widgets.extend(
            cells
                .next()
                .map(|cell| Widget::slider(cell, "Width", Action::SetWidth, fraction, readout)),
        );
        widgets.extend(cells.map(|cell| self.switch(Switch::Tilt, cell.grown(-1.0))));

        let mut cells = band(160.0, 36.0).cells(5, 1);
        widgets.extend(cells.next().map(|cell| Widget::label(cell, "Edges")));
        for (&edges, cell) in Edges::ALL.iter().zip(cells) {
            widgets.push(
                Widget::button(cell, edges.title(), Action::Edges(edges))
                    .highlighted(world.edges == edges),
            );
        }
    }

    fn show(&self, widgets: &mut Widgets) {
        let (shown, snaps) = Switch::ALL.split_at(Switch::SnapGround as usize);
        widgets.push(Widget::label(band(6.0, 24.0), "Show"));
        widgets.extend(
            shown
                .iter()
                .zip(band(30.0, 88.0).cells(3, 2))
                .map(|(&switch, cell)| self.switch(switch, cell)),
        );
        widgets.push(Widget::label(band(124.0, 24.0), "Snap to the grid"));
        widgets.extend(
            snaps
                .iter()
                .zip(band(148.0, 44.0).cells(3, 1))
                .map(|(&switch, cell)| self.switch(switch, cell)),
        );
    }

    fn switch(&self, switch: Switch, cell: Area) -> Widget {
        let is_on = self.workspace.preferences[switch];
        let button =
            Widget::button(cell, switch.title(), Action::Toggle(switch)).highlighted(is_on);
        if is_on { button.icon(&icons::TICK) } else { button }
    }

    fn keys(&self, widgets: &mut Widgets) {
        for (&command, cell) in Command::ALL.iter().zip(band(PADDING, 156.0).cells(4, 3)) {
            let is_waiting = self.ui_state == UiState::Binding(command);
            widgets.push(
                Widget::button(cell, command.title(), Action::Rebind(command))
                    .icon(None)
                    .highlighted(is_waiting),
            );
        }
        widgets.push(match self.ui_state {
            UiState::Binding(_) => {
                Widget::label(band(164.0, 32.0), "Press X, Y, L, R, ZL, ZR or a key.")
            }
            _ => Widget::button(band(164.0, 32.0), "Put them all back", Action::ResetKeys),
        });
    }
}
