use alloc::string::String;
use alloc::vec::Vec;
use wobble_contracts::Surface;
use wobble_contracts::wire::EVENT_WORDS;

/// What `pose` prints, in order.
pub const POSE_PROPS: [&str; 8] =
    ["translateX", "translateY", "rotate", "skewX", "scaleX", "scaleY", "originY", "opacity"];

/// An implementation of the contract, with a UI tree that a script can lay out.
pub trait Engine {
    /// Sets the ticks in a second, or says why not.
    fn set_rate(&mut self, rate: u32) -> Result<(), String>;
    /// Runs one tick.
    fn tick(&mut self);

    /// Makes a node, and returns its id.
    fn create_node(&mut self) -> u32;
    /// Lays a node out at `[x, y, width, height]`, unless it was removed.
    fn place_node(&mut self, node: u32, surface: Surface, rect: [f32; 4]);
    /// Takes a node out of the layout permanently.
    fn remove_node(&mut self, node: u32);
    /// A node's [`POSE_PROPS`], unless it was removed.
    fn pose(&self, node: u32) -> Option<[f32; 8]>;

    /// Op 52: creates an object, and returns its wire handle, which is 0 if it was refused.
    fn create(&mut self, kind: u32, params: &[f64]) -> u32;
    /// Op 53: applies command records.
    fn apply(&mut self, records: &[f64]);
    /// Op 54: destroys an object.
    fn destroy(&mut self, handle: u32);
    /// Op 55: takes the pending event records.
    fn events(&mut self) -> Vec<[f64; EVENT_WORDS]>;
    /// Op 56: answers a query about an object.
    fn query(&self, query: u32, handle: u32, arguments: [f64; 4]) -> f64;
}
