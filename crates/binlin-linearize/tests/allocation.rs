//! Ordering a small family never touches the heap.

use binlin_core::build::{adjective, noun};
use binlin_linearize::{Search, order_family};

fn allocations(size: usize, search: Search, constrained: bool) -> u64 {
    let child = |number: usize| {
        if constrained && number.is_multiple_of(2) { adjective("a").before_head() } else { adjective("a") }
    };
    let tree = (1..size).fold(noun("head"), |head, number| head.adjective(child(number))).build().unwrap();
    let scorer = |a: usize, b: usize| (b * 5 % 11) as f32 - (a * 5 % 11) as f32;
    allocation_counter::measure(|| assert_eq!(order_family(&tree, 0, &scorer, search).len(), size)).count_total
}

#[test]
fn insertion_does_not_allocate_for_a_head_and_up_to_eight_children() {
    for size in 1..=9 {
        for search in [Search::Insertion, Search::EasyFirst] {
            assert_eq!(
                [false, true].map(|constrained| allocations(size, search, constrained)),
                [0, 0],
                "{search}, {size}"
            );
        }
    }
}

#[test]
fn the_counter_sees_a_large_family_allocate() {
    assert!(allocations(100, Search::Insertion, false) > 0);
}
