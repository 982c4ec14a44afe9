use binlin_core::{Relation, Tree};

use crate::parser::{Parser, Progress, Step, leading_id};
use crate::{Error, ErrorKind, Id, Input, Sentence, Warning, WarningKind};

/// Reads CoNLL-U and CoNLL-U Plus, one sentence at a time.
///
/// It repairs what is beyond doubt, with a [`Warning`]. A bad sentence gives one error, and reading
/// goes on with the next; only a failing source or a bad `global.columns` ends it. A block of
/// comments alone is a sentence with no rows.
#[derive(Debug)]
pub struct Reader {
    input: Input,
    parser: Parser,
    /// Cloning this allocates exactly once per buffer, where a new sentence would grow several times.
    scratch: Sentence,
}

impl Reader {
    /// A reader at the start of `input`.
    pub fn new(input: Input) -> Self {
        let mut parser = Parser::new(input.file());
        if input.is_utf16() {
            parser.warnings.add(WarningKind::Utf16, 1);
        }
        Self { input, parser, scratch: Sentence::new() }
    }

    /// Reads the next sentence into `sentence`, reusing its buffers. `false` means that the input has ended.
    pub fn read_into(&mut self, sentence: &mut Sentence) -> Result<bool, Error> {
        let outcome = self.read_sentence(sentence).map_err(|error| error.in_file(self.input.file()));
        if outcome.is_err() {
            self.parser.progress.is_refused = true;
            self.parser.late_comments = Sentence::new();
        }
        outcome
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.parser.warnings.take()
    }

    fn read_sentence(&mut self, sentence: &mut Sentence) -> Result<bool, Error> {
        if self.parser.progress.is_refused {
            self.skip_refused()?;
        }
        sentence.reset(self.input.file(), self.parser.columns.as_ref());
        self.parser.progress = Progress::default();
        self.parser.move_late_comments(sentence)?;

        while let Some(line) = self.input.next_line()? {
            let step = self.parser.parse(&line, sentence);
            match step.map_err(|error| error.on_line(line.number).showing(line.text)) {
                Ok(Step::Continue) => {}
                Ok(Step::End) => return Ok(true),
                Ok(Step::NextBegins) => {
                    self.input.unread_line();
                    return Ok(true);
                }
                Err(error) => {
                    if self.parser.progress.has_unknown_columns {
                        self.input.close();
                    }
                    return Err(error);
                }
            }
        }
        if sentence.word_count() > 0 {
            self.parser.warnings.add(WarningKind::MissingBlankLine, self.input.line_number() - 1);
        }
        self.parser.adopt_late_comments(sentence).map_err(|error| sentence.blame(error))?;
        Ok(sentence.line() > 0)
    }

    /// Skipping is put off until the next call, so that even an endless sentence is refused at once.
    fn skip_refused(&mut self) -> Result<(), Error> {
        let Progress { mut has_first_word, has_line_break_token, .. } = self.parser.progress;
        loop {
            let text = match self.input.next_line() {
                Ok(Some(line)) => line.text,
                Ok(None) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                Err(_) => continue,
            };
            if text.is_empty() || (text.trim().is_empty() && !has_line_break_token) {
                return Ok(());
            }
            let id = leading_id(text).filter(|_| self.parser.has_id_first());
            if has_first_word && id.is_some_and(Id::is_opening) {
                self.input.unread_line();
                return Ok(());
            }
            has_first_word |= id == Some(Id::Word(1));
        }
    }

    /// Like `read_into`, but passes over comments that stand alone, such as a file's header.
    /// Those with a `text` are a sentence that lacks its words.
    pub(crate) fn read_annotated(&mut self, sentence: &mut Sentence) -> Result<bool, Error> {
        while self.read_into(sentence)? {
            if sentence.rows().len() > 0 || sentence.comment("text").is_some() {
                return Ok(true);
            }
            self.parser.warnings.add(WarningKind::CommentsWithoutWords, sentence.line());
        }
        Ok(false)
    }

    pub(crate) fn warn_of_unknown_relations(&mut self, tree: &Tree, line: usize) {
        let is_unknown = |relation: &Relation| {
            matches!(relation, Relation::Other { .. }) && !Relation::NAMES.contains(&relation.universal())
        };
        if tree.words().iter().any(|word| is_unknown(&word.relation)) {
            self.parser.warnings.add(WarningKind::UnknownTags, line);
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Sentence, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut sentence = std::mem::take(&mut self.scratch);
        let outcome = self.read_into(&mut sentence).map(|is_read| is_read.then(|| sentence.clone()));
        self.scratch = sentence;
        outcome.transpose()
    }
}
