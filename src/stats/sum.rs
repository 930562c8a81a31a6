//! Sums and means that lose no digits to rounding.
//!
//! R accumulates in extended precision. Carrying each addition's rounding error along, as in Sum2
//! of Ogita, Rump and Oishi (2005), is at least as accurate and uses only doubles.

/// Independent running sums, so that the additions can overlap and be vectorised.
const LANES: usize = 8;

/// A running sum and the error in it so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accumulator {
    sum: f64,
    error: f64,
}

impl Accumulator {
    #[inline(always)]
    pub fn add(&mut self, x: f64) {
        let (sum, error) = two_sum(self.sum, x);
        (self.sum, self.error) = (sum, self.error + error);
    }

    #[inline]
    pub fn total(self) -> f64 {
        if self.sum.is_finite() { self.sum + self.error } else { self.sum }
    }

    /// The total over `divisor`, rounded only once.
    pub fn divided_by(self, divisor: f64) -> f64 {
        let quotient = self.total() / divisor;
        if quotient.is_finite() {
            quotient + ((-quotient).mul_add(divisor, self.sum) + self.error) / divisor
        } else {
            quotient
        }
    }
}

/// A running product. Like R's, it carries more digits and a wider range than a double has.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    product: f64,
    error: f64,
    /// How many factors of [`Product::STEP`] have been taken out.
    steps: i32,
}

impl Default for Product {
    fn default() -> Product {
        Product { product: 1.0, error: 0.0, steps: 0 }
    }
}

impl Product {
    /// Two to the 256th.
    const STEP: f64 = f64::from_bits((1023 + 256) << 52);

    pub fn multiply(&mut self, x: f64) {
        let (x, steps) = Product::split(x);
        let product = self.product * x;
        let error = self.error * x + self.product.mul_add(x, -product);
        let (product, further) = Product::split(product);
        *self = Product { product, error: error * Product::STEP.powi(-further), steps: self.steps + steps + further };
    }

    pub fn value(self) -> f64 {
        let product = if self.product.is_normal() { self.product + self.error } else { self.product };
        let step = Product::STEP.powi(self.steps.signum());
        (0..self.steps.abs().min(8)).fold(product, |product, _| product * step)
    }

    /// `x` as a moderate number times a power of [`Product::STEP`].
    fn split(x: f64) -> (f64, i32) {
        let steps = if x.is_normal() { ((x.to_bits() >> 52 & 0x7FF) as i32 - 1023) / 256 } else { 0 };
        (if steps == 0 { x } else { x * Product::STEP.powi(-steps) }, steps)
    }
}

/// `a + b`, and exactly what rounding lost (Knuth).
#[inline(always)]
pub fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// The sum of `term(x, y)` over the pairs of two slices of one length.
#[inline]
pub fn accumulate_pairs(xs: &[f64], ys: &[f64], term: impl Fn(f64, f64) -> f64) -> Accumulator {
    let ((x_blocks, x_rest), (y_blocks, y_rest)) = (xs.as_chunks::<LANES>(), ys.as_chunks::<LANES>());
    let (mut sums, mut errors) = ([0.0; LANES], [0.0; LANES]);
    for (x, y) in x_blocks.iter().zip(y_blocks) {
        for lane in 0..LANES {
            let (sum, error) = two_sum(sums[lane], term(x[lane], y[lane]));
            (sums[lane], errors[lane]) = (sum, errors[lane] + error);
        }
    }
    let mut total = Accumulator { sum: 0.0, error: errors.iter().sum() };
    sums.into_iter().chain(x_rest.iter().zip(y_rest).map(|(&x, &y)| term(x, y))).for_each(|x| total.add(x));
    total
}

/// The sum of `term(x)` over a slice.
#[inline]
pub fn sum_of(xs: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    accumulate_pairs(xs, xs, |x, _| term(x)).total()
}

pub fn sum(xs: &[f64]) -> f64 {
    accumulate(xs).total()
}

/// `NaN` for no values.
pub fn mean(xs: &[f64]) -> f64 {
    accumulate(xs).divided_by(xs.len() as f64)
}

/// Long slices are halved between threads, in the same places however many threads there are.
fn accumulate(xs: &[f64]) -> Accumulator {
    if xs.len() < 1 << 18 {
        return accumulate_pairs(xs, xs, |x, _| x);
    }
    let (front, back) = xs.split_at(xs.len() / 2);
    let (mut total, rest) = rayon::join(|| accumulate(front), || accumulate(back));
    total.add(rest.sum);
    Accumulator { error: total.error + rest.error, ..total }
}

/// The sum of any sequence.
pub fn total(terms: impl IntoIterator<Item = f64>) -> f64 {
    let mut total = Accumulator::default();
    terms.into_iter().for_each(|x| total.add(x));
    total.total()
}
