use alloc::{format, string::String};
use wobble_core::math::{clamp, lerp, tame};

/// The values of a scene's dials, in its order. A choice is its number.
pub type Dials = [f32; 3];

/// Something in a scene that can be set: a slider, or a choice of words.
#[derive(Clone, Copy, Debug)]
pub struct Dial {
    pub word: &'static str,
    pub range: [f32; 2],
    pub usual: f32,
    /// How many stops it has for each 1.
    fineness: f32,
    unit: &'static str,
    /// What a slider's whole numbers are called, if they have names.
    pub marks: &'static [&'static str],
    pub choices: &'static [&'static str],
    /// Whether turning it starts the scene again.
    pub restarts: bool,
    /// It shows only while the scene's first dial is at this.
    pub belongs_to: Option<f32>,
}

impl Dial {
    /// A slider that stops at whole numbers.
    pub const fn slider(
        word: &'static str,
        range: [f32; 2],
        usual: f32,
        unit: &'static str,
    ) -> Self {
        Self {
            word,
            range,
            usual,
            fineness: 1.0,
            unit,
            marks: &[],
            choices: &[],
            restarts: false,
            belongs_to: None,
        }
    }

    /// The first choice is the usual one.
    pub const fn choice(word: &'static str, choices: &'static [&'static str]) -> Self {
        Self { choices, ..Self::slider(word, [0.0, (choices.len() - 1) as f32], 0.0, "") }
    }

    pub const fn usually(self, choice: u8) -> Self {
        Self { usual: choice as f32, ..self }
    }

    pub const fn in_hundredths(self) -> Self {
        Self { fineness: 100.0, ..self }
    }

    pub const fn marked(self, marks: &'static [&'static str]) -> Self {
        Self { marks, ..self }
    }

    pub const fn restarting(self) -> Self {
        Self { restarts: true, ..self }
    }

    pub const fn only_for(self, choice: u8) -> Self {
        Self { belongs_to: Some(choice as f32), ..self }
    }

    /// The stop that is nearest to a fraction of the way along.
    pub fn at(&self, fraction: f32) -> f32 {
        self.stop(lerp(self.range[0], self.range[1], clamp(fraction, 0.0, 1.0)))
    }

    fn stop(&self, value: f32) -> f32 {
        libm::roundf(value * self.fineness) / self.fineness
    }

    pub fn fraction(&self, value: f32) -> f32 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }

    /// `value` as the slider shows it.
    pub fn reading(&self, value: f32) -> String {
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
        value.map(tame).filter(|value| self.stop(*value) == *value)
    }

    /// What [`parse`](Self::parse) takes, in words.
    pub fn wanted(&self) -> String {
        let [least, most] = self.range;
        match self.choices {
            [] => format!("a number from {least} to {most}, in steps of {}", 1.0 / self.fineness),
            words => format!("one of {}", words.join(", ")),
        }
    }
}
