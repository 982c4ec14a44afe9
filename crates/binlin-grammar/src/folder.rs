//! The files of one language, built in or on disk.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::{Error, Phase};

/// The language, name and text of each built-in file.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The folder that every language includes.
pub(crate) const COMMON: &str = "und";
pub(crate) const SETTINGS: &str = "language.toml";
pub(crate) const EXAMPLES: &str = "examples.rules";
pub(crate) const FORMS: &str = "forms.tsv";
pub(crate) const ENDINGS: &str = "endings.tsv";
pub(crate) const LEXICAL: &str = "words.tsv";
pub(crate) const SOUNDS: &str = "sounds.tsv";
pub(crate) const CONTRACTIONS: &str = "contractions.tsv";
pub(crate) const NUMERALS: &str = "numerals.tsv";
const LISTS: &str = "lists";

#[derive(Debug)]
pub(crate) struct File {
    name: Cow<'static, str>,
    /// What messages call it.
    pub path: PathBuf,
    pub text: Cow<'static, str>,
}

impl File {
    pub fn error(&self, line: usize, problem: impl Into<String>) -> Error {
        Error::Line { path: self.path.clone(), line, problem: problem.into() }
    }

    /// The line on which a byte lies.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn read(folder: &Path, name: String) -> Result<Self, Error> {
        let path = folder.join(&name);
        let bytes = fs::read(&path).map_err(|cause| Error::Read { path: path.clone(), cause })?;
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let file = Self { name: name.into(), path, text: text.nfc().collect::<String>().into() };
        match file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            Some(offset) => Err(file.error(file.line_at(offset), "the text is not UTF-8; save the file as UTF-8")),
            None => Ok(file),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Folder {
    files: Vec<File>,
}

fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    let names = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect::<Result<Vec<_>, _>>()
    });
    let mut names = names.map_err(|cause| Error::Read { path: folder.to_owned(), cause })?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

impl Folder {
    pub fn codes() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().filter(|(code, name, _)| *name == SETTINGS && *code != COMMON).map(|(code, ..)| *code)
    }

    pub fn built_in_text(language: &str, name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|file| file.0.eq_ignore_ascii_case(language) && file.1 == name).map(|file| file.2)
    }

    /// It is empty if the language has none.
    pub fn built_in(language: &str) -> Self {
        let file = |&(code, name, text): &(&str, &'static str, &'static str)| File {
            name: name.into(),
            path: format!("{code}/{name}").into(),
            text: text.into(),
        };
        Self { files: BUILT_IN.iter().filter(|(code, ..)| code.eq_ignore_ascii_case(language)).map(file).collect() }
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        let known = Phase::ALL.iter().map(|phase| phase.file());
        let known: Vec<_> = known.chain([EXAMPLES, FORMS, ENDINGS, LEXICAL, SOUNDS, CONTRACTIONS, NUMERALS]).collect();
        let mut files = vec![File::read(folder, SETTINGS.to_owned())?];
        for name in names_in(folder)? {
            if known.contains(&name.as_str()) {
                files.push(File::read(folder, name)?);
            } else if name == LISTS {
                for list in names_in(&folder.join(LISTS))?.into_iter().filter(|list| list.ends_with(".txt")) {
                    files.push(File::read(folder, format!("{LISTS}/{list}"))?);
                }
            } else if [".rules", ".rule", ".tsv", ".csv"].iter().any(|end| name.to_lowercase().ends_with(end)) {
                return Err(Error::UnknownFile { path: folder.join(name), expected: known.join(", ") });
            }
        }
        Ok(Self { files })
    }

    pub fn file(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name == name)
    }

    /// Each word list with its name.
    pub fn lists(&self) -> impl Iterator<Item = (&str, &File)> {
        self.files.iter().filter_map(|file| Some((file.name.strip_prefix("lists/")?.strip_suffix(".txt")?, file)))
    }
}
