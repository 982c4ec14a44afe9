//! The reading half that the two character models share.

use binlin_core::{StableHash, Word};
use binlin_nn::{Bags, Bidirectional, CellKind, Compute, Error, Layers, Table, Vocabulary};
use binlin_store::stored_fields;
use burn::prelude::*;

/// Ids below this are not letters: an unknown letter, and the end of a word.
pub(super) const FIRST_LETTER: u32 = 2;
pub(super) const END: u32 = 1;

/// Sizes and vocabularies.
#[derive(Debug, Clone)]
pub(super) struct Spelling {
    /// In ascending order.
    pub letters: Vec<u32>,
    pub tags: Vocabulary,
    pub embedding: usize,
    pub encoder: usize,
    pub depth: usize,
    pub decoder: usize,
}

stored_fields!(Spelling { letters, tags, embedding, encoder, depth, decoder });

/// What a character model knows of a word besides its letters.
pub(super) fn tags(word: &Word) -> impl Iterator<Item = StableHash> {
    let xpos = word.xpos.iter().map(|xpos| StableHash::of("xpos").text(xpos));
    let fixed =
        [StableHash::of("upos").text(word.upos.as_str()), StableHash::of("relation").text(word.relation.as_str())];
    word.features.items().map(|item| StableHash::of("feature").text(item)).chain(fixed).chain(xpos)
}

impl Spelling {
    pub fn symbols(&self) -> usize {
        self.letters.len() + FIRST_LETTER as usize
    }

    pub fn id(&self, letter: char) -> u32 {
        self.letters.binary_search(&letter.into()).map_or(0, |index| index as u32 + FIRST_LETTER)
    }

    pub fn letter(&self, id: u32) -> Option<char> {
        char::from_u32(*self.letters.get(id.checked_sub(FIRST_LETTER)? as usize)?).filter(|letter| !letter.is_control())
    }

    pub fn knows(&self, text: &str) -> bool {
        text.chars().all(|letter| self.id(letter) != 0)
    }

    /// The width of a row of [`Read::letters`].
    pub fn read_width(&self) -> usize {
        2 * self.encoder + self.embedding
    }
}

#[derive(Module, Debug)]
pub(super) struct Reader {
    letters: Table,
    tags: Table,
    encoder: Bidirectional,
}

/// A batch of lemmas of one length, read.
pub(super) struct Read {
    /// Each letter in its context, beside its own embedding, which makes copying easy to learn.
    /// Letter `l` of word `w` is row `l * words + w`, and the end of the word counts as a letter.
    pub letters: Tensor<2>,
    pub tags: Tensor<2>,
    pub length: usize,
}

impl Reader {
    pub fn new(layers: &mut Layers, spelling: &Spelling, kind: CellKind) -> Result<Self, Error> {
        Ok(Self {
            letters: layers.table("letters", spelling.symbols(), spelling.embedding, 1.0)?,
            tags: layers.table("tags", spelling.tags.size(), spelling.embedding, 0.3)?,
            encoder: Bidirectional::new(layers, "encoder", kind, spelling.embedding, spelling.encoder, spelling.depth)?,
        })
    }

    pub fn read(&self, spelling: &Spelling, words: &[&Word], compute: &Compute) -> Read {
        let ids: Vec<Vec<u32>> = words
            .iter()
            .map(|word| word.lemma.chars().map(|letter| spelling.id(letter)).chain([END]).collect())
            .collect();
        let embed = |position: usize| {
            self.letters.forward(compute.indices(&ids.iter().map(|ids| ids[position]).collect::<Vec<_>>()))
        };
        let embedded: Vec<_> = (0..ids[0].len()).map(embed).collect();
        let states = self.encoder.run(embedded.clone());
        let mut bags = Bags::default();
        words.iter().for_each(|word| bags.push(tags(word).map(|tag| spelling.tags.id(tag))));
        let letters = Tensor::cat(vec![Tensor::cat(states, 0), Tensor::cat(embedded, 0)], 1);
        Read { letters, tags: bags.embed(&self.tags, compute), length: ids[0].len() }
    }
}
