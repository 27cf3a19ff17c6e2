use crate::rgba::Rgba;
use crate::target::{Target, where_not_negative};
use crate::texture::{FRACTION_BITS, Texture};
use wobble_contracts::frame::Sprite;

/// A sprite is left out if a pixel spans more texels than this, or the screen is this many times
/// 65,536 from it: it is too thin or too far to see, and the sums below would overflow.
const MAX_SLOPE: f64 = 65_536.0;

/// One of the texture's coordinates across the screen, in fixed point.
struct Ramp {
    /// At the centre of pixel (0, 0), from `start`.
    at_zero: i64,
    /// For a step right, and a step down.
    slope: [i64; 2],
    /// Where the sprite's source starts on the texture.
    start: i64,
    /// How long the source is.
    length: i64,
}

pub fn draw(target: &mut Target, sprite: &Sprite, texture: &Texture) {
    let origin = target.point(sprite.transform.origin);
    let [x_axis, y_axis] =
        [sprite.transform.x_axis, sprite.transform.y_axis].map(|axis| target.step(axis));
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|[u, v]| [0, 1].map(|axis| origin[axis] + u * x_axis[axis] + v * y_axis[axis]));
    let [columns, rows] = target.bounds(&corners);

    let area = x_axis[0] * y_axis[1] - x_axis[1] * y_axis[0];
    let inverse = [[y_axis[1] / area, -y_axis[0] / area], [-x_axis[1] / area, x_axis[0] / area]];
    let source = [[sprite.source.x, sprite.source.width], [sprite.source.y, sprite.source.height]];
    let [Some(u), Some(v)] =
        [0, 1].map(|axis| Ramp::new(inverse[axis], origin, source[axis], texture, axis))
    else {
        return;
    };

    let tint = Rgba::premultiplied(sprite.tint);
    for y in rows {
        let mut span = columns.clone();
        for ramp in [&u, &v] {
            let at_zero = ramp.at_zero + ramp.slope[1] * y;
            span = where_not_negative(span, at_zero, ramp.slope[0]);
            span = where_not_negative(span, ramp.length - 1 - at_zero, -ramp.slope[0]);
        }
        if span.is_empty() {
            continue;
        }
        let mut position = [u.at(span.start, y), v.at(span.start, y)];
        let mut sample = || {
            let color = texture.sample(position);
            position = [position[0] + u.slope[0], position[1] + v.slope[0]];
            color
        };
        if tint == Rgba::WHITE {
            target.blend_span(y, span, sample);
        } else {
            target.blend_span(y, span, || sample().tinted(tint));
        }
    }
}

impl Ramp {
    /// `inverse` is the share of the source that a step right, and a step down, crosses.
    fn new(
        inverse: [f64; 2],
        origin: [f64; 2],
        source: [u16; 2],
        texture: &Texture,
        axis: usize,
    ) -> Option<Self> {
        let [start, length] = source.map(f64::from);
        let slope = inverse.map(|share| share * length);
        let at_zero = slope[0] * (0.5 - origin[0]) + slope[1] * (0.5 - origin[1]);
        let texel = f64::from(1 << (FRACTION_BITS - texture.halvings));
        let fixed = |texels: f64| (texels * texel).round() as i64;
        let on_image = length.min(texture.image_size[axis] as f64 - start);
        let in_reach =
            [slope[0], slope[1], at_zero / MAX_SLOPE].iter().all(|size| size.abs() < MAX_SLOPE);
        in_reach.then(|| Self {
            at_zero: fixed(at_zero),
            slope: slope.map(fixed),
            start: fixed(start),
            length: fixed(on_image),
        })
    }

    fn at(&self, x: i64, y: i64) -> i64 {
        self.start + self.at_zero + self.slope[0] * x + self.slope[1] * y
    }
}
