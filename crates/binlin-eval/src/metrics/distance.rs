//! Levenshtein distance.

use rustc_hash::FxHashMap;

use super::corpus::Pair;

/// DIST: the percentage of the longer sides' symbols that need no edit.
pub(super) fn similarity(pairs: &[Pair]) -> f64 {
    let (edits, length) = edits_and_length(pairs);
    100.0 * (1.0 - edits as f64 / length.max(1) as f64)
}

/// The sum of the distances, and the sum of the lengths of the longer sides.
pub(super) fn edits_and_length(pairs: &[Pair]) -> (usize, usize) {
    let edits = pairs.iter().map(|pair| edit_distance(&pair.output, &pair.reference)).sum();
    (edits, pairs.iter().map(|pair| pair.output.len().max(pair.reference.len())).sum())
}

/// Myers's bit-parallel method (1999), since a line may have tens of thousands of characters.
/// It fills the table in bands of 64 rows and keeps only the differences between adjacent cells.
fn edit_distance(rows: &[u32], columns: &[u32]) -> usize {
    if rows == columns {
        return 0;
    }
    let mut steps_along_bottom = vec![1_i8; columns.len()];
    let mut rows_with = FxHashMap::<u32, u64>::default();
    for band in rows.chunks(u64::BITS as usize) {
        rows_with.clear();
        for (row, &symbol) in band.iter().enumerate() {
            *rows_with.entry(symbol).or_default() |= 1 << row;
        }
        let bottom = 1 << (band.len() - 1);
        let (mut down_rises, mut down_falls) = (u64::MAX, 0);
        for (symbol, step) in columns.iter().zip(&mut steps_along_bottom) {
            let (top_rises, top_falls) = (u64::from(*step > 0), u64::from(*step < 0));
            let free = rows_with.get(symbol).copied().unwrap_or(0) | down_falls | top_falls;
            let level_diagonals = ((free & down_rises).wrapping_add(down_rises) ^ down_rises) | free;
            let right_rises = down_falls | !(level_diagonals | down_rises);
            let right_falls = down_rises & level_diagonals;
            *step = i8::from(right_rises & bottom != 0) - i8::from(right_falls & bottom != 0);
            let (rises_above, falls_above) = (right_rises << 1 | top_rises, right_falls << 1 | top_falls);
            down_rises = falls_above | !(level_diagonals | rises_above);
            down_falls = rises_above & level_diagonals;
        }
    }
    rows.len().saturating_add_signed(steps_along_bottom.into_iter().map(isize::from).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_full_table(rows: &[u32], columns: &[u32]) -> usize {
        let mut above: Vec<_> = (0..=columns.len()).collect();
        for left in rows {
            let mut row = vec![above[0] + 1];
            for (column, top) in columns.iter().enumerate() {
                row.push((above[column] + usize::from(left != top)).min(above[column + 1] + 1).min(row[column] + 1));
            }
            above = row;
        }
        above[columns.len()]
    }

    #[test]
    fn bands_agree_with_the_full_table() {
        let mut state = 1_u32;
        let mut random = |length: usize, symbols: u32| -> Vec<u32> {
            let mut next = || {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (state >> 16) % symbols
            };
            (0..length).map(|_| next()).collect()
        };
        let lengths = [0, 1, 2, 7, 63, 64, 65, 128, 200];
        for symbols in [1, 2, 4, 30] {
            for (height, width) in lengths.into_iter().flat_map(|height| lengths.map(|width| (height, width))) {
                let (rows, columns) = (random(height, symbols), random(width, symbols));
                assert_eq!(edit_distance(&rows, &columns), by_full_table(&rows, &columns), "{rows:?} {columns:?}");
            }
        }
    }
}
