use anyhow::Result;
use binlin::Word;
use binlin::conllu::Sentence;

/// What a word's line has besides its tags.
pub struct Row<'a> {
    /// The word's number and its head's, from 0.
    pub position: usize,
    pub head: Option<usize>,
    /// Columns 2 and 3, which the shared tasks swap.
    pub texts: [&'a str; 2],
    pub features: &'a str,
    pub misc: &'a str,
}

impl Row<'_> {
    pub fn push(self, word: &Word, block: &mut Sentence) -> Result<()> {
        let Self { position, head, texts: [second, third], features, misc } = self;
        let [id, head] = [position + 1, head.map_or(0, |head| head + 1)].map(|number| number.to_string());
        let (upos, xpos) = (word.upos.as_str(), word.xpos.as_deref().unwrap_or("_"));
        // In valid CoNLL-U the root, and only the root, has that relation.
        let relation = match (head.as_str(), word.relation.universal()) {
            ("0", _) => "root",
            (_, "root") => "dep",
            _ => word.relation.as_str(),
        };
        Ok(block.push_row([&id, second, third, upos, xpos, features, &head, relation, "_", misc])?)
    }
}
