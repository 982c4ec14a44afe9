//! A map from texts that are mostly as short as tags.
//!
//! Each phase looks up every attribute of every word. A short key lies in the table itself, so finding it follows no
//! pointer and calls no `memcmp`.

use rustc_hash::FxHashMap;

type Packed = (u64, u64);

/// Every byte of a text of up to 15, and its length. The two halves may overlap.
#[inline]
fn packed(text: &str) -> Option<Packed> {
    let (bytes, length) = (text.as_bytes(), text.len() as u64);
    let (first, last) = match *bytes {
        _ if length > 15 => return None,
        _ if length >= 8 => (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?) >> 8),
        _ if length >= 4 => {
            (u32::from_le_bytes(*bytes.first_chunk()?).into(), u32::from_le_bytes(*bytes.last_chunk()?).into())
        }
        [first, .., last] => (u64::from(first) << 8 | u64::from(bytes[1]), last.into()),
        [only] => (only.into(), 0),
        [] => (0, 0),
    };
    Some((first, last | length << 56))
}

#[derive(Debug, Default)]
pub(super) struct TagMap<V> {
    short: FxHashMap<Packed, V>,
    long: FxHashMap<Box<str>, V>,
}

impl<V: Default> TagMap<V> {
    #[inline]
    pub fn get(&self, key: &str) -> Option<&V> {
        packed(key).map_or_else(|| self.long.get(key), |short| self.short.get(&short))
    }

    pub fn get_or_default(&mut self, key: &str) -> &mut V {
        match packed(key) {
            Some(short) => self.short.entry(short).or_default(),
            None => self.long.entry(key.into()).or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_in_length_or_in_any_byte_are_kept_apart() {
        let with_mark =
            |length: usize| (0..=length).map(move |at| (0..length).map(move |own| ['\0', 'x'][usize::from(own == at)]));
        let keys: Vec<String> = (0..20).flat_map(with_mark).map(Iterator::collect).collect();
        let mut map = TagMap::default();
        keys.iter().enumerate().for_each(|(number, key)| *map.get_or_default(key) = number);
        assert!(keys.iter().enumerate().all(|(number, key)| map.get(key) == Some(&number)));
        assert_eq!(map.get("y"), None);
    }
}
