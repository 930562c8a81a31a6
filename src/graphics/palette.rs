//! Named colour schemes. Most are paths through hue, chroma and luminance (Zeileis and others, 2020).

use super::Colour;
use super::colour_space::from_hcl;

/// A line of `assets/palettes.txt`, whose head explains the forms of `definition`.
#[derive(Clone, Copy, Debug)]
pub struct Scheme {
    pub name: &'static str,
    pub kind: &'static str,
    definition: &'static str,
}

impl Scheme {
    pub fn all() -> impl Iterator<Item = Scheme> {
        include_str!("../../assets/palettes.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
            let mut fields = line.splitn(3, '|');
            Some(Scheme { name: fields.next()?, kind: fields.next()?, definition: fields.next()? })
        })
    }

    /// A fixed set has no more than it lists.
    pub fn colours(self, count: usize) -> Vec<Colour> {
        if self.kind == "fixed" {
            return self.definition.split(' ').filter_map(Colour::parse).take(count).collect();
        }
        let numbers = |part: &str| part.split(' ').filter_map(|number| number.parse().ok()).collect();
        let paths: Vec<Vec<f64>> = self.definition.split('|').map(numbers).collect();
        let share = |i: usize| i as f64 / (count.max(2) - 1) as f64;
        let intensities = |i: usize| match (&paths[..], &paths[0][..]) {
            (_, &[hue, chroma, luminance]) => from_hcl(hue + 360.0 * i as f64 / count as f64, chroma, luminance),
            (_, &[first, last, chroma, luminance]) => from_hcl(first + (last - first) * share(i), chroma, luminance),
            ([left, _], _) if count == 1 => along(left, 0.0),
            ([left, right], _) => along(if share(i) <= 0.5 { left } else { right }, (1.0 - 2.0 * share(i)).abs()),
            (_, path) => along(path, 1.0 - share(i)),
        };
        (0..count).map(|i| Colour::from_intensities(intensities(i))).collect()
    }
}

/// The colour at a `strength` from 0, the pale end of a path, to 1.
fn along(path: &[f64], strength: f64) -> [f64; 3] {
    let &[hue, pale_hue, chroma, pale_chroma, luminance, pale_luminance, chroma_power, luminance_power, ref peak @ ..] =
        path
    else {
        return [0.0; 3];
    };
    let (between, share) = (|from: f64, to: f64, share: f64| from + (to - from) * share, strength.powf(chroma_power));
    let chroma = peak.first().map_or(between(pale_chroma, chroma, share), |&peak| {
        let (rise, fall) = ((peak - pale_chroma).abs(), (peak - chroma).abs());
        let turn = rise / (rise + fall);
        if share < turn || fall == 0.0 {
            between(pale_chroma, peak, share / turn)
        } else {
            between(peak, chroma, (share - turn) / (1.0 - turn))
        }
    });
    from_hcl(
        between(pale_hue, hue, strength),
        chroma,
        between(pale_luminance, luminance, strength.powf(luminance_power)),
    )
}
