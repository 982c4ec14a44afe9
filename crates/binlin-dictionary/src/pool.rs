//! Many short texts in one, so that loading them costs one allocation.

use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

#[derive(Debug, Clone, Default)]
pub(crate) struct Pool {
    /// Each text, followed by a line break.
    texts: String,
    starts: Vec<u32>,
}

impl Pool {
    pub fn push(&mut self, text: &str) {
        self.starts.push(self.texts.len() as u32);
        self.texts.extend(text.chars().filter(|&letter| letter != '\n').chain(['\n']));
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    fn text_at(&self, start: u32) -> &str {
        let rest = &self.texts[start as usize..];
        &rest[..rest.bytes().position(|byte| byte == b'\n').unwrap_or(rest.len())]
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        self.starts.get(index).map(|&start| self.text_at(start))
    }

    /// For sorted texts, the number of those at the start of which `holds` is true.
    pub fn partition_point(&self, holds: impl Fn(&str) -> bool) -> usize {
        self.starts.partition_point(|&start| holds(self.text_at(start)))
    }
}

impl Encode for Pool {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.texts);
    }
}

impl Decode for Pool {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let texts: String = decoder.get()?;
        let ends = (1..).zip(texts.bytes()).filter(|&(_, byte)| byte == b'\n').map(|(end, _)| end);
        let mut starts: Vec<u32> = std::iter::once(0).chain(ends).collect();
        starts.pop();
        Ok(Self { texts, starts })
    }
}
