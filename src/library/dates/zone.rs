//! Time zones, which turn instants into clock readings and back.

use super::calendar::{DAY, Wall, timestamp};
use crate::library::prelude::*;
use jiff::tz::{TimeZone, TimeZoneOffsetInfo};

#[derive(Clone)]
pub struct Zone {
    /// As the user gave it. It is empty for the computer's own zone.
    pub name: Str,
    rules: TimeZone,
}

impl Zone {
    pub const UTC: Zone = Zone { name: Str::literal("UTC"), rules: TimeZone::UTC };

    pub fn named(r: &mut Interpreter, name: Str) -> Zone {
        let setting = if name.is_empty() { r.host.environment_variable("TZ") } else { Some(name.to_string()) };
        let rules = match setting.as_deref() {
            None | Some("") => TimeZone::system(),
            Some("UTC") => TimeZone::UTC,
            Some(known) if let Ok(rules) = TimeZone::get(known).or_else(|_| TimeZone::posix(known)) => rules,
            Some(unknown) => {
                let rules = TimeZone::posix(&format!("{unknown}0")).unwrap_or(TimeZone::UTC);
                if unknown != "GMT" {
                    let help = "name a zone by its continent and city, as in \"America/New_York\"".to_owned();
                    r.note_trap(&format!("there is no time zone \"{unknown}\", so it counts as UTC"), &[help]);
                }
                rules
            }
        };
        Zone { name, rules }
    }

    /// The zone in the `tzone` attribute of a time.
    pub fn of(r: &mut Interpreter, x: &Value) -> Zone {
        Zone::named(r, Zone::name_in(x).unwrap_or_default())
    }

    pub fn name_in(x: &Value) -> Option<Str> {
        x.attr("tzone")?.slice::<Str>()?.first().cloned()
    }

    /// The name in the time zone database.
    pub fn official_name(&self) -> Option<&str> {
        self.rules.iana_name()
    }

    /// The offset, abbreviation and season that are in force at an instant.
    pub fn at(&self, seconds: f64) -> Option<TimeZoneOffsetInfo<'_>> {
        timestamp(seconds).map(|timestamp| self.rules.to_offset_info(timestamp))
    }

    pub fn wall(&self, seconds: f64) -> Wall {
        Wall(seconds + timestamp(seconds).map_or(0.0, |timestamp| self.rules.to_offset(timestamp).seconds().into()))
    }

    /// The instant of a reading. One that comes twice, as the clocks go back, means the first.
    pub fn instant(&self, wall: Wall) -> f64 {
        let whole = wall.civil().and_then(|civil| self.rules.to_timestamp(civil).ok());
        whole.map_or(wall.0, |whole| whole.as_second() as f64 + wall.past(1.0))
    }

    /// The `tzone` of a `POSIXlt`: the name, with the abbreviations for winter and summer.
    pub fn description(&self) -> Value {
        const JANUARY_2025: f64 = 20_100.0 * DAY;
        let mut seasons: Vec<_> =
            [JANUARY_2025, JANUARY_2025 + 180.0 * DAY].into_iter().filter_map(|at| self.at(at)).collect();
        seasons.sort_by_key(|season| season.dst().is_dst());
        match (self.name.as_str(), self.official_name()) {
            ("GMT", _) => "GMT".into(),
            (_, Some("UTC")) => "UTC".into(),
            (name, _) => Value::texts(std::iter::once(name).chain(seasons.iter().map(|season| season.abbreviation()))),
        }
    }
}
