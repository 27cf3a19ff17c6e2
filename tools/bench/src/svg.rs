//! A picture of a benchmark, to check that it is the scene that it should be.

use crate::hull::hulls;
use wobble_bench_scenes::{Benchmark, Sample};
use wobble_core::vec2;

/// Prints an SVG document with static and kinematic shapes in grey, and dynamic ones in blue.
pub fn print(benchmark: &Benchmark, sample: &Sample) {
    let hulls = hulls(benchmark, sample);
    let [[left, right], [top, bottom]] = [vec2(1.0, 0.0), vec2(0.0, 1.0)].map(|axis| {
        let extents = hulls.iter().map(|hull| hull.extent(axis));
        extents.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    });
    let view = format!("{left} {top} {} {}", right - left, bottom - top);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">"#);
    println!(r#"<g stroke-linejoin="round" stroke-linecap="round" fill-opacity="0.4">"#);
    for hull in hulls {
        let points: String = hull.points.iter().map(|it| format!("{},{} ", it.x, it.y)).collect();
        let colour = if hull.body.is_some() { "royalblue" } else { "dimgrey" };
        // A round stroke draws the radius, and a sharp shape gets a thin outline.
        let width = (2.0 * hull.radius).max(1.0);
        println!(
            r#"<path d="M{points}Z" fill="{colour}" stroke="{colour}" stroke-width="{width}"/>"#
        );
    }
    println!("</g></svg>");
}
