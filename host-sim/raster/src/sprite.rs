use crate::color4::Color4;
use crate::target::{Interpolator, Target, where_not_negative};
use crate::texture::{FRACTION_BITS, SamplePositions, Texture};
use std::ops::Range;
use wobble_contracts::frame::Sprite;

/// A sprite is skipped if a pixel spans more texels than this, or if it is more than the square of
/// this many texels off the screen. It would be invisible, and the sums below would overflow.
const MAX_SLOPE: f64 = 65_536.0;

/// Extra bits of fraction in a [`TexCoord`], so that its rounding error stays small across a screen.
const GUARD_BITS: u32 = 8;

/// One texture coordinate as a linear function of the pixel position, in fixed point.
struct TexCoord {
    /// The value at the centre of pixel (0, 0), relative to `start`.
    at_zero: i64,
    /// The change for one pixel right, and for one pixel down.
    slope: [i64; 2],
    /// Where the sprite's source starts on the texture.
    start: i64,
    /// How long the source is.
    length: i64,
}

pub fn draw(target: &mut Target, sprite: &Sprite, texture: &Texture) {
    let origin = target.point(sprite.transform.origin);
    let [x_axis, y_axis] =
        [(sprite.transform.x_axis, sprite.slant[0]), (sprite.transform.y_axis, sprite.slant[1])]
            .map(|(axis, depth_change)| target.vector(axis, depth_change));
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|[u, v]| [0, 1].map(|axis| origin[axis] + u * x_axis[axis] + v * y_axis[axis]));
    let [columns, rows] = target.bounds(&corners);

    let area = x_axis[0] * y_axis[1] - x_axis[1] * y_axis[0];
    let inverse = [[y_axis[1] / area, -y_axis[0] / area], [-x_axis[1] / area, x_axis[0] / area]];
    let source = [[sprite.source.x, sprite.source.width], [sprite.source.y, sprite.source.height]];
    let [Some(u), Some(v)] =
        [0, 1].map(|axis| TexCoord::new(inverse[axis], origin, source[axis], texture, axis))
    else {
        return;
    };

    let tint = target.source_color(sprite.tint);
    if u.slope[1] == 0 && v.slope[0] == 0 {
        return draw_axis_aligned(target, texture, tint, [&u, &v], [u.within(columns, 0), rows]);
    }
    for y in rows {
        let span = v.within(u.within(columns.clone(), y), y);
        let mut u = u.along(span.start, y);
        let mut v = v.along(span.start, y);
        target.blend_span(y, span, || {
            let color =
                texture.sample(SamplePositions::new(u.take()), SamplePositions::new(v.take()))?;
            Some(color.tinted(tint))
        });
    }
}

/// Backdrops and glows are axis-aligned and much enlarged, so many rows of pixels lie between the same
/// two rows of texels. Each of those is stretched and tinted once.
fn draw_axis_aligned(
    target: &mut Target,
    texture: &Texture,
    tint: Color4,
    [u, v]: [&TexCoord; 2],
    [columns, rows]: [Range<i64>; 2],
) {
    let stretch = |row: u32, into: &mut Vec<Color4>| {
        let mut u = u.along(columns.start, 0);
        let groups = 0..(columns.end - columns.start + 3) / 4;
        into.clear();
        into.extend(
            groups
                .map(move |_| texture.sample_row(SamplePositions::new(u.take()), row).tinted(tint)),
        );
    };
    let mut upper = Vec::new();
    let mut lower = Vec::new();
    let mut stretched = None;
    for y in rows.filter(|y| !v.within(columns.clone(), *y).is_empty()) {
        let SamplePositions { first, weight } = SamplePositions::new(v.along(0, y).take());
        let row = first.to_array()[0];
        if stretched != Some(row) {
            if stretched.map(|row| row + 1) == Some(row) {
                std::mem::swap(&mut upper, &mut lower);
            } else {
                stretch(row, &mut upper);
            }
            stretch(row + 1, &mut lower);
            stretched = Some(row);
        }
        let mut pairs = upper.iter().zip(&lower);
        target.blend_span(y, columns.clone(), || {
            pairs.next().map(|(upper, lower)| upper.mix(*lower, weight))
        });
    }
}

impl TexCoord {
    /// `inverse` is the fraction of the source that a step right, and a step down, crosses.
    fn new(
        inverse: [f64; 2],
        origin: [f64; 2],
        source: [u16; 2],
        texture: &Texture,
        axis: usize,
    ) -> Option<Self> {
        let [start, length] = source.map(f64::from);
        let slope = inverse.map(|weight| weight * length);
        let at_zero = slope[0] * (0.5 - origin[0]) + slope[1] * (0.5 - origin[1]);
        let texel = f64::from(1 << (FRACTION_BITS + GUARD_BITS - texture.mip_level));
        let fixed = |texels: f64| (texels * texel).round() as i64;
        let on_image = length.min(texture.image_size[axis] as f64 - start);
        let in_range =
            [slope[0], slope[1], at_zero / MAX_SLOPE].iter().all(|size| size.abs() < MAX_SLOPE);
        in_range.then(|| Self {
            at_zero: fixed(at_zero),
            slope: slope.map(fixed),
            start: fixed(start),
            length: fixed(on_image),
        })
    }

    /// The part of `columns`, in row `y`, that is on the source.
    fn within(&self, columns: Range<i64>, y: i64) -> Range<i64> {
        let at_zero = self.at_zero + self.slope[1] * y + self.tie_break();
        let past_start = where_not_negative(columns, at_zero, self.slope[0]);
        where_not_negative(past_start, self.length - 1 - at_zero, -self.slope[0])
    }

    /// The top-left fill rule. A pixel's centre on a level or upright edge is tested slightly right
    /// of and below it, or rounding could leave that pixel to neither of two abutting sprites.
    fn tie_break(&self) -> i64 {
        /// Sampling is safe for half a texel outside the source.
        const QUARTER_TEXEL: i64 = 1 << (FRACTION_BITS + GUARD_BITS - 2);
        const STEPS_IN_A_PIXEL: i64 = 128;
        match self.slope {
            [0, slope] | [slope, 0] => {
                (slope / STEPS_IN_A_PIXEL).clamp(-QUARTER_TEXEL, QUARTER_TEXEL)
            }
            _ => 0,
        }
    }

    /// Its values along row `y`, from column `x`.
    fn along(&self, x: i64, y: i64) -> Interpolator {
        let start = self.start + self.at_zero + self.slope[0] * x + self.slope[1] * y;
        let rounded = |value: i64| (value + (1 << (GUARD_BITS - 1))) >> GUARD_BITS;
        Interpolator::new(rounded(start), rounded(self.slope[0]))
    }
}
