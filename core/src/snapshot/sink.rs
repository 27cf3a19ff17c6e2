//! Where an encoding goes: into a hash, or into bytes.

use wobble_contracts::hash::StateHasher;

pub(crate) trait Sink {
    /// Takes a number that fits in `bytes` bytes, which is at most 4.
    fn put(&mut self, number: u32, bytes: usize);

    /// Takes the bits that say which optional fields follow.
    fn put_options(&mut self, bits: u8);
}

impl Sink for StateHasher {
    #[inline(always)]
    fn put(&mut self, number: u32, _: usize) {
        self.word(number);
    }

    #[inline(always)]
    fn put_options(&mut self, bits: u8) {
        if bits != 0 {
            self.word(bits.into());
        }
    }
}

/// Writes little-endian bytes. Those past the end of its buffer are only counted.
pub(super) struct Writer<'a> {
    buffer: &'a mut [u8],
    offset: usize,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8], offset: usize) -> Self {
        Self { buffer, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl Sink for Writer<'_> {
    /// It always stores four bytes. The next value, or the checksum, replaces those that are spare.
    #[inline(never)]
    fn put(&mut self, number: u32, bytes: usize) {
        if let Some(room) = self.buffer.get_mut(self.offset..).and_then(<[u8]>::first_chunk_mut) {
            *room = number.to_le_bytes();
        }
        self.offset += bytes;
    }

    fn put_options(&mut self, bits: u8) {
        self.put(bits.into(), 1);
    }
}
