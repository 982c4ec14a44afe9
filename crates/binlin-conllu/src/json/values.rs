//! Cuts a stream into JSON values without parsing them, so that a bad one does not end the stream.

use std::borrow::Cow;
use std::sync::Arc;

use binlin_core::TreeError;
use binlin_core::limits::{MAX_JSON_DEPTH, MAX_LINE_BYTES};

use crate::input::{count_lines, line_too_long};
use crate::sentence::MAX_SENTENCE_BYTES;
use crate::{Error, ErrorKind, Input};

/// Each level of a tree is an object and a list; features and an enclosing record add one each.
const MAX_NESTING: usize = 2 * MAX_JSON_DEPTH + 2;

/// The text of one value, which may be malformed.
pub(crate) struct Value<'a> {
    pub text: &'a str,
    pub(super) file: &'a Arc<str>,
    pub(super) line: usize,
}

/// The values of an input, one after another. A list at the top level stands for its items.
#[derive(Debug)]
pub(crate) struct Values {
    input: Input,
    bytes: Vec<u8>,
    line: usize,
    /// The line on which the enclosing list began.
    list_line: Option<usize>,
    leftover: Option<Leftover>,
}

/// The unread part of a refused value.
#[derive(Debug)]
enum Leftover {
    /// Its brackets show where it ends.
    Balanced(Scanner),
    /// A string was left open, so only the indentation shows where it ends: the next begins in this column at most.
    Indented(usize),
}

impl Values {
    pub(crate) fn new(input: Input) -> Self {
        Self { input, bytes: Vec::new(), line: 0, list_line: None, leftover: None }
    }

    /// The line on which the last value began.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn next_value(&mut self) -> Result<Option<Value<'_>>, Error> {
        match self.cut_value() {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(error) => {
                if error.kind() == ErrorKind::Io {
                    self.list_line = None;
                }
                return Err(error.in_file(self.input.file()));
            }
        }
        match self.input.text(&self.bytes) {
            Ok(text) => Ok(Some(Value { text: text.trim_ascii_end(), file: self.input.file(), line: self.line })),
            Err(valid) => {
                let valid = &self.bytes[..valid];
                let start = memchr::memrchr(b'\n', valid).map_or(0, |newline| newline + 1);
                let line = self.bytes[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
                Err(self.input.undecodable(line, valid.len() - start).on_line(self.line + count_lines(valid)))
            }
        }
    }

    fn cut_value(&mut self) -> Result<bool, Error> {
        self.skip_leftover()?;
        if !self.find_value()? {
            return Ok(false);
        }
        self.line = self.input.line_number();
        self.bytes.clear();
        let mut scanner =
            Scanner { is_in_list: self.list_line.is_some(), indent: self.input.column(), ..Scanner::default() };
        let refusal = loop {
            match self.advance(&mut scanner)? {
                Some(Stop::Complete) => return self.take_stray_rest().map(|()| true),
                Some(stop @ (Stop::Unclosed | Stop::OpenString)) => {
                    if !self.return_swallowed_lines() && stop == Stop::OpenString {
                        let is_one_line = !self.bytes.contains(&b'\n')
                            && matches!(self.bytes.trim_ascii_end(), [.., b'}'] | [.., b'}', b',']);
                        self.leftover = Some(Leftover::Indented(if is_one_line { usize::MAX } else { scanner.indent }));
                    }
                    return Ok(true);
                }
                Some(Stop::TooDeep) => break Error::from_tree(&TreeError::TooDeep).showing(&self.last_line()),
                Some(Stop::LongLine) => break line_too_long(self.last_line().as_bytes()),
                None if self.bytes.len() > MAX_SENTENCE_BYTES => {
                    let (line, limit) = (self.line, MAX_SENTENCE_BYTES >> 20);
                    let message = format!("the JSON value from line {line} is over the limit of {limit} MiB; split it");
                    break Error::new(ErrorKind::Limit, message);
                }
                None => {}
            }
        };
        self.leftover = Some(Leftover::Balanced(scanner));
        Err(refusal.on_line(self.input.line_number()))
    }

    /// Outside a list, what follows a value on its line and is no value belongs to it, and spoils it.
    fn take_stray_rest(&mut self) -> Result<(), Error> {
        if self.list_line.is_some()
            || matches!(self.input.peek_past(b" \t\r,")?, None | Some(b'\n' | b'{' | b'[' | 0xef))
        {
            return Ok(());
        }
        let rest = self.input.available()?;
        self.bytes.extend(rest.iter().take_while(|&&byte| byte != b'\n' && byte.is_ascii()).take(80));
        self.input.skip_line()
    }

    /// As much of the value's last line as has been read.
    fn last_line(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii())
    }

    /// Consumes what stands between values, and tells whether one follows.
    fn find_value(&mut self) -> Result<bool, Error> {
        loop {
            match (self.input.skip_space(b",")?, self.list_line) {
                (None, None) => return Ok(false),
                (None, Some(line)) => {
                    self.list_line = None;
                    let message = "the JSON list that begins here is cut short; end it with `]`";
                    return Err(Error::new(ErrorKind::Json, message).on_line(line));
                }
                (Some(b'['), None) => self.list_line = Some(self.input.line_number()),
                (Some(b']'), Some(_)) => self.list_line = None,
                (Some(_), _) => return Ok(true),
            }
            self.input.consume(1);
        }
    }

    /// Moves the available bytes of the value into `self.bytes`.
    fn advance(&mut self, scanner: &mut Scanner) -> Result<Option<Stop>, Error> {
        let available = self.input.available()?;
        if available.is_empty() {
            self.list_line = None;
            return Ok(Some(Stop::Unclosed));
        }
        let (count, stop) = scanner.scan(available);
        self.bytes.extend(&available[..count]);
        self.input.consume(count);
        Ok(stop)
    }

    /// With one value a line, a line that is cut short takes the next ones for its children.
    fn return_swallowed_lines(&mut self) -> bool {
        let mut later_lines = self.bytes.trim_ascii_end().split(|&byte| byte == b'\n').skip(1).peekable();
        let has_swallowed = later_lines.peek().is_some()
            && later_lines.all(|line| line.starts_with(b"{") || line.trim_ascii().is_empty());
        let first_line_end = memchr::memchr(b'\n', &self.bytes).filter(|_| has_swallowed);
        first_line_end.map(|end| self.input.unread(&self.bytes.split_off(end))).is_some()
    }

    fn skip_leftover(&mut self) -> Result<(), Error> {
        let indent = match self.leftover.take() {
            None => return Ok(()),
            Some(Leftover::Indented(indent)) => indent,
            Some(Leftover::Balanced(mut scanner)) => loop {
                self.bytes.clear();
                match self.advance(&mut scanner)? {
                    Some(Stop::Complete | Stop::Unclosed) => return Ok(()),
                    Some(Stop::OpenString) => break scanner.indent,
                    _ => {}
                }
            },
        };
        loop {
            self.input.skip_line()?;
            let (next, column) = (self.input.skip_space(&[])?, self.input.column());
            match next {
                Some(b'{') if column <= indent => return Ok(()),
                Some(b']') if self.list_line.is_some() && column < indent.max(1) => return Ok(()),
                None => {
                    self.list_line = None;
                    return Ok(());
                }
                Some(_) => {}
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stop {
    Complete,
    /// The input ends, or the next value begins.
    Unclosed,
    /// The line ends inside a string.
    OpenString,
    TooDeep,
    LongLine,
}

/// Follows the strings and brackets of one value.
#[derive(Debug, Default)]
struct Scanner {
    is_in_list: bool,
    /// The column in which the value begins.
    indent: usize,
    /// Whether the current line has more than white space.
    has_text: bool,
    depth: usize,
    /// A bit for each open bracket, innermost lowest: 1 for a list.
    open_lists: u128,
    is_in_string: bool,
    is_escaped: bool,
    /// The last byte outside strings that is not white space.
    previous: u8,
    /// Bytes of this value on the current line, so a long list may share one line.
    line_bytes: usize,
}

impl Scanner {
    /// How many of the bytes belong to the value, and why it stopped there.
    fn scan(&mut self, bytes: &[u8]) -> (usize, Option<Stop>) {
        for (index, &byte) in bytes.iter().enumerate() {
            if let Some(stop) = self.stop_before(byte) {
                return (index, Some(stop));
            }
            if let Some(stop) = self.take(byte) {
                return (index + 1, Some(stop));
            }
        }
        (bytes.len(), None)
    }

    fn stop_before(&self, byte: u8) -> Option<Stop> {
        if self.is_in_string {
            return (byte == b'\n').then_some(Stop::OpenString);
        }
        if self.depth == 0 {
            let ends_scalar = byte == b'\n' || (self.is_in_list && matches!(byte, b',' | b']'));
            return ends_scalar.then_some(Stop::Complete);
        }
        let expects_value = matches!(self.previous, b'[' | b':') || (self.previous == b',' && self.open_lists & 1 == 1);
        (byte == b'{' && !self.has_text && self.line_bytes <= self.indent && !expects_value).then_some(Stop::Unclosed)
    }

    fn take(&mut self, byte: u8) -> Option<Stop> {
        self.line_bytes = if byte == b'\n' { 0 } else { self.line_bytes + 1 };
        self.has_text = byte != b'\n' && (self.has_text || !byte.is_ascii_whitespace());
        if self.is_in_string {
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
        } else if !byte.is_ascii_whitespace() {
            self.previous = byte;
            match byte {
                b'"' => self.is_in_string = true,
                b'{' | b'[' => {
                    self.depth += 1;
                    self.open_lists = self.open_lists << 1 | u128::from(byte == b'[');
                    if self.depth > MAX_NESTING {
                        return Some(Stop::TooDeep);
                    }
                }
                b'}' | b']' if self.depth == 1 => return Some(Stop::Complete),
                b'}' | b']' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.open_lists >>= 1;
                }
                _ => {}
            }
        }
        (self.line_bytes > MAX_LINE_BYTES).then_some(Stop::LongLine)
    }
}
