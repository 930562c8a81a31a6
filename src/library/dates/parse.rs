//! Reading dates and times by a format, as leniently as C's `strptime` does.

use super::calendar::{DAY, HOUR, MINUTE, WEEK, Wall};
use super::zone::Zone;
use crate::value::NA_REAL;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/// The instant that `text` names, or `NA`. What it leaves out of the date is taken from `now`.
pub fn parse(text: &str, format: &str, zone: &Zone, now: f64) -> f64 {
    let mut reader = Reader { rest: text, ..Reader::default() };
    let Some(wall) = reader.read(format).and_then(|()| reader.wall(zone.wall(now))) else { return NA_REAL };
    reader.offset.map_or_else(|| zone.instant(wall), |offset| wall.0 - offset)
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    year: Option<f64>,
    month: Option<f64>,
    day: Option<f64>,
    day_of_year: Option<f64>,
    /// The number of the week, and the weekday on which weeks start. Sunday is 0.
    week: Option<(f64, f64)>,
    weekday: Option<f64>,
    hour: f64,
    is_twelve_hour: bool,
    is_afternoon: bool,
    seconds: f64,
    offset: Option<f64>,
}

impl Reader<'_> {
    fn read(&mut self, format: &str) -> Option<()> {
        let mut symbols = format.chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '%' if let Some(after) = symbols.as_str().strip_prefix("OS") => {
                    self.seconds += self.fractional_seconds()?;
                    symbols = after.trim_start_matches(|c: char| c.is_ascii_digit()).chars();
                }
                '%' => self.field(symbols.find(|modifier| !matches!(modifier, 'E' | 'O' | '-'))?)?,
                _ if symbol.is_whitespace() => self.rest = self.rest.trim_start(),
                _ => self.rest = self.rest.strip_prefix(symbol)?,
            }
        }
        Some(())
    }

    fn field(&mut self, code: char) -> Option<()> {
        match code {
            'Y' => self.year = Some(self.number(0, 9999)?),
            'y' => self.year = Some(self.number(0, 99).map(|year| year + if year < 69.0 { 2000.0 } else { 1900.0 })?),
            'm' => self.month = Some(self.number(1, 12)?),
            'b' | 'B' | 'h' => self.month = Some(self.name(&MONTHS)? + 1.0),
            'd' | 'e' => self.day = Some(self.number(1, 31)?),
            'j' => self.day_of_year = Some(self.number(1, 366)?),
            'U' | 'W' => self.week = Some((self.number(0, 53)?, f64::from(code == 'W'))),
            'a' | 'A' => self.weekday = Some(self.name(&WEEKDAYS)?),
            'u' | 'w' => self.weekday = Some(self.number(0, 7)? % 7.0),
            'H' | 'k' => self.hour = self.number(0, 24)?,
            'I' | 'l' => (self.hour, self.is_twelve_hour) = (self.number(1, 12)? % 12.0, true),
            'p' => self.is_afternoon = self.name(&["am", "pm"])? == 1.0,
            'M' => self.seconds += MINUTE * self.number(0, 59)?,
            'S' => self.seconds += self.number(0, 61)?,
            'z' => self.offset = Some(self.utc_offset()?),
            'F' => self.read("%Y-%m-%d")?,
            'D' => self.read("%m/%d/%y")?,
            'x' => self.read("%y/%m/%d")?,
            'T' | 'X' => self.read("%H:%M:%S")?,
            'R' => self.read("%H:%M")?,
            'r' => self.read("%I:%M:%S %p")?,
            'c' => self.read("%a %b %e %H:%M:%S %Y")?,
            'n' | 't' => self.read(" ")?,
            '%' => self.rest = self.rest.strip_prefix('%')?,
            _ => return None,
        }
        Some(())
    }

    /// A number with no more digits than `most` has.
    fn number(&mut self, least: u32, most: u32) -> Option<f64> {
        let text = self.rest.trim_start_matches(' ');
        let (digits, rest) =
            text.split_at(text.bytes().take(most.ilog10() as usize + 1).take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        digits.parse::<u32>().ok().filter(|number| (least..=most).contains(number)).map(f64::from)
    }

    fn fractional_seconds(&mut self) -> Option<f64> {
        let text = self.rest.trim_start_matches(' ');
        self.rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        text[..text.len() - self.rest.len()].parse().ok().filter(|&seconds: &f64| seconds < 62.0)
    }

    /// The position of the name that comes next, in full or as three letters.
    fn name(&mut self, names: &[&str]) -> Option<f64> {
        let spellings = (0..).zip(names).flat_map(|(i, name)| [(i, *name), (i, name.get(..3).unwrap_or(name))]);
        let mut matches = spellings
            .filter(|(_, name)| self.rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)));
        let (position, name) = matches.next()?;
        self.rest = &self.rest[name.len()..];
        Some(f64::from(position))
    }

    fn utc_offset(&mut self) -> Option<f64> {
        let (sign, rest) = self.rest.trim_start().split_at_checked(1)?;
        self.rest = rest;
        let sign = match sign {
            "Z" => return Some(0.0),
            "+" => 1.0,
            "-" => -1.0,
            _ => return None,
        };
        let hours = self.number(0, 14)?;
        self.rest = self.rest.trim_start_matches(':');
        Some(sign * (hours * HOUR + self.number(0, 59).unwrap_or(0.0) * MINUTE))
    }

    fn wall(&self, now: Wall) -> Option<Wall> {
        let time =
            (self.hour + if self.is_twelve_hour && self.is_afternoon { 12.0 } else { 0.0 }) * HOUR + self.seconds;
        let is_past_midnight = self.hour == 24.0 && self.seconds > 0.0;
        Some(self.date(now)?.plus(time)).filter(|wall| !wall.0.is_nan() && !is_past_midnight)
    }

    fn date(&self, now: Wall) -> Option<Wall> {
        let today = || now.civil();
        let year = self.year.or_else(|| today().map(|today| today.year().into()))?;
        match (self.month, self.day) {
            (Some(month), Some(day)) => Some(Wall::midnight(year, month, day)),
            _ if let Some(days) = self.days_into(year) => Some(Wall::midnight(year, 1.0, 1.0).plus(days))
                .filter(|wall| wall.civil().is_some_and(|civil| f64::from(civil.year()) == year)),
            (Some(_), None) => None,
            (None, day) => {
                today().map(|today| Wall::midnight(year, today.month().into(), day.unwrap_or(today.day().into())))
            }
        }
    }

    /// The seconds from New Year to the day that its number, or its week and weekday, name.
    fn days_into(&self, year: f64) -> Option<f64> {
        if let Some(day) = self.day_of_year {
            return Some((day - 1.0) * DAY);
        }
        let ((week, first_weekday), weekday) = self.week.zip(self.weekday)?;
        let new_year = f64::from(Wall::midnight(year, 1.0, 1.0).civil()?.weekday().to_sunday_zero_offset());
        Some(
            ((first_weekday - new_year).rem_euclid(7.0) + (weekday - first_weekday).rem_euclid(7.0)) * DAY
                + (week - 1.0) * WEEK,
        )
    }
}
