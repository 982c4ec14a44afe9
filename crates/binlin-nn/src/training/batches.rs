use std::collections::BTreeMap;

use crate::Noise;

/// The examples in random batches of `size`.
pub fn shuffled_batches(examples: impl IntoIterator<Item = usize>, size: usize, noise: &mut Noise) -> Vec<Vec<usize>> {
    batches_by_key(examples.into_iter().map(|example| (example, 0)), size, noise)
}

/// The examples in random batches of up to `size` that share a key, such as their length.
pub fn batches_by_key(
    examples: impl IntoIterator<Item = (usize, usize)>,
    size: usize,
    noise: &mut Noise,
) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    examples.into_iter().for_each(|(example, key)| groups.entry(key).or_default().push(example));
    let mut batches = Vec::new();
    for mut group in groups.into_values() {
        noise.shuffle(&mut group);
        let even_size = group.len().div_ceil(group.len().div_ceil(size));
        batches.extend(group.chunks(even_size).map(<[usize]>::to_vec));
    }
    noise.shuffle(&mut batches);
    batches
}
