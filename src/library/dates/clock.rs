//! The present moment.

use crate::library::prelude::*;

builtins! {
    /// The date and time now.
    ///
    /// > started <- Sys.time()
    "Sys.time()" => |r: &mut Interpreter| Ok(Value::from(r.host.now()).with_class(&["POSIXct", "POSIXt"]));
}
