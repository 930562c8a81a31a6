//! Round numbers that cover a range: multiples of 1, 2 or 5 times a power of ten.

/// The tuning that the arguments of `pretty` describe.
#[derive(Clone, Copy, Debug)]
pub struct Pretty {
    pub intervals: usize,
    pub least_intervals: usize,
    /// What a range of almost nothing is scaled by.
    pub shrink: f64,
    /// How much a larger unit is preferred.
    pub large_bias: f64,
    /// How much 5 is preferred to 2.
    pub five_bias: f64,
}

/// The multiples of `unit` from `first` to `last`, which are whole numbers.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    pub unit: f64,
    pub first: f64,
    pub last: f64,
}

impl Pretty {
    pub fn new(intervals: usize) -> Pretty {
        Pretty { intervals, least_intervals: intervals / 3, shrink: 0.75, large_bias: 1.5, five_bias: 2.75 }
    }

    pub fn for_axis(intervals: usize) -> Pretty {
        Pretty { intervals, least_intervals: 1, shrink: 0.25, large_bias: 0.8, five_bias: 1.7 }
    }

    pub fn steps(self, low: f64, high: f64) -> Steps {
        const SLACK: f64 = 1e-10;
        let unit = self.unit(low, high);
        let (mut first, mut last) = ((low / unit + 1e-7).floor(), (high / unit - 1e-7).ceil());
        if first * unit > low + SLACK * unit {
            first -= 1.0;
        }
        if last * unit < high - SLACK * unit {
            last += 1.0;
        }
        // Extra intervals go on both ends, with the odd one on the side of zero.
        let lacking = (self.least_intervals as f64 - (last - first)).max(0.0);
        let below = if first >= 0.0 { (lacking / 2.0).ceil() } else { (lacking / 2.0).floor() };
        Steps { unit, first: first - below, last: last + lacking - below }
    }

    /// The round numbers themselves.
    pub fn values(self, low: f64, high: f64) -> Vec<f64> {
        let Steps { unit, first, last } = self.steps(low, high);
        evenly_spaced((first * unit).min(low), (last * unit).max(high), (last - first).round() as usize)
    }

    fn unit(self, low: f64, high: f64) -> f64 {
        let cell = self.cell(low, high).clamp(f64::MIN_POSITIVE * 20.0, f64::MAX / 10.0);
        let base = 10_f64.powf(cell.log10().floor());
        let mut unit = base;
        for (multiple, bias) in [(2.0, self.large_bias), (5.0, self.five_bias), (10.0, self.large_bias)] {
            if multiple * base - cell < bias * (cell - unit) {
                unit = multiple * base;
            }
        }
        unit
    }

    /// The width that an interval would have if it need not be round.
    fn cell(self, low: f64, high: f64) -> f64 {
        let (magnitude, intervals) = (low.abs().max(high.abs()), self.intervals.max(1) as f64);
        let resolution = (1.0 + 1.0 / (1.0 + self.large_bias)) * intervals * f64::EPSILON * 3.0;
        match magnitude {
            _ if high - low > magnitude * resolution => (high - low).min(f64::MAX) / intervals,
            0.0 => self.shrink / self.least_intervals.max(1) as f64,
            _ => magnitude.min(9.0 + magnitude / 10.0) * self.shrink / self.least_intervals.max(1) as f64,
        }
    }
}

/// The ends of equal intervals, where one that misses zero only by rounding is zero.
pub fn evenly_spaced(first: f64, last: f64, intervals: usize) -> Vec<f64> {
    let step = (last - first) / intervals.max(1) as f64;
    let value = |i: usize| if i == intervals { last } else { first + i as f64 * step };
    (0..=intervals).map(value).map(|x| if x.abs() < 1e-14 * step.abs() { 0.0 } else { x }).collect()
}

/// The least and the greatest finite value. With none, the least is `Inf` and the greatest `-Inf`.
pub fn finite_range<'a>(values: impl IntoIterator<Item = &'a f64>) -> [f64; 2] {
    let finite = values.into_iter().filter(|x| x.is_finite());
    finite.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &x| [low.min(x), high.max(x)])
}

/// A range made longer at each end by this share of its length.
pub fn extended([low, high]: [f64; 2], share: f64) -> [f64; 2] {
    let extra = share * high - share * low;
    [low - extra, high + extra]
}
