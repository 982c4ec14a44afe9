//! Numbers, amounts, dates and times, written as CLDR has them.

#[cfg(feature = "values")]
mod amounts;

use binlin_grammar::Grammar;
use binlin_grammar::engine::class_name;
use fixed_decimal::Decimal;
use icu_decimal::DecimalFormatter;
use icu_locale_core::Locale;
use icu_plurals::PluralRules;

use crate::part::Part;

/// Digits before the point, and after it.
const MAX_DIGITS: i16 = 40;
const DIRECTION_MARKS: [char; 3] = ['\u{200e}', '\u{200f}', '\u{61c}'];

pub(crate) fn decimal(text: &str) -> Result<Decimal, String> {
    let is_short = |number: &Decimal| number.magnitude_range().all(|digit| (-MAX_DIGITS..MAX_DIGITS).contains(&digit));
    let mut number = Decimal::try_from_str(text).ok().filter(is_short).ok_or(format!(
        "expected a number such as 1234.5, with a point and no grouping, of under {MAX_DIGITS} digits"
    ))?;
    number.trim_start();
    Ok(number)
}

fn fields<const N: usize>(text: &str, separator: char) -> Option<[u16; N]> {
    let field = |field: &str| field.parse().ok().filter(|_| field.bytes().all(|byte| byte.is_ascii_digit()));
    text.split(separator).map(field).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The year, the month and the day.
fn date(text: &str) -> Option<[u16; 3]> {
    fields(text, '-').filter(|&[year, month, day]| {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = [31, 28 + u16::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let last = days.get(usize::from(month).wrapping_sub(1));
        text.find('-') == Some(4) && year > 0 && last.is_some_and(|&last| (1..=last).contains(&day))
    })
}

/// The hour and the minute. Seconds may be given, but a short time does not show them.
fn time(text: &str) -> Option<[u16; 2]> {
    let [hour, minute, second] =
        fields(text, ':').or_else(|| fields(text, ':').map(|[hour, minute]| [hour, minute, 0]))?;
    (hour < 24 && minute < 60 && second < 60).then_some([hour, minute])
}

/// The faulty key of a value, with what it should be.
pub(crate) fn check(part: Part) -> Result<(), (&'static str, &'static str)> {
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    let fails = |key, is_sound: &dyn Fn(&str) -> bool| !part.text(key).is_none_or(is_sound);
    if fails("date", &|text| date(text).is_some()) {
        Err(("date", "expected a date that exists, as year, month and day: 2026-03-02"))
    } else if fails("time", &|text| time(text).is_some()) {
        Err(("time", "expected a time from 00:00 to 23:59"))
    } else if fails("currency", &is_code) {
        Err(("currency", "expected an ISO 4217 code of three letters, such as EUR"))
    } else {
        Ok(())
    }
}

/// Writes the values of one language.
pub(crate) struct Values<'a> {
    #[cfg_attr(not(feature = "values"), expect(dead_code, reason = "only units need it"))]
    grammar: &'a Grammar,
    locale: Locale,
}

impl<'a> Values<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let own = Some(grammar.settings().locale.as_str()).filter(|locale| !locale.is_empty());
        let locale = format!("{}-u-ca-gregory-nu-latn", own.unwrap_or(grammar.language()).replace('_', "-"));
        Self { grammar, locale: locale.parse().unwrap_or(Locale::UNKNOWN) }
    }

    /// The plural class of a count.
    pub fn class(&self, number: &str) -> &'static str {
        let rules = PluralRules::try_new_cardinal((&self.locale).into()).ok().zip(decimal(number).ok());
        rules.map_or("other", |(rules, number)| class_name(rules.category_for(&number)))
    }

    pub fn ordinal_class(&self, number: u64) -> &'static str {
        let rules = PluralRules::try_new_ordinal((&self.locale).into());
        rules.map_or("other", |rules| class_name(rules.category_for(number)))
    }

    pub fn number(&self, number: &str) -> Result<String, String> {
        let formatter = DecimalFormatter::try_new((&self.locale).into(), Default::default());
        let text = formatter.map_err(|cause| cause.to_string())?.format(&decimal(number)?).to_string();
        Ok(text.replace(DIRECTION_MARKS, ""))
    }

    /// The text of a value of any kind.
    pub fn write(&self, value: Part) -> Result<String, String> {
        match value.text("number") {
            Some(number) => self.number(number),
            None => Ok(self.amount(value)?.replace(DIRECTION_MARKS, "")),
        }
    }

    #[cfg(not(feature = "values"))]
    fn amount(&self, _: Part) -> Result<String, String> {
        Err("this build cannot write such a value; turn on the cargo feature `values`".to_owned())
    }
}
