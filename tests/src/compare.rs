//! Whether two outputs of an op script agree, within the contract's tolerances.

const PIXELS: f64 = 0.05;
const DEGREES: f64 = 0.1;
const PER_SECOND: f64 = 0.5;
const RATIO: f64 = 0.002;
/// A speed may also be off by this share of itself.
const RELATIVE: f64 = 0.001;

/// The first line on which `got` disagrees with `want`, for a person to read. `slack` multiplies
/// the tolerances.
pub fn first_difference(want: &str, got: &str, slack: f64) -> Option<String> {
    let agreed = agreeing_lines(want, got, slack);
    match (want.lines().nth(agreed), got.lines().nth(agreed)) {
        (None, None) => None,
        (want, got) => Some(format!(
            "line {}\n  want {}\n  got  {}",
            agreed + 1,
            want.unwrap_or("the end"),
            got.unwrap_or("the end")
        )),
    }
}

/// How many lines agree before the first that does not.
pub fn agreeing_lines(want: &str, got: &str, slack: f64) -> usize {
    let lines_agree = |(want, got): &(&str, &str)| {
        let is_enter = want.starts_with("enter ");
        want.split(' ').count() == got.split(' ').count()
            && want.split(' ').zip(got.split(' ')).all(|(a, b)| words_agree(a, b, is_enter, slack))
    };
    want.lines().zip(got.lines()).take_while(lines_agree).count()
}

fn words_agree(want: &str, got: &str, is_enter: bool, slack: f64) -> bool {
    let field = |word: &'_ str| {
        let (key, value) = word.split_once('=')?;
        Some((key.to_owned(), value.parse::<f64>().ok()?))
    };
    let (Some((key, a)), Some((other_key, b))) = (field(want), field(got)) else {
        return want == got;
    };
    let speed = PER_SECOND + RELATIVE * a.abs();
    let allowed = match key.as_str() {
        "x" | "y" | "anchorX" | "anchorY" | "translateX" | "translateY" => PIXELS,
        "angle" | "rotate" | "skewX" => DEGREES,
        "vx" | "vy" | "spin" | "speed" => speed,
        // An enter event carries the body's velocity in nx and ny.
        "nx" | "ny" if is_enter => speed,
        "scaleX" | "scaleY" | "originY" | "opacity" | "nx" | "ny" | "grounded" => RATIO,
        _ => 0.0,
    };
    let error = if key == "rotate" { (a - b + 180.0).rem_euclid(360.0) - 180.0 } else { a - b };
    key == other_key && (error.abs() <= allowed * slack || a.is_nan() && b.is_nan())
}
