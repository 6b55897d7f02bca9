//! Telling whether bytes have changed.

/// 32-bit FNV-1a. Gradebooks store it, so it must stay the same, which the standard hasher does not.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |sum, &byte| {
        (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
