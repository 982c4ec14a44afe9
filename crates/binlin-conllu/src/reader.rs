use std::sync::Arc;

use binlin_core::{Relation, Tree, Upos};

use crate::columns::Columns;
use crate::input::Line;
use crate::sentence::{check_sequence, comment_value};
use crate::warning::Warnings;
use crate::{Column, Error, ErrorKind, Id, Input, Row, Sentence, Warning, WarningKind, split, unicode};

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
        let mut warnings = Warnings::new(input.file());
        if input.is_utf16() {
            warnings.add(WarningKind::Utf16, 1);
        }
        let parser = Parser { warnings, columns: None, late_comments: Sentence::new(), progress: Progress::default() };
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

enum Step {
    Continue,
    End,
    NextBegins,
}

#[derive(Debug)]
struct Parser {
    warnings: Warnings,
    columns: Option<Arc<Columns>>,
    /// Comments after a row. The next row shows whether they open the next sentence.
    late_comments: Sentence,
    progress: Progress,
}

/// What is known of the current sentence.
#[derive(Debug, Clone, Copy, Default)]
struct Progress {
    is_refused: bool,
    has_first_word: bool,
    has_root: bool,
    /// Such a token leaves a line of white space inside its sentence.
    has_line_break_token: bool,
    has_unknown_columns: bool,
}

impl Parser {
    #[inline]
    fn parse(&mut self, line: &Line<'_>, sentence: &mut Sentence) -> Result<Step, Error> {
        if line.had_bom {
            self.warnings.add(WarningKind::ByteOrderMark, line.number);
        }
        if line.had_carriage_return {
            self.warnings.add(WarningKind::CarriageReturn, line.number);
        }
        match line.text.as_bytes().first() {
            Some(b'0'..=b'9') => self.parse_row(line, sentence),
            Some(b'#') => self.parse_comment(line, sentence).map(|()| Step::Continue),
            _ if !line.text.trim().is_empty() => self.parse_row(line, sentence),
            _ if sentence.line() == 0 => Ok(Step::Continue),
            _ => self.adopt_late_comments(sentence).map(|()| Step::End),
        }
    }

    fn parse_comment(&mut self, line: &Line<'_>, sentence: &mut Sentence) -> Result<(), Error> {
        if memchr::memchr(b'\r', line.text.as_bytes()).is_some() {
            return Err(split::diagnose(line.text, sentence));
        }
        if sentence.rows().len() > 0 {
            self.late_comments.begin_on(line.number);
            return self.late_comments.append_comment(line.text);
        }
        if let Some(declaration) = comment_value(line.text, Columns::KEY) {
            let columns = Columns::parse(declaration).inspect_err(|_| self.progress.has_unknown_columns = true)?;
            sentence.set_columns(self.columns.insert(Arc::new(columns)));
        }
        sentence.begin_on(line.number);
        sentence.append_comment(line.text)
    }

    #[inline]
    fn parse_row(&mut self, line: &Line<'_>, sentence: &mut Sentence) -> Result<Step, Error> {
        let words_before = sentence.word_count();
        sentence.begin_on(line.number);
        sentence.check_room(line.text.len() + 1)?;
        let (id, scan) = match sentence.append_line(line.text, line.number) {
            Some(appended) => appended,
            None if words_before > 0 && self.has_id_first() && leading_id(line.text).is_some_and(Id::is_opening) => {
                return Ok(self.end_before(line));
            }
            None => self.append_repaired(line, sentence)?,
        };
        if words_before > 0 && id.is_opening() {
            sentence.pop_row();
            return Ok(self.end_before(line));
        }
        check_sequence(id, words_before)?;
        self.progress.has_first_word |= id == Id::Word(1);
        self.adopt_late_comments(sentence)?;
        if !scan.is_ascii {
            self.inspect_characters(line);
        }
        match id {
            Id::Word(_) => self.inspect_word(sentence),
            Id::Range(first, last) if first == last => self.warnings.add(WarningKind::OneWordRange, line.number),
            _ => {}
        }
        Ok(Step::Continue)
    }

    fn end_before(&mut self, line: &Line<'_>) -> Step {
        self.warnings.add(WarningKind::MissingBlankLine, line.number - 1);
        Step::NextBegins
    }

    #[cold]
    fn append_repaired(&mut self, line: &Line<'_>, sentence: &mut Sentence) -> Result<(Id, split::Scan), Error> {
        if let Some((repaired, repair)) = split::repair(line.text, sentence)
            && let Some(appended) = sentence.append_line(&repaired, line.number)
        {
            self.warnings.add(repair, line.number);
            return Ok(appended);
        }
        self.progress.has_first_word |= leading_id(line.text) == Some(Id::Word(1));
        self.progress.has_line_break_token = split::ends_at_line_break_token(line.text);
        Err(split::diagnose(line.text, sentence))
    }

    fn inspect_characters(&mut self, line: &Line<'_>) {
        if line.text.contains(unicode::BOM) {
            self.warnings.add(WarningKind::ByteOrderMarkInField, line.number);
        }
        if !self.warnings.has(WarningKind::NotNormalized) && !unicode::is_nfc(line.text) {
            self.warnings.add(WarningKind::NotNormalized, line.number);
        }
    }

    /// Looks at the word that was appended last.
    #[inline]
    fn inspect_word(&mut self, sentence: &mut Sentence) {
        let Some(row) = sentence.rows().next_back() else { return };
        let (line, is_self_headed) = (row.line(), row.is_self_headed_root());
        if !self.warnings.has(WarningKind::UnknownTags) && has_unknown_tags(row) {
            self.warnings.add(WarningKind::UnknownTags, line);
        }
        if (is_self_headed || row.field(Column::Head) == "0") && std::mem::replace(&mut self.progress.has_root, true) {
            self.warnings.add(WarningKind::SeveralRoots, line);
        }
        if is_self_headed {
            self.warnings.add(WarningKind::SelfHeadedRoot, line);
            let (id, text) = (row.id(), row.as_str().to_owned());
            let mut fields: Vec<_> = text.split('\t').collect();
            for (column, value) in [(Column::Head, "0"), (Column::Deprel, "root")] {
                sentence.position(column).into_iter().for_each(|position| fields[position] = value);
            }
            sentence.pop_row();
            sentence.append_fields(id, line, &fields);
        }
    }

    /// For comments that turn out to be inside their sentence.
    #[inline]
    fn adopt_late_comments(&mut self, sentence: &mut Sentence) -> Result<(), Error> {
        if self.late_comments.line() > 0 {
            self.warnings.add(WarningKind::MisplacedComment, self.late_comments.line());
            self.move_late_comments(sentence)?;
        }
        Ok(())
    }

    fn move_late_comments(&mut self, sentence: &mut Sentence) -> Result<(), Error> {
        if self.late_comments.line() == 0 {
            return Ok(());
        }
        let late = std::mem::take(&mut self.late_comments);
        sentence.begin_on(late.line());
        late.comments().try_for_each(|comment| sentence.append_comment(comment))
    }

    fn has_id_first(&self) -> bool {
        self.columns.as_ref().is_none_or(|columns| columns.position(Column::Id) == Some(0))
    }
}

fn leading_id(line: &str) -> Option<Id> {
    line.split_ascii_whitespace().next().and_then(Id::parse)
}

#[inline]
fn has_unknown_tags(row: Row<'_>) -> bool {
    let (upos, features) = (row.field(Column::Upos), row.field(Column::Feats));
    (upos != "_" && matches!(Upos::from(upos), Upos::Other { .. }))
        || (features != "_" && !features.bytes().any(|byte| byte == b'='))
}
