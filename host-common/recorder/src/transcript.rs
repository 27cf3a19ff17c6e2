//! A recording that is being written.

use crate::Recording;
use crate::statements::{Names, Statements, Word};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};
use base64::{Engine, engine::general_purpose::STANDARD};
use core::fmt::Write;
use wobble_core::{Handle, LayoutBox, Physics, REVISION, Storage, ViewId};

/// The version of the format.
const VERSION: u32 = 1;
/// The bytes of a snapshot on one line.
const BYTES_PER_LINE: usize = 3072;
/// The most characters of a label that go into a view's name.
const MAX_NAME: usize = 24;
/// The most characters of free text. Escaped, they still fit the limit for a line.
const MAX_TEXT: usize = 1 << 16;

#[derive(Debug)]
pub struct Transcript {
    /// It has no line feed at its end.
    tape: String,
    hashes: String,
    ticks: u32,
    /// A run of `tick` or `events` that has yet to be written, and its count.
    run: Option<(&'static str, u32)>,
    names: Names,
    /// The layouts that a replay has at this point.
    layouts: BTreeMap<ViewId, LayoutBox>,
}

impl Transcript {
    pub fn start(physics: &Physics) -> Self {
        let mut transcript = Self {
            tape: format!("wobble-recording {VERSION} core={REVISION}\n{}", capacity(physics)),
            hashes: format!("wobble-hashes v1 core={REVISION} revision={VERSION} app=recording\n"),
            ticks: 0,
            run: None,
            names: Names::default(),
            layouts: BTreeMap::new(),
        };
        if physics.state_hash() != Storage::<0, 0, 0, 0, 0, 0>::new().state_hash() {
            transcript.snapshot(physics);
        }
        transcript
    }

    pub fn finish(mut self) -> Recording {
        let ticks = self.ticks;
        self.line("end", &[&ticks]);
        Recording { tape: self.tape + "\n", hashes: self.hashes }
    }

    pub fn line(&mut self, keyword: &str, words: &[&dyn Word]) {
        self.end_run();
        let mut out = Statements::about(Handle::NONE, &self.names);
        out.line(keyword, words);
        self.tape += &out.text;
    }

    /// A line that ends in the user's own text.
    pub fn text(&mut self, keyword: &str, text: &str) {
        let escape =
            |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
        let text: String = text.chars().take(MAX_TEXT).map(escape).collect();
        self.line(keyword, &[&text.as_str()]);
    }

    /// Writes a call that has just changed `subject`, or failing that the whole new state.
    pub fn call(
        &mut self,
        physics: &Physics,
        subject: Handle,
        encode: impl FnOnce(&mut Statements<'_>) -> Option<()>,
    ) {
        self.end_run();
        let is_new = self.names.objects.insert(subject);
        let mut out = Statements::about(subject, &self.names);
        match encode(&mut out) {
            Some(()) => self.tape += &out.text,
            None => {
                if is_new {
                    self.names.objects.remove(&subject);
                }
                self.snapshot(physics);
            }
        }
    }

    pub fn snapshot(&mut self, physics: &Physics) {
        let mut bytes = vec![0; physics.snapshot_len()];
        let length = physics.save(&mut bytes).expect("the buffer has the snapshot's own length");
        for chunk in bytes[..length].chunks(BYTES_PER_LINE) {
            self.line("bytes", &[&STANDARD.encode(chunk).as_str()]);
        }
        self.line("load", &[]);
        for object in objects(physics) {
            if self.names.objects.insert(object) {
                self.line("object", &[&object, &object.0]);
            }
        }
    }

    pub fn name_view(&mut self, view: ViewId, label: &str) {
        let letters =
            label.chars().take(MAX_NAME).map(|it| if it.is_alphanumeric() { it } else { '_' });
        let name = format!("{}_{}", letters.collect::<String>(), view.0);
        self.text(&format!("view {name} {}", view.0), &format!("\"{label}\""));
        self.names.views.insert(view, name);
    }

    pub fn viewport(&mut self, LayoutBox { surface, position, size, .. }: LayoutBox) {
        self.line("viewport", &[&surface, &size, &position]);
    }

    /// Notes a view's layout for the tick that is written next.
    pub fn layout(&mut self, view: ViewId, layout: Option<LayoutBox>) {
        let before = match layout {
            Some(layout) => self.layouts.insert(view, layout),
            None => self.layouts.remove(&view),
        };
        // NaN is not equal to itself.
        let bits = |LayoutBox { surface, position, size, .. }| {
            (surface, [position.x, position.y, size.x, size.y].map(f32::to_bits))
        };
        match layout {
            _ if layout.map(bits) == before.map(bits) => {}
            Some(it) => self.line("layout", &[&view, &it.surface, &it.position, &it.size]),
            None => self.line("layout", &[&view, &"none"]),
        }
    }

    pub fn tick(&mut self, state: u64) {
        self.extend_run("tick");
        let _ = writeln!(self.hashes, "{} {state:016x} {:016x}", self.ticks, 0);
        self.ticks = self.ticks.saturating_add(1);
    }

    pub fn take_event(&mut self) {
        self.extend_run("events");
    }

    fn extend_run(&mut self, keyword: &'static str) {
        if self.run.is_some_and(|(current, _)| current != keyword) {
            self.end_run();
        }
        self.run.get_or_insert((keyword, 0)).1 += 1;
    }

    fn end_run(&mut self) {
        if let Some((keyword, count)) = self.run.take() {
            let _ = write!(self.tape, "\n{keyword} {count}");
        }
    }
}

fn capacity(physics: &Physics) -> String {
    let room = physics.capacity();
    let counts = [
        ("worlds", room.worlds),
        ("bodies", room.bodies),
        ("colliders", room.colliders),
        ("zones", room.zones),
        ("emitters", room.emitters),
        ("events", room.events),
        #[cfg(feature = "solid")]
        ("contacts", room.contacts),
        #[cfg(feature = "solid")]
        ("joints", room.joints),
        #[cfg(feature = "solid")]
        ("parts", room.parts),
        #[cfg(feature = "soft")]
        ("softBodies", room.soft_bodies),
        #[cfg(feature = "soft")]
        ("drops", room.drops),
    ];
    counts.iter().fold("capacity".into(), |line, (kind, count)| format!("{line} {kind}={count}"))
}

fn objects(physics: &Physics) -> Vec<Handle> {
    let mut objects = Vec::new();
    for (world, _) in physics.worlds() {
        objects.push(world.into());
        objects.extend(physics.bodies(world).map(|(id, _)| Handle::from(id)));
        objects.extend(physics.colliders(world).map(|(id, _)| Handle::from(id)));
        objects.extend(physics.zones(world).map(|(id, _)| Handle::from(id)));
        objects.extend(physics.emitters(world).map(|(id, _)| Handle::from(id)));
        #[cfg(feature = "solid")]
        objects.extend(physics.joints(world).map(|(id, _)| Handle::from(id)));
    }
    objects
}
