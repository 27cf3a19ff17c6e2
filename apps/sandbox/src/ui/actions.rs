//! Handles widget actions and hotkey commands.

use super::{Action, CARDS, Page, UiState};
use crate::Sandbox;
use crate::camera::Viewport;
use crate::choice::Choice;
use crate::editor::{EditResult, Travel};
use crate::preferences::{Command, Preferences};
use crate::scene::{Scene, World};
use crate::tools::{Group, Tool};
use alloc::string::String;
use wobble_contracts::host::Request;
use wobble_core::Vec2;
use wobble_kit::storage::Content;
use wobble_kit::widgets::NameField;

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
            Action::Parameter(parameter) => workspace
                .editor
                .edit(|draft| draft.scene.world[parameter] = parameter.value_at(fraction))?,
            Action::SetWidth => {
                let width = World::width_at(fraction, workspace.scene().min_width());
                workspace.editor.edit(|draft| draft.scene.world.size.x = width)?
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
            Action::ToggleJelly => tools.material.is_jelly ^= true,
            Action::Inspect(change) if !change.is_slider() => change.make(0.0, workspace)?,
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
            Action::ResetKeys => {
                workspace.preferences.hotkeys = Preferences::default().hotkeys;
                self.files.settings_changed();
            }
            Action::Start(preset) => {
                self.open(preset.scene())?;
                self.tip = preset.tip();
            }
            Action::Card(index) if self.ui_state == UiState::Deleting => {
                self.files.folder.remove(index, &mut self.files.requests);
                self.ui_state = UiState::Menu(Page::Saved);
            }
            Action::Card(index) => self.open_card(index)?,
            Action::TurnPage(first) => self.first_card = first,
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
            Action::Inspect(_)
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
        // A tip is about the scene that it came with.
        self.tip = self.tip.filter(|_| document == self.workspace.editor.document());
        Ok(())
    }

    /// Handles B and Escape, which close whatever was opened last.
    pub(crate) fn go_back(&mut self) -> EditResult {
        self.ui_state = match (&self.ui_state, self.ui_state.page()) {
            (UiState::Menu(_), _) | (_, None) => UiState::Scene,
            (_, Some(page)) => UiState::Menu(page),
        };
        self.workspace.selected = None;
        self.tools.cancel_gesture(&mut self.workspace)
    }

    fn pick(&mut self, tool: Tool) -> EditResult {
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
            self.files.folder.refresh(&mut self.files.requests);
        }
        self.tools.cancel_gesture(&mut self.workspace)
    }

    fn open(&mut self, scene: Scene) -> EditResult {
        let was_edited = self.workspace.editor.version() != self.opened_version;
        let document = self.workspace.editor.document();
        self.files.protect_before_opening(&self.workspace);
        self.workspace.open(scene)?;
        if was_edited && document != self.workspace.editor.document() {
            self.notice.show("Undo brings back what you had.");
        }
        // Every tip assumes this tool, which both draws and picks things up.
        self.pick(Tool::Draw)?;
        self.tip = self.workspace.wheel().map(|_| "Hold a yellow arrow, L or R to drive");
        self.opened_version = self.workspace.editor.version();
        Ok(())
    }

    fn open_card(&mut self, index: usize) -> EditResult {
        let Some(entry) = self.files.folder.entries().get(index) else { return Ok(()) };
        match &entry.content {
            Content::Read(scene) => {
                self.open(Scene { name: Scene::shortened(&entry.name), ..scene.clone() })?
            }
            Content::Unreadable(reason) => self.notice.show(reason),
            Content::Unread | Content::Awaited => {}
        }
        Ok(())
    }

    /// The scene's name, or an unused one if it has none.
    fn suggested_name(&self) -> String {
        let name = &self.workspace.scene().name;
        if name.is_empty() { self.files.folder.free_name("Scene") } else { name.clone() }
    }

    pub(crate) fn type_in(&mut self, key: char) {
        let UiState::Naming(name) = &mut self.ui_state else { return };
        match key {
            '\n' => self.save(),
            '\u{1b}' => self.ui_state = UiState::Menu(Page::Saved),
            _ if name.is_selected() || name.name().is_empty() => {
                name.type_in(key.to_ascii_uppercase())
            }
            _ => name.type_in(key),
        }
    }

    fn save(&mut self) {
        let UiState::Naming(name) = &self.ui_state else { return };
        let scene = Scene { name: name.name().into(), ..self.workspace.document() };
        match self.files.folder.save(&scene.name, &scene, &mut self.files.requests) {
            Ok(()) => self.ui_state = UiState::Menu(Page::Saved),
            Err(reason) => self.notice.show(&reason),
        }
    }

    /// Loads the visible thumbnails, one each frame.
    pub(crate) fn load_thumbnails(&mut self) {
        let last = self.files.folder.entries().len().saturating_sub(1);
        self.first_card = self.first_card.min(last - last % CARDS);
        let count = if self.ui_state.page() == Some(Page::Saved) { CARDS } else { 0 };
        self.files
            .folder
            .load_visible(self.first_card..self.first_card + count, &mut self.files.requests);
        if self.ui_state.page() == Some(Page::Toys) {
            self.art.build_next_preset();
        }
    }
}
