use std::collections::VecDeque;
use wobble_contracts::{Surface, input::Touch};

/// A stroke that crosses the top edge at this many pixels a frame is a flick. The web page's
/// `stylus.ts` has the same rule.
const FLICK_SPEED: i16 = 5;

/// In the touch screen's pixels. It may be off the screen.
pub type Point = [i16; 2];

/// The mouse as a stylus. Every press and lift gets a frame of its own, however quick it was.
#[derive(Default)]
pub struct Stylus {
    is_down: bool,
    /// What the app has yet to see.
    pending: VecDeque<Change>,
    /// Where the stylus was in the last frame, if it was down.
    point: Option<Point>,
    /// How far it went up in the last frame.
    rise: i16,
}

enum Change {
    Press(Point),
    Move(Point),
    Lift,
    Cancel,
}

impl Stylus {
    pub fn press(&mut self, point: Point) {
        self.lift();
        self.is_down = true;
        self.pending.push_back(Change::Press(point));
    }

    pub fn move_to(&mut self, point: Point) {
        if self.is_down {
            if let Some(Change::Move(_)) = self.pending.back() {
                self.pending.pop_back();
            }
            self.pending.push_back(Change::Move(point));
        }
    }

    pub fn lift(&mut self) {
        self.end(Change::Lift);
    }

    /// Ends the contact without throwing what it holds.
    pub fn cancel(&mut self) {
        self.end(Change::Cancel);
    }

    fn end(&mut self, how: Change) {
        if std::mem::take(&mut self.is_down) {
            self.pending.push_back(how);
        }
    }

    /// The next frame's contact.
    pub fn next_frame(&mut self) -> Option<Touch> {
        let before = self.point;
        match self.pending.pop_front() {
            Some(Change::Press(point)) => self.point = Some(point),
            Some(Change::Move(to)) => self.point = before.and_then(|from| self.follow(from, to)),
            Some(Change::Lift) => self.point = None,
            Some(Change::Cancel) => return self.point.take().map(nearest_touch).map(Touch::cancel),
            None => {}
        }
        self.rise = before.zip(self.point).map_or(0, |(from, to)| from[1].saturating_sub(to[1]));
        self.point.map(nearest_touch)
    }

    /// A flick lifts the stylus at the top edge, because a stylus that stopped there would throw
    /// nothing.
    fn follow(&mut self, [_, from]: Point, to: Point) -> Option<Point> {
        let is_flick = from >= 0 && to[1] < 0 && from.saturating_sub(to[1]) >= FLICK_SPEED;
        if !is_flick {
            return Some(to);
        }
        // A short last step up to the edge would brake the throw.
        if from < self.rise {
            return None;
        }
        self.pending.push_front(Change::Lift);
        Some(to)
    }
}

/// A drag that leaves the screen runs along its edge, as a stylus does.
fn nearest_touch(point: Point) -> Touch {
    let size = Surface::Auxiliary.screen_size();
    let [x, y] = [0, 1].map(|axis| point[axis].max(0).unsigned_abs().min(size[axis] - 1));
    Touch::stylus(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames<const N: usize>(stylus: &mut Stylus) -> [Option<Touch>; N] {
        std::array::from_fn(|_| stylus.next_frame())
    }

    #[test]
    fn two_clicks_within_one_frame_are_both_seen() {
        let mut stylus = Stylus::default();
        for point in [[1, 2], [3, 4]] {
            stylus.press(point);
            stylus.lift();
        }
        let [first, second] = [Touch::stylus(1, 2), Touch::stylus(3, 4)].map(Some);
        assert_eq!(frames(&mut stylus), [first, None, second, None, None]);
    }

    #[test]
    fn a_drag_starts_where_it_was_pressed_and_never_lags() {
        let mut stylus = Stylus::default();
        stylus.move_to([9, 9]);
        stylus.press([0, 0]);
        (1..=50).for_each(|x| stylus.move_to([x, 0]));
        let [start, end] = [Touch::stylus(0, 0), Touch::stylus(50, 0)].map(Some);
        assert_eq!(frames(&mut stylus), [start, end, end]);
    }

    /// The height of the contact in each frame of a drag through `heights`.
    fn drag<const N: usize>(heights: [i16; N]) -> [Option<u16>; N] {
        let mut stylus = Stylus::default();
        stylus.press([9, heights[0]]);
        stylus.next_frame();
        heights.map(|y| {
            stylus.move_to([9, y]);
            stylus.next_frame().map(|touch| touch.y)
        })
    }

    #[test]
    fn a_flick_lifts_at_the_top_edge_without_slowing_down() {
        assert_eq!(drag([44, 23, 2, -19, 30]), [Some(44), Some(23), Some(2), None, None]);
        assert_eq!(drag([150, -100, -120]), [Some(150), Some(0), None]);
    }

    #[test]
    fn a_slow_drag_over_the_top_edge_comes_back() {
        assert_eq!(drag([3, -1, -40, 30]), [Some(3), Some(0), Some(0), Some(30)]);
    }

    #[test]
    fn a_cancelled_contact_is_reported_once_and_its_lift_not_at_all() {
        let mut stylus = Stylus::default();
        stylus.press([5, 6]);
        stylus.cancel();
        stylus.lift();
        let touch = Touch::stylus(5, 6);
        assert_eq!(frames(&mut stylus), [Some(touch), Some(touch.cancel()), None]);
    }
}
