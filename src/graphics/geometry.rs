//! Points, rectangles, clipping and hatching.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn polar(radius: f64, degrees: f64) -> Point {
        point(radius, 0.0).rotated(degrees)
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The direction from the origin, in degrees anticlockwise.
    pub fn angle(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    pub fn rotated(self, degrees: f64) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        point(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// Positive if `other` points anticlockwise from this.
    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn stretched(self, factors: Point) -> Point {
        point(self.x * factors.x, self.y * factors.y)
    }

    pub fn transposed(self) -> Point {
        point(self.y, self.x)
    }

    /// The point that is this fraction of the way to `other`.
    pub fn towards(self, other: Point, fraction: f64) -> Point {
        self + (other - self) * fraction
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

/// In the order in which R numbers them from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Bottom,
    Left,
    Top,
    Right,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Bottom, Side::Left, Side::Top, Side::Right];

    pub fn is_horizontal(self) -> bool {
        matches!(self, Side::Bottom | Side::Top)
    }

    /// One point away from the middle of a region, across this side.
    pub fn outward(self) -> Point {
        [point(0.0, -1.0), point(-1.0, 0.0), point(0.0, 1.0), point(1.0, 0.0)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Rect {
    pub const fn sized(size: Point) -> Rect {
        Rect { left: 0.0, right: size.x, bottom: 0.0, top: size.y }
    }

    pub fn between(a: Point, b: Point) -> Rect {
        Rect { left: a.x.min(b.x), right: a.x.max(b.x), bottom: a.y.min(b.y), top: a.y.max(b.y) }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let nothing = Rect { left: f64::MAX, right: f64::MIN, bottom: f64::MAX, top: f64::MIN };
        points.into_iter().fold(nothing, |all, Point { x, y }| Rect {
            left: all.left.min(x),
            right: all.right.max(x),
            bottom: all.bottom.min(y),
            top: all.top.max(y),
        })
    }

    pub fn centred(centre: Point, size: Point) -> Rect {
        Rect::between(centre - size * 0.5, centre + size * 0.5)
    }

    /// Left, right, bottom and top, as `par` lists a region.
    pub fn edges(self) -> [f64; 4] {
        [self.left, self.right, self.bottom, self.top]
    }

    pub fn from_edges([left, right, bottom, top]: [f64; 4]) -> Rect {
        Rect { left, right, bottom, top }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.top - self.bottom
    }

    pub fn size(self) -> Point {
        point(self.width(), self.height())
    }

    pub fn centre(self) -> Point {
        self.at(point(0.5, 0.5))
    }

    pub fn has_area(self) -> bool {
        self.width() > 0.0 && self.height() > 0.0
    }

    /// The point at these fractions of the width and the height.
    pub fn at(self, fraction: Point) -> Point {
        point(self.left + fraction.x * self.width(), self.bottom + fraction.y * self.height())
    }

    pub fn fraction_at(self, p: Point) -> Point {
        point((p.x - self.left) / self.width(), (p.y - self.bottom) / self.height())
    }

    /// The part whose edges are at these fractions.
    pub fn part(self, fractions: Rect) -> Rect {
        fractions.mapped(|corner| self.at(corner))
    }

    pub fn fractions_of(self, whole: Rect) -> Rect {
        self.mapped(|corner| whole.fraction_at(corner))
    }

    pub fn stretched(self, factors: Point) -> Rect {
        self.mapped(|corner| corner.stretched(factors))
    }

    fn mapped(self, map: impl Fn(Point) -> Point) -> Rect {
        let (low, high) = (map(point(self.left, self.bottom)), map(point(self.right, self.top)));
        Rect { left: low.x, right: high.x, bottom: low.y, top: high.y }
    }

    /// What is left inside margins, which are in the order of [`Side`].
    pub fn inset(self, [bottom, left, top, right]: [f64; 4]) -> Rect {
        Rect { left: self.left + left, right: self.right - right, bottom: self.bottom + bottom, top: self.top - top }
    }

    pub fn grown(self, margin: f64) -> Rect {
        self.inset([-margin; 4])
    }

    /// Anticlockwise from the bottom left.
    pub fn corners(self) -> [Point; 4] {
        let Rect { left, right, bottom, top } = self;
        [point(left, bottom), point(right, bottom), point(right, top), point(left, top)]
    }

    /// The point on one side that has this x or, on an upright side, this y.
    pub fn on_side(self, side: Side, along: f64) -> Point {
        let edge = [self.bottom, self.left, self.top, self.right][side as usize];
        if side.is_horizontal() { point(along, edge) } else { point(edge, along) }
    }

    /// Where one side starts and ends.
    pub fn span(self, side: Side) -> [f64; 2] {
        if side.is_horizontal() { [self.left, self.right] } else { [self.bottom, self.top] }
    }

    pub fn contains(self, p: Point) -> bool {
        (self.left..=self.right).contains(&p.x) && (self.bottom..=self.top).contains(&p.y)
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.left < other.right && other.left < self.right && self.bottom < other.top && other.bottom < self.top
    }

    pub fn encloses(self, other: Rect) -> bool {
        other.corners().into_iter().all(|corner| self.contains(corner))
    }

    /// How far inside each side a point is.
    fn depths(self, p: Point) -> [f64; 4] {
        [p.y - self.bottom, p.x - self.left, self.top - p.y, self.right - p.x]
    }

    /// The part of a segment that is inside (Liang and Barsky, 1984).
    pub fn clip_segment(self, from: Point, to: Point) -> Option<[Point; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (start, end) in self.depths(from).into_iter().zip(self.depths(to)) {
            match (start < 0.0, end < 0.0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(start / (start - end)),
                (false, true) => leaves = leaves.min(start / (start - end)),
                (false, false) => {}
            }
        }
        let end = if leaves < 1.0 { from.towards(to, leaves) } else { to };
        // Cutting a line that is astronomically long can round its end to well outside.
        (enters <= leaves).then(|| [from.towards(to, enters), end].map(|p| self.nearest(p)))
    }

    /// The part of a polygon that is inside (Sutherland and Hodgman, 1974).
    pub fn clip_polygon(self, mut corners: Vec<Point>) -> Vec<Point> {
        if corners.iter().all(|&corner| self.contains(corner)) {
            return corners;
        }
        for side in 0..4 {
            let mut kept = Vec::with_capacity(corners.len());
            for [from, to] in edges_of(&corners) {
                let (start, end) = (self.depths(from)[side], self.depths(to)[side]);
                kept.extend((start >= 0.0).then_some(from));
                kept.extend(((start < 0.0) != (end < 0.0)).then(|| from.towards(to, start / (start - end))));
            }
            corners = kept;
        }
        corners.into_iter().map(|corner| self.nearest(corner)).collect()
    }

    /// The nearest point that is inside.
    pub fn nearest(self, p: Point) -> Point {
        point(p.x.max(self.left).min(self.right), p.y.max(self.bottom).min(self.top))
    }
}

/// The edges of a polygon, with the one that closes it.
pub fn edges_of(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Where the level line at `y` crosses a polygon's edges, from left to right.
pub fn crossings(corners: &[Point], y: f64) -> Vec<f64> {
    let crossed = edges_of(corners).filter(|[from, to]| (from.y <= y) != (to.y <= y));
    let mut xs: Vec<f64> = crossed.map(|[from, to]| from.towards(to, (y - from.y) / (to.y - from.y)).x).collect();
    xs.sort_by(f64::total_cmp);
    xs
}

/// The parallel lines, `spacing` apart, that shade a polygon.
pub fn hatching(corners: &[Point], spacing: f64, degrees: f64) -> Vec<[Point; 2]> {
    let level: Vec<Point> = corners.iter().map(|corner| corner.rotated(-degrees)).collect();
    let bounds = Rect::around(level.iter().copied());
    let mut lines = Vec::new();
    for step in (bounds.bottom / spacing).ceil() as i64..=(bounds.top / spacing).floor() as i64 {
        let y = step as f64 * spacing;
        lines.extend(crossings(&level, y).as_chunks().0.iter().map(|ends| ends.map(|x| point(x, y).rotated(degrees))));
    }
    lines
}

/// The positions of the corners of the convex hull, clockwise from three o'clock (Andrew, 1979).
pub fn convex_hull(points: &[Point]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[b].x.total_cmp(&points[a].x).then(points[b].y.total_cmp(&points[a].y)));
    order.dedup_by_key(|i| points[*i]);
    let chain = |order: &mut dyn Iterator<Item = &usize>| {
        let mut chain: Vec<usize> = Vec::new();
        for &next in order {
            while let [.., a, b] = chain[..]
                && (points[b] - points[a]).cross(points[next] - points[a]) >= 0.0
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.truncate(chain.len().max(2) - 1);
        chain
    };
    let mut hull = [chain(&mut order.iter()), chain(&mut order.iter().rev())].concat();
    hull.dedup();
    let centre = hull.iter().fold(Point::default(), |sum, &i| sum + points[i]) * (1.0 / hull.len() as f64);
    let bearing = |place: &usize| (points[hull[*place]] - centre).stretched(point(-1.0, 1.0)).angle();
    let start = (0..hull.len()).min_by(|a, b| bearing(a).total_cmp(&bearing(b))).unwrap_or(0);
    hull.rotate_left(start);
    hull
}
