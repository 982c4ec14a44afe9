//! Cuts a file of rules into tokens.

use std::fmt;

use crate::Error;
use crate::folder::File;

/// The longest come first.
const SYMBOLS: [&str; 23] = [
    "]->", "->>", "->", "-[", "<<", "<>", "?=", "{", "}", "[", "]", "(", ")", ",", ";", "|", "=", "!", "<", "+", ".",
    "^", "@",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// With its escapes.
    Quoted(&'a str),
    Regex(&'a str),
    Symbol(&'static str),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Symbol(text) => write!(f, "`{text}`"),
            Self::Quoted(text) => write!(f, "`\"{text}\"`"),
            Self::Regex(text) => write!(f, "`re\"{text}\"`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub(super) fn unescape(text: &str) -> String {
    let mut letters = text.chars();
    std::iter::from_fn(|| letters.next().and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) }))
        .collect()
}

/// The length of the quoted text at the start, with both quotes, if it ends on its line.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let mut bytes = text.bytes().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n');
    let closes = |&(_, byte): &(usize, u8)| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    bytes.find(closes).map(|(end, _)| end + 1)
}

pub(super) struct Lexer<'a> {
    pub file: &'a File,
    /// What follows the current token.
    rest: &'a str,
    pub token: Token<'a>,
    pub line: usize,
    /// The line of the token before it.
    pub previous_line: usize,
    /// The comment lines right above the current token.
    pub comment: Vec<&'a str>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a File) -> Result<Self, Error> {
        let mut lexer =
            Self { file, rest: &file.text, token: Token::End, line: 1, previous_line: 1, comment: Vec::new() };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn error(&self, problem: impl Into<String>) -> Error {
        self.file.error(self.line, problem)
    }

    /// An error about the token that was just taken.
    pub fn error_behind(&self, problem: impl Into<String>) -> Error {
        self.file.error(self.previous_line, problem)
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        self.error(format!("expected {expected}, but found {}", self.token))
    }

    fn skip_space(&mut self) {
        self.comment.clear();
        loop {
            let text = self.rest.trim_start();
            let line_ends = self.rest[..self.rest.len() - text.len()].matches('\n').count();
            (self.rest, self.line) = (text, self.line + line_ends);
            if line_ends > 1 {
                self.comment.clear();
            }
            let Some(comment) = text.strip_prefix('%') else { return };
            let end = comment.find('\n').unwrap_or(comment.len());
            self.comment.push(comment[..end].trim());
            self.rest = &comment[end..];
        }
    }

    fn quoted(&self, text: &'a str) -> Result<(&'a str, usize), Error> {
        let length = quoted_length(text).ok_or_else(|| self.error("a quotation mark is not closed on its line"))?;
        let inside = &text[1..length - 1];
        if inside.contains(char::is_control) {
            return Err(self.error("quoted text may hold no tab or other control character"));
        }
        Ok((inside, length))
    }

    /// Returns the current token, and reads the next.
    pub fn advance(&mut self) -> Result<Token<'a>, Error> {
        self.previous_line = self.line;
        self.skip_space();
        let text = self.rest;
        let symbol = |text: &str| SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol));
        let ends_word = |&(at, letter): &(usize, char)| {
            letter.is_whitespace()
                || (letter.is_ascii_punctuation() && ("\"%?>".contains(letter) || symbol(&text[at..]).is_some()))
        };
        let (token, length) = if text.is_empty() {
            (Token::End, 0)
        } else if text.starts_with('"') {
            self.quoted(text).map(|(inside, length)| (Token::Quoted(inside), length))?
        } else if text.starts_with("re\"") {
            self.quoted(&text[2..]).map(|(inside, length)| (Token::Regex(inside), length + 2))?
        } else {
            match text.char_indices().find(ends_word).map_or(text.len(), |(end, _)| end) {
                0 => {
                    let symbol = symbol(text).ok_or_else(|| self.error(format!("stray `{}`; quote it", &text[..1])))?;
                    (Token::Symbol(symbol), symbol.len())
                }
                end => (Token::Word(&text[..end]), end),
            }
        };
        self.rest = &text[length..];
        Ok(std::mem::replace(&mut self.token, token))
    }

    /// Takes a symbol or a keyword, if it comes next.
    pub fn take(&mut self, text: &str) -> Result<bool, Error> {
        let is_next = matches!(self.token, Token::Symbol(own) | Token::Word(own) if own == text);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.take(text)? { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub fn word(&mut self, expected: &str) -> Result<&'a str, Error> {
        let Token::Word(word) = self.token else { return Err(self.unexpected(expected)) };
        self.advance()?;
        Ok(word)
    }

    /// A word, or quoted text.
    pub fn text(&mut self, expected: &str) -> Result<String, Error> {
        let Token::Quoted(text) = self.token else { return self.word(expected).map(str::to_owned) };
        self.advance()?;
        Ok(unescape(text))
    }

    /// Takes the text from the current `(` or `{` to its partner, unread.
    pub fn bracketed(&mut self) -> Result<&'a str, Error> {
        if !matches!(self.token, Token::Symbol("(" | "{")) {
            return Err(self.unexpected("a tree in brackets, or a plan in braces"));
        }
        let text = &self.file.text[self.file.text.len() - self.rest.len() - 1..];
        let (mut depth, mut end) = (1, 1);
        while depth > 0 {
            let unclosed = || self.error("the example that begins here is not closed; check its brackets and quotes");
            end += text[end..].find(['(', ')', '{', '}', '"']).ok_or_else(unclosed)?;
            match text.as_bytes()[end] {
                b'"' => end += quoted_length(&text[end..]).ok_or_else(unclosed)? - 1,
                b'(' | b'{' => depth += 1,
                _ => depth -= 1,
            }
            end += 1;
        }
        (self.rest, self.line) = (&text[end..], self.line + text[..end].matches('\n').count());
        self.advance()?;
        Ok(&text[..end])
    }
}
