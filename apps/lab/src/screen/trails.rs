use alloc::{collections::VecDeque, vec::Vec};
use wobble_lab_physics::Vec3;

/// Where some things have been. Nothing but the picture depends on it.
#[derive(Clone, Debug)]
pub struct Trails {
    /// Newest first.
    marks: VecDeque<Vec<Vec3>>,
    length: usize,
    /// Frames from one mark to the next, and since the last.
    interval: u16,
    age: u16,
}

impl Trails {
    /// Trails of `length` pieces, each of which takes `interval` frames.
    pub fn new(length: usize, interval: u16) -> Self {
        Self { marks: VecDeque::with_capacity(length), length, interval, age: 0 }
    }

    /// Advances one frame, from when the things were at `points`.
    pub fn follow(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.age = self.age % self.interval + 1;
        if self.age == 1 {
            let oldest = (self.marks.len() == self.length).then(|| self.marks.pop_back());
            let mut mark = oldest.flatten().unwrap_or_default();
            mark.clear();
            mark.extend(points);
            self.marks.push_front(mark);
        }
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        self.age = 0;
    }

    /// Each mark, and how bright the piece that ends there is, out of 256. The last fades to nothing.
    pub(super) fn past(&self) -> Vec<(&[Vec3], u16)> {
        let lifetime = self.length as u32 * u32::from(self.interval);
        let ages = (self.age.into()..).step_by(self.interval.into());
        let strength = |age: u32| (256 * (lifetime - age) / lifetime) as u16;
        self.marks.iter().zip(ages).map(|(mark, age)| (mark.as_slice(), strength(age))).collect()
    }
}
