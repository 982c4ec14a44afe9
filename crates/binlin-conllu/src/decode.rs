//! Recognises gzip and UTF-16 by their first two bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;

pub(crate) type Source = Box<dyn Read + Send>;

/// The source as UTF-8, and whether it was UTF-16.
pub(crate) fn decode(source: Source) -> io::Result<(Source, bool)> {
    let (mut start, mut source) = peek(source)?;
    if start == [0x1f, 0x8b] {
        (start, source) = peek(Box::new(MultiGzDecoder::new(source)))?;
    }
    let unit = match start[..] {
        [0xff, 0xfe] | [1..0x80, 0] => u16::from_le_bytes,
        [0xfe, 0xff] | [0, 1..0x80] => u16::from_be_bytes,
        _ => return Ok((source, false)),
    };
    let decoder = Utf16 { source: BufReader::new(source), unit, undecoded: Vec::new(), decoded: Cursor::default() };
    Ok((Box::new(decoder), true))
}

fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    // A terminal would wait for a second end of input if it were read again.
    let rest = if start.len() < 2 { Box::new(io::empty()) } else { source };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

/// Stands for broken UTF-16. It is never valid UTF-8, so the damage is reported with its line.
const INVALID: u8 = 0xff;

struct Utf16 {
    source: BufReader<Source>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl Utf16 {
    /// Leaves half a unit, or half a surrogate pair, for the next call.
    fn decode_whole_characters(&mut self) -> Vec<u8> {
        let mut units = self.undecoded.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&(self.unit)(*last))
        {
            units = whole;
        }
        let mut decoded = Vec::with_capacity(units.len());
        for character in char::decode_utf16(units.iter().copied().map(self.unit)) {
            match character {
                Ok(character) => decoded.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                Err(_) => decoded.push(INVALID),
            }
        }
        self.undecoded.drain(..2 * units.len());
        decoded
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let bytes = self.source.fill_buf()?;
            let count = bytes.len();
            self.undecoded.extend(bytes);
            self.source.consume(count);
            if count == 0 {
                self.decoded = Cursor::new(self.undecoded.drain(..).take(1).map(|_| INVALID).collect());
                break;
            }
            self.decoded = Cursor::new(self.decode_whole_characters());
        }
        self.decoded.read(buffer)
    }
}
