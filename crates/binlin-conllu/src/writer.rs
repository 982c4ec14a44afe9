use std::io::{self, Write};

use crate::Sentence;

/// Writes sentences as UTF-8 with LF line ends. It does not buffer, so give it a `BufWriter` for a file.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
}

impl<W: Write> Writer<W> {
    /// A writer to `output`.
    pub fn new(output: W) -> Self {
        Self { output }
    }

    /// Writes a sentence and its closing blank line.
    pub fn write(&mut self, sentence: &Sentence) -> io::Result<()> {
        write!(self.output, "{sentence}")
    }

    /// Flushes the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Gives the output back, without flushing it.
    pub fn into_inner(self) -> W {
        self.output
    }
}
