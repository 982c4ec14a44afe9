/// A 64-bit hash that is the same on every machine and in every release, so that it can be stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StableHash(u64);

impl StableHash {
    const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01b3;

    /// The hash of one text.
    #[inline]
    pub fn of(text: &str) -> Self {
        Self(Self::FNV_OFFSET).text(text)
    }

    /// Adds a text.
    #[must_use]
    #[inline]
    pub fn text(self, text: &str) -> Self {
        // 0xff is never in UTF-8, so it separates one text from the next.
        let bytes = text.bytes().chain([0xff]);
        Self(bytes.fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(Self::FNV_PRIME)))
    }

    /// Adds a number, and mixes all bits.
    #[must_use]
    #[inline]
    pub fn number(self, number: u64) -> Self {
        let mut hash = (self.0.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(hash ^ (hash >> 31))
    }

    /// The hash.
    #[inline]
    pub fn value(self) -> u64 {
        self.0
    }
}
