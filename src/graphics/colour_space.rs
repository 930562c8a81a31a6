//! Conversions between sRGB and other colour spaces. Intensities run from 0 to 1.

/// The hexcone model of Smith (1978).
pub fn from_hsv(hue: f64, saturation: f64, value: f64) -> [f64; 3] {
    let sixths = (hue * 6.0).rem_euclid(6.0);
    let low = value * (1.0 - saturation);
    let falling = value * (1.0 - saturation * sixths.fract());
    let rising = value * (1.0 - saturation * (1.0 - sixths.fract()));
    match sixths as u8 {
        0 => [value, rising, low],
        1 => [falling, value, low],
        2 => [low, value, rising],
        3 => [low, falling, value],
        4 => [rising, low, value],
        _ => [value, low, falling],
    }
}

pub fn to_hsv([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let value = red.max(green).max(blue);
    let spread = value - red.min(green).min(blue);
    let sixths = match value {
        _ if spread == 0.0 => return [0.0, 0.0, value],
        _ if value == red => (green - blue) / spread,
        _ if value == green => 2.0 + (blue - red) / spread,
        _ => 4.0 + (red - green) / spread,
    };
    [(sixths / 6.0).rem_euclid(1.0), spread / value, value]
}

/// CIE L*u*v* in polar form, under D65. The result may lie outside the gamut.
pub fn from_hcl(hue: f64, chroma: f64, luminance: f64) -> [f64; 3] {
    const WHITE_U: f64 = 0.1978398;
    const WHITE_V: f64 = 0.4683363;
    const FROM_XYZ: [[f64; 3]; 3] =
        [[3.240479, -1.537150, -0.498535], [-0.969256, 1.875992, 0.041556], [0.055648, -0.204043, 1.057311]];
    if luminance <= 0.0 {
        return [0.0; 3];
    }
    let (sin, cos) = hue.to_radians().sin_cos();
    let (u, v) = (chroma * cos / (13.0 * luminance) + WHITE_U, chroma * sin / (13.0 * luminance) + WHITE_V);
    let y = if luminance > 8.0 { ((luminance + 16.0) / 116.0).powi(3) } else { luminance / 903.3 };
    let (x, z) = (y * 9.0 * u / (4.0 * v), y * (12.0 - 3.0 * u - 20.0 * v) / (4.0 * v));
    FROM_XYZ.map(|[a, b, c]| gamma_encoded(a * x + b * y + c * z))
}

fn gamma_encoded(linear: f64) -> f64 {
    if linear > 0.00304 { 1.055 * linear.powf(1.0 / 2.4) - 0.055 } else { 12.92 * linear }
}
