//! Gauss-Kronrod rules, with the error estimate of Piessens et al. (1983).

/// A rule on [-1, 1] that is symmetric about its centre.
pub struct Rule {
    centre: Node,
    sides: &'static [Node],
}

#[derive(Clone, Copy)]
struct Node {
    place: f64,
    kronrod_weight: f64,
    /// Zero at the nodes that Kronrod added.
    gauss_weight: f64,
}

const fn node(place: f64, kronrod_weight: f64, gauss_weight: f64) -> Node {
    Node { place, kronrod_weight, gauss_weight }
}

pub const TWENTY_ONE_POINTS: Rule = Rule {
    centre: node(0.0, 0.1494455540029169, 0.0),
    sides: &[
        node(0.9739065285171717, 0.032558162307964725, 0.06667134430868814),
        node(0.8650633666889845, 0.07503967481091996, 0.1494513491505806),
        node(0.6794095682990244, 0.10938715880229764, 0.21908636251598204),
        node(0.4333953941292472, 0.13470921731147334, 0.26926671930999635),
        node(0.14887433898163122, 0.14773910490133849, 0.29552422471475287),
        node(0.9956571630258081, 0.011694638867371874, 0.0),
        node(0.9301574913557082, 0.054755896574351995, 0.0),
        node(0.7808177265864169, 0.0931254545836976, 0.0),
        node(0.5627571346686047, 0.12349197626206584, 0.0),
        node(0.2943928627014602, 0.14277593857706009, 0.0),
    ],
};

pub const FIFTEEN_POINTS: Rule = Rule {
    centre: node(0.0, 0.20948214108472782, 0.4179591836734694),
    sides: &[
        node(0.9914553711208126, 0.022935322010529224, 0.0),
        node(0.9491079123427585, 0.06309209262997856, 0.1294849661688697),
        node(0.8648644233597691, 0.10479001032225019, 0.0),
        node(0.7415311855993945, 0.14065325971552592, 0.27970539148927664),
        node(0.5860872354676911, 0.1690047266392679, 0.0),
        node(0.4058451513773972, 0.19035057806478542, 0.3818300505051189),
        node(0.20778495500789848, 0.20443294007529889, 0.0),
    ],
};

/// What a rule found on one interval.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    pub area: f64,
    pub error: f64,
    /// The integral of the function's size.
    pub unsigned_area: f64,
    /// Whether the error is as large as the function's variation, and so says nothing.
    pub is_unresolved: bool,
}

impl Piece {
    pub fn width(&self) -> f64 {
        (self.to - self.from).abs()
    }
}

impl Rule {
    pub fn apply<E>(
        &self,
        f: &mut impl FnMut(Vec<f64>) -> Result<Vec<f64>, E>,
        from: f64,
        to: f64,
    ) -> Result<Piece, E> {
        let (middle, half) = (0.5 * (from + to), 0.5 * (to - from));
        let sides = self.sides.iter().flat_map(|node| [middle - half * node.place, middle + half * node.place]);
        let heights = f(std::iter::once(middle).chain(sides).collect())?;
        let weighted_sum = |weight: fn(&Node) -> f64, term: &dyn Fn(f64) -> f64| {
            let pairs = self.sides.iter().zip(heights[1..].as_chunks().0);
            pairs.fold(weight(&self.centre) * term(heights[0]), |sum, (node, &[left, right])| {
                sum + weight(node) * (term(left) + term(right))
            })
        };
        let kronrod = weighted_sum(|node| node.kronrod_weight, &|y| y);
        let gauss = weighted_sum(|node| node.gauss_weight, &|y| y);
        let unsigned_area = weighted_sum(|node| node.kronrod_weight, &f64::abs) * half.abs();
        let variation = weighted_sum(|node| node.kronrod_weight, &|y| (y - kronrod / 2.0).abs()) * half.abs();
        let mut error = ((kronrod - gauss) * half).abs();
        if variation != 0.0 && error != 0.0 {
            error = variation * (200.0 * error / variation).powf(1.5).min(1.0);
        }
        if unsigned_area > f64::MIN_POSITIVE / (50.0 * f64::EPSILON) {
            error = error.max(50.0 * f64::EPSILON * unsigned_area);
        }
        Ok(Piece { from, to, area: kronrod * half, error, unsigned_area, is_unresolved: error == variation })
    }
}
