use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::{AtomicFile, Decoder, Encoder, Error};

/// The format version that this release writes, and the latest that it reads.
pub const FORMAT_VERSION: u32 = 2;

const MAGIC: &[u8; 8] = b"\x89BINLIN\n";
/// The magic, then version (u32), CRC-32 of the body (u32) and length of the body (u64), little-endian.
const HEADER_BYTES: usize = 24;

/// A model file in memory, checked against its checksum.
#[derive(Clone)]
pub struct Container {
    bytes: Cow<'static, [u8]>,
    sections: Vec<(String, Range<usize>)>,
    /// The section that several stages read, once one of them has.
    pub(crate) shared: OnceLock<(String, Arc<dyn Any + Send + Sync>)>,
}

impl Container {
    /// Makes a file of these sections.
    pub fn from_sections<'a>(sections: impl IntoIterator<Item = (&'a str, Encoder)>) -> Self {
        let mut body = Encoder::new();
        let mut index = Vec::new();
        for (name, section) in sections {
            body.put(name).put_bytes(section.as_bytes());
            let end = HEADER_BYTES + body.as_bytes().len();
            index.push((name.to_owned(), end - section.as_bytes().len()..end));
        }
        let body = body.as_bytes();
        let checksum = crc32fast::hash(body).to_le_bytes();
        let length = (body.len() as u64).to_le_bytes();
        let bytes = [MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &checksum, &length, body].concat();
        Self { bytes: bytes.into(), sections: index, shared: OnceLock::new() }
    }

    /// A copy in which these sections replace those of their names, or follow the others. It keeps its format
    /// version, so they must be readable as that.
    #[doc(hidden)]
    pub fn with_sections<'a>(&'a self, sections: impl IntoIterator<Item = (&'a str, Encoder)>) -> Self {
        let own =
            |(name, range): &'a (String, Range<usize>)| (name.as_str(), Encoder(self.bytes[range.clone()].to_vec()));
        let mut all: Vec<_> = self.sections.iter().map(own).collect();
        for (name, section) in sections {
            match all.iter_mut().find(|(other, _)| *other == name) {
                Some((_, earlier)) => *earlier = section,
                None => all.push((name, section)),
            }
        }
        let mut copy = Self::from_sections(all);
        copy.bytes.to_mut()[8..12].copy_from_slice(&self.version().to_le_bytes());
        copy
    }

    /// Checks a file's bytes. Static bytes are not copied.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let mut body = Decoder::new("index", checked_body(&bytes)?);
        let mut sections = Vec::new();
        while body.remaining() > 0 {
            let name: String = body.get()?;
            let length = body.get_bytes()?.len();
            let end = bytes.len() - body.remaining();
            sections.push((name, end - length..end));
        }
        Ok(Self { bytes, sections, shared: OnceLock::new() })
    }

    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = || {
            let mut file = File::open(&path)?;
            let mut bytes = Vec::new();
            file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            // A foreign file may be huge, so it is not read further.
            if bytes == MAGIC {
                file.read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        Self::from_bytes(read().map_err(|cause| Error::Read { path: path.as_ref().to_owned(), cause })?)
    }

    /// Writes the file atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        AtomicFile::write_whole(path, &self.bytes)
    }

    /// The format version that the file was written in.
    pub fn version(&self) -> u32 {
        u32::from_le_bytes([8, 9, 10, 11].map(|byte| self.bytes[byte]))
    }

    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The name and size in bytes of each section.
    pub fn sections(&self) -> impl Iterator<Item = (&str, usize)> {
        self.sections.iter().map(|(name, range)| (name.as_str(), range.len()))
    }

    /// Whether there is a section of this name.
    pub fn has_section(&self, name: &str) -> bool {
        self.sections().any(|(other, _)| other == name)
    }

    /// A reader of one section.
    pub fn section(&self, name: &str) -> Result<Decoder<'_>, Error> {
        let found = self.sections.iter().find(|(other, _)| other == name);
        let (name, range) = found.ok_or_else(|| Error::MissingSection { section: name.to_owned() })?;
        Ok(Decoder::new(name, &self.bytes[range.clone()]).within(self))
    }
}

impl fmt::Debug for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.sections()).finish()
    }
}

fn checked_body(bytes: &[u8]) -> Result<&[u8], Error> {
    if !bytes.starts_with(MAGIC) {
        return Err(Error::NotAModel);
    }
    let found = bytes.len() as u64;
    let (header, body) =
        bytes.split_at_checked(HEADER_BYTES).ok_or(Error::Length { found, expected: HEADER_BYTES as u64 })?;
    let field = |range: Range<usize>| header[range].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
    match field(8..12) as u32 {
        0 => return Err(Error::NotAModel),
        1..=FORMAT_VERSION => {}
        found => return Err(Error::NewerVersion { found }),
    }
    let expected = field(16..24).saturating_add(HEADER_BYTES as u64);
    if found != expected {
        return Err(Error::Length { found, expected });
    }
    if field(12..16) != u64::from(crc32fast::hash(body)) {
        return Err(Error::Checksum);
    }
    Ok(body)
}
