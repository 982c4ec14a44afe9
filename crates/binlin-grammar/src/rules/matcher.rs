//! Finds the words that fit a pattern, by backtracking.

use binlin_core::conventions::overlap;

use super::Sentence;
use super::pattern::{Attribute, Clause, Link, MAX_NODES, Node, Pattern, Route, Step, Test};

/// How many words one attempt may try, so that a huge family costs linear time.
const MAX_TRIES: usize = 1_024;
const UNBOUND: usize = usize::MAX;

/// The word of each node.
pub(super) type Match = [usize; MAX_NODES];

struct Search<'a> {
    sentence: &'a Sentence<'a>,
    words: Match,
    tries_left: usize,
}

/// Appends every match whose first node is `word`.
pub(super) fn find(sentence: &Sentence, pattern: &Pattern, word: usize, matches: &mut Vec<Match>) {
    let mut search = Search { sentence, words: [UNBOUND; MAX_NODES], tries_left: MAX_TRIES };
    search.words[0] = word;
    search.run(&pattern.steps, &mut |search| {
        let is_excepted = pattern.exceptions.iter().any(|steps| search.run(steps, &mut |_| true));
        // An exception that was not searched to its end may hold.
        if !is_excepted && search.tries_left > 0 {
            matches.push(search.words);
        }
        false
    });
}

impl Search<'_> {
    /// Calls `found` for each way of completing the match, until it returns `true`.
    fn run(&mut self, steps: &[Step], found: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let (step, rest) = match steps.split_first() {
            Some((Step::Check(clause), rest)) => return self.holds(clause) && self.run(rest, found),
            Some((&Step::Bind { node, from, route }, rest)) => ((node, self.words[from], route), rest),
            None => return found(self),
        };
        let ((node, from, route), tree) = (step, self.sentence.tree());
        let mut bind = |search: &mut Self, word| search.bind(node, word, word == from, rest, found);
        let head = |&word: &usize| tree.word(word).head;
        match route {
            Route::Dependents { or_itself: true } | Route::Head { or_itself: true } if bind(self, from) => true,
            Route::Dependents { .. } => tree.children(from).iter().take(MAX_TRIES).any(|&word| bind(self, word)),
            Route::Head { .. } => head(&from).is_some_and(|word| bind(self, word)),
            Route::Ancestors => std::iter::successors(head(&from), head).take(MAX_TRIES).any(|word| bind(self, word)),
            Route::Descendants => {
                let mut waiting = tree.children(from).to_vec();
                while let Some(word) = waiting.pop().filter(|_| self.tries_left > 0) {
                    if bind(self, word) {
                        return true;
                    }
                    waiting.extend(tree.children(word));
                }
                false
            }
            Route::Next => from + 1 < tree.len() && bind(self, from + 1),
            Route::Previous => from > 0 && bind(self, from - 1),
            Route::Anywhere => (0..tree.len().min(MAX_TRIES + 1)).any(|word| word != from && bind(self, word)),
        }
    }

    fn bind(
        &mut self,
        node: Node,
        word: usize,
        may_repeat: bool,
        rest: &[Step],
        found: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return false };
        self.tries_left = tries_left;
        if !may_repeat && self.words.contains(&word) {
            return false;
        }
        self.words[node] = word;
        let is_done = self.run(rest, found);
        self.words[node] = UNBOUND;
        is_done
    }

    fn holds(&self, clause: &Clause) -> bool {
        let (a, link, b) = match clause {
            Clause::Word(node, tests) => return tests.iter().all(|test| self.passes(self.words[*node], test)),
            Clause::Pair(a, link, b) => (self.words[*a], link, self.words[*b]),
        };
        let tree = self.sentence.tree();
        let head = |&word: &usize| tree.word(word).head;
        match link {
            Link::Dependent(labels) if a == b => labels.has_head,
            Link::Dependent(labels) => {
                head(&b) == Some(a)
                    && labels.column.is_some_and(|column| self.sentence.columns.has(column, b)) != labels.is_negated
            }
            Link::Descendant => std::iter::successors(head(&b), head).take(MAX_TRIES).any(|word| word == a),
            Link::Next => a + 1 == b,
            Link::Later => a < b,
            Link::Shares(ours, theirs, wanted) => {
                let values = self.sentence.get(a, ours).zip(self.sentence.get(b, theirs));
                values.is_some_and(|(ours, theirs)| overlap(&ours, &theirs)) == *wanted
            }
        }
    }

    fn passes(&self, word: usize, Test { attribute, values, is_negated, column }: &Test) -> bool {
        if let Some(column) = *column {
            return self.sentence.columns.has(column, word) != *is_negated;
        }
        let will_do = |text: &str| values.is_empty() || values.iter().any(|value| value.matches(text));
        let has_value = self.sentence.get(word, attribute).is_some_and(|text| match attribute {
            Attribute::Deprel => will_do(&text) || will_do(self.sentence.tree().word(word).relation.universal()),
            Attribute::Feature(_) | Attribute::Given => will_do(&text) || text.split(',').any(will_do),
            _ => will_do(&text),
        });
        has_value != *is_negated
    }
}
