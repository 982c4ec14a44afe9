//! The parts that every network is made of.

use binlin_core::StableHash;
use binlin_nn::{Backend, Bidirectional, Cell, CellKind, Compute, Error, Layers, Vocabulary, Weights};
use binlin_store::{Decoder, Encoder};

fn flex() -> Compute {
    Compute::open(Backend::Flex, false).unwrap()
}

#[test]
fn a_vocabulary_numbers_the_commonest_symbols_and_survives_a_file() {
    let symbols = ["a", "b", "b", "c", "c", "c", "d"].map(StableHash::of);
    let mut section = Encoder::new();
    section.put(&Vocabulary::count(symbols, 2, 10));
    let vocabulary: Vocabulary = Decoder::new("test", section.as_bytes()).get().unwrap();
    assert_eq!(["c", "b", "a", "new"].map(|symbol| vocabulary.id(StableHash::of(symbol))), [1, 2, 0, 0]);
}

#[test]
fn a_cell_remembers_and_its_weights_follow_the_seed() {
    let compute = flex();
    for kind in [CellKind::Gru, CellKind::Lstm] {
        let last = |seed, first: f32| {
            let cell = Cell::new(&mut Layers::random(&compute, seed), "cell", kind, 1, 4).unwrap();
            compute.read(cell.run([first, 1.0].map(|input| compute.matrix(vec![input], 1))).remove(1)).unwrap()
        };
        assert_eq!(last(1, 1.0), last(1, 1.0));
        assert_ne!(last(1, 1.0), last(2, 1.0));
        assert_ne!(last(1, 1.0), last(1, -1.0));
    }
}

#[test]
fn only_the_backward_half_of_a_state_knows_what_follows() {
    let compute = flex();
    let layer = Bidirectional::new(&mut Layers::random(&compute, 1), "layer", CellKind::Gru, 1, 3, 1).unwrap();
    let first =
        |next| compute.read(layer.run([1.0, next].map(|input| compute.matrix(vec![input], 1)).into()).remove(0));
    let (a, b) = (first(1.0).unwrap(), first(-1.0).unwrap());
    assert_eq!(a[..3], b[..3]);
    assert_ne!(a[3..], b[3..]);
}

#[test]
fn a_missing_tensor_is_named() {
    let error = Layers::stored(&flex(), &Weights::default()).linear("output", 2, 3).unwrap_err();
    assert!(matches!(error, Error::Tensor { name, rows: 2, columns: 3 } if name == "output"));
}
