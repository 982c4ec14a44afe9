use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::short_text::cut;

use crate::spelling;

/// Morphological features, such as `Number=Plur|Person=3`.
///
/// They are kept sorted as CoNLL-U sorts them, so equal sets have equal text. The usual features of
/// Universal Dependencies may be given in any letter case: `NUMBER=PLUR` is `Number=Plur`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Features(String);

/// Text that is not a list of features.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FeaturesError {
    /// An item lacks its name or its value.
    #[error("`{0}` is not a feature; write Name=Value, with | between features")]
    Malformed(String),
    /// One name has two values.
    #[error("feature `{0}` is given twice with different values; keep one")]
    Conflict(String),
}

fn compare_names(a: &str, b: &str) -> Ordering {
    let fold = |byte: u8| byte.to_ascii_lowercase();
    a.bytes().map(fold).cmp(b.bytes().map(fold))
}

#[inline]
fn split(item: &str) -> (&str, &str) {
    cut(item, b'=').unwrap_or((item, ""))
}

impl Features {
    /// No features.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a FEATS column. Unlike `parse`, this keeps items that have no `=`, as CoNLL-X has them.
    pub fn from_column(column: &str) -> Self {
        if column == "_" {
            return Self::new();
        }
        let mut previous = "";
        let is_normal = column.split('|').map(split).all(|(name, value)| {
            let ascending = compare_names(previous, name).is_lt();
            previous = name;
            ascending && spelling::is_standard(name, value)
        });
        if is_normal {
            return Self(column.to_owned());
        }
        column.split('|').map(split).collect()
    }

    /// The features as CoNLL-U writes them, but empty rather than `_` if there are none.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there are no features.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each feature as `Name=Value`.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let item;
            (item, rest) = cut(rest, b'|').unwrap_or((rest, ""));
            (!(item.is_empty() && rest.is_empty())).then_some(item)
        })
    }

    /// Each name with its value.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.items().map(split)
    }

    /// The value of a feature.
    pub fn get(&self, name: &str) -> Option<&str> {
        let has_name = |item: &&str| match item.as_bytes().split_at_checked(name.len()) {
            Some((start, [] | [b'=', ..])) => start.eq_ignore_ascii_case(name.as_bytes()),
            _ => false,
        };
        self.items().find(has_name).map(|item| split(item).1)
    }

    /// Whether every feature of `other` is among these.
    pub fn includes(&self, other: &Self) -> bool {
        other.iter().all(|(name, value)| self.get(name) == Some(value))
    }

    /// Sets a feature, replacing any value that it had.
    pub fn set(&mut self, name: &str, value: &str) {
        if !spelling::is_standard(name, value) || name.is_empty() {
            *self = self.iter().chain([(name, value)]).collect();
            return;
        }
        // Rules set many features, so the usual case is spliced in rather than sorted.
        let earlier = self.items().take_while(|item| compare_names(split(item).0, name).is_lt());
        let start = earlier.map(|item| item.len() + 1).sum::<usize>();
        let next = self.0.get(start..).map(|rest| cut(rest, b'|').map_or(rest, |(next, _)| next));
        let replaced = next.filter(|next| split(next).0.eq_ignore_ascii_case(name)).map(str::len);
        let (range, separators) = match (replaced, next) {
            (Some(length), _) => (start..start + length, ["", ""]),
            (None, None) => (self.0.len()..self.0.len(), ["|", ""]),
            (None, Some(next)) => (start..start, ["", if next.is_empty() { "" } else { "|" }]),
        };
        let (start, parts) = (range.start, [separators[0], name, "=", value, separators[1]]);
        self.0.drain(range);
        self.0.reserve(parts.iter().map(|part| part.len()).sum::<usize>().next_multiple_of(32));
        parts.iter().rev().for_each(|part| self.0.insert_str(start, part));
    }

    /// Keeps the features for which `keep(name, value)` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &str) -> bool) {
        let mut kept = String::with_capacity(self.0.len());
        for item in self.items().filter(|item| keep(split(item).0, split(item).1)) {
            kept.extend([if kept.is_empty() { "" } else { "|" }, item]);
        }
        self.0 = kept;
    }
}

/// Where a name comes twice, the later value counts.
impl<'a> FromIterator<(&'a str, &'a str)> for Features {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let trimmed = pairs.into_iter().map(|(name, value)| (name.trim(), value.trim()));
        let mut pairs: Vec<_> = trimmed.filter(|(name, _)| !matches!(*name, "" | "_")).collect();
        pairs.reverse();
        pairs.sort_by(|a, b| compare_names(a.0, b.0));
        pairs.dedup_by(|a, b| a.0.eq_ignore_ascii_case(b.0));

        let mut features = Self::new();
        for (name, value) in pairs {
            if !features.is_empty() {
                features.0.push('|');
            }
            let known = spelling::push_name(&mut features.0, name);
            let values = value.split(',').map(str::trim).filter(|value| !value.is_empty());
            let mut values: smallvec::SmallVec<[&str; 2]> = values.collect();
            values.sort_by(|a, b| compare_names(a, b));
            for (index, value) in values.into_iter().enumerate() {
                features.0.push(if index == 0 { '=' } else { ',' });
                spelling::push_value(&mut features.0, known, value);
            }
        }
        features
    }
}

impl FromStr for Features {
    type Err = FeaturesError;

    fn from_str(text: &str) -> Result<Self, FeaturesError> {
        if matches!(text.trim(), "" | "_") {
            return Ok(Self::new());
        }
        let mut pairs = Vec::new();
        for item in text.split('|') {
            let (name, value) = split(item);
            let (name, value) = (name.trim(), value.trim());
            let is_empty = value.split(',').all(|value| value.trim().is_empty());
            if matches!(name, "" | "_") || is_empty || value.contains('=') || item.trim().contains(char::is_control) {
                return Err(FeaturesError::Malformed(item.to_owned()));
            }
            pairs.push((name, value));
        }
        pairs.sort_by(|a, b| compare_names(a.0, b.0));
        let conflicts = |&&[a, b]: &&[(&str, &str); 2]| {
            a != b && a.0.eq_ignore_ascii_case(b.0) && !Self::from_iter([a]).includes(&Self::from_iter([b]))
        };
        match pairs.array_windows().find(conflicts) {
            Some([(name, _), _]) => Err(FeaturesError::Conflict((*name).to_owned())),
            None => Ok(pairs.into_iter().collect()),
        }
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_empty() { "_" } else { &self.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_initial_case_do_not_matter() {
        let features = Features::from_column("NumType=Card|number=plur|Case=Dat,Acc|Number[psor]=Sing");
        assert_eq!(features.as_str(), "Case=Acc,Dat|Number=Plur|Number[psor]=Sing|NumType=Card");
    }

    #[test]
    fn usual_features_are_read_in_any_case_and_others_keep_theirs() {
        for (given, read) in [
            ("NUMBER=PLUR|PRONTYPE=INT,REL", "Number=Plur|PronType=Int,Rel"),
            ("Verbform=Fin", "VerbForm=Fin"),
            ("Number=PLUR", "Number=Plur"),
            ("Number[PSOR]=Sing", "Number[psor]=Sing"),
            ("Number = Plur |Person=3", "Number=Plur|Person=3"),
            ("ExtPos=Adp", "ExtPos=ADP"),
            ("Aspect=PerfProg|ExtPos=ADP|TAG=NN", "Aspect=PerfProg|ExtPos=ADP|TAG=NN"),
        ] {
            assert_eq!(Features::from_column(given).as_str(), read);
            assert_eq!(given.parse(), Ok(Features::from_column(read)));
        }
        assert_eq!("number=plur|NUMBER=PLUR".parse(), Ok(Features::from_column("Number=Plur")));
    }

    #[test]
    fn a_column_keeps_bare_items_but_parsing_refuses_them() {
        assert_eq!(Features::from_column("Sg|3").as_str(), "3|Sg");
        assert_eq!("Plur".parse::<Features>(), Err(FeaturesError::Malformed("Plur".into())));
        assert_eq!("A=X|A=Y".parse::<Features>(), Err(FeaturesError::Conflict("A".into())));
    }

    #[test]
    fn set_replaces() {
        let mut features = Features::from_column("Number=Sing|Person=3");
        features.set("Number", "Plur");
        features.set("Case", "Nom");
        assert_eq!(features.to_string(), "Case=Nom|Number=Plur|Person=3");
        [("Tense", "Past"), ("Person", "1"), ("Tense", "Pres"), ("case", "acc")]
            .iter()
            .for_each(|(name, value)| features.set(name, value));
        assert_eq!(features.to_string(), "Case=Acc|Number=Plur|Person=1|Tense=Pres");
    }
}
