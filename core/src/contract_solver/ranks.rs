/// A short list of ranks in rising order, which knows when it has had to leave one out.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Ranks<const ROOM: usize> {
    len: u8,
    overflowed: bool,
    ranks: [u16; ROOM],
}

impl<const ROOM: usize> Ranks<ROOM> {
    pub const EMPTY: Self = Self { len: 0, overflowed: false, ranks: [0; ROOM] };

    /// `None` if there were too many to list.
    #[inline]
    pub fn listed(&self) -> Option<&[u16]> {
        (!self.overflowed).then(|| &self.ranks[..self.len()])
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether one more would overflow a list that has not yet.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() == ROOM && !self.overflowed
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.len, self.overflowed) = (0, false);
    }

    /// Adds `rank`, unless it is there.
    #[inline]
    pub fn insert(&mut self, rank: usize) {
        let (mut carried, len) = (rank as u16, self.len());
        let place = len - self.ranks[..len].iter().rev().take_while(|&&it| it >= carried).count();
        if place < len && self.ranks[place] == carried {
            return;
        }
        let Some(moved) = self.ranks.get_mut(place..=len) else {
            self.overflowed = true;
            return;
        };
        moved.iter_mut().for_each(|entry| core::mem::swap(entry, &mut carried));
        self.len += 1;
    }

    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let len = core::mem::take(&mut self.len);
        for place in 0..usize::from(len) {
            let rank = self.ranks[place];
            self.ranks[self.len()] = rank;
            self.len += u8::from(keep(rank.into()));
        }
    }
}
