use alloc::{format, string::String};
use wobble_core::math::{clamp, lerp, sanitize};

/// The values of a scene's parameters, in order. A choice is stored as its index.
pub type Parameters = [f32; 3];

/// A parameter of a scene: a slider, or a choice of words.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub word: &'static str,
    pub range: [f32; 2],
    pub default: f32,
    /// The number of slider steps for each unit.
    steps_per_unit: f32,
    unit: &'static str,
    /// What a slider's whole numbers are called, if they have names.
    pub marks: &'static [&'static str],
    pub choices: &'static [&'static str],
    /// Whether changing it restarts the scene.
    pub restarts: bool,
    /// If set, it is shown only while the scene's first parameter has this value.
    pub shown_for: Option<f32>,
}

impl Parameter {
    /// A slider that stops at whole numbers.
    pub const fn slider(
        word: &'static str,
        range: [f32; 2],
        default: f32,
        unit: &'static str,
    ) -> Self {
        Self {
            word,
            range,
            default,
            steps_per_unit: 1.0,
            unit,
            marks: &[],
            choices: &[],
            restarts: false,
            shown_for: None,
        }
    }

    /// A choice of words. The first is the default.
    pub const fn choice(word: &'static str, choices: &'static [&'static str]) -> Self {
        Self { choices, ..Self::slider(word, [0.0, (choices.len() - 1) as f32], 0.0, "") }
    }

    pub const fn with_default(self, choice: u8) -> Self {
        Self { default: choice as f32, ..self }
    }

    pub const fn in_hundredths(self) -> Self {
        Self { steps_per_unit: 100.0, ..self }
    }

    pub const fn marked(self, marks: &'static [&'static str]) -> Self {
        Self { marks, ..self }
    }

    pub const fn restarting(self) -> Self {
        Self { restarts: true, ..self }
    }

    pub const fn only_for(self, choice: u8) -> Self {
        Self { shown_for: Some(choice as f32), ..self }
    }

    /// The slider step that is nearest to `fraction` of its range.
    pub fn at(&self, fraction: f32) -> f32 {
        self.snap(lerp(self.range[0], self.range[1], clamp(fraction, 0.0, 1.0)))
    }

    fn snap(&self, value: f32) -> f32 {
        libm::roundf(value * self.steps_per_unit) / self.steps_per_unit
    }

    pub fn fraction(&self, value: f32) -> f32 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }

    /// `value` as the slider shows it.
    pub fn readout(&self, value: f32) -> String {
        let mark = self.marks.get((value + 0.5) as usize);
        mark.map_or_else(|| format!("{value}{}", self.unit), |mark| (*mark).into())
    }

    /// `value` as settings and files give it.
    pub fn text(&self, value: f32) -> String {
        self.choices.get(value as usize).map_or_else(|| format!("{value}"), |word| (*word).into())
    }

    pub fn parse(&self, text: &str) -> Option<f32> {
        let named =
            self.choices.iter().chain(self.marks).position(|word| word.eq_ignore_ascii_case(text));
        if named.is_some() || !self.choices.is_empty() {
            return named.map(|at| at as f32);
        }
        let value =
            text.parse().ok().filter(|value| (self.range[0]..=self.range[1]).contains(value));
        value.map(sanitize).filter(|value| self.snap(*value) == *value)
    }

    /// Describes the values that [`parse`](Self::parse) accepts, for an error message.
    pub fn wanted(&self) -> String {
        let [least, most] = self.range;
        match self.choices {
            [] => format!(
                "a number from {least} to {most}, in steps of {}",
                1.0 / self.steps_per_unit
            ),
            words => format!("one of {}", words.join(", ")),
        }
    }
}
