//! R's own file format, as section 1.8 of the R Internals manual describes it.
//!
//! A file is a header and one item. An item is a word of flags, whose low byte is its type, and then
//! its contents, all big-endian. Symbols and environments are written once and then referred to by number.

mod input;
mod read;
mod write;

pub use read::read;
pub use write::write;

/// How deeply the items of a file may be nested.
const MAX_DEPTH: usize = 1000;

/// The attribute by which a saved function is known to stand for a builtin.
const BUILTIN_NAME: &str = "rstat.builtin";

const IS_OBJECT: u32 = 1 << 8;
const HAS_ATTRIBUTES: u32 = 1 << 9;
const HAS_TAG: u32 = 1 << 10;
const IS_LATIN1: u32 = 1 << 14;
const IS_UTF8: u32 = 1 << 15;
const IS_ASCII: u32 = 1 << 18;
const IS_ACTIVE_BINDING: u32 = 1 << 27;

/// The types of item.
mod code {
    pub const SYMBOL: u8 = 1;
    pub const PAIRLIST: u8 = 2;
    pub const CLOSURE: u8 = 3;
    pub const ENVIRONMENT: u8 = 4;
    pub const PROMISE: u8 = 5;
    pub const CALL: u8 = 6;
    pub const SPECIAL: u8 = 7;
    pub const BUILTIN: u8 = 8;
    pub const STRING: u8 = 9;
    pub const LOGICAL: u8 = 10;
    pub const INTEGER: u8 = 13;
    pub const DOUBLE: u8 = 14;
    pub const COMPLEX: u8 = 15;
    pub const CHARACTER: u8 = 16;
    pub const DOTS: u8 = 17;
    pub const LIST: u8 = 19;
    pub const EXPRESSION: u8 = 20;
    pub const BYTE_CODE: u8 = 21;
    pub const POINTER: u8 = 22;
    pub const RAW: u8 = 24;
    pub const S4: u8 = 25;
    pub const COMPACT: u8 = 238;
    pub const PAIRLIST_WITH_ATTRIBUTES: u8 = 239;
    pub const CALL_WITH_ATTRIBUTES: u8 = 240;
    pub const BASE_ENVIRONMENT: u8 = 241;
    pub const EMPTY_ENVIRONMENT: u8 = 242;
    pub const SHARED_CELL_USE: u8 = 243;
    pub const SHARED_CELL: u8 = 244;
    pub const PACKAGE: u8 = 248;
    pub const NAMESPACE: u8 = 249;
    pub const BASE_NAMESPACE: u8 = 250;
    pub const MISSING: u8 = 251;
    pub const UNBOUND: u8 = 252;
    pub const GLOBAL_ENVIRONMENT: u8 = 253;
    pub const NULL: u8 = 254;
    pub const REFERENCE: u8 = 255;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Version {
    Two = 2,
    #[default]
    Three = 3,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contents {
    /// One value, from `saveRDS`.
    Object,
    /// Named values, from `save`.
    Workspace,
}
