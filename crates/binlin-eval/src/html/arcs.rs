//! A dependency tree drawn as arcs over a row of words.

use binlin_core::GoldSentence;
use binlin_core::casing::prefix;

use super::markup::escape;
use crate::analysis::placement::Fault;

const MOST_LETTERS: usize = 20;
// In pixels. The style sheet sets monospaced fonts, so that widths are known without measuring.
const FORM_LETTER_WIDTH: usize = 8;
const RELATION_LETTER_WIDTH: usize = 6;
const WORD_GAP: usize = 12;
const LEVEL_HEIGHT: usize = 12;
const LABELS_HEIGHT: usize = 38;
const CORNER: isize = 6;
/// Keeps the arcs that leave a word off the arrow that reaches it.
const FOOT_OFFSET: isize = 5;

pub(super) struct Diagram<'a> {
    pub gold: &'a GoldSentence,
    pub faults: &'a [Fault],
}

impl Diagram<'_> {
    /// Draws each word at its entry in `positions`.
    pub fn svg(&self, caption: &str, positions: &[usize]) -> String {
        let (centres, width) = self.centres(positions);
        let levels = self.levels(positions);
        let root_level = levels.iter().max().map_or(0, |highest| highest + 1);
        let floor = root_level * LEVEL_HEIGHT + 2;
        let words = self.gold.tree().words().iter().enumerate().map(|(index, word)| {
            let x = centres[index];
            let line = match word.head {
                Some(head) => arc(centres[head], x, floor, floor - levels[index] * LEVEL_HEIGHT),
                None => format!("M{x} 2V{floor}"),
            };
            let [form, relation] = self.labels(index).map(|label| escape(&label));
            format!(
                "<g class=\"{}\"><path d=\"{line}m-3-5l3 5 3-5\"/><text x=\"{x}\" y=\"{}\">{form}</text>\
                 <text class=\"relation\" x=\"{x}\" y=\"{}\">{relation}</text></g>",
                class(self.faults[index]),
                floor + 16,
                floor + 30,
            )
        });
        format!(
            "<h4>{caption}</h4><svg role=\"img\" aria-label=\"{caption}\" width=\"{width}\" height=\"{}\">{}</svg>",
            floor + LABELS_HEIGHT,
            words.collect::<String>(),
        )
    }

    fn labels(&self, word: usize) -> [String; 2] {
        [self.gold.forms()[word].as_str(), self.gold.tree().word(word).relation.as_str()].map(|label| {
            let shown = prefix(label, MOST_LETTERS);
            if shown.len() < label.len() { format!("{shown}…") } else { label.to_owned() }
        })
    }

    /// The middle of each word, and the width of the row.
    fn centres(&self, positions: &[usize]) -> (Vec<usize>, usize) {
        let mut left_to_right = Vec::from_iter(0..positions.len());
        left_to_right.sort_unstable_by_key(|&word| positions[word]);
        let (mut centres, mut edge) = (vec![0; positions.len()], 0);
        for word in left_to_right {
            let [form, relation] = self.labels(word).map(|label| label.chars().count());
            let width = (form * FORM_LETTER_WIDTH).max(relation * RELATION_LETTER_WIDTH) + WORD_GAP;
            centres[word] = edge + width / 2;
            edge += width;
        }
        (centres, edge)
    }

    /// For each word, how high the arc from its head runs: above every shorter arc that it overlaps.
    fn levels(&self, positions: &[usize]) -> Vec<usize> {
        let span = |word: usize| {
            let ends = [positions[word], positions[self.gold.tree().word(word).head?]];
            Some((word, ends[0].min(ends[1])..ends[0].max(ends[1])))
        };
        let mut spans: Vec<_> = (0..positions.len()).filter_map(span).collect();
        spans.sort_by_key(|(_, gaps)| gaps.len());
        let (mut levels, mut highest_over_gap) = (vec![0; positions.len()], vec![0; positions.len()]);
        for (word, gaps) in spans {
            let covered = &mut highest_over_gap[gaps];
            levels[word] = covered.iter().max().map_or(1, |highest| highest + 1);
            covered.fill(levels[word]);
        }
        levels
    }
}

/// Path data from a head up to `top`, across, and down to its dependent.
fn arc(head: usize, dependent: usize, floor: usize, top: usize) -> String {
    let direction = if head < dependent { 1 } else { -1 };
    let turn = direction * CORNER;
    let (start, last_bend) =
        (head.saturating_add_signed(direction * FOOT_OFFSET), dependent.saturating_add_signed(-turn));
    let first_bend = top.saturating_add_signed(CORNER);
    format!("M{start} {floor}V{first_bend}q0 -{CORNER} {turn} -{CORNER}H{last_bend}q{turn} 0 {turn} {CORNER}V{floor}")
}

fn class(fault: Fault) -> &'static str {
    match fault {
        Fault { wrong_side: true, .. } => "side",
        Fault { swapped_with_sibling: true, .. } => "sibling",
        _ => "placed",
    }
}
