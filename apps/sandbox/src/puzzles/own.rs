//! Checks and frames a player's own puzzle, which nobody may have tried.

use super::draw::top_screen;
use crate::camera::{CANVAS, Camera};
use crate::math::bounds;
use crate::scene::{Droplet, Glass, Goal, Rules, Scene};
use crate::simulation::Simulation;
use alloc::vec::Vec;
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};
use wobble_kit::Area;

/// The room that a fitted view leaves round goals and their shapes, in px.
const MARGIN: f32 = 24.0;
/// A drop that goes down faster is in the air, in px/s.
const FALLING_SPEED: f32 = 80.0;

/// Fails with a sentence for the player if the puzzle plainly cannot be won, or is won already.
pub fn check(scene: &Scene) -> Result<(), &'static str> {
    let puzzle = &scene.puzzle;
    let world = scene.world.area().grown(Goal::STAR_RADIUS);
    let is_fixed = |id| scene.shape(id).is_some_and(|shape| shape.material.is_fixed);
    let can_pour = puzzle.rules.may_pour && puzzle.rules.ink >= Rules::DROP_INK;
    if puzzle.goals.is_empty() {
        Err("It has no goal yet. Give it a star or a glass in the Sandbox.")
    } else if puzzle.stars().any(|(_, shape)| is_fixed(shape)) {
        Err("It has a star for a fixed shape, which can't move.")
    } else if puzzle.stars().any(|(position, _)| !world.contains(position)) {
        Err("It has a star beyond the edge of the world.")
    } else if puzzle.glasses().any(|glass| !world.contains(glass.inside.middle())) {
        Err("It has a glass beyond the edge of the world.")
    } else if puzzle.glasses().next().is_some() && !can_pour && !scene.water.supplies(1) {
        Err("It has a glass, but no water, no running tap and nothing to pour.")
    } else if puzzle.glasses().any(|glass| is_short_of_water(scene, glass)) {
        Err("It has too little water and ink to fill its glass.")
    } else if is_won_at_start(scene) {
        Err("It is solved before it starts. If you tried it in the Sandbox, undo that.")
    } else {
        Ok(())
    }
}

/// Whether all the water falls well short of a glass's mark, and nothing could raise it.
fn is_short_of_water(scene: &Scene, glass: Glass) -> bool {
    let rules = scene.puzzle.rules;
    let poured = if rules.may_pour { rules.ink / Rules::DROP_INK } else { 0 };
    let needed = (glass.capacity() * 9 / 10).saturating_sub(poured as usize);
    let may_displace = rules.may_draw && rules.ink > 0
        || !scene.shapes.is_empty()
        || !scene.terrain.is_empty()
        || glass.inside.high.y > scene.world.size.y;
    !may_displace && !scene.water.supplies(needed)
}

/// Whether each star touches its shape, and each glass is full or has the rest falling into it.
fn is_won_at_start(scene: &Scene) -> bool {
    let touches = |(star, id)| {
        scene.shape(id).is_some_and(|shape| {
            shape.geometry.contains_point(shape.start.to_local(star), Goal::STAR_RADIUS)
        })
    };
    let is_full = |glass: Glass, start: &Simulation| {
        let Area { low, high } = glass.inside;
        let is_caught = |drop: &Droplet| {
            let is_falling = drop.velocity.y > FALLING_SPEED;
            let top = if is_falling { 0.0 } else { low.y };
            Area { low: vec2(low.x, top), high }.contains(drop.position)
        };
        start.fullness(glass) >= 1.0
            || start.droplets().filter(is_caught).count() >= glass.capacity()
    };
    // A simulation is costly to build, so that comes last.
    let are_full = || {
        scene.water.drop_count() > 0
            && Simulation::new(scene.clone())
                .is_ok_and(|start| scene.puzzle.glasses().all(|glass| is_full(glass, &start)))
    };
    scene.puzzle.stars().all(touches) && (scene.puzzle.capacity() == 0 || are_full())
}

/// The areas of the taps and the water, unless those for which `is_seen` holds fill the glasses.
fn needed_water(scene: &Scene, is_seen: impl Fn(Vec2) -> bool) -> Vec<Area> {
    let water = &scene.water;
    let mut seen = water.clone();
    seen.taps.retain(|tap| is_seen(tap.position));
    seen.pools.retain(|pool| is_seen(bounds(&pool.corners()).middle()));
    seen.drops = water.drops.iter().copied().filter(|drop| is_seen(drop.position)).collect();
    if seen.supplies(scene.puzzle.capacity()) {
        return Vec::new();
    }
    let taps = water.taps.iter().filter(|tap| tap.is_running()).map(|tap| tap.position);
    let points = taps.chain(water.drops.iter().map(|drop| drop.position));
    let pools = water.pools.iter().map(|pool| bounds(&pool.corners()));
    points.map(|point| bounds(&[point])).chain(pools).collect()
}

/// The saved view, if the screens show the goals, their shapes and their water, and there is room
/// to pour. Otherwise it is widened until the touch screen shows all of them.
pub fn view(scene: &Scene) -> Camera {
    let saved = scene.view;
    let puzzle = &scene.puzzle;
    let balls = puzzle.stars().filter_map(|(_, id)| scene.shape(id));
    let balls = balls.map(|it| bounds(&[it.start.position]).grown(it.geometry.bounding_radius));
    let mut subjects: Vec<_> = puzzle.goals.iter().map(Goal::bounds).chain(balls).collect();
    let must_pour = puzzle.rules.may_pour && !scene.water.supplies(puzzle.capacity());
    let spouts: Vec<_> = puzzle.glasses().filter(|_| must_pour).map(top_of_pour).collect();

    let on_screen = |point: Vec2| saved.to_screen(scene.world.area().nearest(point));
    let is_seen = |point: Vec2| CANVAS.contains(point) || top_screen().contains(point);
    if !must_pour {
        subjects.extend(needed_water(scene, |point| is_seen(on_screen(point))));
    }
    if subjects.iter().all(|area| is_seen(on_screen(area.middle())))
        && spouts.iter().all(|point| CANVAS.contains(on_screen(*point)))
    {
        return saved;
    }
    let corners = subjects.iter().flat_map(|area| area.grown(MARGIN).corners());
    let points: Vec<_> = corners.chain(spouts).map(on_screen).chain(CANVAS.corners()).collect();
    let wanted = bounds(&points);
    let scale = min(CANVAS.size().x / wanted.size().x, CANVAS.size().y / wanted.size().y);
    // Any height to spare goes above, so that the floor stays at the bottom.
    let middle = vec2(wanted.middle().x, wanted.high.y - CANVAS.size().y / 2.0 / scale);
    Camera { centre: saved.to_world(middle), zoom: saved.zoom * scale, ..saved }
}

/// The top of a column of water that stands over a glass, and would fill it with some to spare.
fn top_of_pour(glass: Glass) -> Vec2 {
    let height = glass.inside.high.y - glass.mark() + 2.0 * Glass::WALL;
    vec2(glass.inside.middle().x, glass.inside.low.y - height)
}
