use alloc::vec::Vec;

/// A value for each frame, run-length encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunLengthTrack<T>(Vec<Span<T>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Span<T> {
    value: T,
    /// The first frame after the run, so that a binary search finds any frame.
    end: u32,
}

impl<T: Copy + Default + PartialEq> RunLengthTrack<T> {
    /// This track, cut or padded with the default to last `frames`.
    pub fn resized(mut self, frames: u32) -> Self {
        self.push(T::default(), frames.saturating_sub(self.frames()));
        let kept = self.0.partition_point(|run| run.end < frames) + usize::from(frames > 0);
        self.0.truncate(kept);
        if let Some(last) = self.0.last_mut() {
            last.end = frames;
        }
        self
    }

    pub fn frames(&self) -> u32 {
        self.0.last().map_or(0, |run| run.end)
    }

    pub fn push(&mut self, value: T, count: u32) {
        let end = self.frames().saturating_add(count);
        match self.0.last_mut() {
            _ if count == 0 => {}
            Some(last) if last.value == value => last.end = end,
            _ => self.0.push(Span { value, end }),
        }
    }

    pub fn at(&self, frame: u32) -> T {
        self.0[self.0.partition_point(|run| run.end <= frame)].value
    }

    pub fn is_all_default(&self) -> bool {
        self.0.iter().all(|run| run.value == T::default())
    }

    /// Each value and how many frames it lasts.
    pub fn iter(&self) -> impl Iterator<Item = (T, u32)> {
        let mut start = 0;
        self.0.iter().map(move |run| (run.value, run.end - core::mem::replace(&mut start, run.end)))
    }
}
