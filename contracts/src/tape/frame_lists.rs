use alloc::vec::Vec;

/// Lists that each belong to a frame. They share one buffer, because a tape has very many.
#[derive(Debug)]
pub struct FrameLists<T> {
    entries: Vec<Entry>,
    items: Vec<T>,
}

/// A frame and its range of items. Entries sort by frame, and then in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    frame: u32,
    start: u32,
    end: u32,
}

impl<T> Default for FrameLists<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), items: Vec::new() }
    }
}

impl<T> FrameLists<T> {
    pub fn push(&mut self, frame: u32, items: impl IntoIterator<Item = T>) {
        let start = self.items.len() as u32;
        self.items.extend(items);
        self.entries.push(Entry { frame, start, end: self.items.len() as u32 });
    }

    /// How many lists are for frame `first` or a later one.
    pub fn count_from(&self, first: u32) -> usize {
        self.entries.iter().filter(|entry| entry.frame >= first).count()
    }

    /// The lists of the first `frames` frames, in order. Of two for one frame, the later wins.
    pub fn sorted(mut self, frames: u32) -> Self {
        self.entries.retain(|entry| entry.frame < frames);
        self.entries.sort_unstable();
        self.entries.dedup_by(|later, kept| {
            let is_same_frame = later.frame == kept.frame;
            if is_same_frame {
                *kept = *later;
            }
            is_same_frame
        });
        self
    }

    /// The list of `frame`, once the lists are [sorted](Self::sorted).
    pub fn get(&self, frame: u32) -> &[T] {
        let index = self.entries.binary_search_by_key(&frame, |entry| entry.frame);
        index.map_or(&[], |index| self.items_of(self.entries[index]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[T])> {
        self.entries.iter().map(|entry| (entry.frame, self.items_of(*entry)))
    }

    fn items_of(&self, entry: Entry) -> &[T] {
        &self.items[entry.start as usize..entry.end as usize]
    }
}
