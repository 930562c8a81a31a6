//! Adaptive integration with extrapolation: the methods QAGS and QAGI of Piessens, de Doncker,
//! Überhuber and Kahaner (1983).
//!
//! The piece with the largest error is halved again and again. Where that keeps happening at one
//! spot, as at a singularity, the totals from successive depths are extrapolated to their limit.

mod epsilon;
mod kronrod;

use epsilon::EpsilonTable;
use kronrod::{FIFTEEN_POINTS, Piece, Rule, TWENTY_ONE_POINTS};

#[derive(Clone, Copy, Debug)]
pub struct Accuracy {
    pub absolute: f64,
    pub relative: f64,
    pub most_pieces: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Integral {
    pub estimate: Estimate,
    pub pieces: usize,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    TooManyPieces,
    Rounding,
    BadIntegrand,
    RoundingInExtrapolation,
    Divergence,
}

/// The integral of `f`, which gives one height for each of several points. The limits may be infinite.
pub fn integrate<E>(
    mut f: impl FnMut(Vec<f64>) -> Result<Vec<f64>, E>,
    from: f64,
    to: f64,
    accuracy: Accuracy,
) -> Result<Integral, E> {
    if from.is_finite() && to.is_finite() {
        return subdivide(&mut f, &TWENTY_ONE_POINTS, from, to, accuracy);
    }
    let (lower, upper) = (from.min(to), from.max(to));
    let origin = [lower, upper].into_iter().find(|limit| limit.is_finite()).unwrap_or(0.0);
    // Each infinite side is mapped onto (0, 1] by x = (1 - t) / t.
    let mut mapped = |ts: Vec<f64>| {
        let mut heights = vec![0.0; ts.len()];
        for side in [upper, lower].into_iter().filter(|limit| limit.is_infinite() && lower < upper) {
            let side_heights = f(ts.iter().map(|t| origin + side.signum() * (1.0 - t) / t).collect())?;
            heights.iter_mut().zip(side_heights).for_each(|(sum, height)| *sum += height);
        }
        Ok(heights.iter().zip(&ts).map(|(height, t)| height / t / t * if from > to { -1.0 } else { 1.0 }).collect())
    };
    subdivide(&mut mapped, &FIFTEEN_POINTS, 0.0, 1.0, accuracy)
}

fn subdivide<E>(
    f: &mut impl FnMut(Vec<f64>) -> Result<Vec<f64>, E>,
    rule: &Rule,
    from: f64,
    to: f64,
    accuracy: Accuracy,
) -> Result<Integral, E> {
    let whole = rule.apply(f, from, to)?;
    let mut partition = Partition::new(whole, accuracy);
    let is_accurate = whole.error <= accuracy.allowed(whole.area);
    if accuracy.most_pieces == 1 {
        partition.trouble = Some(Trouble::TooManyPieces);
    } else if !is_accurate && whole.error <= 100.0 * f64::EPSILON * whole.unsigned_area {
        partition.trouble = Some(Trouble::Rounding);
    }
    if partition.trouble.is_some() || (is_accurate && !whole.is_unresolved) || whole.error == 0.0 {
        return Ok(partition.summed());
    }
    let mut limit = Extrapolation::new(whole);
    let mut next = 0;
    loop {
        let piece = partition.pieces[next];
        let middle = 0.5 * (piece.from + piece.to);
        let halves = [rule.apply(f, piece.from, middle)?, rule.apply(f, middle, piece.to)?];
        partition.split(next, halves, limit.is_under_way);
        if partition.total.error <= accuracy.allowed(partition.total.value) {
            return Ok(partition.summed());
        }
        match partition.trouble.is_none().then(|| limit.choose_next(&mut partition)).flatten() {
            Some(chosen) => next = chosen,
            None => return Ok(limit.conclude(partition, whole)),
        }
    }
}

impl Accuracy {
    fn allowed(&self, value: f64) -> f64 {
        self.absolute.max(self.relative * value.abs())
    }
}

struct Partition {
    pieces: Vec<Piece>,
    total: Estimate,
    accuracy: Accuracy,
    trouble: Option<Trouble>,
    /// Splits that changed nothing, those among them during extrapolation, and splits that did harm.
    stalls: usize,
    stalls_in_extrapolation: usize,
    setbacks: usize,
}

impl Partition {
    fn new(whole: Piece, accuracy: Accuracy) -> Partition {
        let (pieces, total) = (vec![whole], Estimate { value: whole.area, error: whole.error });
        Partition { pieces, total, accuracy, trouble: None, stalls: 0, stalls_in_extrapolation: 0, setbacks: 0 }
    }

    fn split(&mut self, index: usize, [left, right]: [Piece; 2], is_extrapolating: bool) {
        let (old, area, error) = (self.pieces[index], left.area + right.area, left.error + right.error);
        self.total =
            Estimate { value: self.total.value + area - old.area, error: self.total.error + error - old.error };
        let (worse, better) = if right.error > left.error { (right, left) } else { (left, right) };
        self.pieces[index] = worse;
        self.pieces.push(better);
        if !left.is_unresolved && !right.is_unresolved {
            let is_stall = (old.area - area).abs() <= 1e-5 * area.abs() && error >= 0.99 * old.error;
            self.stalls += usize::from(is_stall);
            self.stalls_in_extrapolation += usize::from(is_stall && is_extrapolating);
            self.setbacks += usize::from(self.pieces.len() > 10 && error > old.error);
        }
        let smallest_end = (1.0 + 100.0 * f64::EPSILON) * (left.to.abs() + 1000.0 * f64::MIN_POSITIVE);
        if old.from.abs().max(old.to.abs()) <= smallest_end {
            self.trouble = Some(Trouble::BadIntegrand);
        } else if self.pieces.len() >= self.accuracy.most_pieces {
            self.trouble = Some(Trouble::TooManyPieces);
        } else if self.stalls >= 10 || self.setbacks >= 20 {
            self.trouble = Some(Trouble::Rounding);
        }
    }

    fn is_noisy(&self) -> bool {
        self.stalls_in_extrapolation >= 5
    }

    fn worst_wider_than(&self, width: f64) -> Option<usize> {
        let wide = self.pieces.iter().enumerate().filter(|(_, piece)| piece.width() > width);
        wide.max_by(|a, b| a.1.error.total_cmp(&b.1.error)).map(|(i, _)| i)
    }

    fn summed(&self) -> Integral {
        let estimate = Estimate { value: self.pieces.iter().map(|piece| piece.area).sum(), error: self.total.error };
        Integral { estimate, pieces: self.pieces.len(), trouble: self.trouble }
    }
}

struct Extrapolation {
    table: EpsilonTable,
    best: Estimate,
    /// Pieces no wider than this are at the current depth.
    narrow: f64,
    /// Whether the worst piece is at the current depth, and only wider ones are being split.
    is_under_way: bool,
    allowed_error: f64,
    /// The error in the wide pieces when `best` was found.
    wide_error: f64,
    fruitless_tries: usize,
}

impl Extrapolation {
    fn new(whole: Piece) -> Extrapolation {
        let mut table = EpsilonTable::default();
        table.push(whole.area);
        let (best, narrow) = (Estimate { value: whole.area, error: f64::MAX }, 0.375 * whole.width());
        Extrapolation {
            table,
            best,
            narrow,
            is_under_way: false,
            allowed_error: 0.0,
            wide_error: 0.0,
            fruitless_tries: 0,
        }
    }

    /// The piece to split next, or `None` if extrapolation has succeeded or failed for good.
    fn choose_next(&mut self, partition: &mut Partition) -> Option<usize> {
        let worst = partition.worst_wider_than(-1.0)?;
        if partition.pieces.len() == 2 {
            self.table.push(partition.total.value);
            self.allowed_error = partition.accuracy.allowed(partition.total.value);
        }
        self.is_under_way |= partition.pieces[worst].width() <= self.narrow && !self.table.is_exhausted();
        if !self.is_under_way {
            return Some(worst);
        }
        let wide_error = partition.pieces.iter().filter(|piece| piece.width() > self.narrow).map(|p| p.error).sum();
        if wide_error > self.allowed_error && !partition.is_noisy() {
            return partition.worst_wider_than(self.narrow);
        }
        let guess = self.table.extrapolate(partition.total.value);
        self.fruitless_tries += 1;
        if self.fruitless_tries > 5 && self.best.error < 1e-3 * partition.total.error {
            partition.trouble = Some(Trouble::RoundingInExtrapolation);
        }
        if guess.error < self.best.error {
            (self.best, self.wide_error, self.fruitless_tries) = (guess, wide_error, 0);
            self.allowed_error = partition.accuracy.allowed(guess.value);
        }
        (self.is_under_way, self.narrow) = (false, self.narrow / 2.0);
        (self.best.error > self.allowed_error && partition.trouble.is_none()).then_some(worst)
    }

    /// Chooses between the extrapolated value and the plain sum, and looks for signs of divergence.
    fn conclude(mut self, mut partition: Partition, whole: Piece) -> Integral {
        let total = partition.total;
        if self.best.error == f64::MAX {
            return partition.summed();
        }
        if partition.is_noisy() {
            self.best.error += self.wide_error;
            partition.trouble.get_or_insert(Trouble::Rounding);
        }
        if partition.trouble.is_some() && self.best.error / self.best.value.abs() > total.error / total.value.abs() {
            return partition.summed();
        }
        let changes_sign = whole.area.abs() < (1.0 - 50.0 * f64::EPSILON) * whole.unsigned_area;
        let cancels = changes_sign && self.best.value.abs().max(total.value.abs()) <= 0.01 * whole.unsigned_area;
        if !cancels && (!(0.01..=100.0).contains(&(self.best.value / total.value)) || total.error > total.value.abs()) {
            partition.trouble = Some(Trouble::Divergence);
        }
        Integral { estimate: self.best, ..partition.summed() }
    }
}
