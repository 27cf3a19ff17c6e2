//! Wobble's core as an [`Engine`], reached only through its byte-level ops.

use crate::Engine;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use wobble_contracts::wire::EVENT_WORDS;
use wobble_core::{
    Capacity, Handle, LayoutBox, ParticlePose, Physics, Pose, Surface, ViewId, Views, ops, vec2,
};

const CAPACITY: Capacity = Capacity::new()
    .bodies(4096)
    .colliders(256)
    .zones(256)
    .emitters(256)
    .worlds(256)
    .contacts(8 * 4096)
    .joints(4096)
    .parts(8192);

/// Wobble's core, and a flat list of nodes.
#[derive(Debug)]
pub struct Wobble {
    /// The core.
    pub physics: Box<Physics>,
    nodes: Nodes,
}

impl Wobble {
    /// An empty engine of a given size.
    pub fn new(capacity: Capacity) -> Self {
        Self { physics: Physics::boxed(capacity), nodes: Nodes(Vec::new()) }
    }
}

/// Holds 4,096 bodies, as many joints, 32,768 contacts, 8,192 parts, and 256 of each other kind.
impl Default for Wobble {
    fn default() -> Self {
        Self::new(CAPACITY)
    }
}

fn bytes(words: &[f64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Engine for Wobble {
    fn set_rate(&mut self, rate: u32) -> Result<(), String> {
        self.physics.set_tick_rate(rate).map_err(|error| error.to_string())
    }

    fn tick(&mut self) {
        self.physics.tick(&mut self.nodes);
    }

    fn create_node(&mut self) -> u32 {
        self.nodes.0.push(Some(Node { layout: None, pose: Pose::REST, opacity: 1.0 }));
        self.nodes.0.len() as u32
    }

    /// Edges snap to whole pixels, as they do in PocketJS's layout.
    fn place_node(&mut self, node: u32, surface: Surface, [x, y, width, height]: [f32; 4]) {
        let snap = |x, y| vec2(libm::roundf(x), libm::roundf(y));
        let top_left = snap(x, y);
        let bottom_right = snap(x + width, y + height);
        if let Some(node) = self.nodes.get_mut(ViewId(node)) {
            node.layout = Some(LayoutBox::new(surface, top_left, bottom_right - top_left));
        }
    }

    fn remove_node(&mut self, node: u32) {
        if let Some(node) = self.nodes.0.get_mut(Nodes::index(ViewId(node))) {
            *node = None;
        }
    }

    fn pose(&self, node: u32) -> Option<[f32; 8]> {
        let &Node { pose, opacity, .. } = self.nodes.get(ViewId(node))?;
        let Pose { translation, rotation, skew_x, scale, origin_y, .. } = pose;
        Some([translation.x, translation.y, rotation, skew_x, scale.x, scale.y, origin_y, opacity])
    }

    fn create(&mut self, kind: u32, params: &[f64]) -> u32 {
        ops::create(&mut self.physics, kind, &bytes(params)).unwrap_or(Handle::NONE).0
    }

    fn apply(&mut self, records: &[f64]) {
        ops::apply(&mut self.physics, &bytes(records));
    }

    fn destroy(&mut self, handle: u32) {
        ops::destroy(&mut self.physics, Handle(handle), &mut self.nodes);
    }

    fn events(&mut self) -> Vec<[f64; EVENT_WORDS]> {
        let words = |record: ops::EventRecord| {
            core::array::from_fn(|index| f64::from_le_bytes(record.as_chunks().0[index]))
        };
        ops::events(&mut self.physics).map(words).collect()
    }

    fn query(&self, query: u32, handle: u32, arguments: [f64; 4]) -> f64 {
        ops::query(&self.physics, query, Handle(handle), arguments)
    }
}

#[derive(Debug)]
struct Node {
    layout: Option<LayoutBox>,
    pose: Pose,
    opacity: f32,
}

/// A node's id is its index plus one. A removed node is `None`.
#[derive(Debug)]
struct Nodes(Vec<Option<Node>>);

impl Nodes {
    fn index(view: ViewId) -> usize {
        view.0.wrapping_sub(1) as usize
    }

    fn get(&self, view: ViewId) -> Option<&Node> {
        self.0.get(Self::index(view))?.as_ref()
    }

    fn get_mut(&mut self, view: ViewId) -> Option<&mut Node> {
        self.0.get_mut(Self::index(view))?.as_mut()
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
        }
    }
}
