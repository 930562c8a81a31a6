//! The points that a smoother or an interpolant goes through.

use crate::library::prelude::*;
use crate::stats::sum::mean;

pub struct Points {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

impl Points {
    /// From two vectors, or from anything else that `plot` would take.
    pub fn read(r: &mut Interpreter, x: Value, y: Option<Value>) -> Result<Points> {
        let (x, y) = match y {
            Some(y) if x.is_atomic() => (x, y),
            y => {
                let both = r.call_base("xy.coords", vec![x.into(), Value::from(y).into()])?;
                (both.field("x").cloned().into(), both.field("y").cloned().into())
            }
        };
        if x.len() != y.len() {
            return Err(error!("'x' and 'y' lengths differ").help(format!(
                "`x` has {} values and `y` has {}",
                x.len(),
                y.len()
            )));
        }
        Ok(Points { x: x.into_elements()?, y: y.into_elements()? })
    }

    /// In ascending order of `x`, with one point for each `x`, as the `ties` argument says.
    pub fn distinct(self, r: &mut Interpreter, ties: Option<Value>, drops_missing: bool) -> Result<Points> {
        let is_kept = |&(x, y): &(f64, f64)| !(x.is_nan() || drops_missing && y.is_nan());
        let mut pairs: Vec<(f64, f64)> = self.x.into_iter().zip(self.y).filter(is_kept).collect();
        let merge = ties.as_ref().map(|ties| if ties.is_list() { ties.item(1) } else { ties.clone() });
        if merge.as_ref().and_then(Value::as_str) == Some("ordered") {
            let (x, y) = pairs.into_iter().unzip();
            return Ok(Points { x, y });
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let merge = merge.map(|merge| r.function(&merge)).transpose()?;
        let mut distinct = Points { x: Vec::new(), y: Vec::new() };
        for tied in pairs.chunk_by(|a, b| a.0 == b.0) {
            let heights = || tied.iter().map(|&(_, y)| y).collect::<Vec<f64>>();
            distinct.x.push(tied[0].0);
            distinct.y.push(match &merge {
                _ if tied.len() == 1 => tied[0].1,
                Some(merge) => f64::from_value(r.call(merge, vec![Value::from(heights()).into()])?, "ties")?,
                None => mean(&heights()),
            });
        }
        if merge.is_none() && distinct.x.len() < pairs.len() {
            warn("collapsing to unique 'x' values");
        }
        Ok(distinct)
    }
}

impl From<Points> for Value {
    fn from(points: Points) -> Value {
        Value::record([("x", points.x.into()), ("y", points.y.into())])
    }
}
