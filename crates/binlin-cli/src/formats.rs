//! The output formats of `realize`.

use anyhow::Result;
use binlin::conllu::Sentence;
use binlin::{Realization, Reference, Tree};

use crate::rows::Row;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The sentence
    Text,
    /// Surface tokens with spaces between; a contraction is one
    Tokens,
    /// Syntactic words with spaces between
    Words,
    /// Lemmas with spaces between
    Lemmas,
    /// The ordered tree with its forms
    Conllu,
    /// The shared tasks' submission format
    Sr,
    /// An object a line, with each word's form, span, features and source
    Json,
}

impl Format {
    /// One sentence with its line end. `number` counts from 1.
    pub fn render(self, number: usize, tree: &Tree, sentence: &Realization) -> Result<String> {
        Ok(match self {
            Self::Text => sentence.line(Reference::Text) + "\n",
            Self::Tokens => sentence.line(Reference::Tokens) + "\n",
            Self::Words => sentence.line(Reference::Words) + "\n",
            Self::Lemmas => sentence.line(Reference::Lemmas) + "\n",
            Self::Conllu => conllu(number, tree, sentence)?.to_string(),
            Self::Sr => format!("# sent_id = {number}\n# text = {sentence}\n\n"),
            Self::Json => serde_json::to_string(sentence)? + "\n",
        })
    }

    /// What stands for a bad sentence, so that the output stays parallel to the input.
    pub fn placeholder(self, number: usize) -> String {
        match self {
            Self::Sr => format!("# sent_id = {number}\n# text = \n\n"),
            // A sentence without words is not valid, so the gap shows only in `sent_id`.
            Self::Conllu => String::new(),
            _ => "\n".to_owned(),
        }
    }
}

fn conllu(number: usize, tree: &Tree, sentence: &Realization) -> Result<Sentence> {
    let mut block = Sentence::new();
    block.push_comment(&format!("# sent_id = {number}"))?;
    block.push_comment(&format!("# text = {sentence}"))?;
    let tokens = sentence.tokens();
    for (index, token) in tokens.iter().enumerate() {
        let touches_next = tokens.get(index + 1).is_some_and(|next| next.span.start == token.span.end);
        let mut misc = if touches_next { "SpaceAfter=No" } else { "_" };
        if token.words.len() > 1 {
            let range = format!("{}-{}", token.words.start + 1, token.words.end);
            block.push_row([&range, &sentence.text()[token.span.clone()], "_", "_", "_", "_", "_", "_", "_", misc])?;
            misc = "_";
        }
        for &input in &sentence.order()[token.words.clone()] {
            let (word, realized) = (tree.word(input), &sentence.words()[input]);
            let (position, head) = (realized.position, word.head.map(|head| sentence.words()[head].position));
            let features = &realized.features.to_string();
            Row { position, head, texts: [&realized.form, &word.lemma], features, misc }.push(word, &mut block)?;
        }
    }
    Ok(block)
}
