//! Fits a headline into the available space.

use super::{Letter, MAX_LETTERS};
use crate::art::Capital;
use crate::art::palette::{CYAN, LILAC, ORANGE, PINK, YELLOW};
use crate::layout::{Layout, fixed_size, paragraph};
use alloc::vec::Vec;
use core::fmt;
use taffy::prelude::{Rect, Size, Style, auto, length, percent, zero};
use wobble_contracts::frame::Color;
use wobble_core::ViewId;

/// Each letter's colour, its tilt in degrees and its drop in px, so that it looks stuck on by hand.
const LETTER_STYLES: [(Color, f32, f32); 11] = [
    (PINK, -5.0, 1.5),
    (YELLOW, 3.0, -2.1),
    (CYAN, -2.5, 0.9),
    (LILAC, 4.0, -1.5),
    (ORANGE, -3.0, 1.9),
    (PINK, 5.0, -0.8),
    (CYAN, 4.0, -1.4),
    (LILAC, -4.0, 2.1),
    (YELLOW, 2.5, -1.3),
    (PINK, -3.0, 1.5),
    (CYAN, 5.0, -1.8),
];

/// Between the ink of two letters, two words and two lines, in px at full size.
const LETTER_GAP: f32 = 5.0;
const WORD_GAP: f32 = 22.0;
const LINE_GAP: f32 = 11.0;

/// The sizes to try, in twentieths of full size. Any smaller and the outlines break up.
const TWENTIETHS: core::ops::RangeInclusive<u8> = 9..=20;

/// Why a text cannot be a headline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FitError {
    /// It is all spaces.
    Empty,
    /// There is no capital for this character.
    Character(char),
    /// It has more than [`MAX_LETTERS`].
    TooLong,
    /// It overflows even at the smallest size.
    TooLarge,
}

impl fmt::Display for FitError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("it has no letters"),
            Self::Character(character) => {
                write!(formatter, "{character:?} cannot be shown; use A-Z, 0-9, spaces and ")?;
                Capital::marks().try_for_each(|mark| write!(formatter, "{mark}"))
            }
            Self::TooLong => write!(formatter, "it has more than {MAX_LETTERS} letters"),
            Self::TooLarge => {
                formatter.write_str("it does not fit at the smallest size; use shorter words")
            }
        }
    }
}

impl core::error::Error for FitError {}

/// Lays out `text` centred in `area`, wrapped between words, at the largest size that fits.
pub fn lay_out(layout: &mut Layout, area: ViewId, text: &str) -> Result<Vec<Letter>, FitError> {
    let lines = layout.add(area, Style::DEFAULT);
    let mut words = Vec::new();
    let mut letters = Vec::new();
    for spelling in text.split_whitespace() {
        let word = layout.add(lines, Style::DEFAULT);
        words.push(word);
        for character in spelling.chars() {
            let capital = Capital::of(character).ok_or(FitError::Character(character))?;
            if letters.len() == MAX_LETTERS {
                return Err(FitError::TooLong);
            }
            let (color, tilt, _) = LETTER_STYLES[letters.len() % LETTER_STYLES.len()];
            let view = layout.add(word, Style::DEFAULT);
            letters.push(Letter { view, capital, scale: 1.0, color, tilt });
        }
    }
    if letters.is_empty() {
        return Err(FitError::Empty);
    }

    for scale in TWENTIETHS.rev().map(|twentieths| f32::from(twentieths) / 20.0) {
        let full_size = Style { size: percent(1.0), ..Style::DEFAULT };
        layout.restyle(lines, paragraph(full_size, [WORD_GAP * scale, LINE_GAP * scale]));
        words.iter().for_each(|&word| layout.restyle(word, word_style(scale)));
        for (letter, (_, _, drop)) in letters.iter_mut().zip(LETTER_STYLES.iter().cycle()) {
            letter.scale = scale;
            layout.restyle(letter.view, letter_style(letter, *drop));
        }
        layout.compute();
        if words.iter().all(|&word| layout.is_inside(word, area)) {
            return Ok(letters);
        }
    }
    Err(FitError::TooLarge)
}

fn word_style(scale: f32) -> Style {
    Style {
        size: Size { width: auto(), height: length(Capital::HEIGHT * scale) },
        gap: length(LETTER_GAP * scale),
        flex_shrink: 0.0,
        ..Style::DEFAULT
    }
}

fn letter_style(Letter { capital, scale, .. }: &Letter, drop: f32) -> Style {
    let top = (Capital::HEIGHT - capital.size[1]) / 2.0 + capital.drop + drop;
    let margin = Rect { top: length(top * scale), ..zero() };
    Style { margin, ..fixed_size(capital.size.map(|ink| ink * scale)) }
}
