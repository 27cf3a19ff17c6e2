//! Drawing the toys.

use super::{Kind, State, Toy, Toys};
use crate::context::Context;
use crate::gaze::{Gaze, is_blinking};
use crate::plane;
use crate::world::FLOOR;
use wobble_contracts::frame::{Affine, Priority};
use wobble_core::{Body, Vec2};
use wobble_kit::art::{face, palette, scene};
use wobble_kit::{AffineExt, Canvas, Paint, at, body_transform};

/// A toy this far above the floor casts no shadow, in px.
const SHADOW_REACH: f32 = 170.0;
/// Half the width of `shadow.svg` and of `glow.svg`, in px.
const SHADOW_RADIUS: f32 = 16.0;
const GLOW_RADIUS: f32 = 24.0;
/// A shake's widest turn, and the seconds from one to the next.
const SHAKE: f32 = 14.0;
const SHAKE_PERIOD: f32 = 0.13;

impl Toys {
    fn with_bodies<'a>(
        &'a self,
        context: &'a Context,
    ) -> impl Iterator<Item = (&'a Toy, &'a Body)> {
        self.all.iter().filter_map(|toy| Some((toy, context.physics.body(toy.body).ok()?)))
    }

    pub fn draw_halos(&self, canvas: &mut Canvas, context: &Context) {
        for (toy, body) in
            self.with_bodies(context).filter(|(toy, _)| toy.kind.is_special() && toy.is_live())
        {
            let (color, lead) = if toy.kind == Kind::Mystery {
                (palette::YELLOW, 0.0)
            } else {
                (palette::CYAN, 0.8)
            };
            let pulse = context.oscillate(1.6, lead);
            let size = (2.2 + 0.15 * pulse) * toy.radius * toy.growth.value() / GLOW_RADIUS;
            let paint = plane::HAZE.depth(0.1).tint(color).faded(0.6 + 0.15 * pulse);
            canvas.sprite(&scene::GLOW, at(body.position()).scaled(size), paint);
        }
    }

    pub fn draw_shadows(&self, canvas: &mut Canvas, context: &Context) {
        let paint = plane::SCREEN.tint(palette::SHADOW).priority(Priority::Decoration);
        for (toy, body) in self.with_bodies(context) {
            let Vec2 { x, y } = body.position();
            let nearness = 1.0 - (FLOOR - toy.radius - y) / SHADOW_REACH;
            if nearness > 0.0 {
                let size = (0.5 + 0.7 * nearness) * toy.radius / SHADOW_RADIUS;
                let transform = at([x, FLOOR + 3.0]).scaled(size);
                canvas.sprite(
                    &scene::SHADOW,
                    transform,
                    paint.faded(0.9 * nearness * toy.opacity()),
                );
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context, gaze: &Gaze) {
        for (toy, body) in self.with_bodies(context) {
            let transform =
                body_transform(body).scaled(toy.growth.value() * toy.radius / toy.kind.radius());
            let transform = transform
                .turned(SHAKE * toy.shaking.value() * context.oscillate(SHAKE_PERIOD, 0.0));
            let paint = plane::TOYS.faded(toy.opacity());
            canvas.sprite(toy.kind.region(), transform, paint);
            toy.draw_eyes(canvas, transform, gaze, paint);
        }
    }
}

impl Toy {
    fn opacity(&self) -> f32 {
        if let State::Fading(opacity) = self.state { opacity.value() } else { 1.0 }
    }

    fn draw_eyes(&self, canvas: &mut Canvas, transform: Affine, gaze: &Gaze, paint: Paint) {
        let Some((middle, apart)) = self.kind.eyes() else { return };
        let middle = Vec2::from(middle) + gaze.direction_from(&transform) * 1.4;
        let size = match self.state {
            State::Held => [1.2; 2],
            _ if is_blinking(self.age, 3.4) => [1.2, 0.25],
            _ => [1.0; 2],
        };
        for eye in [middle - apart.into(), middle + apart.into()] {
            canvas.sprite(&face::BEAD, transform.moved(eye.into()).stretched(size), paint);
        }
    }
}
