//! Whether two cells are connected, without finding a shortest path.

pub(crate) mod backtrack;
pub(crate) mod flood;
pub(crate) mod union_find;
