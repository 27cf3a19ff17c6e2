//! Puts a drawing that was never saved among the saved scenes, when another takes its place.

use crate::Preset;
use crate::scene::Scene;
use alloc::{collections::VecDeque, format, string::String, string::ToString, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::host::{Message, Path, Request};

#[derive(Debug)]
pub struct Rescue {
    folder: &'static str,
    /// Each with its [`fingerprint`].
    waiting: VecDeque<(Scene, u64)>,
    step: Step,
    /// The [`fingerprint`]s of scenes that can be had again.
    safe: Vec<u64>,
}

/// What has been asked of the host, for the first scene that waits.
#[derive(Debug)]
enum Step {
    Idle,
    /// For the saved scene of its name, which may be just the same.
    Comparing(Path),
    /// For the names that are taken.
    Listing,
    Saving(Path, String),
}

/// Of what was made, whatever its name and its view. It is taken of the text, which does not change
/// by being saved and read, as the shapes' ids do.
fn fingerprint(Scene { world, shapes, joints, terrain, .. }: &Scene) -> u64 {
    let (shapes, joints, terrain) = (shapes.clone(), joints.clone(), terrain.clone());
    let bare = Scene { world: *world, shapes, joints, terrain, ..Scene::new("", world.size) };
    StateHasher::new().add(&bare.to_string()).finish()
}

impl Rescue {
    pub const fn new(folder: &'static str) -> Self {
        Self { folder, waiting: VecDeque::new(), step: Step::Idle, safe: Vec::new() }
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Notes that a scene is a preset, or has a file.
    pub fn note_safe(&mut self, scene: &Scene) {
        self.safe.push(fingerprint(scene));
    }

    /// Takes a scene that is about to be replaced, if there is anything in it to lose.
    pub fn take(&mut self, scene: Scene) {
        let mark = fingerprint(&scene);
        let is_preset =
            || Preset::called(&scene.name).is_some_and(|it| fingerprint(&it.scene()) == mark);
        let is_blank = scene.shapes.is_empty() && scene.terrain.is_empty();
        if !(is_blank || self.safe.contains(&mark) || is_preset()) {
            self.waiting.push_back((scene, mark));
        }
    }

    /// Starts on the next scene. Call it every frame.
    pub fn go_on(&mut self, requests: &mut Vec<Request>) {
        if let (Step::Idle, Some((scene, _))) = (&self.step, self.waiting.front()) {
            match self.file(&scene.name) {
                Some(twin) => {
                    requests.push(Request::Load(twin.clone()));
                    self.step = Step::Comparing(twin);
                }
                None => self.list(requests),
            }
        }
    }

    /// Takes a message, and says what the player should know of it.
    pub fn hear(&mut self, message: &Message, requests: &mut Vec<Request>) -> Option<String> {
        let (scene, mark) = self.waiting.front()?;
        match (&self.step, message) {
            (Step::Comparing(twin), Message::Loaded(path, text))
                if path == twin && text.parse().is_ok_and(|it| fingerprint(&it) == *mark) =>
            {
                self.finish(true);
            }
            (
                Step::Comparing(twin),
                Message::Loaded(path, _) | Message::Missing(path) | Message::Failed(path, _),
            ) if path == twin => {
                self.list(requests);
            }
            (Step::Listing, Message::Listed(folder, files)) if folder.as_str() == self.folder => {
                let is_free = |name: &String| {
                    !files.iter().any(|it| it.eq_ignore_ascii_case(&format!("{name}.txt")))
                };
                let name = (1..).map(|number: u32| format!("Unsaved {number}")).find(is_free)?;
                let (file, text) =
                    (self.file(&name)?, Scene { name: name.clone(), ..scene.clone() }.to_string());
                requests.push(Request::Save(file.clone(), text));
                self.step = Step::Saving(file, name);
            }
            (Step::Saving(file, name), Message::Done(path)) if path == file => {
                let news = format!("What you had is on the Saved page, as \"{name}\".");
                requests.extend(Path::new(self.folder).map(Request::List));
                self.finish(true);
                return Some(news);
            }
            (step, Message::Failed(path, cause)) if step.is_about(path, self.folder) => {
                self.finish(false);
                return Some(format!("Can't keep what you had: {cause}. Undo brings it back."));
            }
            _ => {}
        }
        None
    }

    fn file(&self, name: &str) -> Option<Path> {
        Path::new(format!("{}/{name}.txt", self.folder)).ok()
    }

    fn list(&mut self, requests: &mut Vec<Request>) {
        requests.extend(Path::new(self.folder).map(Request::List));
        self.step = Step::Listing;
    }

    fn finish(&mut self, is_safe: bool) {
        self.safe.extend(self.waiting.pop_front().filter(|_| is_safe).map(|(_, mark)| mark));
        self.step = Step::Idle;
    }
}

impl Step {
    fn is_about(&self, path: &Path, folder: &str) -> bool {
        match self {
            Self::Idle => false,
            Self::Comparing(file) | Self::Saving(file, _) => path == file,
            Self::Listing => path.as_str() == folder,
        }
    }
}

impl StateHash for Rescue {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.waiting.len() as u32).add(&self.safe);
    }
}
