//! Checks and frames a player's own puzzle, which nobody may have tried.

use super::draw::top_screen;
use crate::camera::{CANVAS, Camera};
use crate::math::bounds;
use crate::scene::{Glass, Goal, Rules, Scene};
use alloc::vec::Vec;
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// The room that a fitted view leaves round goals and their shapes, in px.
const MARGIN: f32 = 24.0;

/// Fails with a sentence for the player if the puzzle plainly cannot be won.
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

/// The saved view, if the screens show the goals and their shapes, and there is room to pour.
/// Otherwise it is widened until the touch screen shows all of them.
pub fn view(scene: &Scene) -> Camera {
    let saved = scene.view;
    let puzzle = &scene.puzzle;
    let balls = puzzle.stars().filter_map(|(_, id)| scene.shape(id));
    let balls = balls.map(|it| bounds(&[it.start.position]).grown(it.geometry.bounding_radius));
    let subjects: Vec<_> = puzzle.goals.iter().map(Goal::bounds).chain(balls).collect();
    let must_pour = puzzle.rules.may_pour && !scene.water.supplies(puzzle.capacity());
    let spouts: Vec<_> = puzzle.glasses().filter(|_| must_pour).map(top_of_pour).collect();

    let on_screen = |point: Vec2| saved.to_screen(scene.world.area().nearest(point));
    let is_seen = |point: Vec2| CANVAS.contains(point) || top_screen().contains(point);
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
