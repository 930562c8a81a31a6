//! One axis of the user's coordinates: its range and its ticks.

use super::pretty::{Pretty, Steps, evenly_spaced, extended};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The values at the two edges of the plot, as logarithms if the scale is logarithmic.
    pub ends: [f64; 2],
    pub is_log: bool,
    pub ticks: Ticks,
}

/// What `par("xaxp")` holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ticks {
    pub first: f64,
    pub last: f64,
    /// The number of intervals. On a logarithmic scale it is the ticks in each decade or, if
    /// negative, a number of equal intervals.
    pub count: i32,
}

/// Whether a range gets 4% more at each end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Padding {
    Regular,
    None,
}

impl Default for Scale {
    fn default() -> Scale {
        Scale { ends: [0.0, 1.0], is_log: false, ticks: Ticks { first: 0.0, last: 1.0, count: 5 } }
    }
}

impl Scale {
    /// The scale that shows these finite limits, with about this many intervals between ticks.
    pub fn covering(limits: [f64; 2], is_log: bool, padding: Padding, intervals: usize) -> Scale {
        let mut ends = if is_log { limits.map(f64::log10) } else { limits };
        let magnitude = ends[0].abs().max(ends[1].abs());
        if magnitude == 0.0 {
            ends = [-1.0, 1.0];
        } else if (ends[1] - ends[0]).abs() < magnitude * 16.0 * f64::EPSILON {
            let extra = magnitude * if ends[0] == ends[1] { 0.4 } else { 0.01 };
            ends = [ends[0] - extra, ends[1] + extra];
        }
        if padding == Padding::Regular {
            ends = extended(ends, 0.04);
        }
        let bound = if is_log { 308.0 } else { f64::MAX };
        Scale::between(ends.map(|end| end.clamp(-bound, bound)), is_log, intervals)
    }

    pub fn between(ends: [f64; 2], is_log: bool, intervals: usize) -> Scale {
        let scale = Scale { ends, is_log, ..Scale::default() };
        let [low, high] = scale.range();
        let mut ticks = if is_log { decade_ticks(low, high, intervals) } else { linear_ticks(low, high, intervals) };
        if ends[0] > ends[1] {
            (ticks.first, ticks.last) = (ticks.last, ticks.first);
        }
        Scale { ticks, ..scale }
    }

    pub fn length(self) -> f64 {
        self.ends[1] - self.ends[0]
    }

    /// The least and the greatest value that show.
    pub fn range(self) -> [f64; 2] {
        let [a, b] = self.ends.map(|end| self.untransformed(end));
        [a.min(b), a.max(b)]
    }

    /// The limits that were padded to make this scale.
    pub fn limits(self, padding: Padding) -> [f64; 2] {
        extended(self.ends, if padding == Padding::Regular { -1.0 / 27.0 } else { 0.0 })
            .map(|end| self.untransformed(end))
    }

    pub fn shows(self, value: f64) -> bool {
        (-1e-7..=1.0 + 1e-7).contains(&self.fraction(value))
    }

    #[inline]
    pub fn transformed(self, value: f64) -> f64 {
        if self.is_log { value.log10() } else { value }
    }

    pub fn untransformed(self, position: f64) -> f64 {
        if self.is_log { 10_f64.powf(position) } else { position }
    }

    /// How far along the axis a value is.
    #[inline]
    pub fn fraction(self, value: f64) -> f64 {
        (self.transformed(value) - self.ends[0]) / self.length()
    }

    pub fn value_at(self, fraction: f64) -> f64 {
        self.untransformed(self.ends[0] + fraction * self.length())
    }

    /// Where the ticks go. A long logarithmic axis skips decades to have about `intervals`.
    pub fn tick_values(self, intervals: usize) -> Vec<f64> {
        let Ticks { first, last, count } = self.ticks;
        if !self.is_log || count < 0 {
            return evenly_spaced(first, last, count.unsigned_abs() as usize);
        }
        let [lowest, highest] =
            [first.min(last), first.max(last)].map(|end| end.log10().round().clamp(-308.0, 308.0) as i32);
        let (multiples, start, stride): (&[f64], _, _) = match count {
            1 => (&[1.0], lowest, ((highest - lowest) as usize / intervals.max(1)).max(1)),
            2 => (&[1.0, 5.0], lowest - 1, 1),
            _ => (&[1.0, 2.0, 5.0], lowest - 1, 1),
        };
        let decades = (start..=highest + 1).step_by(stride).map(|power| 10_f64.powf(power.into()));
        let all = decades.flat_map(|decade| multiples.iter().map(move |multiple| multiple * decade));
        let mut values: Vec<f64> =
            all.filter(|&value| self.shows(value) || (first.min(last)..self.range()[0]).contains(&value)).collect();
        if first > last {
            values.reverse();
        }
        values
    }
}

fn linear_ticks(low: f64, high: f64, intervals: usize) -> Ticks {
    let Steps { unit, mut first, mut last } = Pretty::for_axis(intervals).steps(low, high);
    if last > first && first * unit < low - 1e-10 * unit {
        first += 1.0;
    }
    if last > first + 1.0 && last * unit > high + 1e-10 * unit {
        last -= 1.0;
    }
    Ticks { first: first * unit, last: last * unit, count: (last - first) as i32 }
}

fn decade_ticks(low: f64, high: f64, intervals: usize) -> Ticks {
    let decades = |slack: f64| ((low.log10() - slack).ceil(), (high.log10() + slack).floor());
    let (first, last) = match decades(0.0) {
        (first, last) if last <= first && high / low > 10.0 => decades(0.5),
        inside => inside,
    };
    let count = match last - first {
        ..=0.0 => {
            let linear = linear_ticks(low, high, intervals);
            return Ticks { count: -linear.count, ..linear };
        }
        ..=2.0 => 3,
        ..=3.0 => 2,
        _ => 1,
    };
    Ticks { first: 10_f64.powf(first), last: 10_f64.powf(last), count }
}
