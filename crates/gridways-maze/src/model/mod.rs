//! What a question is about: the maze, its rules and costs, and the geometry of paths.

mod agents;
pub(crate) mod body;
pub(crate) mod costs;
pub(crate) mod direction;
mod erosion;
pub(crate) mod frame;
pub(crate) mod length;
pub(crate) mod maze;
pub(crate) mod missing_ends;
pub(crate) mod moves;
pub(crate) mod pricing;
pub(crate) mod query;
pub(crate) mod route;
