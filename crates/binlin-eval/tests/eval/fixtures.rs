use binlin_core::{Features, GoldSentence, GoldToken, Reference, Tree, Word};
use binlin_eval::{Share, Trial};

/// Each word is `form|lemma|UPOS|features|head|relation`, with heads from 1 and 0 for the root.
pub fn sentence(words: &str) -> GoldSentence {
    let rows: Vec<Vec<_>> = words.split_whitespace().map(|word| word.split('|').collect()).collect();
    let words = rows.iter().map(|row| {
        let mut word = Word::new(row[1], row[2]);
        word.features = Features::from_column(row[3]);
        word.head = row[4].parse::<usize>().unwrap().checked_sub(1);
        word.relation = row[5].into();
        word
    });
    let forms = rows.iter().map(|row| row[0].to_owned()).collect();
    let space_after = |index: usize| rows.get(index + 1).is_none_or(|next| next[2] != "PUNCT");
    let token = |index: usize| GoldToken::new(rows[index][0], index..index + 1, space_after(index));
    GoldSentence::new(Tree::new(words.collect()).unwrap(), forms, (0..rows.len()).map(token).collect(), None).unwrap()
}

pub fn apples() -> GoldSentence {
    sentence(
        "I|I|PRON|Case=Nom|2|nsubj ate|eat|VERB|Tense=Past|0|root fresh|fresh|ADJ|_|5|amod
         juicy|juicy|ADJ|_|5|amod apples|apple|NOUN|Number=Plur|2|obj .|.|PUNCT|_|2|punct",
    )
}

/// Distinct words, each the head of the next.
pub fn chain(length: usize) -> GoldSentence {
    sentence(&(0..length).map(|head| format!("w{head}|w{head}|X|_|{head}|dep ")).collect::<String>())
}

/// A trial with no mistakes but its order.
pub fn reordered<'a>(gold: &'a GoldSentence, order: &[usize]) -> Trial<'a> {
    let words = order.iter().map(|&word| gold.forms()[word].as_str()).collect::<Vec<_>>().join(" ");
    edited(perfect(gold), |trial| (trial.tokens, trial.words, trial.order) = (words.clone(), words, order.to_vec()))
}

pub fn reversed(gold: &GoldSentence) -> Trial<'_> {
    reordered(gold, &Vec::from_iter((0..gold.tree().len()).rev()))
}

/// A trial with no mistakes but its forms.
pub fn inflected<'a>(gold: &'a GoldSentence, forms: &str) -> Trial<'a> {
    edited(perfect(gold), |trial| trial.forms = forms.split(' ').map(str::to_owned).collect())
}

pub fn perfect(gold: &GoldSentence) -> Trial<'_> {
    let mut trial = Trial::new(gold);
    [trial.text, trial.tokens, trial.words, trial.lemmas] =
        [Reference::Text, Reference::Tokens, Reference::Words, Reference::Lemmas].map(|kind| gold.reference(kind));
    trial.order = (0..gold.tree().len()).collect();
    trial.forms = gold.forms().to_vec();
    trial.known = vec![true; gold.tree().len()];
    trial.finished = trial.text.clone();
    trial
}

pub fn edited<'a>(mut trial: Trial<'a>, edit: impl FnOnce(&mut Trial<'a>)) -> Trial<'a> {
    edit(&mut trial);
    trial
}

pub fn counts(share: Share) -> (usize, usize) {
    (share.count, share.total)
}
