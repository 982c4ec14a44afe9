//! What the classifier learns, and that it survives a model file.

use binlin_core::StableHash;
use binlin_maxent::{Candidate, Choice, Model, Ranking};
use binlin_store::{Decoder, Encoder};

fn choice(context: [&str; 2]) -> Choice {
    Choice { context: context.map(StableHash::of).into(), candidates: [0, 1].map(Candidate::labelled).into() }
}

#[test]
fn the_telling_feature_outweighs_the_idle_one_and_is_stored() {
    let examples = [(["vowel", "x"], 1), (["vowel", "y"], 1), (["consonant", "x"], 0), (["consonant", "y"], 0)];
    let examples: Vec<_> =
        examples.iter().cycle().take(40).map(|&(context, answer)| (choice(context), answer)).collect();
    let model = Model::train(&examples);
    assert_eq!([["vowel", "new"], ["consonant", "new"]].map(|context| model.choose(&choice(context))), [1, 0]);

    let mut section = Encoder::new();
    section.put(&model);
    assert_eq!(Decoder::new("test", section.as_bytes()).get::<Model>().unwrap(), model);
}

#[test]
fn a_ranking_follows_its_priors_until_the_data_says_otherwise() {
    let ranking =
        Ranking { candidates: vec![(0.5, vec![StableHash::of("stay")]), (0.0, vec![StableHash::of("move")])] };
    assert_eq!(Model::default().choose(&ranking), 0);
    assert_eq!(Model::train(&vec![(ranking.clone(), 1); 20]).choose(&ranking), 1);
}
