use std::collections::VecDeque;
use wobble_contracts::input::Touch;

/// The mouse as a stylus. Every press and lift gets a frame of its own, however quick it was.
#[derive(Default)]
pub struct Stylus {
    is_down: bool,
    /// What the app has yet to see.
    pending: VecDeque<Change>,
    /// What it saw last.
    seen: Option<Touch>,
}

enum Change {
    Press(Touch),
    Move(Touch),
    Lift,
    Cancel,
}

impl Stylus {
    pub fn press(&mut self, [x, y]: [u16; 2]) {
        self.lift();
        self.is_down = true;
        self.pending.push_back(Change::Press(Touch::stylus(x, y)));
    }

    pub fn move_to(&mut self, [x, y]: [u16; 2]) {
        if self.is_down {
            if let Some(Change::Move(_)) = self.pending.back() {
                self.pending.pop_back();
            }
            self.pending.push_back(Change::Move(Touch::stylus(x, y)));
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
        match self.pending.pop_front() {
            Some(Change::Press(touch) | Change::Move(touch)) => self.seen = Some(touch),
            Some(Change::Lift) => self.seen = None,
            Some(Change::Cancel) => return self.seen.take().map(Touch::cancel),
            None => {}
        }
        self.seen
    }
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
