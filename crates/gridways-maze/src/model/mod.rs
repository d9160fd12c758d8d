//! The map and its rules, and the geometry of paths. Nothing here searches or caches.

mod body;
mod costs;
pub(crate) mod direction;
mod erosion;
mod frame;
mod length;
mod map;
mod missing_ends;
mod moves;
mod prepare;
mod pricing;
mod query;
pub(crate) mod route;
mod snap;

pub use body::{Body, BodyExt};
pub use costs::{Costs, CostsExt};
pub use frame::Frame;
pub(crate) use frame::tidy;
pub(crate) use length::{Buckets, Length, Metric, WholeLength};
pub(crate) use map::{Edit, Map};
pub use missing_ends::MissingEnds;
pub use moves::{CutCorners, Moves};
pub use prepare::Prepare;
pub(crate) use pricing::Pricing;
pub use pricing::StepCost;
pub(crate) use query::Ends;
pub use query::{Query, QueryExt};
pub use snap::Snap;
pub(crate) use snap::nearest_open;
