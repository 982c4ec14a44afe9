//! A text as HTML or Markdown, with links on its phrases.

use std::fmt::Write;

use crate::Realization;

/// These mean something to CommonMark, or to GitHub's additions to it, wherever they stand.
const INLINE_MARKS: &str = "\\`*_[]<>&~|$@";

/// Escapes all that could begin a block, a span or a link.
fn escape_markdown(text: &str, markdown: &mut String) {
    for (at, sign) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        let is_escaped = match sign {
            '#' | '-' | '+' | '=' => markdown.trim_start().is_empty(),
            '.' | ')' if !markdown.is_empty() && markdown.trim_start().bytes().all(|byte| byte.is_ascii_digit()) => {
                after.is_empty() || after.starts_with(' ')
            }
            '.' => before.get(at.saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www")),
            ':' => after.starts_with("//"),
            // Before a link, it would make an image.
            '!' => after.is_empty(),
            _ => INLINE_MARKS.contains(sign),
        };
        markdown.extend(is_escaped.then_some('\\'));
        // Leading spaces would make a block of code.
        if sign == ' ' && markdown.is_empty() { markdown.push_str("&#32;") } else { markdown.push(sign) }
    }
}

fn escape_destination(address: &str, markdown: &mut String) {
    for sign in address.chars() {
        if sign.is_ascii_control() || " ()<>\\\"".contains(sign) {
            _ = write!(markdown, "%{:02X}", u32::from(sign));
        } else {
            markdown.push(sign);
        }
    }
}

impl Realization {
    /// The text in runs, each with the address of the smallest linked phrase that it is in.
    fn runs<'a>(&self, links: &[(&str, &'a str)]) -> Vec<(&str, Option<&'a str>)> {
        let mut pieces = Vec::new();
        for phrase in self.phrases() {
            let link = links.iter().find(|(id, _)| *id == phrase.id);
            pieces.extend(link.into_iter().flat_map(|link| phrase.pieces.iter().map(|piece| (piece, link.1))));
        }
        pieces.sort_by_key(|(piece, _)| piece.len());
        let mut cuts: Vec<_> = pieces.iter().flat_map(|(piece, _)| [piece.start, piece.end]).collect();
        cuts.extend([0, self.text().len()]);
        cuts.sort_unstable();
        cuts.dedup();
        let run = |ends: &[usize]| {
            let text = &self.text()[ends[0]..ends[1]];
            let around = pieces.iter().find(|(piece, _)| piece.contains(&ends[0]) && !text.trim().is_empty());
            (text, around.map(|&(_, address)| address))
        };
        cuts.windows(2).map(run).collect()
    }

    /// The text as HTML. `links` has the id of each phrase to be linked, and its address.
    ///
    /// All text is escaped. So is an address, but where it leads is not checked. Of two linked phrases, one
    /// inside the other, the inner one keeps its words.
    ///
    /// ```
    /// # use binlin::{Realizer, plan::{text, verb}};
    /// let plan = verb("join").past().subject(text("<Ann>").id("user")).build()?;
    /// let sentence = Realizer::english()?.realize_plan(&plan)?;
    /// assert_eq!(sentence.to_html(&[("user", "/u/7")]), r#"<a href="/u/7">&lt;Ann&gt;</a> joined."#);
    /// assert_eq!(sentence.to_markdown(&[("user", "/u/7")]), r"[\<Ann\>](/u/7) joined.");
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn to_html(&self, links: &[(&str, &str)]) -> String {
        let html = |(text, address): (&str, Option<&str>)| {
            let text = html_escape::encode_quoted_attribute(text);
            match address.map(html_escape::encode_quoted_attribute) {
                Some(address) => format!("<a href=\"{address}\">{text}</a>"),
                None => text.into_owned(),
            }
        };
        self.runs(links).into_iter().map(html).collect()
    }

    /// The text as Markdown, with links as in [`to_html`](Self::to_html).
    pub fn to_markdown(&self, links: &[(&str, &str)]) -> String {
        let mut markdown = String::new();
        for (text, address) in self.runs(links) {
            markdown.extend(address.map(|_| '['));
            escape_markdown(text, &mut markdown);
            if let Some(address) = address {
                markdown.push_str("](");
                escape_destination(address, &mut markdown);
                markdown.push(')');
            }
        }
        if markdown.ends_with("\\!") {
            markdown.remove(markdown.len() - 2);
        }
        markdown
    }
}
