//! Updates the engine to match an edited scene, changing only what the edit affected.

use super::moment::Pose;
use super::{IslandId, ShapeBody, Simulation};
use crate::geometry::{Outline, ShapeGeometry};
use crate::scene::{Ground, Material, Parameter, Scene, Shape, World};
use alloc::{collections::BTreeMap, rc::Rc, vec::Vec};
use core::mem::{replace, take};
use wobble_contracts::hash::StateHasher;
use wobble_core::{
    BodyCommand, BodyDef, BodyId, ColliderCommand, ColliderDef, Geometry, JellyDef, Result, Spring,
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

/// Sorts the engine's handles of the `old` items. Returns the handle that each new item can keep, if
/// it matches an old one, and the handles that are left over.
pub(super) fn reuse<T, Handle>(
    handles: Vec<Handle>,
    [old, new]: [&[T]; 2],
    is_match: impl Fn(&T, &T) -> bool,
) -> (Vec<Option<Handle>>, Vec<Handle>) {
    let mut handles: Vec<_> = handles.into_iter().map(Some).collect();
    // Edits preserve order, so each search resumes after the last match.
    let mut next = 0;
    let find = |item| {
        let found = (next..old.len()).find(|index| is_match(&old[*index], item))?;
        next = found + 1;
        handles[found].take()
    };
    let kept = new.iter().map(find).collect();
    (kept, handles.into_iter().flatten().collect())
}

impl Simulation {
    /// Switches to `scene`. Each shape that remains keeps its present state.
    pub fn set(&mut self, scene: Scene) -> Result<()> {
        let old = replace(&mut self.scene, scene);
        self.scene_hash = StateHasher::of(&self.scene);
        self.sync_shapes(&old)?;
        let ids = self.scene.shapes.iter().map(|shape| shape.id);
        if !ids.clone().eq(self.ids.iter().copied()) {
            self.ids = ids.collect();
        }
        self.find_islands();
        self.sync_joints(&old)?;
        self.sync_terrain(&old)?;
        let water = &self.scene.water;
        if old.water.taps != water.taps || old.water.drains != water.drains {
            self.build_plumbing()?;
        }
        if old.world != self.scene.world {
            self.sync_parameters()?;
            self.build_walls()?;
        }
        if old.world != self.scene.world || !old.puzzle.glasses().eq(self.scene.puzzle.glasses()) {
            self.build_glasses()?;
        }
        self.run_motors()
    }

    /// Creates and destroys bodies to match the scene.
    fn sync_shapes(&mut self, old: &Scene) -> Result<()> {
        let before = take(&mut self.shapes);
        let has_same_outline = |old: &Shape, new: &Shape| {
            Rc::ptr_eq(&old.geometry, &new.geometry) || old.geometry == new.geometry
        };
        let keeps_bodies = Losses::of(&old.world) == Losses::of(&self.scene.world);
        // The poses of the shapes whose bodies are to be made again.
        let mut remade = BTreeMap::new();
        for (shape, shape_body) in old.shapes.iter().zip(&before) {
            let new = self.scene.shape(shape.id);
            let twin = new.filter(|new| has_same_outline(shape, new));
            if keeps_bodies && twin.is_some_and(|twin| twin.material == shape.material) {
                continue;
            }
            if new.is_some() {
                let outline = twin.map(|_| self.outline(shape_body).to_vec()).unwrap_or_default();
                remade.insert(shape.id, Pose { state: shape_body.state, outline });
            }
            self.physics.destroy(shape_body.body, &mut ())?;
        }
        for index in 0..self.scene.shapes.len() {
            let shape = &self.scene.shapes[index];
            match (remade.remove(&shape.id), old.index_of(shape.id)) {
                (None, Some(known)) => self.shapes.push(before[known].clone()),
                (pose, _) => {
                    self.add_body(index, &pose.unwrap_or_else(|| Pose::start_of(shape)))?
                }
            }
        }
        Ok(())
    }

    /// Adds the body of the shape at `index`, which must be the next in the list.
    fn add_body(&mut self, index: usize, pose: &Pose) -> Result<()> {
        let Shape { geometry, material, .. } = &self.scene.shapes[index].clone();
        let state = pose.state;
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
        def = match &geometry.outline {
            Outline::Ball(radius) => def.shape(wobble_core::Shape::circle(*radius)),
            Outline::Box(half) => {
                def.shape(wobble_core::Shape::rounded_box(half.x, half.y, geometry.corner_radius()))
            }
            Outline::Polygon(_) | Outline::Bar(_) => def,
        };
        let soft = match material.softness() {
            Some(softness) => self.create_soft_body(def, geometry, softness)?,
            None => None,
        };
        let body = soft.map_or_else(|| self.create_rigid_body(def, geometry, material), Ok)?;
        let made = self.physics.body(body)?;
        self.shapes.push(ShapeBody::new(body, made, soft.is_some(), IslandId(index)));
        if soft.is_some() && !pose.outline.is_empty() {
            self.set_pose(index, pose)?;
        }
        Ok(())
    }

    fn create_rigid_body(
        &mut self,
        mut def: BodyDef<'_>,
        geometry: &ShapeGeometry,
        material: &Material,
    ) -> Result<BodyId> {
        if let (Outline::Bar(bar), false) = (&geometry.outline, material.is_fixed) {
            // The engine would count each bend twice, as the capsules overlap there.
            def = def.mass(bar.area() * material.weight.density());
        }
        if material.is_jelly() {
            def = def.jelly(JELLY);
        }
        match &geometry.outline {
            Outline::Ball(_) | Outline::Box(_) => self.physics.create_body(self.world, &def),
            Outline::Polygon(_) | Outline::Bar(_) => {
                self.physics.create_body(self.world, &def.parts(&geometry.parts()))
            }
        }
    }

    fn sync_terrain(&mut self, old: &Scene) -> Result<()> {
        let (kept, unused) =
            reuse(take(&mut self.terrain), [&old.terrain, &self.scene.terrain], Ground::eq);
        unused.into_iter().try_for_each(|collider| self.physics.destroy(collider, &mut ()))?;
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
