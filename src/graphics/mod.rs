//! Coordinates, a display list, and its renderers. It never sees an R value.
