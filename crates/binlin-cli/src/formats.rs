//! The output formats of `realize`.

use anyhow::Result;
use binlin::conllu::Sentence;
use binlin::stage::Token;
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
    /// The submission format of SR'18, with the finished text
    #[value(alias = "sr18")]
    Sr,
    /// The submission format of SR'19 and SR'20, with tokens
    Sr19,
    /// An object a line, with each word's form, span, features and source
    Json,
    /// The tree in JSON, which for a plan has the function words; a paragraph gives a list
    Tree,
}

impl Format {
    pub fn needs_trees(self) -> bool {
        matches!(self, Self::Conllu | Self::Tree)
    }

    /// One text with its line end. `number` counts from 1, and `trees` has its sentences if the format needs them.
    pub fn render(self, number: usize, trees: &[Tree], sentence: &Realization) -> Result<String> {
        Ok(match self {
            Self::Text => sentence.line(Reference::Text) + "\n",
            Self::Tokens => sentence.line(Reference::Tokens) + "\n",
            Self::Words => sentence.line(Reference::Words) + "\n",
            Self::Lemmas => sentence.line(Reference::Lemmas) + "\n",
            Self::Conllu => conllu(number, trees, sentence)?,
            Self::Tree if trees.len() == 1 => serde_json::to_string(&trees[0])? + "\n",
            Self::Tree => serde_json::to_string(trees)? + "\n",
            Self::Sr => format!("# sent_id = {number}\n# text = {sentence}\n\n"),
            Self::Sr19 => format!("#sent_id = {number}\n#text = {}\n\n", shared_task_tokens(sentence)),
            Self::Json => serde_json::to_string(sentence)? + "\n",
        })
    }

    /// What stands for a bad sentence, so that the output stays parallel to the input.
    pub fn placeholder(self, number: usize) -> String {
        match self {
            Self::Sr => format!("# sent_id = {number}\n# text = \n\n"),
            Self::Sr19 => format!("#sent_id = {number}\n#text = \n\n"),
            // A sentence without words is not valid, so the gap shows only in `sent_id`.
            Self::Conllu => String::new(),
            _ => "\n".to_owned(),
        }
    }
}

/// The tokens as the treebanks of 2019 had them, in which *do n't* and *Ann 's* are two.
fn shared_task_tokens(sentence: &Realization) -> String {
    let token = |token: &Token| {
        let forms: Vec<_> =
            sentence.order()[token.words.clone()].iter().map(|&word| &*sentence.words()[word].form).collect();
        let text = &sentence.text()[token.span.clone()];
        if text.contains(['\'', '’']) && text == forms.concat() { forms.join(" ") } else { text.to_owned() }
    };
    sentence.tokens().iter().map(token).collect::<Vec<_>>().join(" ")
}

fn conllu(number: usize, trees: &[Tree], text: &Realization) -> Result<String> {
    let (mut blocks, mut start) = (String::new(), 0);
    for (tree, index) in trees.iter().zip(1..) {
        let id = if trees.len() == 1 { number.to_string() } else { format!("{number}-{index}") };
        blocks += &block(&id, tree, text, start)?.to_string();
        start += tree.len();
    }
    Ok(blocks)
}

/// One sentence of a text, in which `start` words precede it.
fn block(id: &str, tree: &Tree, text: &Realization, start: usize) -> Result<Sentence> {
    let before = |word: usize| text.tokens().partition_point(|token| token.words.start < word);
    let (tokens, words) = (&text.tokens()[before(start)..before(start + tree.len())], &text.words()[start..]);
    let span = tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end);
    let mut block = Sentence::new();
    block.push_comment(&format!("# sent_id = {id}"))?;
    block.push_comment(&format!("# text = {}", &text.text()[span]))?;
    for (index, token) in tokens.iter().enumerate() {
        let touches_next = tokens.get(index + 1).is_some_and(|next| next.span.start == token.span.end);
        let mut misc = if touches_next { "SpaceAfter=No" } else { "_" };
        if token.words.len() > 1 {
            let range = format!("{}-{}", token.words.start - start + 1, token.words.end - start);
            block.push_row([&range, &text.text()[token.span.clone()], "_", "_", "_", "_", "_", "_", "_", misc])?;
            misc = "_";
        }
        for &input in &text.order()[token.words.clone()] {
            let (word, realized) = (tree.word(input - start), &words[input - start]);
            let (position, head) = (realized.position - start, word.head.map(|head| words[head].position - start));
            let features = &realized.features.to_string();
            Row { position, head, texts: [&realized.form, &word.lemma], features, misc }.push(word, &mut block)?;
        }
    }
    Ok(block)
}
