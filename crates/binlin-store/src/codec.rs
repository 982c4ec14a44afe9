use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::str::FromStr;
use std::sync::Arc;

use crate::{Container, Error, FORMAT_VERSION};

const MAX_NUMBER_BYTES: usize = 10;

/// A value that can be written to a section.
pub trait Encode {
    /// Writes the value.
    fn encode(&self, encoder: &mut Encoder);
}

/// A value that can be read from a section. It must take at least one byte.
pub trait Decode: Sized {
    /// Reads the value.
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error>;
}

/// Writes a section. Whole numbers are LEB128; strings and lists follow their length.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Encoder(pub(crate) Vec<u8>);

impl Encoder {
    /// An empty section.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a value.
    pub fn put<T: Encode + ?Sized>(&mut self, value: &T) -> &mut Self {
        value.encode(self);
        self
    }

    /// Appends bytes, after their length.
    pub fn put_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.put(&bytes.len());
        self.0.extend(bytes);
        self
    }

    /// What has been written.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Reads a section. A length in the data is never trusted beyond the bytes that are there.
#[derive(Debug, Clone)]
pub struct Decoder<'a> {
    section: &'a str,
    bytes: &'a [u8],
    file: Option<&'a Container>,
}

impl<'a> Decoder<'a> {
    /// A reader of `bytes`, whose errors name `section`.
    pub fn new(section: &'a str, bytes: &'a [u8]) -> Self {
        Self { section, bytes, file: None }
    }

    pub(crate) fn within(self, file: &'a Container) -> Self {
        Self { file: Some(file), ..self }
    }

    /// The format version of the section's file. Bytes that are in no file are of the latest.
    pub fn version(&self) -> u32 {
        self.file.map_or(FORMAT_VERSION, Container::version)
    }

    /// Another section of the same file, if it has one of that name.
    pub fn sibling(&self, name: &str) -> Option<Self> {
        self.file?.section(name).ok()
    }

    /// What another section of the same file holds. The file keeps the first such value, so that it is read once.
    #[doc(hidden)]
    pub fn get_shared<T: Decode + Clone + Send + Sync + 'static>(&self, name: &str) -> Result<Option<T>, Error> {
        let Some((file, mut section)) = self.file.zip(self.sibling(name)) else { return Ok(None) };
        let kept =
            file.shared.get().filter(|(other, _)| other == name).and_then(|(_, value)| value.downcast_ref::<T>());
        let value = kept.map_or_else(|| section.get(), |value| Ok(value.clone()))?;
        file.shared.get_or_init(|| (name.to_owned(), Arc::new(value.clone())));
        Ok(Some(value))
    }

    /// Reads the code of a stage's language. Format 1 has it only in the metadata.
    pub fn get_language(&mut self) -> Result<String, Error> {
        #[derive(serde::Deserialize)]
        struct Metadata {
            language: String,
        }

        if self.version() > 1 {
            return self.get();
        }
        let metadata =
            self.sibling("metadata").and_then(|mut section| serde_json::from_str(section.get_str().ok()?).ok());
        Ok(metadata.map_or_else(|| "und".to_owned(), |Metadata { language }| language))
    }

    /// Reads what only format 1 has here, such as a copy of a language's tables.
    pub fn get_in_format_1<T: Decode>(&mut self) -> Result<Option<T>, Error> {
        (self.version() == 1).then(|| self.get()).transpose()
    }

    /// Reads a value.
    #[inline]
    pub fn get<T: Decode>(&mut self) -> Result<T, Error> {
        T::decode(self)
    }

    /// Reads what [`Encoder::put_bytes`] wrote.
    #[inline]
    pub fn get_bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.get()?;
        self.take(length)
    }

    /// Reads a string without copying it.
    #[inline]
    pub fn get_str(&mut self) -> Result<&'a str, Error> {
        str::from_utf8(self.get_bytes()?).map_err(|_| self.malformed("a string is not UTF-8"))
    }

    /// Reads a string and parses it.
    pub fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T, Error> {
        self.get_str()?.parse().map_err(|error| self.malformed(error))
    }

    /// An error that names this section.
    #[cold]
    pub fn malformed(&self, problem: impl Display) -> Error {
        Error::Malformed { section: self.section.to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn remaining(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        self.bytes.split_off(..length).ok_or_else(|| self.malformed("it ends too soon"))
    }
}

impl Encode for u64 {
    fn encode(&self, encoder: &mut Encoder) {
        let mut rest = *self;
        while rest >= 0x80 {
            encoder.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        encoder.0.push(rest as u8);
    }
}

impl Decode for u64 {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let mut value = 0;
        for (index, &byte) in decoder.bytes.iter().enumerate().take(MAX_NUMBER_BYTES) {
            value |= u64::from(byte & 0x7f) << (7 * index);
            if byte < 0x80 {
                decoder.bytes = &decoder.bytes[index + 1..];
                return Ok(value);
            }
        }
        Err(decoder.malformed(if decoder.remaining() < MAX_NUMBER_BYTES {
            "it ends too soon"
        } else {
            "a number is too long"
        }))
    }
}

macro_rules! as_u64 {
    ($($number:ty),+) => {$(
        impl Encode for $number {
            fn encode(&self, encoder: &mut Encoder) {
                encoder.put(&(*self as u64));
            }
        }

        impl Decode for $number {
            #[inline]
            fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
                Self::try_from(decoder.get::<u64>()?).map_err(|_| decoder.malformed("a number is out of range"))
            }
        }
    )+};
}

as_u64!(u16, u32, usize, bool);

impl Encode for f32 {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.0.extend(self.to_le_bytes());
    }
}

impl Decode for f32 {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let bytes = decoder.take(4)?;
        let value = Self::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        if value.is_finite() { Ok(value) } else { Err(decoder.malformed("a number is not finite")) }
    }
}

impl Encode for str {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put_bytes(self.as_bytes());
    }
}

impl Encode for String {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(self.as_str());
    }
}

impl Decode for String {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        decoder.get_str().map(str::to_owned)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, encoder: &mut Encoder) {
        T::encode(self, encoder);
    }
}

impl<T: Encode> Encode for Arc<T> {
    fn encode(&self, encoder: &mut Encoder) {
        T::encode(self, encoder);
    }
}

impl<T: Decode> Decode for Arc<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        decoder.get().map(Self::new)
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(self.as_slice());
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        if decoder.get()? { decoder.get().map(Some) } else { Ok(None) }
    }
}

impl<A: Encode, B: Encode> Encode for (A, B) {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.0).put(&self.1);
    }
}

impl<A: Decode, B: Decode> Decode for (A, B) {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        Ok((decoder.get()?, decoder.get()?))
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.len());
        self.iter().for_each(|item| item.encode(encoder));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(self.as_slice());
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let length: usize = decoder.get()?;
        let mut items = Vec::with_capacity(length.min(decoder.remaining() / size_of::<T>().max(1)));
        for _ in 0..length {
            items.push(decoder.get()?);
        }
        Ok(items)
    }
}

/// Entries are written in the order of their keys, so equal maps give equal bytes.
impl<K: Encode + Ord, V: Encode, S> Encode for HashMap<K, V, S> {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.iter().collect::<BTreeMap<_, _>>());
    }
}

impl<K: Decode + Eq + Hash, V: Decode, S: BuildHasher + Default> Decode for HashMap<K, V, S> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let length: usize = decoder.get()?;
        let mut map =
            Self::with_capacity_and_hasher(length.min(decoder.remaining() / size_of::<K>().max(1)), S::default());
        for _ in 0..length {
            map.insert(decoder.get()?, decoder.get()?);
        }
        Ok(map)
    }
}

impl<K: Encode, V: Encode> Encode for BTreeMap<K, V> {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.iter().collect::<Vec<_>>());
    }
}

impl<K: Decode + Ord, V: Decode> Decode for BTreeMap<K, V> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        Ok(decoder.get::<Vec<_>>()?.into_iter().collect())
    }
}

/// Implements [`Encode`] and [`Decode`] for a struct. The order of the fields listed is its format.
#[macro_export]
macro_rules! stored_fields {
    ($name:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::Encode for $name {
            fn encode(&self, encoder: &mut $crate::Encoder) {
                $(encoder.put(&self.$field);)+
            }
        }

        impl $crate::Decode for $name {
            fn decode(decoder: &mut $crate::Decoder<'_>) -> ::std::result::Result<Self, $crate::Error> {
                Ok(Self { $($field: decoder.get()?),+ })
            }
        }
    };
}
