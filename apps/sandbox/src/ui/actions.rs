//! Handles widget actions and hotkey commands.

use super::{Action, Page, Question, UiState};
use crate::Sandbox;
use crate::camera::Viewport;
use crate::choice::Choice;
use crate::editor::{EditResult, Travel};
use crate::preferences::Command;
use crate::scene::World;
use crate::tools::{Group, Tool};
use wobble_contracts::host::Request;
use wobble_core::Vec2;
use wobble_kit::widgets::{NameField, Notice};

impl Sandbox {
    /// Handles a widget in each frame that it is held.
    pub(crate) fn hold(&mut self, action: Action, point: Vec2, fraction: f32) -> EditResult {
        let workspace = &mut self.workspace;
        match action {
            Action::Command(command) => {
                self.held[command as usize] = self.held[command as usize].max(1);
                if matches!(command, Command::DriveLeft | Command::DriveRight) {
                    workspace.press_pedal();
                }
            }
            Action::Inspect(change) if change.is_slider() => change.make(fraction, workspace)?,
            Action::Adjust(dial) => dial.set(fraction, workspace)?,
            Action::Parameter(parameter) => workspace
                .editor
                .edit(|draft| draft.scene.world[parameter] = parameter.value_at(fraction))?,
            Action::SetWidth => {
                let width = World::width_at(fraction, workspace.scene().min_width());
                workspace.set_width(width)?
            }
            Action::Scrub => {
                let frames = workspace.simulation().timeline().frames() as f32 * (1.0 - fraction);
                workspace.rewind((frames + 0.5) as usize)?;
            }
            Action::Map => {
                let map = self.panel.widgets.iter().find(|widget| widget.action == Some(action));
                let world = workspace.scene().world.area();
                if let Some(map) = map {
                    workspace.look_at(
                        world.middle()
                            + (point - map.area.middle())
                                * (1.0 / Viewport::fitting(world, map.area).zoom),
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Handles a click on a widget.
    pub(crate) fn choose(&mut self, action: Action) -> EditResult {
        let workspace = &mut self.workspace;
        let tools = &mut self.tools;
        workspace.effects.click();
        match action {
            Action::Command(command) => self.run_command(command)?,
            Action::OpenTray(group) if self.ui_state == UiState::Tray(group) => {
                self.ui_state = UiState::Scene
            }
            Action::OpenTray(group) => {
                self.ui_state = UiState::Tray(group);
                self.tip = None;
                tools.last_used_in(group).map_or(Ok(()), |tool| tools.pick(tool, workspace))?;
            }
            Action::OpenPage(page) => self.open_page(page)?,
            Action::Close => self.ui_state = UiState::Scene,
            Action::Leave => self.files.requests.push(Request::Menu),
            Action::Pick(tool) => self.pick(tool)?,
            Action::PickKind(kind) => {
                tools.kind = kind;
                self.pick(Tool::Sized)?;
            }
            Action::SetWeight(weight) => tools.material.weight = weight,
            Action::ToggleJelly => tools.material = tools.material.with_jelly_toggled(),
            Action::Inspect(change) if !change.is_slider() => change.make(0.0, workspace)?,
            Action::DeleteSelected => {
                if let Some(thing) = workspace.selected.take() {
                    workspace.editor.edit(|draft| draft.remove(thing))?;
                }
            }
            Action::Home => workspace.go_home(),
            Action::SetStart => {
                workspace.editor.edit(|draft| draft.set_start())?;
                self.start_notice.show("Reset comes back to here.");
            }
            Action::Edges(edges) => workspace.editor.edit(|draft| {
                draft.scene.world.edges = edges;
                draft.make_way();
            })?,
            Action::Toggle(switch) => {
                workspace.preferences[switch] ^= true;
                self.files.settings_changed();
            }
            Action::Rebind(command) => self.ui_state = UiState::Binding(command),
            Action::ResetKeys => self.ui_state = UiState::Asking(Question::ResetKeys),
            Action::Start(preset) => {
                self.open(preset.scene())?;
                self.tip = preset.tip();
            }
            Action::Card(index) => self.choose_card(index)?,
            Action::ToggleDeleting if self.ui_state == UiState::Deleting => {
                self.ui_state = UiState::Menu(Page::Saved)
            }
            Action::ToggleDeleting => self.ui_state = UiState::Deleting,
            Action::Name => match &mut self.ui_state {
                UiState::Naming(name) => name.tap(),
                _ => {
                    self.ui_state = UiState::Naming(NameField::with_selected(self.suggested_name()))
                }
            },
            Action::Type(key) => self.type_in(key),
            Action::Save => self.save(),
            Action::Confirm => self.confirm(),
            Action::Back => self.go_back()?,
            Action::Inspect(_)
            | Action::Adjust(_)
            | Action::Preview(_)
            | Action::Parameter(_)
            | Action::SetWidth
            | Action::Scrub
            | Action::Map => {}
        }
        Ok(())
    }

    /// Runs a command once.
    pub(crate) fn run_command(&mut self, command: Command) -> EditResult {
        let workspace = &mut self.workspace;
        let tools = &mut self.tools;
        match command {
            Command::Pause => workspace.is_paused ^= true,
            Command::Slow => workspace.is_slow ^= true,
            Command::Step => {
                workspace.is_paused = true;
                workspace.tick(Default::default(), 0)?;
            }
            Command::Reset => tools.cancel_gesture(workspace).and(workspace.restart())?,
            Command::Undo => self.travel(Travel::Undo)?,
            Command::Redo => self.travel(Travel::Redo)?,
            Command::NextTool => self.pick(self.tools.tool.next())?,
            Command::More if self.ui_state.page().is_some() => self.ui_state = UiState::Scene,
            Command::More => self.open_page(self.last_page)?,
            Command::DriveLeft | Command::DriveRight => workspace.press_pedal(),
            Command::ZoomOut | Command::ZoomIn => {}
        }
        Ok(())
    }

    fn travel(&mut self, way: Travel) -> EditResult {
        let document = self.workspace.editor.document();
        self.tools.cancel_gesture(&mut self.workspace)?;
        self.workspace.travel(way)?;
        self.start_notice = Notice::default();
        // A tip is about the scene that it came with.
        self.tip = self.tip.filter(|_| document == self.workspace.editor.document());
        Ok(())
    }

    /// Handles B and Escape, which close whatever was opened last.
    pub(crate) fn go_back(&mut self) -> EditResult {
        self.ui_state = self.ui_state.parent();
        self.workspace.selected = None;
        self.tools.cancel_gesture(&mut self.workspace)
    }

    pub(super) fn pick(&mut self, tool: Tool) -> EditResult {
        // The View tray stays open, because it also has the zoom buttons and the map.
        if self.ui_state != UiState::Tray(Group::View) {
            self.ui_state = UiState::Scene;
        }
        self.tip = None;
        self.tools.pick(tool, &mut self.workspace)
    }

    fn open_page(&mut self, page: Page) -> EditResult {
        self.ui_state = UiState::Menu(page);
        self.last_page = page;
        if page == Page::Saved {
            self.files.list_scenes();
        }
        self.tools.cancel_gesture(&mut self.workspace)
    }
}
