//! Turns a source, which may be gzipped or UTF-16, into UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(crate) type Source = Box<dyn Read + Send>;

/// The source as UTF-8, and whether it was UTF-16.
pub(crate) fn decode(source: Source) -> io::Result<(Source, bool)> {
    let (mut start, mut source) = peek(source)?;
    if start == [0x1f, 0x8b] {
        (start, source) = peek(Box::new(MultiGzDecoder::new(source)))?;
    }
    let is_utf16 = matches!(start[..], [0xff, 0xfe] | [0xfe, 0xff]);
    Ok((Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)), is_utf16))
}

fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    // A terminal would wait for a second end of input if it were read again.
    let rest = if start.len() < 2 { Box::new(io::empty()) } else { source };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}
