//! Updates the engine to match an edited scene, changing only what the edit affected.

use super::{IslandId, ShapeBody, Simulation};
use crate::geometry::Outline;
use crate::scene::{Ground, Parameter, Scene, Shape, State, World};
use alloc::{rc::Rc, vec::Vec};
use core::mem::{replace, take};
use wobble_contracts::hash::StateHasher;
use wobble_core::{
    BodyCommand, BodyDef, ColliderCommand, ColliderDef, Geometry, JellyDef, Result, Spring,
    SquashAxis,
};

/// Slower impacts make no sound, in px/s.
const HIT_SPEED: f32 = 90.0;
/// The maximum angular speed, in degrees a second.
const MAX_SPIN: f32 = 3000.0;
const JELLY: JellyDef = JellyDef::new()
    .squash(Spring::new(420.0, 6.0))
    .squash_axis(SquashAxis::Impact)
    .squash_limit(0.35)
    .squash_across(0.7)
    .dent(1.0 / 1100.0)
    .dent_limit(0.34);

/// The energy losses that bring shapes to rest. Each is off when its slider asks for no loss. They
/// cannot be changed on an existing body.
#[derive(PartialEq)]
struct Losses {
    /// The restitution threshold, in px/s. It is well above the speed gained in one frame of
    /// falling.
    bounce_speed: f32,
    /// Angular damping, in 1/s. Without it, rolling shapes would never stop.
    rolling_drag: f32,
}

impl Losses {
    fn of(world: &World) -> Self {
        Self {
            bounce_speed: if world[Parameter::Bounce] < 1.0 { 40.0 } else { 0.0 },
            rolling_drag: if world[Parameter::Friction] > 0.0 { 0.4 } else { 0.0 },
        }
    }
}

/// For each new item, the index of the matching old item. No old item is matched twice.
pub(super) fn matching<T>(
    old: &[T],
    new: &[T],
    is_match: impl Fn(&T, &T) -> bool,
) -> Vec<Option<usize>> {
    // Edits preserve order, so each search resumes after the last match.
    let mut next = 0;
    let find = |item| {
        let found = (next..old.len()).find(|index| is_match(&old[*index], item))?;
        next = found + 1;
        Some(found)
    };
    new.iter().map(find).collect()
}

impl Simulation {
    /// Switches to `scene`. Each shape that remains keeps its present state.
    pub fn set(&mut self, scene: Scene) -> Result<()> {
        let old = replace(&mut self.scene, scene);
        self.scene_hash = StateHasher::of(&self.scene);
        self.sync_shapes(&old)?;
        self.find_islands();
        self.sync_joints(&old)?;
        self.sync_terrain(&old)?;
        if old.world != self.scene.world {
            self.sync_parameters()?;
            self.build_walls()?;
        }
        self.run_motors()
    }

    /// Creates and destroys bodies to match the scene.
    fn sync_shapes(&mut self, old: &Scene) -> Result<()> {
        let before = take(&mut self.shapes);
        let is_same_body = |old: &Shape, new: &Shape| {
            old.material == new.material
                && (Rc::ptr_eq(&old.geometry, &new.geometry) || old.geometry == new.geometry)
        };
        let keeps_bodies = Losses::of(&old.world) == Losses::of(&self.scene.world);
        for (shape, shape_body) in old.shapes.iter().zip(&before) {
            if !(keeps_bodies
                && self.scene.shape(shape.id).is_some_and(|new| is_same_body(shape, new)))
            {
                self.physics.destroy(shape_body.body, &mut ())?;
            }
        }
        for index in 0..self.scene.shapes.len() {
            let shape = &self.scene.shapes[index];
            let known = old.index_of(shape.id);
            let shape_body = match known.map(|known| &before[known]) {
                Some(shape_body) if self.physics.body(shape_body.body).is_ok() => {
                    shape_body.clone()
                }
                shape_body => self.create_body(
                    index,
                    shape_body.map_or(shape.start, |shape_body| shape_body.state),
                )?,
            };
            self.shapes.push(shape_body);
        }
        Ok(())
    }

    fn create_body(&mut self, index: usize, state: State) -> Result<ShapeBody> {
        let Shape { geometry, material, .. } = &self.scene.shapes[index];
        let world = &self.scene.world;
        let losses = Losses::of(world);
        let mut def = BodyDef::new()
            .position(state.position)
            .angle(state.angle)
            .density(material.weight.density())
            .friction(world[Parameter::Friction])
            .restitution(world[Parameter::Bounce])
            .bounce_speed(losses.bounce_speed)
            .hit_speed(HIT_SPEED)
            .max_spin(MAX_SPIN)
            .linear_damping(0.0)
            .angular_damping(losses.rolling_drag);
        def = if material.is_fixed {
            def.mass(0.0)
        } else {
            def.velocity(state.velocity).spin(state.spin)
        };
        if let (Outline::Bar(bar), false) = (&geometry.outline, material.is_fixed) {
            // The engine would count each bend twice, as the capsules overlap there.
            def = def.mass(bar.area() * material.weight.density());
        }
        if material.is_jelly() {
            def = def.jelly(JELLY);
        }
        let parts;
        let def = match &geometry.outline {
            Outline::Ball(radius) => def.shape(wobble_core::Shape::circle(*radius)),
            Outline::Box(half) => {
                def.shape(wobble_core::Shape::rounded_box(half.x, half.y, geometry.corner_radius()))
            }
            Outline::Polygon(_) | Outline::Bar(_) => {
                parts = geometry.parts();
                def.parts(&parts)
            }
        };
        let body = self.physics.create_body(self.world, &def)?;
        Ok(ShapeBody::new(body, self.physics.body(body)?, IslandId(index)))
    }

    fn sync_terrain(&mut self, old: &Scene) -> Result<()> {
        let mut before: Vec<_> = take(&mut self.terrain).into_iter().map(Some).collect();
        let known = matching(&old.terrain, &self.scene.terrain, Ground::eq);
        let kept: Vec<_> = known.into_iter().map(|known| before[known?].take()).collect();
        before
            .into_iter()
            .flatten()
            .try_for_each(|collider| self.physics.destroy(collider, &mut ()))?;
        let def = ColliderDef::new().friction(self.scene.world[Parameter::Friction]);
        for (ground, kept) in self.scene.terrain.iter().zip(kept) {
            let line = Geometry::chain(ground.points(), ground.radius());
            let def = def.surface_speed(ground.belt_speed().unwrap_or_default());
            self.terrain.push(
                kept.map_or_else(|| self.physics.create_collider(self.world, &line, &def), Ok)?,
            );
        }
        Ok(())
    }

    fn sync_parameters(&mut self) -> Result<()> {
        let world = &self.scene.world;
        let restitution = world[Parameter::Bounce];
        let friction = world[Parameter::Friction];
        for shape_body in &self.shapes {
            self.physics.apply(shape_body.body, BodyCommand::Material { restitution, friction })?;
            self.physics.apply(shape_body.body, BodyCommand::Wake)?;
        }
        for &ground in &self.terrain {
            self.physics.apply(ground, ColliderCommand::Material { restitution: 1.0, friction })?;
        }
        self.tune_springs()
    }
}
