//! What surrounds the state in a snapshot: a header before it, and a checksum after it.

use super::{Reader, SnapshotError};
use crate::{Error, REVISION, Result};

const MAGIC: [u8; 8] = *b"wobsnap\n";
/// Raised only for a change that an optional field cannot make. Every earlier version stays readable.
const VERSION: u32 = 1;

const VERSION_OFFSET: usize = 8;
const REVISION_OFFSET: usize = 12;
const LENGTH_OFFSET: usize = 16;
pub const HEADER_LEN: usize = 20;
pub const CHECKSUM_LEN: usize = 4;

/// The part of `buffer` that a snapshot of `length` bytes takes.
pub fn reserve(buffer: &mut [u8], length: usize) -> Result<&mut [u8]> {
    let refusal =
        Error::over_limit("bytes in the snapshot, which is all its buffer holds", buffer.len());
    buffer.get_mut(..length).ok_or(refusal)
}

/// Fills in the header and the checksum around a state that has been written.
pub fn seal(snapshot: &mut [u8]) {
    let length = snapshot.len();
    snapshot[..MAGIC.len()].copy_from_slice(&MAGIC);
    let fields =
        [(VERSION_OFFSET, VERSION), (REVISION_OFFSET, REVISION), (LENGTH_OFFSET, length as u32)];
    for (offset, value) in fields {
        snapshot[offset..][..4].copy_from_slice(&value.to_le_bytes());
    }
    let (covered, checksum) = snapshot.split_at_mut(length - CHECKSUM_LEN);
    checksum.copy_from_slice(&crc32(covered).to_le_bytes());
}

/// Checks the header and the checksum, and returns a reader of the state between them.
pub fn open(snapshot: &[u8]) -> Result<Reader<'_>> {
    let refuse = |offset, field, cause| Err(SnapshotError::at(offset, field, cause));
    if snapshot.is_empty() || !snapshot.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return refuse(0, &"the header", &"is not that of a Wobble snapshot");
    }
    if snapshot.len() < HEADER_LEN + CHECKSUM_LEN {
        return refuse(snapshot.len(), &"the file", &"is cut short");
    }
    let word = |offset: usize| u32::from_le_bytes(core::array::from_fn(|it| snapshot[offset + it]));
    if !(1..=VERSION).contains(&word(VERSION_OFFSET)) {
        return refuse(VERSION_OFFSET, &"the format version", Reader::UNKNOWN);
    }
    let length = word(LENGTH_OFFSET) as usize;
    if length > snapshot.len() {
        return refuse(snapshot.len(), &"the file", &"is cut short");
    }
    if length < snapshot.len() {
        return refuse(length, &"the file", &"is longer than its header says");
    }
    let covered = &snapshot[..length - CHECKSUM_LEN];
    if word(covered.len()) != crc32(covered) {
        return refuse(covered.len(), &"the checksum", &"does not match, so the bytes are damaged");
    }
    Ok(Reader::new(covered, HEADER_LEN))
}

/// The CRC-32 of zlib and PNG, four bits at a time to keep its table small.
fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    const TABLE: [u32; 16] = {
        let mut table = [0; 16];
        let mut nibble = 1;
        while nibble < 16 {
            let bit = 1 << (nibble as u32).ilog2();
            table[nibble] = table[nibble - bit] ^ (POLYNOMIAL >> (3 - bit.ilog2()));
            nibble += 1;
        }
        table
    };
    let step = |crc: u32| (crc >> 4) ^ TABLE[(crc & 15) as usize];
    !bytes.iter().fold(!0, |crc, &byte| step(step(crc ^ u32::from(byte))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_has_the_standard_check_value() {
        assert_eq!(super::crc32(b"123456789"), 0xcbf4_3926);
    }
}
