//! The views that a script lays out.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use wobble_core::{LayoutBox, ParticlePose, Pose, ViewId, Views, vec2};

/// A view: what the script and the engine have said about it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Its box, while it is laid out.
    pub layout: Option<LayoutBox>,
    /// Its last pose, as a body's view or a particle's.
    pub pose: Pose,
    /// Zero for an idle particle.
    pub opacity: f32,
    /// Whether an emitter poses it.
    pub is_particle: bool,
}

impl Node {
    const NEW: Self = Self { layout: None, pose: Pose::REST, opacity: 1.0, is_particle: false };
}

#[derive(Debug, Default)]
pub(crate) struct Nodes {
    /// Those of `node` statements. An id is an index plus one, and a removed node is `None`.
    created: Vec<Option<Node>>,
    /// Those of a recording, which have a toolkit's own ids.
    recorded: BTreeMap<ViewId, Node>,
}

impl Nodes {
    fn index(view: ViewId) -> usize {
        view.0.wrapping_sub(1) as usize
    }

    pub fn create(&mut self) -> ViewId {
        self.created.push(Some(Node::NEW));
        ViewId(self.created.len() as u32)
    }

    pub fn remove(&mut self, view: ViewId) {
        if let Some(node) = self.created.get_mut(Self::index(view)) {
            *node = None;
        }
    }

    /// A recording's view, which exists from its first mention.
    pub fn recorded(&mut self, view: ViewId) -> &mut Node {
        self.recorded.entry(view).or_insert(Node::NEW)
    }

    pub fn all(&self) -> impl Iterator<Item = &Node> {
        self.created.iter().flatten().chain(self.recorded.values())
    }

    pub fn get(&self, view: ViewId) -> Option<&Node> {
        self.created.get(Self::index(view)).map_or_else(|| self.recorded.get(&view), Option::as_ref)
    }

    pub fn get_mut(&mut self, view: ViewId) -> Option<&mut Node> {
        let created = self.created.get_mut(Self::index(view));
        created.map_or_else(|| self.recorded.get_mut(&view), Option::as_mut)
    }
}

impl Views for Nodes {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        self.get(view)?.layout
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        if let Some(node) = self.get_mut(view) {
            node.pose = *pose;
            node.opacity = pose.opacity;
        }
    }

    fn set_particle(&mut self, view: ViewId, particle: Option<&ParticlePose>) {
        let Some(node) = self.get_mut(view) else { return };
        node.is_particle = true;
        node.opacity = particle.map_or(0.0, |particle| particle.opacity);
        if let Some(particle) = particle {
            node.pose.translation = particle.translation;
            node.pose.rotation = particle.rotation;
            node.pose.scale = vec2(particle.scale, particle.scale);
        }
    }

    fn release(&mut self, view: ViewId) {
        if let Some(node) = self.get_mut(view) {
            node.pose = Pose::REST;
            node.opacity = 1.0;
            node.is_particle = false;
        }
    }
}
