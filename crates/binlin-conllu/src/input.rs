use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use binlin_core::limits::MAX_LINE_BYTES;

use crate::decode::{Source, decode};
use crate::{Error, ErrorKind};

const BLOCK_BYTES: usize = 64 << 10;
const FLOWING_BYTES: usize = 4 << 10;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// An opened source of text. Gzip is recognised by content, and UTF-16 by its byte order mark.
///
/// It streams: on a pipe, readers never wait for bytes beyond the sentence that they return.
pub struct Input {
    name: Arc<str>,
    /// `None` once it has ended or failed.
    source: Option<Source>,
    is_utf16: bool,
    /// The unread bytes are `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    last_line_start: usize,
    /// The line on which `start` lies.
    line_number: usize,
    is_inside_refused_line: bool,
    /// The bytes of the current line that `consume` has passed.
    column: usize,
    /// Whether the last read brought so much that the source is hardly waiting for an answer.
    is_flowing: bool,
}

/// A line without its end, and what was dropped from it.
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    pub(crate) number: usize,
    pub(crate) had_bom: bool,
    pub(crate) had_carriage_return: bool,
}

impl Input {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        match File::open(path) {
            Ok(file) => Self::new(&name, file),
            Err(cause) => {
                Err(Error::new(ErrorKind::Io, format!("cannot open the file: {cause}")).in_file(&name.into()))
            }
        }
    }

    /// Reads from any source, which messages call `name`. It waits for the first few bytes.
    pub fn new(name: &str, reader: impl Read + Send + 'static) -> Result<Self, Error> {
        let (source, is_utf16) = decode(Box::new(reader)).map_err(|cause| unreadable(&cause).in_file(&name.into()))?;
        Ok(Self { source: Some(source), is_utf16, ..Self::from_text(name, "") })
    }

    /// Reads a copy of `text`, which messages call `name`.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            source: None,
            is_utf16: false,
            buffer: text.into(),
            start: 0,
            end: text.len(),
            last_line_start: 0,
            line_number: 1,
            is_inside_refused_line: false,
            column: 0,
            is_flowing: false,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All lines of a plain text file, without their ends, which may be LF, CRLF or CR.
    pub fn lines(mut self) -> Result<Vec<String>, Error> {
        let mut lines = Vec::new();
        while let Some(line) = self.next_line()? {
            lines.extend(line.text.split('\r').map(str::to_owned));
        }
        Ok(lines)
    }

    pub(crate) fn file(&self) -> &Arc<str> {
        &self.name
    }

    pub(crate) fn is_utf16(&self) -> bool {
        self.is_utf16
    }

    pub(crate) fn line_number(&self) -> usize {
        self.line_number
    }

    /// After an error it goes on with the next line, or ends if the source has failed.
    #[inline]
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        if std::mem::take(&mut self.is_inside_refused_line) {
            self.skip_line()?;
        }
        let Some(length) = self.buffer_line()? else { return Ok(None) };
        let number = self.line_number;
        let mut bytes = &self.buffer[self.start..self.start + length];
        self.last_line_start = self.start;
        self.start = self.end.min(self.start + length + 1);
        self.line_number += 1;

        let (mut had_bom, mut had_carriage_return) = (false, false);
        while let Some(rest) = bytes.strip_prefix(BOM) {
            (bytes, had_bom) = (rest, true);
        }
        while let Some(rest) = bytes.strip_suffix(b"\r") {
            (bytes, had_carriage_return) = (rest, true);
        }
        if bytes.len() > MAX_LINE_BYTES {
            return Err(line_too_long(bytes).in_file(&self.name).on_line(number));
        }
        match self.text(bytes) {
            Ok(text) => Ok(Some(Line { text, number, had_bom, had_carriage_return })),
            Err(valid) => Err(self.undecodable(bytes, valid).on_line(number)),
        }
    }

    /// The bytes as text, or how many of them are sound. The decoder replaces what is not UTF-16.
    #[inline]
    pub(crate) fn text<'a>(&self, bytes: &'a [u8]) -> Result<&'a str, usize> {
        let text = str::from_utf8(bytes).map_err(|cause| cause.valid_up_to())?;
        self.is_utf16.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten().map_or(Ok(text), Err)
    }

    /// Buffers the next line and gives its length.
    #[inline]
    fn buffer_line(&mut self) -> Result<Option<usize>, Error> {
        let mut searched = 0;
        loop {
            if let Some(offset) = memchr::memchr(b'\n', &self.buffer[self.start + searched..self.end]) {
                return Ok(Some(searched + offset));
            }
            searched = self.end - self.start;
            if searched > MAX_LINE_BYTES + BOM.len() + "\r".len() {
                self.is_inside_refused_line = true;
                let error = line_too_long(&self.buffer[self.start..self.end]);
                return Err(error.in_file(&self.name).on_line(self.line_number));
            }
            if !self.fill()? {
                return Ok(Some(searched).filter(|&length| length > 0));
            }
        }
    }

    /// Takes back the line that `next_line` has just returned.
    pub(crate) fn unread_line(&mut self) {
        self.start = self.last_line_start;
        self.line_number -= 1;
    }

    /// Takes back bytes that have just been consumed.
    pub(crate) fn unread(&mut self, bytes: &[u8]) {
        self.buffer.truncate(self.end);
        self.buffer.splice(..self.start, bytes.iter().copied());
        (self.start, self.end) = (0, self.buffer.len());
        self.line_number -= count_lines(bytes);
    }

    /// Some unread bytes, or none at the end.
    pub(crate) fn available(&mut self) -> Result<&[u8], Error> {
        if self.start == self.end {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    pub(crate) fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.start..self.start + count];
        self.line_number += count_lines(bytes);
        self.column = memchr::memrchr(b'\n', bytes).map_or(self.column + count, |newline| count - newline - 1);
        self.start += count;
    }

    pub(crate) fn column(&self) -> usize {
        self.column
    }

    /// The next byte that is none of `skipped`, unless that would mean waiting on a pipe.
    pub(crate) fn peek_past(&mut self, skipped: &[u8]) -> Result<Option<u8>, Error> {
        loop {
            let unread = &self.buffer[self.start..self.end];
            let found = unread.iter().copied().find(|byte| !skipped.contains(byte));
            if found.is_some() || !self.is_flowing || unread.len() > MAX_LINE_BYTES || !self.fill()? {
                return Ok(found);
            }
        }
    }

    /// Consumes white space, byte order marks and any of `separators`, and shows the byte after them.
    pub(crate) fn skip_space(&mut self, separators: &[u8]) -> Result<Option<u8>, Error> {
        let mut line_bytes = 0;
        while let Some(&byte) = self.available()?.first() {
            while byte == BOM[0] && self.end - self.start < BOM.len() && self.fill()? {}
            let count = if self.buffer[self.start..self.end].starts_with(BOM) {
                BOM.len()
            } else if byte.is_ascii_whitespace() || separators.contains(&byte) {
                1
            } else {
                return Ok(Some(byte));
            };
            self.consume(count);
            line_bytes = if byte == b'\n' { 0 } else { line_bytes + count };
            if line_bytes > MAX_LINE_BYTES {
                return Err(line_too_long(&[]).in_file(&self.name).on_line(self.line_number));
            }
        }
        Ok(None)
    }

    /// Whether a bracket or a brace comes first. Nothing is consumed, since a table may begin with an empty cell.
    pub(crate) fn starts_with_json(&mut self) -> Result<bool, Error> {
        loop {
            let mut unread = self.buffer[self.start..self.end].iter();
            let first = unread.find(|byte| !byte.is_ascii_whitespace() && !BOM.contains(byte)).copied();
            if first.is_some() || self.end - self.start > MAX_LINE_BYTES || !self.fill()? {
                return Ok(matches!(first, None | Some(b'{' | b'[')));
            }
        }
    }

    /// Consumes the rest of the line, however long, without keeping it.
    pub(crate) fn skip_line(&mut self) -> Result<(), Error> {
        loop {
            let bytes = self.available()?;
            let (line_end, count) = (memchr::memchr(b'\n', bytes), bytes.len());
            self.consume(line_end.map_or(count, |offset| offset + 1));
            if line_end.is_some() || count == 0 {
                return Ok(());
            }
        }
    }

    /// Gives up on the rest.
    pub(crate) fn close(&mut self) {
        self.source = None;
        self.start = self.end;
    }

    /// Reads once, and tells whether that brought anything.
    fn fill(&mut self) -> Result<bool, Error> {
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + BLOCK_BYTES), 0);
        loop {
            match source.read(&mut self.buffer[self.end..]) {
                Ok(0) => {
                    self.source = None;
                    return Ok(false);
                }
                Ok(count) => {
                    (self.end, self.is_flowing) = (self.end + count, count >= FLOWING_BYTES);
                    return Ok(true);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => {
                    self.close();
                    return Err(unreadable(&cause).in_file(&self.name).on_line(self.line_number));
                }
            }
        }
    }

    /// The error for a line whose first `valid` bytes are UTF-8.
    pub(crate) fn undecodable(&self, line: &[u8], valid: usize) -> Error {
        let column = String::from_utf8_lossy(&line[..valid]).chars().count() + 1;
        let message = if self.is_utf16 {
            format!("character {column} is not valid UTF-16; save the file as UTF-8")
        } else {
            format!(
                "byte 0x{:02X} at character {column} is not valid UTF-8; convert the file from its encoding, \
                 for example with `iconv -f windows-1252 -t utf-8`",
                line[valid]
            )
        };
        Error::new(ErrorKind::Encoding, message).in_file(&self.name).showing(&String::from_utf8_lossy(line))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).field("line", &self.line_number).finish_non_exhaustive()
    }
}

pub(crate) fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// Shows how the line starts.
pub(crate) fn line_too_long(line: &[u8]) -> Error {
    let message =
        format!("the line is over the limit of {} MiB; split it, or check its line ends", MAX_LINE_BYTES >> 20);
    Error::new(ErrorKind::Limit, message).showing(&String::from_utf8_lossy(&line[..line.len().min(1024)]))
}

fn unreadable(cause: &io::Error) -> Error {
    let is_damaged = matches!(cause.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput);
    let remedy = if is_damaged { "; if it is a gzip file, it is damaged or cut short" } else { "" };
    Error::new(ErrorKind::Io, format!("cannot read the input: {cause}{remedy}"))
}
