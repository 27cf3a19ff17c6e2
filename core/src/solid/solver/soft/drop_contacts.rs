//! Contacts between drops and everything else.
//!
//! A surface adds to a drop's density what the water behind it would, and pushes back with the
//! drop's own pressure. An impulse then stops whatever still closes too fast.

use super::anchor::{Anchor, Movers};
use super::obstacles::{Plane, Surface};
use super::{Particles, Path, Solver, SolverDrop, closing_speed, confine, size_bits};
use crate::Obstacle;
use crate::convex::Separation;
use crate::math::{Bounds, LARGEST, Vec2, clamp, max, min};
use crate::solid::collision::Hull;
use crate::solid::list::List;
use crate::solid::simd::Real;
use crate::solid::soft::{NODE_RADIUS, Water};
use crate::storage::{Slot, retain};
use core::f32::consts::TAU;

/// What a surface adds to the density of a drop that touches it. The rows of a lattice behind it would
/// add 0.29, but with [`WALL_PRESSURE`] that holds water off, and bodies float too high.
const WALL_DENSITY: f32 = 0.24;
/// That falls to nothing as a parabola, over this separation in drop sizes.
const WALL_RANGE: f32 = 0.9;
/// A wall pushes this many times as hard as its density alone would make it. At 2 it mirrors the
/// drop's pressure, and water slides along it without jamming. A little less lets the water sleep.
const WALL_PRESSURE: f32 = 1.7;
/// A surface drags drops within this separation, in drop sizes,
const DRAG_RANGE: f32 = 0.25;
/// at this fraction of the viscosity.
const WALL_VISCOSITY: f32 = 0.3;
/// A drop whose centre is deeper than this in a part, in drop sizes, was not put there by a contact.
const BURIED_DEPTH: f32 = 0.1;
/// Drops pack loosely round a curve, so that any body would displace this many more than its area.
/// Its surface is drawn in to make up for that,
const CURVATURE_VOID: f32 = 1.6;
/// by at most this many drop sizes, which keeps their centres outside it.
const MAX_INSET: f32 = 0.18;
/// A node is light if a drop has this many times its mass.
const LIGHT_NODE: f32 = 0.5;
const NO_CONTACT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct DropContact {
    pub(super) anchor: Anchor,
    /// Toward the drop.
    pub(super) normal: Vec2,
    pub(super) drop: u32,
    /// When it was found, from the drop's centre.
    pub(super) distance: f32,
    /// Around the hull or the soft body that it is on.
    pub(super) bounds: Bounds,
    /// How much of its density counts. Surfaces that meet cover part of the same space.
    weight: f32,
    /// The fraction of its pressure that it applies. A light body could not take all of it stably.
    firmness: f32,
    /// What that adds to the drop's speed in a microstep, for each unit of stored pressure.
    push: f32,
    /// The impulse on the surface from water in a gap beside the drop, for each unit of a drop's
    /// mass and stored pressure.
    pub(super) seepage: Vec2,
    /// The drop that has that pressure, if there is a gap.
    pub(super) seepage_source: u32,
    belt_speed: f32,
    /// What a unit impulse on the surface does to it, over what it does to the drop.
    mass_ratio: f32,
}

impl DropContact {
    /// All zeros, so that a static engine takes no room in a program's file.
    pub const UNUSED: Self = Self {
        anchor: Anchor::UNUSED,
        normal: Vec2::ZERO,
        drop: 0,
        distance: 0.0,
        bounds: Bounds::POINT,
        weight: 0.0,
        firmness: 0.0,
        push: 0.0,
        seepage: Vec2::ZERO,
        seepage_source: 0,
        belt_speed: 0.0,
        mass_ratio: 0.0,
    };
}

/// Collects the contacts of the drops.
struct Finder<'a, 'lists> {
    drops: &'a mut [SolverDrop],
    grid: &'a super::Grid<'lists>,
    contacts: &'a mut List<'lists, DropContact>,
    missed: &'a mut u32,
    size: f32,
    mass: f32,
    margin: f32,
    /// How far a drop's path may be from where the grid has it.
    spread: f32,
    seconds: f32,
}

impl Finder<'_, '_> {
    /// Lets `contact` make one for each drop whose path comes near `bounds`. Returns whether any did.
    #[inline(always)]
    fn visit(
        &mut self,
        bounds: Bounds,
        mut contact: impl FnMut(&mut SolverDrop) -> Option<DropContact>,
    ) -> bool {
        let area = bounds.grown(self.size / 2.0 + self.margin);
        let [centre, half_size] = [area.centre(), area.half_size()];
        let mut any = false;
        self.grid.query(&area.grown(self.spread), |run| {
            for (place, drop) in (run.start as u32..).zip(&mut self.drops[run]) {
                let half_travel = drop.velocity * (self.seconds / 2.0);
                let offset = drop.position + half_travel - centre;
                if offset.y.abs() - half_travel.y.abs() < half_size.y
                    && offset.x.abs() - half_travel.x.abs() < half_size.x
                    && let Some(contact) = contact(drop)
                {
                    any = true;
                    *self.missed += u32::from(!self.contacts.try_push(DropContact {
                        drop: place,
                        bounds,
                        seepage_source: u32::MAX,
                        ..contact
                    }));
                }
            }
        });
        any
    }

    #[inline(never)]
    fn visit_hull(&mut self, surface: &Surface, hull: &Hull) -> bool {
        let Self { size, mass, margin, seconds, .. } = *self;
        // About as many drops as can press on one side of it.
        let crowd = mass * (1.0 + 2.0 * surface.radius / size);
        let inset = match surface.id {
            Obstacle::Body(_) => {
                size * min(CURVATURE_VOID * size / (TAU * max(surface.radius, size)), MAX_INSET)
            }
            _ => 0.0,
        };
        self.visit(surface.swept_bounds(hull, seconds), |drop| {
            let motion = [drop.position, drop.velocity];
            let Plane { mut normal, distance } =
                surface.plane(hull, motion, size / 2.0, margin, seconds)?;
            // Its parts would pass the drop back and forth, so it leaves away from the centre.
            if let (Obstacle::Body(id), true) =
                (surface.id, surface.has_parts && distance < -BURIED_DEPTH * size)
            {
                drop.buried_in = Some(Slot::of(id.0));
                normal =
                    Separation::from_circle(drop.position - surface.origin, 0.0, || normal).normal;
            }
            // A one-way surface only stops a drop. If it pushed those that rise through it, it would
            // be a pump.
            let (distance, weight) = match surface.is_one_way {
                true => (max(distance, size / 2.0), 0.0),
                false => (distance + inset, 1.0),
            };
            let anchor = surface.anchor(drop.position - normal * distance);
            let firmness = match anchor {
                Anchor::Rigid { inverse_mass, .. } => 1.0 / (1.0 + crowd * inverse_mass[0]),
                _ => 1.0,
            };
            let belt_speed = surface.belt_speed;
            Some(DropContact {
                anchor,
                normal,
                distance,
                weight,
                firmness,
                belt_speed,
                ..DropContact::UNUSED
            })
        })
    }
}

impl Solver<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn find_drop_contacts(&mut self, particles: &mut Particles<'_>) {
        let Some(&mut water) = particles.water.as_deref_mut() else { return };
        let size = water.drop_size();
        let seconds = self.time_left();
        let mut top_speed = 0;
        let mut spread = 0;
        let midway = (self.duration - particles.sorted_at) / 2.0;
        let mut all = Bounds::EMPTY;
        for drop in particles.drops.iter_mut() {
            drop.path = Path::new(drop.position, drop.velocity, self.microstep.time);
            drop.nearest = NO_CONTACT;
            drop.buried_in = None;
            top_speed = size_bits(drop.velocity).max(top_speed);
            all = all.union(Bounds { low: drop.position, high: drop.position });
            if self.microstep.time > particles.sorted_at {
                let stored = &particles.stored_drops[drop.index as usize];
                let in_grid = stored.position + stored.velocity * midway;
                let middle = drop.position + drop.velocity * (seconds / 2.0);
                spread = size_bits(middle - in_grid).max(spread);
            }
        }
        let top_speed = f32::from_bits(top_speed);
        particles.top_speed = max(particles.top_speed, top_speed);
        particles.drop_stray = 0.0;
        particles.drop_margin = max(self.contact_margin(particles.top_speed), 0.8 * size);
        particles.drop_contacts.clear();
        let mut finder = Finder {
            drops: &mut particles.drops,
            grid: &particles.grid,
            contacts: &mut particles.drop_contacts,
            missed: &mut particles.missed_contacts,
            size,
            mass: water.drop_mass(),
            margin: particles.drop_margin,
            spread: f32::from_bits(spread) + top_speed * seconds / 2.0,
            seconds,
        };
        let area = all.grown(size / 2.0 + finder.margin + top_speed * seconds);
        // Colliders come first, in case there is not room for everything.
        self.for_each_collider_hull(area, water.filter(), None, &mut |surface, hull| {
            finder.visit_hull(surface, hull);
        });
        let near_bodies = &mut particles.near_bodies;
        self.for_each_body_hull(
            area,
            water.filter(),
            &|_, _| true,
            near_bodies,
            &mut |surface, hull| finder.visit_hull(surface, hull),
        );
        for (place, (mesh, solver_mesh)) in
            (0..).zip(particles.meshes.iter().zip(&*particles.solver_meshes))
        {
            if !(solver_mesh.has_outline() && self.touches_mesh(mesh, water.filter())) {
                continue;
            }
            let Finder { mass, margin, .. } = finder;
            let reach = size / 2.0 + margin + NODE_RADIUS;
            let longest_edge = mesh.longest_edge();
            finder.visit(solver_mesh.bounds, |drop| {
                let travel =
                    (drop.velocity - solver_mesh.motion.velocity.linear()).length() * seconds;
                let (point, Separation { distance, normal }) =
                    mesh.separation(drop.position, reach + travel, longest_edge)?;
                let closing = (point.interpolate(&mesh.velocities) - drop.velocity).dot(normal);
                if distance - max(closing, 0.0) * seconds > reach {
                    return None;
                }
                let anchor = match solver_mesh.is_moving {
                    true => Anchor::Soft { point, mesh: place },
                    false => Anchor::Fixed {
                        start: point.interpolate(&mesh.nodes),
                        velocity: Vec2::ZERO,
                    },
                };
                let [start, end] = point.nodes.map(|node| mesh.nodes[usize::from(node)]);
                let crowd = mass * (1.0 + (end - start).length() / size);
                let firmness = 1.0 / (1.0 + crowd * mesh.response(&point));
                Some(DropContact {
                    anchor,
                    normal,
                    distance,
                    weight: 1.0,
                    firmness,
                    ..DropContact::UNUSED
                })
            });
        }
        self.weigh_drop_contacts(particles, &water);
    }

    fn weigh_drop_contacts(&mut self, particles: &mut Particles<'_>, water: &Water) {
        let drops = &mut *particles.drops;
        let kept = retain(&mut particles.drop_contacts, |contact| match contact.anchor {
            Anchor::Rigid { slot, .. } => {
                contact.distance < 0.0 || drops[contact.drop as usize].buried_in != Some(slot)
            }
            _ => true,
        });
        particles.drop_contacts.truncate(kept);
        let contacts = &mut *particles.drop_contacts;
        for (place, contact) in (0..).zip(&*contacts) {
            let nearest = &mut drops[contact.drop as usize].nearest;
            if contacts.get(*nearest as usize).is_none_or(|it| contact.distance < it.distance) {
                *nearest = place;
            }
        }
        let mass = water.drop_mass();
        for place in 0..contacts.len() {
            let nearest = drops[contacts[place].drop as usize].nearest as usize;
            let DropContact { normal, distance, .. } = contacts[nearest];
            let contact = &mut contacts[place];
            // How far its surface stands out of the nearest one, over the drop's own height.
            let height = 1.0 - contact.distance * contact.normal.dot(normal) / max(distance, 0.1);
            contact.weight *=
                if place == nearest { 1.0 } else { clamp(height, 0.0, 1.0).quantized() };
        }
        self.find_gaps(contacts, drops, particles.meshes, water);
        let movers = Movers { states: self.states.reborrow(), meshes: particles.meshes, time: 0.0 };
        for contact in contacts {
            contact.mass_ratio = mass * contact.anchor.response(&movers, contact.normal);
            // A light node that flutters would confine the drop at no cost, and so add energy.
            if contact.anchor.mesh().is_some() && contact.mass_ratio > LIGHT_NODE {
                contact.distance = -LARGEST;
            }
        }
        if !self.microsteps_done.is_multiple_of(water.def.pressure_interval) {
            self.measure_walls(particles, water, 0.0, |_, _| {});
        }
    }

    pub(super) fn add_wall_densities(
        &mut self,
        particles: &mut Particles<'_>,
        water: &Water,
        lookahead: f32,
    ) {
        self.measure_walls(particles, water, lookahead, |drop, density| drop.density += density);
    }

    /// Finds each contact's density and its push, as they will be in `lookahead` seconds.
    #[inline(always)]
    fn measure_walls(
        &mut self,
        particles: &mut Particles<'_>,
        water: &Water,
        lookahead: f32,
        visit: impl Fn(&mut SolverDrop, f32),
    ) {
        let time = self.microstep.time;
        let movers = Movers { states: self.states.reborrow(), meshes: particles.meshes, time };
        let inverse_range = 1.0 / (WALL_RANGE * water.drop_size());
        let touching = 1.0 + 0.5 / WALL_RANGE;
        let slope = WALL_PRESSURE * 2.0 * WALL_DENSITY * inverse_range / water.gradient_scale();
        for contact in particles.drop_contacts.iter_mut() {
            let drop = &mut particles.drops[contact.drop as usize];
            let [position, velocity] = contact.anchor.motion(&movers);
            let offset = drop.position - position + (drop.velocity - velocity) * lookahead;
            let nearness = clamp(touching - offset.dot(contact.normal) * inverse_range, 0.0, 1.3);
            let weighted = nearness * contact.weight;
            visit(drop, WALL_DENSITY * nearness * weighted);
            contact.push = slope * weighted * contact.firmness;
        }
    }

    /// Colliders are solved last, so that nothing can push a drop through one.
    #[inline(never)]
    pub(super) fn solve_drop_contacts(&mut self, particles: &mut Particles<'_>) {
        let Some(&mut water) = particles.water.as_deref_mut() else { return };
        let step = self.microstep;
        let mut movers =
            Movers { states: self.states.reborrow(), meshes: particles.meshes, time: step.time };
        let radius = water.drop_size() / 2.0;
        let mass = water.drop_mass();
        let drag = WALL_VISCOSITY * water.def.viscosity * step.h;
        for contact in particles.drop_contacts.iter().rev() {
            if let Some(source) = particles.drops.get(contact.seepage_source as usize) {
                let pressure = source.pressure();
                contact.anchor.apply_to_whole(&mut movers, contact.seepage * (pressure * mass));
            }
            let drop = &mut particles.drops[contact.drop as usize];
            let normal = contact.normal;
            let [position, velocity] = contact.anchor.motion(&movers);
            let separation =
                confine(&mut drop.position, [position, normal], radius, contact.distance) - radius;
            let relative = drop.velocity - velocity;
            let excess = -(relative.dot(normal) + closing_speed(separation, step.inverse_h));
            let share = 1.0 / (1.0 + contact.mass_ratio);
            let push = max(excess * share, contact.push * drop.pressure());
            let mut change = normal * push.quantized();
            if separation < 2.0 * DRAG_RANGE * radius {
                let slip = relative.cross(normal) + contact.belt_speed;
                change += normal.perpendicular() * (slip * drag * share).quantized();
            } else if push == 0.0 {
                continue;
            }
            drop.velocity += change;
            contact.anchor.apply_impulse(&mut movers, change * -mass);
        }
    }

    pub(super) fn confine_drops(&mut self, particles: &mut Particles<'_>) {
        let Some(radius) = particles.water.as_ref().map(|it| it.drop_size() / 2.0) else { return };
        let time = self.microstep.time;
        let movers = Movers { states: self.states.reborrow(), meshes: particles.meshes, time };
        for contact in particles.drop_contacts.iter().rev() {
            let drop = &mut particles.drops[contact.drop as usize];
            let plane = contact.anchor.turned_plane(&movers, contact.normal);
            confine(&mut drop.position, plane, radius, contact.distance);
        }
    }
}
