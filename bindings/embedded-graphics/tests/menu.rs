//! The menu, judged by its pixels.

use wobble_menu::{Key, Menu, MenuStorage, SCREEN, Strip};

/// Ticks until the menu stops asking to be drawn, and returns what it then shows.
fn settle(menu: &mut Menu<'_>) -> Vec<u8> {
    let ticks = (0..300).take_while(|_| menu.tick()).count();
    assert!((10..300).contains(&ticks), "it moved for {ticks} ticks");
    let mut pixels = Vec::new();
    let mut strip = Strip::BLANK;
    strip.render(menu, |rows| pixels.extend(rows));
    pixels
}

/// Which of the five rows has a card that reaches the right of the display.
fn indented_rows(pixels: &[u8]) -> Vec<usize> {
    let at = |x: usize, y: usize| &pixels[2 * (y * SCREEN.width as usize + x)..][..2];
    (0..5).filter(|row| at(220, 61 + 37 * row) != at(0, 0)).collect()
}

#[test]
fn the_selected_card_steps_aside_and_the_menu_comes_to_rest() {
    let mut physics = MenuStorage::new();
    let mut menu = Menu::new(&mut physics).unwrap();
    assert_eq!(indented_rows(&settle(&mut menu)), [0]);
    for (key, row) in [(Key::Down, 1), (Key::Select, 1), (Key::Up, 0), (Key::Up, 4)] {
        menu.press(key).unwrap();
        assert_eq!(indented_rows(&settle(&mut menu)), [row], "after {key:?}");
    }
}
