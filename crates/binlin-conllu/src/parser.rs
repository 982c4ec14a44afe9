//! Adds one line to a sentence, repairing what is beyond doubt.

use std::sync::Arc;

use binlin_core::Upos;

use crate::columns::Columns;
use crate::input::Line;
use crate::sentence::{check_sequence, comment_value};
use crate::warning::Warnings;
use crate::{Column, Error, Id, Row, Sentence, WarningKind, split, unicode};

pub(crate) enum Step {
    Continue,
    End,
    NextBegins,
}

#[derive(Debug)]
pub(crate) struct Parser {
    pub(crate) warnings: Warnings,
    pub(crate) columns: Option<Arc<Columns>>,
    /// Comments after a row. The next row shows whether they open the next sentence.
    pub(crate) late_comments: Sentence,
    pub(crate) progress: Progress,
}

/// What is known of the current sentence.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Progress {
    pub(crate) is_refused: bool,
    pub(crate) has_first_word: bool,
    has_root: bool,
    /// Such a token leaves a line of white space inside its sentence.
    pub(crate) has_line_break_token: bool,
    pub(crate) has_unknown_columns: bool,
}

impl Parser {
    pub(crate) fn new(file: &Arc<str>) -> Self {
        Self {
            warnings: Warnings::new(file),
            columns: None,
            late_comments: Sentence::new(),
            progress: Progress::default(),
        }
    }

    #[inline]
    pub(crate) fn parse(&mut self, line: &Line<'_>, sentence: &mut Sentence) -> Result<Step, Error> {
        if line.had_bom {
            self.warnings.add(WarningKind::ByteOrderMark, line.number);
        }
        if line.had_carriage_return {
            self.warnings.add(WarningKind::CarriageReturn, line.number);
        }
        match line.text.as_bytes().first() {
            Some(b'0'..=b'9') => self.parse_row(line, sentence),
            // Files were joined without a blank line, and the new columns cannot apply to the rows above.
            Some(b'#') if sentence.rows().len() > 0 && comment_value(line.text, Columns::KEY).is_some() => {
                Ok(self.end_before(line))
            }
            Some(b'#') => self.parse_comment(line, sentence).map(|()| Step::Continue),
            // Text that is pasted from a page is often indented.
            Some(b' ' | b'\t') if line.text.trim_ascii_start().starts_with("# ") => self
                .parse_comment(&Line { text: line.text.trim_ascii_start(), ..*line }, sentence)
                .map(|()| Step::Continue),
            _ if self.columns.is_none() && split::is_header(line.text) => {
                self.warnings.add(WarningKind::HeaderRow, line.number);
                Ok(Step::Continue)
            }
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
        let form = row.field(Column::Form);
        if is_quoted(form) || is_quoted(row.field(Column::Feats)) {
            self.warnings.add(WarningKind::QuotedField, line);
        }
        let is_dummy = row.field(Column::Deprel) == "A1";
        if form == "_" && row.field(Column::Lemma) == "_" && !row.is_mark() && !is_dummy {
            self.warnings.add(WarningKind::MissingSpelling, line);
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
    pub(crate) fn adopt_late_comments(&mut self, sentence: &mut Sentence) -> Result<(), Error> {
        if self.late_comments.line() > 0 {
            self.warnings.add(WarningKind::MisplacedComment, self.late_comments.line());
            self.move_late_comments(sentence)?;
        }
        Ok(())
    }

    pub(crate) fn move_late_comments(&mut self, sentence: &mut Sentence) -> Result<(), Error> {
        if self.late_comments.line() == 0 {
            return Ok(());
        }
        let late = std::mem::take(&mut self.late_comments);
        sentence.begin_on(late.line());
        late.comments().try_for_each(|comment| sentence.append_comment(comment))
    }

    pub(crate) fn has_id_first(&self) -> bool {
        self.columns.as_ref().is_none_or(|columns| columns.position(Column::Id) == Some(0))
    }
}

pub(crate) fn leading_id(line: &str) -> Option<Id> {
    line.split_ascii_whitespace().next().and_then(Id::parse)
}

/// Spreadsheets quote a field that holds a comma or a quote, but a token may also be spelled so.
#[inline]
fn is_quoted(field: &str) -> bool {
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.contains(',') || inside.contains("\"\""))
}

#[inline]
fn has_unknown_tags(row: Row<'_>) -> bool {
    let (upos, features) = (row.field(Column::Upos), row.field(Column::Feats));
    (upos != "_" && matches!(Upos::from(upos), Upos::Other { .. }))
        || (features != "_" && !features.bytes().any(|byte| byte == b'='))
}
