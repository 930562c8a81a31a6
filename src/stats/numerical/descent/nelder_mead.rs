//! The simplex method of Nelder and Mead (1965), as arranged by Nash (1990, algorithm 19).

use super::{Ending, Minimum, Spot, Stopping, Surface};

/// How far the worst vertex moves, relative to its distance from the others.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub reflection: f64,
    pub contraction: f64,
    pub expansion: f64,
}

/// The height given to a place where the function has none.
const WALL: f64 = 1e35;

pub fn nelder_mead<S: Surface>(
    surface: &mut S,
    start: Spot,
    moves: Moves,
    stopping: Stopping,
) -> Result<Minimum, S::Error> {
    let (n, least_gain) = (start.x.len(), stopping.least_gain(start.height));
    let edge =
        Some(start.x.iter().fold(0.0, |edge, x| (0.1 * x.abs()).max(edge))).filter(|&edge| edge > 0.0).unwrap_or(0.1);
    let mut simplex = Simplex { surface, vertices: vec![start], heights: 1, lowest: 0, size: edge * n as f64 };
    for i in 0..n {
        let mut x = simplex.vertices[0].x.clone();
        x[i] += edge;
        let vertex = simplex.vertex(x)?;
        simplex.vertices.push(vertex);
    }
    let ending = loop {
        let highest = simplex.rank();
        let (low, high) = (simplex.vertices[simplex.lowest].height, simplex.vertices[highest].height);
        if high <= low + least_gain || low <= stopping.absolute {
            break Ending::SmallGain;
        }
        if !simplex.improve(highest, moves)? && !simplex.shrink(moves.contraction)? {
            break Ending::Stuck;
        }
        if simplex.heights > stopping.most_iterations {
            break Ending::OutOfIterations;
        }
    };
    Ok(Minimum {
        best: simplex.vertices.swap_remove(simplex.lowest),
        heights: simplex.heights,
        gradients: None,
        ending,
    })
}

struct Simplex<'a, S> {
    surface: &'a mut S,
    vertices: Vec<Spot>,
    heights: usize,
    lowest: usize,
    /// The total distance from the lowest vertex when the simplex last shrank.
    size: f64,
}

fn blend(a: &[f64], a_weight: f64, b: &[f64], b_weight: f64) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a_weight * a + b_weight * b).collect()
}

impl<S: Surface> Simplex<'_, S> {
    fn vertex(&mut self, x: Vec<f64>) -> Result<Spot, S::Error> {
        self.heights += 1;
        let Spot { x, height } = Spot::on(self.surface, x)?;
        Ok(Spot { x, height: if height.is_finite() { height } else { WALL } })
    }

    /// Finds the lowest vertex, and gives the highest.
    fn rank(&mut self) -> usize {
        let (height, all) = (|i: usize| self.vertices[i].height, 0..self.vertices.len());
        let highest = all.clone().fold(self.lowest, |best, i| if height(i) > height(best) { i } else { best });
        self.lowest = all.fold(self.lowest, |best, i| if height(i) < height(best) { i } else { best });
        highest
    }

    /// Tries to replace the highest vertex by one on its line through the others.
    fn improve(&mut self, highest: usize, moves: Moves) -> Result<bool, S::Error> {
        let Spot { x: worst, height: high } = self.vertices[highest].clone();
        let others = |i: usize| self.vertices.iter().fold(-worst[i], |sum, vertex| sum + vertex.x[i]);
        let centre: Vec<f64> = (0..worst.len()).map(|i| others(i) / worst.len() as f64).collect();
        let reflected = self.vertex(blend(&centre, 1.0 + moves.reflection, &worst, -moves.reflection))?;
        if reflected.height < self.vertices[self.lowest].height {
            let expanded = self.vertex(blend(&reflected.x, moves.expansion, &centre, 1.0 - moves.expansion))?;
            self.vertices[highest] = if expanded.height < reflected.height { expanded } else { reflected };
            return Ok(true);
        }
        if reflected.height < high {
            self.vertices[highest] = reflected;
        }
        let contracted =
            self.vertex(blend(&self.vertices[highest].x, 1.0 - moves.contraction, &centre, moves.contraction))?;
        if contracted.height < self.vertices[highest].height {
            self.vertices[highest] = contracted;
        }
        Ok(self.vertices[highest].height < high)
    }

    /// Draws every vertex toward the lowest, unless the simplex has stopped getting smaller.
    fn shrink(&mut self, factor: f64) -> Result<bool, S::Error> {
        let (anchor, lowest) = (self.vertices[self.lowest].x.clone(), self.lowest);
        let drawn = |vertex: &Spot| super::moved(&anchor, factor, &super::difference(&vertex.x, &anchor));
        let places: Vec<Vec<f64>> = self.vertices.iter().map(drawn).collect();
        let size = places.iter().flat_map(|x| x.iter().zip(&anchor)).map(|(x, anchor)| (x - anchor).abs()).sum();
        if size >= self.size {
            return Ok(false);
        }
        self.size = size;
        for (i, x) in places.into_iter().enumerate().filter(|&(i, _)| i != lowest) {
            self.vertices[i] = self.vertex(x)?;
        }
        Ok(true)
    }
}
