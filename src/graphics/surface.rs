//! Heights over a grid: their contour lines, and their view in perspective.

use super::Point;
use super::geometry::point;
use rustc_hash::FxHashMap;

/// There is a height for each `x` and `y`, with `x` varying fastest.
#[derive(Clone, Debug)]
pub struct Surface {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub heights: Vec<f64>,
}

/// A side of a cell: the positions in `heights` of its two ends, the lesser first.
type Edge = [usize; 2];

impl Surface {
    pub fn node(&self, position: usize) -> [f64; 3] {
        [self.x[position % self.x.len()], self.y[position / self.x.len()], self.heights[position]]
    }

    /// The corners of each cell, anticlockwise, in the order in which R colours them.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 4]> + use<> {
        let (width, depth) = (self.x.len(), self.y.len());
        let firsts = (1..depth).flat_map(move |j| (1..width).map(move |i| (j - 1) * width + i - 1));
        firsts.map(move |first| [first, first + 1, first + width + 1, first + width])
    }

    /// The lines at one height, by marching squares. Cells with a missing corner are left out.
    pub fn contours(&self, level: f64) -> Vec<Vec<Point>> {
        // Each piece keeps the higher ground on one side, so that pieces join head to tail.
        let mut pieces: Vec<(Edge, Edge)> = Vec::new();
        let is_crossed = |corners: &[usize; 4]| {
            let heights = corners.map(|corner| self.heights[corner]);
            heights.iter().any(|&z| (z >= level) != (heights[0] >= level)) && heights.iter().all(|z| z.is_finite())
        };
        for corners in self.cells().filter(is_crossed) {
            let is_above = |k: usize| self.heights[corners[k % 4]] >= level;
            let edge = |k: usize| [corners[k % 4].min(corners[(k + 1) % 4]), corners[k % 4].max(corners[(k + 1) % 4])];
            for entry in (0..4).filter(|&k| !is_above(k) && is_above(k + 1)) {
                pieces.extend((entry + 1..entry + 4).find(|&k| !is_above(k + 1)).map(|exit| (edge(entry), edge(exit))));
            }
        }
        let mut next: FxHashMap<Edge, Edge> = pieces.iter().copied().collect();
        let exits: rustc_hash::FxHashSet<Edge> = next.values().copied().collect();
        let (open, closed): (Vec<Edge>, Vec<Edge>) =
            pieces.iter().map(|&(entry, _)| entry).partition(|entry| !exits.contains(entry));
        let follow = |start: Edge| {
            std::iter::successors(Some(start), |edge| next.remove(edge))
                .map(|edge| self.crossing(edge, level))
                .collect()
        };
        open.into_iter().chain(closed).map(follow).filter(|line: &Vec<Point>| line.len() > 1).collect()
    }

    fn crossing(&self, edge: Edge, level: f64) -> Point {
        let [[x0, y0, z0], [x1, y1, z1]] = edge.map(|end| self.node(end));
        point(x0, y0).towards(point(x1, y1), (level - z0) / (z1 - z0))
    }
}

/// A projective transformation of row vectors `[x, y, z, 1]`.
#[derive(Clone, Copy, Debug)]
pub struct View(pub [[f64; 4]; 4]);

impl View {
    pub const IDENTITY: View =
        View([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]);

    fn then(self, entries: &[(usize, usize, f64)]) -> View {
        let mut next = View::IDENTITY;
        entries.iter().for_each(|&(row, column, value)| next.0[row][column] = value);
        View(self.0.map(|row| next.apply(row)))
    }

    pub fn translated(self, [x, y, z]: [f64; 3]) -> View {
        self.then(&[(3, 0, x), (3, 1, y), (3, 2, z)])
    }

    pub fn scaled(self, [x, y, z]: [f64; 3]) -> View {
        self.then(&[(0, 0, x), (1, 1, y), (2, 2, z)])
    }

    /// Turned about axis 0, 1 or 2.
    pub fn rotated(self, axis: usize, degrees: f64) -> View {
        let ((sin, cos), a, b) = (degrees.to_radians().sin_cos(), (axis + 1) % 3, (axis + 2) % 3);
        self.then(&[(a, a, cos), (a, b, sin), (b, a, -sin), (b, b, cos)])
    }

    pub fn in_perspective(self, distance: f64) -> View {
        self.then(&[(2, 3, -1.0 / distance)])
    }

    pub fn apply(&self, vector: [f64; 4]) -> [f64; 4] {
        [0, 1, 2, 3].map(|column| (0..4).map(|row| vector[row] * self.0[row][column]).sum())
    }

    pub fn project(&self, [x, y, z]: [f64; 3]) -> Point {
        let [x, y, _, w] = self.apply([x, y, z, 1.0]);
        point(x / w, y / w)
    }

    /// Greater for points that are further from the eye.
    pub fn depth(&self, [x, y, z]: [f64; 3]) -> f64 {
        self.apply([x, y, z, 1.0])[3]
    }
}
