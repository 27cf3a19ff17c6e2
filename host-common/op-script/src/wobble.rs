//! Wobble's core as an [`Engine`], reached only through its byte-level ops.

use crate::Engine;
use crate::nodes::{Node, Nodes};
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use wobble_contracts::wire::EVENT_WORDS;
use wobble_core::{Capacity, Handle, LayoutBox, Physics, Pose, Surface, ViewId, ops, vec2};

pub(crate) const CAPACITY: Capacity = Capacity::new()
    .bodies(4096)
    .colliders(256)
    .zones(256)
    .emitters(256)
    .worlds(256)
    .contacts(8 * 4096)
    .joints(4096)
    .parts(8192)
    .soft_bodies(64)
    .drops(4096);

/// Wobble's core, and a flat list of nodes.
#[derive(Debug)]
pub struct Wobble {
    /// The core.
    pub physics: Box<Physics>,
    pub(crate) nodes: Nodes,
}

impl Wobble {
    /// An empty engine of a given size.
    pub fn new(capacity: Capacity) -> Self {
        Self { physics: Physics::boxed(capacity), nodes: Nodes::default() }
    }

    /// A view, unless it was removed or is not known.
    pub fn node(&self, view: ViewId) -> Option<&Node> {
        self.nodes.get(view)
    }

    /// Every view.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.all()
    }
}

/// Holds 4,096 bodies, as many joints, 32,768 contacts, 8,192 parts, 64 soft bodies, 4,096
/// drops, and 256 of each other kind.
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
        self.nodes.create().0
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
        self.nodes.remove(ViewId(node));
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
