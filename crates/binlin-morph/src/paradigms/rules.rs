//! Suffix rules: for each class of cells, a decision list over the lemma's ending.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use binlin_core::casing;
use binlin_store::stored_fields;

use super::cells::Cells;
use super::{Attested, Edit, by_cell};

const MAX_ENDING: usize = 6;

#[derive(Debug, Clone)]
struct Rule {
    edit: Edit,
    /// The share of its training lemmas that it gets right, discounted if they are few.
    reliability: f32,
}

stored_fields!(Rule { edit, reliability });

/// The rule for each ending.
type List = BTreeMap<String, Rule>;

#[derive(Debug, Clone)]
pub(super) struct Rules {
    by_class: BTreeMap<usize, List>,
}

stored_fields!(Rules { by_class });

fn longest_ending<'a>(list: &List, lemma: &'a str) -> Option<&'a str> {
    (0..=MAX_ENDING).rev().map(|letters| casing::suffix(lemma, letters)).find(|&ending| list.contains_key(ending))
}

fn rule_for<'a>(list: &'a List, lemma: &str) -> Option<&'a Rule> {
    list.get(longest_ending(list, lemma)?)
}

/// Goes from short endings to long ones, adding a rule wherever it mends more lemmas than it breaks.
fn induce(examples: &BTreeSet<(&str, Edit)>) -> List {
    let mut list = List::new();
    for letters in 0..=MAX_ENDING {
        let mut groups = BTreeMap::<&str, (usize, BTreeMap<&Edit, usize>)>::new();
        for (lemma, edit) in examples.iter().filter(|(lemma, _)| lemma.chars().count() >= letters) {
            let ending = casing::suffix(lemma, letters);
            let (already_right, votes) = groups.entry(ending).or_default();
            *already_right += usize::from(rule_for(&list, lemma).is_some_and(|rule| rule.edit == *edit));
            *votes.entry(edit).or_default() += usize::from(ending.ends_with(&edit.strip));
        }
        for (ending, (already_right, votes)) in groups {
            let needed = if already_right == 0 && letters <= 2 { 1 } else { already_right + 2 };
            if let Some((edit, _)) =
                votes.into_iter().filter(|&(_, count)| count >= needed).max_by_key(|&(_, count)| count)
            {
                list.insert(ending.to_owned(), Rule { edit: edit.clone(), reliability: 0.0 });
            }
        }
    }
    let mut tallies = BTreeMap::<&str, [f32; 2]>::new();
    for (ending, edit) in examples.iter().filter_map(|(lemma, edit)| Some((longest_ending(&list, lemma)?, edit))) {
        let tally = tallies.entry(ending).or_default();
        *tally = [tally[0] + f32::from(list[ending].edit == *edit), tally[1] + 1.0];
    }
    for (ending, rule) in &mut list {
        rule.reliability = tallies.get(ending.as_str()).map_or(0.0, |[right, all]| right / (all + 1.0));
    }
    list
}

impl Rules {
    pub fn train(attested: &Attested, cells: &Cells) -> Self {
        let mut examples = BTreeMap::<usize, BTreeSet<(&str, Edit)>>::new();
        for (lemma, variants) in attested {
            for commonest in by_cell(variants).map(|variants| &variants[0]) {
                let example = (lemma.as_str(), Edit::between(lemma, commonest.form(lemma)));
                // A class's own cell may itself belong to a larger class, and must still have its examples.
                examples.entry(commonest.cell).or_default().insert(example.clone());
                examples.entry(cells.class(commonest.cell)).or_default().insert(example);
            }
        }
        let classes: BTreeSet<_> = (0..cells.len()).map(|cell| cells.class(cell)).collect();
        examples.retain(|class, _| classes.contains(class));
        Self { by_class: examples.iter().map(|(&class, examples)| (class, induce(examples))).collect() }
    }

    pub fn apply(&self, class: usize, lemma: &str) -> Option<(String, f32)> {
        let rule = rule_for(self.by_class.get(&class)?, lemma)?;
        Some((rule.edit.apply(lemma)?, rule.reliability))
    }

    pub fn list(&self, cells: &Cells, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&class, list) in &self.by_class {
            writeln!(f)?;
            (0..cells.len())
                .filter(|&cell| cells.class(cell) == class)
                .try_for_each(|cell| writeln!(f, "{}", cells[cell]))?;
            for (ending, Rule { edit, reliability }) in list {
                let kept = ending.strip_suffix(&edit.strip).unwrap_or(ending);
                let (from, to) = (format!("*{ending}"), format!("{}*{kept}{}", edit.prefix, edit.append));
                writeln!(f, "    {from:<9} -> {to:<14} {:.0}%", 100.0 * reliability)?;
            }
        }
        Ok(())
    }
}
