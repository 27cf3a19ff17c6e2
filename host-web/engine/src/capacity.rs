// What the module holds. `cargo xtask web` includes this file too, for the package's messages.

pub const WORLDS: usize = 256;
const BODIES: usize = 4096;
const COLLIDERS: usize = 1024;
const ZONES: usize = 256;
const EMITTERS: usize = 256;
pub const VIEWS: usize = 8192;
// These take room only with the solid solver.
const CONTACTS: usize = 8 * BODIES;
const JOINTS: usize = 4096;
const PARTS: usize = 8192;
// And these only with soft bodies and water.
const SOFT_BODIES: usize = 256;
pub const DROPS: usize = 8192;
