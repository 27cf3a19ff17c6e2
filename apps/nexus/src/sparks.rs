//! The particle emitters.

use crate::plane;
use alloc::vec::Vec;
use wobble_contracts::Surface;
use wobble_core::{
    AlphaCurve, EmitterDef, EmitterId, Physics, Result, ScaleCurve, ViewId, WorldId, vec2,
};
use wobble_kit::Canvas;
use wobble_kit::art::{bits, palette};
use wobble_kit::layout::{Layout, absolute};

/// Each sticker colour as a star, twice, and then as a dot.
const TEXTURES: [i32; 15] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
const STAR_TEXTURES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spark {
    /// From letters that land or are hit.
    Top,
    /// From the pocket, the stylus and hard falls.
    Bottom,
    /// Drifts up out of the pocket.
    Twinkle,
    /// Left behind by a flying letter.
    Trail,
    /// Kicked up from the floor.
    Dust,
}

impl Spark {
    pub const ALL: [Self; 5] = [Self::Top, Self::Bottom, Self::Twinkle, Self::Trail, Self::Dust];

    /// The emitter's pool size and definition.
    fn emitter(self) -> (usize, EmitterDef<'static>) {
        let def = EmitterDef::new().textures(&TEXTURES);
        let popping = def.scale_curve(ScaleCurve::Pop).alpha_curve(AlphaCurve::Constant);
        match self {
            Self::Top => {
                let def = popping.life([0.62, 0.82]).speed([250.0, 470.0]).size([0.8, 1.25]);
                (24, def.drag(6.0).spin([0.0, 420.0]).gravity(vec2(0.0, 240.0)))
            }
            Self::Bottom => {
                let def = def.life([0.45, 0.85]).speed([151.0, 441.0]).size([0.45, 0.9]);
                (32, def.spin([0.0, 500.0]).gravity(vec2(0.0, 638.0)))
            }
            Self::Twinkle => {
                let def = def.life([1.6, 2.8]).speed([17.0, 41.0]).size([0.3, 0.55]);
                (
                    12,
                    def.gravity(vec2(0.0, -5.8))
                        .alpha_curve(AlphaCurve::Twinkle)
                        .stream_spread(40.0),
                )
            }
            Self::Trail => {
                let def = popping.life([0.3, 0.45]).speed([20.0, 70.0]).size([0.8, 1.3]);
                (32, def.spin([0.0, 300.0]))
            }
            Self::Dust => (8, def.life([0.3, 0.5]).speed([70.0, 130.0]).size([0.5, 0.9]).drag(5.0)),
        }
    }
}

#[derive(Debug)]
pub struct Sparks(Vec<(EmitterId, Vec<ViewId>)>);

impl Sparks {
    pub fn new(physics: &mut Physics, world: WorldId, layout: &mut Layout) -> Result<Self> {
        let create = |spark: Spark| {
            let (pool, def) = spark.emitter();
            let view =
                |_| layout.add(Layout::screen(Surface::Primary), absolute([0.0; 2], [0.0; 2]));
            let views: Vec<_> = (0..pool).map(view).collect();
            Ok((physics.create_emitter(world, &def.views(&views))?, views))
        };
        Spark::ALL.into_iter().map(create).collect::<Result<_>>().map(Self)
    }

    pub fn emitter(&self, spark: Spark) -> EmitterId {
        self.0[spark as usize].0
    }

    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout, spark: Spark) {
        for &view in &self.0[spark as usize].1 {
            let Some(particle) = layout.particle(view) else { continue };
            let texture = particle.texture.unwrap_or(0) as usize;
            let color = palette::STICKERS[texture % palette::STICKERS.len()];
            let (region, color) = match spark {
                Spark::Dust => (&bits::PUFF, palette::DIM.faded(0.55)),
                _ if texture < STAR_TEXTURES => (&bits::TWINKLE, color),
                _ => (&bits::DOT, color),
            };
            canvas.sprite(
                region,
                layout.transform(view),
                plane::SPARKS.tint(color).faded(particle.opacity),
            );
        }
    }
}
