//! Fits a circle to a stroke, and judges whether the hand meant one.

use super::path::simplified;
use crate::math::direction;
use alloc::vec::Vec;
use core::f32::consts::PI;
use wobble_core::math::{max, sanitize, sin_cos, sqrt};
use wobble_core::{Vec2, vec2};

/// A moving average over one part in this many of a stroke removes its tremor.
const AVERAGING: usize = 24;
/// The largest amplitude of the radius's second harmonic, as a fraction of the radius. It allows an
/// ellipse that is a third longer than it is wide.
const MAX_ELLIPTICITY: f32 = 0.145;
/// The largest root mean square of the other harmonics, as a fraction of the radius. A square has
/// 0.11.
const MAX_ROUGHNESS: f32 = 0.06;
/// The roughness that whole pixels add, in screen px.
const PIXEL_NOISE: f32 = 0.25;
/// A dent counts if it is deeper than this fraction of the radius, and than this many screen px.
const DENT: f32 = 0.06;
const SHALLOWEST_DENT: f32 = 2.0;
/// Enough points to show a dent in a stroke that goes round twice.
const DENT_POINTS: usize = 32;
/// A stroke has corners if one of these numbers of lines fits it better than it could fit a circle.
const LINE_COUNTS: [u8; 2] = [7, 9];
const CORNER_MARGIN: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

impl Circle {
    /// The circle that evenly spaced points follow, if they are round and have no dent or corner.
    pub fn recognise(points: &[Vec2], pixel: f32) -> Option<Self> {
        let circle = Self::fit(points)?;
        let windows = points.windows(1 + points.len() / AVERAGING);
        let steady: Vec<_> = windows.map(|window| mean(window, |point| point)).collect();
        let is_round = Self::fit(&steady)?.is_close_to(&steady, pixel);
        (is_round && !circle.has_dent(&steady, pixel) && !circle.has_corners(points))
            .then_some(circle)
    }

    /// Kåsa's least-squares fit. Points on a straight line have none.
    fn fit(points: &[Vec2]) -> Option<Self> {
        /// Points whose scatter has a smaller determinant are on a line, in px⁴.
        const COLLINEAR: f32 = 0.01;
        let middle = mean(points, |point| point);
        let arm = |point: Vec2| (point - middle).sanitized();
        let first_row = mean(points, |point| arm(point) * arm(point).x);
        let second_row = mean(points, |point| arm(point) * arm(point).y);
        let target = mean(points, |point| arm(point) * (arm(point).length_squared() / 2.0));
        let determinant = first_row.cross(second_row);
        (determinant > COLLINEAR).then(|| {
            let offset = vec2(target.cross(second_row), first_row.cross(target));
            let centre = (middle + offset * (1.0 / determinant)).sanitized();
            let radii = points.iter().map(|point| (*point - centre).sanitized().length());
            Self { centre, radius: radii.sum::<f32>() / points.len() as f32 }
        })
    }

    /// Splits the radial error into Fourier terms. A hand squashes a circle, which is the second
    /// harmonic, far more than it does anything else.
    fn is_close_to(&self, points: &[Vec2], pixel: f32) -> bool {
        let error =
            |point: Vec2| sanitize((point - self.centre).sanitized().length() / self.radius - 1.0);
        let second_harmonic = mean(points, |point| {
            let Vec2 { x, y } = direction(point - self.centre);
            vec2(x * x - y * y, 2.0 * x * y) * (2.0 * error(point))
        });
        let squares = points.iter().map(|point| error(*point) * error(*point));
        let power = squares.sum::<f32>() / points.len() as f32;
        let roughness = sqrt(max(power - second_harmonic.length_squared() / 2.0, 0.0));
        second_harmonic.length() <= MAX_ELLIPTICITY
            && roughness <= MAX_ROUGHNESS + PIXEL_NOISE * pixel / self.radius
    }

    /// Whether the stroke turns both ways once its wobble is removed.
    fn has_dent(&self, points: &[Vec2], pixel: f32) -> bool {
        let depth = max(DENT * self.radius, SHALLOWEST_DENT * pixel);
        let corners = simplified(points, depth, DENT_POINTS).points;
        let turns = || corners.array_windows().map(|&[a, b, c]| (b - a).cross(c - b));
        turns().any(|turn| turn > 0.0) && turns().any(|turn| turn < 0.0)
    }

    /// Compares the error of a few lines with the sagitta of a regular polygon's side.
    fn has_corners(&self, points: &[Vec2]) -> bool {
        LINE_COUNTS.into_iter().any(|lines| {
            let sagitta = self.radius * (1.0 - sin_cos(PI / f32::from(lines)).1);
            simplified(points, 0.0, usize::from(lines) + 1).error < CORNER_MARGIN * sagitta
        })
    }
}

fn mean(points: &[Vec2], value: impl Fn(Vec2) -> Vec2) -> Vec2 {
    let sum = points.iter().fold(Vec2::ZERO, |sum, point| sum + value(*point));
    (sum * (1.0 / points.len() as f32)).sanitized()
}
