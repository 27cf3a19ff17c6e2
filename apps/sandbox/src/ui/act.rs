//! What widgets and hotkeys do.

use super::{Action, CARDS, Page, Showing};
use crate::Sandbox;
use crate::camera::Lens;
use crate::choice::Choice;
use crate::editor::Outcome;
use crate::preferences::{Command, Preferences};
use crate::scene::{Scene, World};
use crate::tools::{Group, Tool};
use alloc::string::String;
use wobble_contracts::host::Request;
use wobble_core::Vec2;
use wobble_kit::History;
use wobble_kit::storage::Content;
use wobble_kit::widgets::NameField;

impl Sandbox {
    /// What a widget does for as long as it is held.
    pub(crate) fn hold(&mut self, action: Action, point: Vec2, fraction: f32) -> Outcome {
        let play = &mut self.play;
        match action {
            Action::Do(command) => {
                self.held[command as usize] = self.held[command as usize].max(1);
                if matches!(command, Command::DriveLeft | Command::DriveRight) {
                    play.press_pedal();
                }
            }
            Action::Alter(change) if change.is_slider() => change.make(fraction, play)?,
            Action::Dial(dial) => {
                play.editor.edit(|draft| draft.scene.world[dial] = dial.value_at(fraction))?
            }
            Action::Widen => {
                let width = World::width_at(fraction, play.scene().least_width());
                play.editor.edit(|draft| draft.scene.world.size.x = width)?
            }
            Action::Scrub => {
                play.is_paused = true;
                play.meter.clear();
                let frames = play.stage().timeline().frames() as f32 * (1.0 - fraction);
                play.editor.stage.scrub((frames + 0.5) as usize)?;
            }
            Action::Map => {
                let map = self.panel.widgets.iter().find(|widget| widget.action == Some(action));
                let world = play.scene().world.area();
                if let Some(map) = map {
                    play.look_at(
                        world.middle()
                            + (point - map.area.middle())
                                * (1.0 / Lens::fitting(world, map.area).zoom),
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What a widget does when it is let go.
    pub(crate) fn choose(&mut self, action: Action) -> Outcome {
        let play = &mut self.play;
        let tools = &mut self.tools;
        play.effects.click();
        match action {
            Action::Do(command) => self.obey(command)?,
            Action::OpenTray(group) if self.showing == Showing::Tray(group) => {
                self.showing = Showing::Scene
            }
            Action::OpenTray(group) => {
                self.showing = Showing::Tray(group);
                self.tip = None;
                tools.favourite(group).map_or(Ok(()), |tool| tools.pick(tool, play))?;
            }
            Action::OpenPage(page) => self.open_page(page)?,
            Action::Close => self.showing = Showing::Scene,
            Action::Leave => self.files.requests.push(Request::Menu),
            Action::Pick(tool) => self.pick(tool)?,
            Action::PickKind(kind) => {
                tools.kind = kind;
                self.pick(Tool::Sized)?;
            }
            Action::Weigh(weight) => tools.stuff.weight = weight,
            Action::Jellify => tools.stuff.is_jelly ^= true,
            Action::Alter(change) if !change.is_slider() => change.make(0.0, play)?,
            Action::Home => play.go_home(),
            Action::StartHere => {
                play.editor.edit(|draft| draft.settle_all())?;
                self.notice.show("Reset now comes back to here.");
            }
            Action::Edges(edges) => play.editor.edit(|draft| draft.scene.world.edges = edges)?,
            Action::Toggle(switch) => {
                play.preferences[switch] ^= true;
                self.files.touch_settings();
            }
            Action::Rebind(command) => self.showing = Showing::Binding(command),
            Action::UsualKeys => {
                play.preferences.hotkeys = Preferences::default().hotkeys;
                self.files.touch_settings();
            }
            Action::Start(preset) => {
                self.open(preset.scene())?;
                self.tip = preset.tip();
            }
            Action::Card(index) if self.showing == Showing::Weeding => {
                self.files.folder.remove(index, &mut self.files.requests);
                self.showing = Showing::Sheet(Page::Saved);
            }
            Action::Card(index) => self.open_card(index)?,
            Action::Leaf(first) => self.first_card = first,
            Action::Weed if self.showing == Showing::Weeding => {
                self.showing = Showing::Sheet(Page::Saved)
            }
            Action::Weed => self.showing = Showing::Weeding,
            Action::Name => match &mut self.showing {
                Showing::Naming(name) => name.tap(),
                _ => self.showing = Showing::Naming(NameField::with_selected(self.likely_name())),
            },
            Action::Type(key) => self.type_in(key),
            Action::Save => self.save(),
            Action::Alter(_) | Action::Dial(_) | Action::Widen | Action::Scrub | Action::Map => {}
        }
        Ok(())
    }

    /// What a command does once, when it is given.
    pub(crate) fn obey(&mut self, command: Command) -> Outcome {
        let play = &mut self.play;
        let tools = &mut self.tools;
        match command {
            Command::Pause => play.is_paused ^= true,
            Command::Slow => play.is_slow ^= true,
            Command::Step => {
                play.is_paused = true;
                play.tick(Default::default(), 0)?;
            }
            Command::Reset => tools.abandon(play).and(play.restart())?,
            Command::Undo => tools.abandon(play).and(play.travel(History::undo))?,
            Command::Redo => tools.abandon(play).and(play.travel(History::redo))?,
            Command::NextTool => self.pick(self.tools.tool.next())?,
            Command::More if self.showing.page().is_some() => self.showing = Showing::Scene,
            Command::More => self.open_page(self.last_page)?,
            Command::DriveLeft | Command::DriveRight => play.press_pedal(),
            Command::ZoomOut | Command::ZoomIn => {}
        }
        Ok(())
    }

    /// What B does: it closes whatever was opened last.
    pub(crate) fn go_back(&mut self) -> Outcome {
        self.showing = match (&self.showing, self.showing.page()) {
            (Showing::Sheet(_), _) | (_, None) => Showing::Scene,
            (_, Some(page)) => Showing::Sheet(page),
        };
        self.play.chosen = None;
        self.tools.abandon(&mut self.play)
    }

    fn pick(&mut self, tool: Tool) -> Outcome {
        // The view's tray has more to offer than its tools.
        if self.showing != Showing::Tray(Group::View) {
            self.showing = Showing::Scene;
        }
        self.tip = None;
        self.tools.pick(tool, &mut self.play)
    }

    fn open_page(&mut self, page: Page) -> Outcome {
        self.showing = Showing::Sheet(page);
        self.last_page = page;
        if page == Page::Saved {
            self.files.folder.refresh(&mut self.files.requests);
        }
        self.tools.abandon(&mut self.play)
    }

    fn open(&mut self, scene: Scene) -> Outcome {
        if self.play.editor.version() != self.opened_version {
            self.notice.show("Undo brings back what you had.");
        }
        self.showing = Showing::Scene;
        self.files.make_way(&self.play, &scene);
        self.play.open(scene)?;
        self.tip = self.play.wheel().map(|_| "Hold a yellow arrow, L or R to drive");
        self.opened_version = self.play.editor.version();
        Ok(())
    }

    fn open_card(&mut self, index: usize) -> Outcome {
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

    /// The scene's own name, or else one that is free.
    fn likely_name(&self) -> String {
        let name = &self.play.scene().name;
        if name.is_empty() { self.files.folder.free_name("Scene") } else { name.clone() }
    }

    pub(crate) fn type_in(&mut self, key: char) {
        let Showing::Naming(name) = &mut self.showing else { return };
        match key {
            '\n' => self.save(),
            '\u{1b}' => self.showing = Showing::Sheet(Page::Saved),
            _ if name.is_selected() || name.name().is_empty() => {
                name.type_in(key.to_ascii_uppercase())
            }
            _ => name.type_in(key),
        }
    }

    fn save(&mut self) {
        let Showing::Naming(name) = &self.showing else { return };
        let scene = Scene { name: name.name().into(), ..self.play.document() };
        match self.files.folder.save(&scene.name, &scene, &mut self.files.requests) {
            Ok(()) => self.showing = Showing::Sheet(Page::Saved),
            Err(reason) => self.notice.show(&reason),
        }
    }

    /// Has ready the thumbnails that are visible, one more each frame.
    pub(crate) fn fetch_cards(&mut self) {
        let last = self.files.folder.entries().len().saturating_sub(1);
        self.first_card = self.first_card.min(last - last % CARDS);
        let count = if self.showing.page() == Some(Page::Saved) { CARDS } else { 0 };
        self.files
            .folder
            .load_visible(self.first_card..self.first_card + count, &mut self.files.requests);
        if self.showing.page() == Some(Page::Toys) {
            self.art.build_a_preset();
        }
    }
}
