//! Joints and tethers on soft bodies. Each holds a patch of nodes, as if that were a rigid body.

use super::{Coupling, Particles, Solver};
use crate::body::GrabState;
use crate::math::{Rotation, Vec2, sanitize};
use crate::solid::joint::{EndMass, Frame};
use crate::solid::soft::{Patch, RigidMotion, SoftBody};
use crate::solid::twist::Twist;
use crate::storage::Slot;
use crate::{Event, Joint, JointId};

/// One end of a joint.
struct End {
    frame: Frame,
    velocity: Twist,
    inverse_mass: EndMass,
    holder: Holder,
}

enum Holder {
    Ground,
    Rigid(Slot),
    Soft { mesh: usize, patch: Patch },
}

impl End {
    const GROUND: Self = Self {
        frame: Frame::WORLD,
        velocity: Twist::ZERO,
        inverse_mass: EndMass { held: [0.0; 2], whole: [0.0; 2], is_soft: false },
        holder: Holder::Ground,
    };

    /// The patch around a point of a soft body's rest shape. `angle` is near the body's.
    fn soft(meshes: &[SoftBody], place: usize, local: Vec2, angle: f32) -> Self {
        let mesh = &meshes[place];
        let patch = mesh.patch(local);
        let motion = mesh.rigid_motion(patch);
        let (local_centre, angle) = mesh.fit(patch, &motion, angle);
        let RigidMotion { mass, inertia, centre, velocity } = motion;
        let (reference, rotation) = (Twist::new(centre, angle), Rotation::new(angle));
        Self {
            frame: Frame { reference, rotation, local_centre, ..Frame::WORLD },
            velocity,
            inverse_mass: EndMass {
                held: [mass, inertia].map(|it| mesh.inverse_mass / it),
                // A square's inertia is near enough for choosing a bias.
                whole: [1.0, mesh.rest_area() / 6.0].map(|it| mesh.inverse_mass / it),
                is_soft: true,
            },
            holder: Holder::Soft { mesh: place, patch },
        }
    }

    /// From its centre of mass to a point of its body's frame.
    fn arm(&self, local: Vec2) -> Vec2 {
        self.frame.rotation.apply(local - self.frame.local_centre).sanitized()
    }
}

impl Solver<'_, '_, '_> {
    /// Whether either of a joint's bodies is soft, so that the direct solver leaves it out.
    #[inline(always)]
    pub(in crate::solid::solver) fn is_soft_joint(
        bodies: &[super::super::SolverBody],
        joint: &Joint,
    ) -> bool {
        joint.slots().into_iter().flatten().any(|it| bodies[it].tick.coupling == Coupling::Soft)
    }

    pub(super) fn is_soft_collision_disabled(&self, soft: Slot, other: Slot) -> bool {
        let joins =
            |joint: &Joint| [soft, other].iter().all(|&it| joint.slots().contains(&Some(it)));
        self.summary.any_soft_joint && self.joints.iter().any(|(_, it)| joins(it) && !it.collides())
    }

    #[inline(never)]
    pub(super) fn solve_soft_joints(&mut self, particles: &mut Particles<'_>) {
        for place in 0..particles.meshes.len() {
            if particles.solver_meshes[place].is_moving {
                self.pull_tether(particles, place);
            }
        }
        if !self.summary.any_soft_joint {
            return;
        }
        for slot in self.joints.slots() {
            let (_, joint) = self.joints.in_slot(slot);
            if Self::is_soft_joint(self.solver_bodies, joint) && !joint.tick.is_broken {
                self.solve_soft_joint(particles, slot);
            }
        }
    }

    fn solve_soft_joint(&mut self, particles: &mut Particles<'_>, slot: Slot) {
        let (_, joint) = self.joints.in_slot(slot);
        let slots = joint.slots();
        if !slots.into_iter().flatten().any(|it| self.solver_bodies[it].tick.is_started) {
            return;
        }
        let points = [joint.def().point_a, joint.def().point_b];
        let ends = [0, 1].map(|side| {
            slots[side].map_or(End::GROUND, |it| self.end(particles, it, points[side]))
        });
        if ends.iter().all(|end| end.inverse_mass.held[0] == 0.0) {
            return;
        }
        let (handle, joint) = self.joints.in_slot_mut(slot);
        let mut velocities = ends.each_ref().map(|end| end.velocity);
        let frames = ends.each_ref().map(|end| &end.frame);
        let masses = ends.each_ref().map(|end| end.inverse_mass);
        let is_running = joint.solve_alone(frames, masses, &mut velocities, self.microstep.h);
        if joint.tick.is_broken {
            self.summary.any_broken_joint = true;
            let centre = ends[0].frame.reference + ends[0].frame.displacement;
            let point = (centre.linear() + ends[0].arm(points[0])).sanitized();
            let (body, strain) = (joint.bodies().0, joint.strain());
            self.events.record(Event::Break { joint: JointId(handle), body, point, strain });
        }
        for (end, velocity) in ends.iter().zip(velocities) {
            self.change_velocity(particles, end, velocity - end.velocity);
        }
        for slot in slots.into_iter().flatten().filter(|_| is_running) {
            self.bodies.in_slot_mut(slot).1.solid.rest_time = 0.0;
        }
    }

    fn end(&self, particles: &Particles<'_>, slot: Slot, local: Vec2) -> End {
        let body = &self.solver_bodies[slot];
        let state = &self.states[slot];
        let mut end = match particles.meshes.binary_search_by_key(&slot, |mesh| mesh.body) {
            Ok(place) => End::soft(
                particles.meshes,
                place,
                local,
                body.reference.angular + state.displacement.angular,
            ),
            Err(_) => End {
                frame: self.frame(slot, 0.0),
                velocity: Twist { w: 0.0, ..state.velocity },
                inverse_mass: EndMass {
                    held: body.inverse_mass,
                    whole: body.inverse_mass,
                    is_soft: false,
                },
                holder: Holder::Rigid(slot),
            },
        };
        if !body.tick.is_started || body.role == super::Role::Parked {
            end.inverse_mass.held = [0.0; 2];
        }
        end
    }

    fn change_velocity(&mut self, particles: &mut Particles<'_>, end: &End, change: Twist) {
        match end.holder {
            Holder::Ground => {}
            Holder::Rigid(slot) => {
                self.disturb(slot);
                self.states[slot].apply_once(change);
            }
            Holder::Soft { mesh, patch } => {
                particles.meshes[mesh].add_motion(patch, end.frame.reference.linear(), change);
            }
        }
    }

    /// Pulls the patch that a pointer holds as `Body::apply_tether` pulls a rigid body.
    fn pull_tether(&mut self, particles: &mut Particles<'_>, place: usize) {
        let slot = particles.meshes[place].body;
        let (_, body) = self.bodies.in_slot(slot);
        let Some(&tether) = body.tether() else { return };
        let RigidMotion { centre, velocity, .. } = particles.solver_meshes[place].motion;
        let braking = velocity.angular * (GrabState::spin_kept(self.microstep.h) - 1.0);
        let mesh = &mut particles.meshes[place];
        mesh.add_motion(mesh.all(), centre, Twist::new(Vec2::ZERO, sanitize(braking)));

        let local = tether.held_point() + body.local_centre();
        let end = self.end(particles, slot, local);
        let arm = end.arm(local);
        let [linear, angular] = end.inverse_mass.held;
        let gap = tether.pointer - (end.frame.reference.linear() + arm);
        let most = self.microstep.h * linear / end.inverse_mass.whole[0];
        let change = tether.pull(gap, arm, end.velocity.at(arm), angular / linear, most);
        let spin = sanitize(arm.cross(change) * angular / linear);
        self.change_velocity(particles, &end, Twist::new(change, spin));
    }
}
