//! Draws the menu where the engine has posed it.

use crate::Menu;
use crate::menu::{CARDS, CURSOR};
use crate::rounded_box::RoundedBox;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_9X15_BOLD};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, renderer::TextRenderer};
use wobble_core::{Vec2, vec2};

const BACKGROUND: Rgb565 = colour(0x18142c);
const CARD: Rgb565 = colour(0x302c50);
const TEXT: Rgb565 = colour(0xf8f0e8);
const FAINT_TEXT: Rgb565 = colour(0x9890c0);

/// Each card's name, brewing time and colour.
const TEAS: [(&str, &str, Rgb565); CARDS] = [
    ("Sencha", "1:30", colour(0x98e070)),
    ("Oolong", "3:00", colour(0xffc848)),
    ("Rooibos", "6:00", colour(0xff8868)),
    ("Hibiscus", "5:00", colour(0xff80b8)),
    ("Mint", "4:30", colour(0x60e0d0)),
];

const fn colour(rgb: u32) -> Rgb565 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Rgb565::new(red >> 3, green >> 2, blue >> 3)
}

impl Drawable for Menu<'_> {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        target.clear(BACKGROUND)?;
        draw_text("Tea timer", vec2(28.0, 22.0), TEXT, target)?;
        let selected = self.screen.selected;
        let (.., accent) = TEAS[selected];
        self.posed_box(CURSOR, accent).draw(target)?;
        // The selected card comes last, so that it hops in front of its neighbours.
        (1..=CARDS).try_for_each(|nth| self.draw_card((selected + nth) % CARDS, target))
    }
}

impl Menu<'_> {
    /// A view's box after its pose. Nothing in this menu turns, so the rotation is left out.
    fn posed_box(&self, view: usize, fill: Rgb565) -> RoundedBox {
        let layout = self.screen.place(view);
        let pose = &self.screen.poses[view];
        RoundedBox {
            centre: layout.centre() + pose.translation,
            half_size: vec2(layout.size.x * pose.scale.x, layout.size.y * pose.scale.y) * 0.5,
            // An angle this small is nearly its own tangent.
            shear: pose.skew_x.to_radians(),
            fill,
            background: BACKGROUND,
        }
    }

    fn draw_card<D>(&self, card: usize, target: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = Rgb565>,
    {
        let (name, time, accent) = TEAS[card];
        let [fill, dot_colour, name_colour, time_colour] = if card == self.screen.selected {
            [accent, BACKGROUND, BACKGROUND, BACKGROUND]
        } else {
            [CARD, accent, TEXT, FAINT_TEXT]
        };
        let outline = self.posed_box(card, fill);
        let left = outline.centre - vec2(outline.half_size.x, 0.0);
        let right = outline.centre + vec2(outline.half_size.x, 0.0);
        let dot = RoundedBox {
            centre: left + vec2(18.0, 0.0),
            half_size: vec2(5.0, 5.0),
            shear: 0.0,
            fill: dot_colour,
            background: fill,
        };
        outline.draw(target)?;
        dot.draw(target)?;
        draw_text(name, left + vec2(32.0, 0.0), name_colour, target)?;
        draw_text(time, right - vec2(48.0, 0.0), time_colour, target)
    }
}

/// Draws a line of text whose left edge has its middle at `at`.
fn draw_text<D>(text: &str, at: Vec2, colour: Rgb565, target: &mut D) -> Result<(), D::Error>
where
    D: DrawTarget<Color = Rgb565>,
{
    let height = FONT_9X15_BOLD.character_size.height as i32;
    let corner = Point::new((at.x + 0.5) as i32, (at.y + 0.5) as i32 - height / 2);
    let rows = target.bounding_box().rows();
    if corner.y < rows.end && corner.y + height > rows.start {
        let style = MonoTextStyle::new(&FONT_9X15_BOLD, colour);
        style.draw_string(text, corner, Baseline::Top, target)?;
    }
    Ok(())
}
