//! The values that need more of ICU4X than its numbers.

use std::fmt::Display;

use fixed_decimal::Decimal;
use icu_datetime::fieldsets::{T, YMD};
use icu_datetime::input::{Date, Time};
use icu_datetime::{FixedCalendarDateTimeFormatter, NoCalendarFormatter};
use icu_experimental::dimension::currency::CurrencyType;
use icu_experimental::dimension::currency::formatter::CurrencyFormatter;
use icu_experimental::dimension::percent::formatter::PercentFormatter;
use icu_experimental::dimension::percent::options::PercentFormatterOptions;
use icu_experimental::dimension::provider::units::categorized_display_names as names;
use icu_experimental::dimension::provider::units::display_names::UnitsDisplayNames;
use icu_experimental::provider::Baked;
use icu_plurals::PluralRules;
use icu_provider::prelude::*;

use super::{Values, date, decimal, time};
use crate::part::Part;

/// CLDR's name for each symbol of a unit that ICU4X has data for.
#[rustfmt::skip]
const UNITS: [(&str, &str); 22] = [
    ("mm", "millimeter"), ("cm", "centimeter"), ("m", "meter"), ("km", "kilometer"),
    ("in", "inch"), ("ft", "foot"), ("yd", "yard"), ("mi", "mile"),
    ("mg", "milligram"), ("g", "gram"), ("kg", "kilogram"), ("oz", "ounce"), ("lb", "pound"),
    ("ml", "milliliter"), ("l", "liter"), ("gal", "gallon"),
    ("ms", "millisecond"), ("s", "second"), ("min", "minute"), ("h", "hour"),
    ("m²", "square-meter"), ("km²", "square-kilometer"),
];

fn message(cause: impl Display) -> String {
    cause.to_string()
}

impl Values<'_> {
    fn in_category<M>(&self, unit: &str, number: &Decimal, digits: &str) -> Option<String>
    where
        M: DataMarker<DataStruct = UnitsDisplayNames<'static>>,
        Baked: DataProvider<M>,
    {
        let (name, locale) = (format!("short-{unit}"), DataLocale::from(&self.locale));
        let name = DataMarkerAttributes::try_from_str(&name).ok()?;
        let id = DataIdentifierBorrowed::for_marker_attributes_and_locale(name, &locale);
        let patterns = Baked.load(DataRequest { id, ..Default::default() }).ok()?.payload;
        let rules = PluralRules::try_new_cardinal((&self.locale).into()).ok()?;
        Some(patterns.get().get(number.into(), &rules).interpolate((digits,)).to_string())
    }

    fn measure(&self, amount: &str, symbol: &str) -> Result<String, String> {
        let (number, digits) = (decimal(amount)?, self.number(amount)?);
        let units = &self.grammar.settings().units;
        let own = units
            .get(&format!("{symbol} {}", self.class(amount)))
            .or(units.get(symbol))
            .map(|pattern| pattern.replace("{0}", &digits));
        let unit = UNITS.iter().find(|(other, _)| *other == symbol).map_or(symbol, |(_, unit)| unit);
        // ICU4X files a unit by its category, and by how usual it is in the locale.
        macro_rules! first_of {
            ($($marker:ident)+) => { own$(.or_else(|| self.in_category::<names::$marker>(unit, &number, &digits)))+ };
        }
        let text = first_of!(
            UnitsNamesLengthCoreV1 UnitsNamesLengthExtendedV1 UnitsNamesLengthOutlierV1
            UnitsNamesMassCoreV1 UnitsNamesMassExtendedV1 UnitsNamesMassOutlierV1
            UnitsNamesVolumeCoreV1 UnitsNamesVolumeExtendedV1 UnitsNamesVolumeOutlierV1
            UnitsNamesDurationCoreV1 UnitsNamesDurationExtendedV1 UnitsNamesDurationOutlierV1
            UnitsNamesAreaCoreV1 UnitsNamesAreaExtendedV1 UnitsNamesAreaOutlierV1
        );
        Ok(text.unwrap_or_else(|| format!("{digits} {symbol}")))
    }

    pub(super) fn amount(&self, value: Part) -> Result<String, String> {
        let (locale, (kind, _)) = (&self.locale, value.head());
        let text = |key| value.text(key).unwrap_or_default();
        Ok(match kind {
            "percent" => {
                let formatter = PercentFormatter::try_new(locale.into(), PercentFormatterOptions::default());
                formatter.map_err(message)?.format(&decimal(text(kind))?).to_string()
            }
            "money" => {
                let currency = CurrencyType::try_from_str(text("currency")).map_err(message)?;
                let formatter = CurrencyFormatter::try_new_symbol(locale.into(), currency, Default::default());
                formatter.map_err(message)?.format_fixed_decimal(&decimal(text(kind))?).to_string()
            }
            "date" => {
                let [year, month, day] = date(text(kind)).unwrap_or_default();
                let date = Date::try_new_gregorian(year.into(), month as u8, day as u8).map_err(message)?;
                let formatter = FixedCalendarDateTimeFormatter::try_new(locale.into(), YMD::long());
                formatter.map_err(message)?.format(&date).to_string()
            }
            "time" => {
                let [hour, minute] = time(text(kind)).unwrap_or_default();
                let time = Time::try_new(hour as u8, minute as u8, 0, 0).map_err(message)?;
                NoCalendarFormatter::try_new(locale.into(), T::hm()).map_err(message)?.format(&time).to_string()
            }
            _ => self.measure(text(kind), text("unit"))?,
        })
    }
}
