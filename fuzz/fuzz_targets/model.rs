//! Model files. The input is a file's body, which gets a sound header, since a wrong checksum stops all else.

#![no_main]

use binlin::build::{adjective, noun, pronoun, verb};
use binlin::{Model, Realizer, Style};

const HEADER_BYTES: usize = 24;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = Model::from_bytes(data.to_vec());
    let Some(body) = data.get(HEADER_BYTES..) else { return };
    let (checksum, length) = (crc32fast::hash(body).to_le_bytes(), (body.len() as u64).to_le_bytes());
    let Ok(model) = Model::from_bytes([b"\x89BINLIN\n\x01\0\0\0", &checksum[..], &length, body].concat()) else {
        return;
    };
    let _ = model.inflection_rules();
    let Ok(realizer) = Realizer::new(&model) else { return };
    let wish = verb("querer").subject(noun("gato_lobo").plural().determiner("el").adjective(adjective("gris")));
    let tree = wish.child("xcomp", verb("ver").object(pronoun("lo"))).full_stop().build().unwrap();
    let _ = (realizer.unknown_tags(&tree), realizer.paradigm("gato", "NOUN"), realizer.n_best(&tree, 2));
    let _ = realizer.with_style(Style::Corpus).realize(&tree);
});
