//! Pictures in a terminal.

/// What to write to show the picture, if the terminal can.
pub fn escape_sequence(_png: &[u8], _rgba: &[u8], _width: u32, _height: u32) -> Option<String> {
    None
}
