//! A scene as an op script, for the contract's reference and for other machines.

use crate::{RADIUS, Scene, ShapeKind, Wall};

impl Scene {
    /// The lines that build it, with `world_keys` added to its world. Its bodies are `b0`, `b1`
    /// and so on. What the lines leave out is the contract's default.
    pub fn script(&self, world_keys: &str) -> String {
        let Self { gravity, restitution, linear_damping, angular_damping, .. } = self;
        let walls = self.walls.iter().map(|Wall { centre: [x, y], half_size: [width, height] }| {
            format!(
                "collider wall world=w shape=box x={x} y={y} halfWidth={width} halfHeight={height}\n"
            )
        });
        let bodies = self.bodies.iter().enumerate().map(|(index, body)| {
            let [x, y] = body.position;
            let [vx, vy] = body.velocity;
            let shape = match body.kind {
                ShapeKind::Circle => format!("circle radius={RADIUS}"),
                ShapeKind::Box => format!("box halfWidth={RADIUS} halfHeight={RADIUS}"),
            };
            format!(
                "body b{index} world=w shape={shape} x={x} y={y} vx={vx} vy={vy} \
                restitution={restitution} linearDamping={linear_damping} \
                angularDamping={angular_damping}\n"
            )
        });
        format!("world w gravityY={gravity} {world_keys}\n")
            + &walls.chain(bodies).collect::<String>()
    }
}
