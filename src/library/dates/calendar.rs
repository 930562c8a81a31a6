//! Readings of a wall clock, which knows no time zone.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;

pub const MINUTE: f64 = 60.0;
pub const HOUR: f64 = 60.0 * MINUTE;
pub const DAY: f64 = 24.0 * HOUR;
pub const WEEK: f64 = 7.0 * DAY;

/// A reading, as the seconds for which a clock that was never reset has run since 1970 began.
/// It is `NaN` where there is none.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Wall(pub f64);

impl Wall {
    pub const NONE: Wall = Wall(crate::value::NA_REAL);

    /// Midnight on this day. Months (from 1) and days beyond their range carry over.
    pub fn carrying(year: f64, month: f64, day: f64) -> Wall {
        let (year, month) = (year + ((month - 1.0) / 12.0).floor(), (month - 1.0).rem_euclid(12.0) + 1.0);
        Wall(Wall::midnight(year, month, 1.0).0 + (day - 1.0) * DAY)
    }

    /// Midnight on this day, if the calendar has it.
    pub fn midnight(year: f64, month: f64, day: f64) -> Wall {
        let date = Date::new(year as i16, month as i8, day as i8).ok().filter(|_| !year.is_nan());
        let timestamp = date.and_then(|date| Offset::UTC.to_timestamp(date.at(0, 0, 0, 0)).ok());
        timestamp.map_or(Wall::NONE, |timestamp| Wall(timestamp.as_second() as f64))
    }

    pub fn plus(self, seconds: f64) -> Wall {
        Wall(self.0 + seconds)
    }

    /// The reading to the whole second, if it is within ten thousand years of year 0.
    pub fn civil(self) -> Option<DateTime> {
        timestamp(self.0).map(|timestamp| Offset::UTC.to_datetime(timestamp))
    }

    /// The last time at which a whole number of `unit` seconds had passed.
    pub fn floor(self, unit: f64) -> Wall {
        Wall((self.0 / unit).floor() * unit)
    }

    /// The seconds since [`Wall::floor`]. `rem_euclid` is many times slower on numbers this large.
    pub fn past(self, unit: f64) -> f64 {
        self.0 - self.floor(unit).0
    }

    /// The seconds since the minute began, with their fraction.
    pub fn seconds(self) -> f64 {
        self.past(MINUTE)
    }

    /// The same day of the month and time of day, some months on. 31 January plus one is in March.
    pub fn plus_months(self, months: f64) -> Wall {
        let shifted = |civil: DateTime| {
            Wall::carrying(civil.year().into(), f64::from(civil.month()) + months, civil.day().into())
        };
        self.civil().map_or(Wall::NONE, shifted).plus(self.past(DAY))
    }

    /// The start of the run of `months` that holds this reading, where one starts each January.
    pub fn floor_months(self, months: i8) -> Wall {
        let start = |civil: DateTime| {
            Wall::midnight(civil.year().into(), ((civil.month() - 1) / months * months + 1).into(), 1.0)
        };
        self.civil().map_or(self, start)
    }
}

/// The whole second in which a number of seconds since 1970 falls.
pub fn timestamp(seconds: f64) -> Option<Timestamp> {
    if seconds.is_finite() { Timestamp::from_second(seconds.floor() as i64).ok() } else { None }
}
