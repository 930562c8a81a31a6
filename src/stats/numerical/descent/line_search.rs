//! The line search of Moré and Thuente (1994), which finds a step that meets the strong Wolfe conditions.

const SUFFICIENT_DECREASE: f64 = 1e-3;
const SUFFICIENT_FLATTENING: f64 = 0.9;
const NARROW_BRACKET: f64 = 0.1;
const MOST_TRIALS: usize = 20;

/// The function's height and slope after a step of this length.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub length: f64,
    pub height: f64,
    pub slope: f64,
}

/// The last probe made, if that is acceptable. `start` has length 0 and a negative slope.
pub fn search<E>(
    mut probe: impl FnMut(f64) -> Result<Probe, E>,
    start: Probe,
    mut length: f64,
    longest: f64,
) -> Result<Option<Probe>, E> {
    let required_slope = SUFFICIENT_DECREASE * start.slope;
    let mut bracket = Bracket { best: start, other: start, is_closed: false, range: [0.0, 5.0 * length] };
    let (mut widths, mut has_turned) = ([2.0 * longest, longest], false);
    for _ in 0..MOST_TRIALS {
        let trial = probe(length)?;
        let has_decreased = trial.height <= start.height + length * required_slope;
        let is_flat = trial.slope.abs() <= SUFFICIENT_FLATTENING * -start.slope;
        let is_cut_short = length == longest && trial.slope <= required_slope;
        if bracket.is_exhausted(length) || (has_decreased && (is_flat || is_cut_short)) {
            return Ok(Some(trial));
        }
        has_turned |= has_decreased && trial.slope >= 0.0;
        // Until the function turns upward, it is measured against the line of sufficient decrease.
        let tilt =
            if !has_turned && !has_decreased && trial.height <= bracket.best.height { required_slope } else { 0.0 };
        length = bracket.next_length(trial, tilt);
        bracket.take_in(trial, tilt);
        let (best, other) = (bracket.best.length, bracket.other.length);
        if bracket.is_closed {
            if (other - best).abs() >= 0.66 * widths[0] {
                length = best + 0.5 * (other - best);
            }
            (widths, bracket.range) = ([widths[1], (other - best).abs()], [best.min(other), best.max(other)]);
        } else {
            bracket.range = [1.1, 4.0].map(|factor| length + factor * (length - best));
        }
        length = length.max(0.0).min(longest);
        if bracket.is_exhausted(length) {
            length = best;
        }
    }
    Ok(None)
}

struct Bracket {
    best: Probe,
    other: Probe,
    /// Whether a minimum is known to lie between the two.
    is_closed: bool,
    /// Where the next step may fall.
    range: [f64; 2],
}

impl Bracket {
    fn is_exhausted(&self, length: f64) -> bool {
        let [low, high] = self.range;
        self.is_closed && (length <= low || length >= high || high - low <= NARROW_BRACKET * high)
    }

    fn take_in(&mut self, trial: Probe, tilt: f64) {
        let (best, seen) = (self.best.tilted(tilt), trial.tilted(tilt));
        if seen.height > best.height {
            (self.other, self.is_closed) = (trial, true);
        } else if seen.slope * best.slope < 0.0 {
            (self.other, self.best, self.is_closed) = (self.best, trial, true);
        } else {
            self.best = trial;
        }
    }

    /// The four cases of section 4 of the paper.
    fn next_length(&self, trial: Probe, tilt: f64) -> f64 {
        let [best, other, trial] = [self.best, self.other, trial].map(|probe| probe.tilted(tilt));
        let (span, distance) = (trial.length - best.length, |length: f64| (length - trial.length).abs());
        let farthest = self.range[usize::from(span > 0.0)];
        let (cubic, secant) =
            (cubic_minimum(trial, best), trial.length - trial.slope / (trial.slope - best.slope) * span);
        if trial.height > best.height {
            let quadratic = best.length + best.slope / ((best.height - trial.height) / span + best.slope) / 2.0 * span;
            if (cubic - best.length).abs() < (quadratic - best.length).abs() {
                cubic
            } else {
                cubic.midpoint(quadratic)
            }
        } else if trial.slope * best.slope < 0.0 {
            if distance(cubic) > distance(secant) { cubic } else { secant }
        } else if trial.slope.abs() < best.slope.abs() {
            let cubic = if (cubic - trial.length) * span > 0.0 { cubic } else { farthest };
            if self.is_closed {
                let nearer = if distance(cubic) < distance(secant) { cubic } else { secant };
                let limit = trial.length + 0.66 * (other.length - trial.length);
                if span > 0.0 { nearer.min(limit) } else { nearer.max(limit) }
            } else {
                if distance(cubic) > distance(secant) { cubic } else { secant }.min(self.range[1]).max(self.range[0])
            }
        } else if self.is_closed {
            cubic_minimum(trial, other)
        } else {
            farthest
        }
    }
}

impl Probe {
    fn tilted(self, slope: f64) -> Probe {
        Probe { height: self.height - self.length * slope, slope: self.slope - slope, ..self }
    }
}

/// Where the cubic with these heights and slopes is least, or `NaN` if it has no minimum.
fn cubic_minimum(a: Probe, b: Probe) -> f64 {
    let span = b.length - a.length;
    let theta = 3.0 * (a.height - b.height) / span + a.slope + b.slope;
    let gamma = (theta * theta - a.slope * b.slope).sqrt().copysign(span);
    a.length + (gamma - a.slope + theta) / (2.0 * gamma - a.slope + b.slope) * span
}
