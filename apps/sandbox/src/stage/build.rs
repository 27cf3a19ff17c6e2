//! Makes the engine match an edited scene, and disturbs only what the edit did.

use super::{Live, Stage};
use crate::form::Outline;
use crate::scene::{Dial, Ground, Joint, Link, Motor, Scene, Shape, State, World};
use alloc::{rc::Rc, vec, vec::Vec};
use core::f32::consts::TAU;
use core::mem::{replace, take};
use wobble_contracts::hash::StateHasher;
use wobble_core::{
    BodyCommand, BodyDef, ColliderCommand, ColliderDef, Geometry, JellyDef, JointCommand, JointDef,
    JointId, Part, Result, Spring, SquashAxis, Vec2,
};

/// A box's corners are rounded by this fraction of half its lesser side, as they are drawn.
const CORNER: f32 = 0.23;
/// Slower impacts make no sound, in px/s.
const HIT_SPEED: f32 = 90.0;
/// In degrees a second.
const TOP_SPIN: f32 = 3000.0;
const JELLY: JellyDef = JellyDef::new()
    .squash(Spring::new(420.0, 6.0))
    .squash_axis(SquashAxis::Impact)
    .squash_limit(0.35)
    .squash_across(0.7)
    .dent(1.0 / 1100.0)
    .dent_limit(0.34);

/// What brings shapes to rest. Each is off when its slider asks for no loss at all, and is fixed
/// when a body is made.
#[derive(PartialEq)]
struct Losses {
    /// Slower impacts do not bounce, in px/s. A frame's fall is well below it.
    bounce_speed: f32,
    /// Rolling things would never stop without it, in 1/s.
    rolling_drag: f32,
}

impl Losses {
    fn of(world: &World) -> Self {
        Self {
            bounce_speed: if world[Dial::Bounce] < 1.0 { 40.0 } else { 0.0 },
            rolling_drag: if world[Dial::Friction] > 0.0 { 0.4 } else { 0.0 },
        }
    }
}

/// For each new item, where its like is among the old, none of which is used twice.
fn matching<T>(old: &[T], new: &[T], is_like: impl Fn(&T, &T) -> bool) -> Vec<Option<usize>> {
    // Edits keep the order, so a search that goes on from the last find is over at once.
    let mut next = 0;
    let find = |item| {
        let found = (next..old.len()).find(|index| is_like(&old[*index], item))?;
        next = found + 1;
        Some(found)
    };
    new.iter().map(find).collect()
}

impl Stage {
    /// Changes to `scene`, and gives back the one before. A shape stays where it has got to, unless
    /// it or one that it is joined to has a new start or a new joint.
    pub fn set(&mut self, scene: Scene) -> Result<Scene> {
        let old = replace(&mut self.scene, scene);
        self.digest = StateHasher::of(&self.scene);
        let has_new_start = self.set_shapes(&old)?;
        self.find_islands();
        self.set_joints(&old, &has_new_start)?;
        self.set_terrain(&old)?;
        if old.world != self.scene.world {
            self.set_laws()?;
            self.build_walls()?;
        }
        self.run_motors().map(|()| old)
    }

    /// Says of each shape whether its start has changed.
    fn set_shapes(&mut self, old: &Scene) -> Result<Vec<bool>> {
        let before = take(&mut self.shapes);
        let is_same_body = |old: &Shape, new: &Shape| {
            old.stuff == new.stuff && (Rc::ptr_eq(&old.form, &new.form) || old.form == new.form)
        };
        let keeps_bodies = Losses::of(&old.world) == Losses::of(&self.scene.world);
        for (shape, live) in old.shapes.iter().zip(&before) {
            if !(keeps_bodies
                && self.scene.shape(shape.id).is_some_and(|new| is_same_body(shape, new)))
            {
                self.physics.destroy(live.body, &mut ())?;
            }
        }
        let mut has_new_start = Vec::new();
        for index in 0..self.scene.shapes.len() {
            let shape = &self.scene.shapes[index];
            let known = old.index_of(shape.id);
            has_new_start.push(known.is_some_and(|known| old.shapes[known].start != shape.start));
            let live = match known.map(|known| &before[known]) {
                Some(live) if self.physics.body(live.body).is_ok() => live.clone(),
                live => self.create_body(index, live.map_or(shape.start, |live| live.state))?,
            };
            self.shapes.push(live);
        }
        Ok(has_new_start)
    }

    fn create_body(&mut self, index: usize, state: State) -> Result<Live> {
        let Shape { form, stuff, .. } = &self.scene.shapes[index];
        let world = &self.scene.world;
        let losses = Losses::of(world);
        let mut def = BodyDef::new()
            .position(state.position)
            .angle(state.angle)
            .density(stuff.weight.density())
            .friction(world[Dial::Friction])
            .restitution(world[Dial::Bounce])
            .bounce_speed(losses.bounce_speed)
            .hit_speed(HIT_SPEED)
            .max_spin(TOP_SPIN)
            .linear_damping(0.0)
            .angular_damping(losses.rolling_drag);
        def = if stuff.is_fixed {
            def.mass(0.0)
        } else {
            def.velocity(state.velocity).spin(state.spin)
        };
        if stuff.is_jelly {
            def = def.jelly(JELLY);
        }
        let mut parts = Vec::new();
        let def = match &form.outline {
            Outline::Ball(radius) => def.shape(wobble_core::Shape::circle(*radius)),
            Outline::Box(half) => {
                def.shape(wobble_core::Shape::rounded_box(half.x, half.y, form.girth() * CORNER))
            }
            Outline::Polygon(polygon) => {
                for part in &polygon.parts {
                    let corners: Vec<Vec2> =
                        part.iter().map(|corner| polygon.corners[*corner]).collect();
                    // The engine may find a needle too thin to keep.
                    parts.extend(Part::polygon(&corners, 0.0));
                }
                def.parts(&parts)
            }
        };
        let body = self.physics.create_body(self.world, &def)?;
        Ok(Live::new(body, self.physics.body(body)?))
    }

    fn set_joints(&mut self, old: &Scene, has_new_start: &[bool]) -> Result<()> {
        let unpowered = |joint: &Joint| Joint { motor: Motor::default(), ..*joint };
        let known =
            matching(&old.joints, &self.scene.joints, |old, new| unpowered(old) == unpowered(new));

        let mut restarts = vec![false; self.shapes.len()];
        for (live, has_new_start) in self.shapes.iter().zip(has_new_start) {
            restarts[live.island] |= has_new_start;
        }
        for (joint, _) in self.scene.joints.iter().zip(&known).filter(|(_, known)| known.is_none())
        {
            restarts[self.island_of(joint.from)] = true;
            // Its past would tear the joint.
            self.timeline.clear();
        }
        for index in 0..self.shapes.len() {
            if restarts[self.shapes[index].island] {
                self.put(index, self.scene.shapes[index].start)?;
            }
        }

        let mut before: Vec<_> = take(&mut self.joints).into_iter().map(Some).collect();
        let keep = |(joint, known): (&Joint, Option<usize>)| {
            before[known.filter(|_| !restarts[self.island_of(joint.from)])?].take()
        };
        let kept: Vec<_> = self.scene.joints.iter().zip(known).map(keep).collect();
        for joint in before.into_iter().flatten() {
            // One whose body has gone went with it.
            self.physics.destroy(joint, &mut ()).ok();
        }
        for (index, kept) in kept.into_iter().enumerate() {
            let kept = kept.filter(|joint| self.physics.joint(*joint).is_ok());
            let joint = kept.map_or_else(|| self.create_joint(self.scene.joints[index]), Ok)?;
            self.joints.push(joint);
        }
        Ok(())
    }

    /// The engine takes points of the world, so the shapes visit their starts to be joined.
    pub(super) fn create_joint(&mut self, joint: Joint) -> Result<JointId> {
        let [from, to] = [Some(joint.from), joint.to].map(|id| self.scene.index_of(id?));
        let is_away = |index: &usize| self.shapes[*index].state != self.scene.shapes[*index].start;
        let away = [from, to]
            .map(|index| index.filter(is_away).map(|index| (index, self.shapes[index].state)));
        for (index, _) in away.into_iter().flatten() {
            self.put(index, self.scene.shapes[index].start)?;
        }
        let [here, there] = joint.ends(&self.scene);
        let def = match joint.link {
            Link::Pin => JointDef::pin(here),
            Link::Rod => JointDef::rod(here, there).length(joint.length),
            Link::Rope => JointDef::rope(here, there).length(joint.length).collide(true),
            Link::Spring => JointDef::spring(here, there, spring(&self.scene.world))
                .length(joint.length)
                .collide(true),
        };
        let body = |index: usize| self.shapes[index].body;
        let id = self.physics.create_joint(body(from.unwrap_or_default()), to.map(body), &def)?;
        away.into_iter()
            .flatten()
            .try_for_each(|(index, state)| self.put(index, state))
            .map(|()| id)
    }

    fn set_terrain(&mut self, old: &Scene) -> Result<()> {
        let mut before: Vec<_> = take(&mut self.terrain).into_iter().map(Some).collect();
        let known = matching(&old.terrain, &self.scene.terrain, Ground::eq);
        let kept: Vec<_> = known.into_iter().map(|known| before[known?].take()).collect();
        before
            .into_iter()
            .flatten()
            .try_for_each(|collider| self.physics.destroy(collider, &mut ()))?;
        let def = ColliderDef::new().friction(self.scene.world[Dial::Friction]);
        for (ground, kept) in self.scene.terrain.iter().zip(kept) {
            let line = Geometry::chain(ground.points(), Ground::RADIUS);
            self.terrain.push(
                kept.map_or_else(|| self.physics.create_collider(self.world, &line, &def), Ok)?,
            );
        }
        Ok(())
    }

    fn set_laws(&mut self) -> Result<()> {
        let world = &self.scene.world;
        let restitution = world[Dial::Bounce];
        let friction = world[Dial::Friction];
        for live in &self.shapes {
            self.physics.apply(live.body, BodyCommand::Material { restitution, friction })?;
            self.physics.apply(live.body, BodyCommand::Wake)?;
        }
        for &ground in &self.terrain {
            self.physics.apply(ground, ColliderCommand::Material { restitution: 1.0, friction })?;
        }
        let mut springs = self
            .scene
            .joints
            .iter()
            .zip(&self.joints)
            .filter(|(joint, _)| joint.link == Link::Spring);
        springs.try_for_each(|(_, &joint)| {
            self.physics.apply(joint, JointCommand::Spring(spring(world)))
        })
    }
}

fn spring(world: &World) -> Spring {
    let rate = TAU * world[Dial::Stiffness];
    Spring::new(rate * rate, 2.0 * world[Dial::Damping] * rate)
}
