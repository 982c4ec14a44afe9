//! `lists/NAME.txt`: words that rules refer to as `@NAME`.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{for_each_row, key, wrong_columns};
use crate::Error;
use crate::folder::File;

pub(crate) type List = Arc<FxHashSet<String>>;

#[derive(Debug, Default)]
pub(crate) struct Lists(FxHashMap<String, List>);

impl Lists {
    /// Lists of one name are joined.
    pub fn read<'a>(files: impl Iterator<Item = (&'a str, &'a File)>) -> Result<Self, Error> {
        let mut lists = Self::default();
        for (name, file) in files {
            let list = Arc::make_mut(lists.0.entry(name.to_owned()).or_default());
            for_each_row(Some(file), |_, columns| {
                let [word] = columns else { return Err(wrong_columns("one word", columns)) };
                list.insert(key(word).into_owned());
                Ok(())
            })?;
        }
        Ok(lists)
    }

    pub fn get(&self, name: &str) -> Option<&List> {
        self.0.get(name)
    }
}
