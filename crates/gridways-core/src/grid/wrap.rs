use crate::internal::named;

/// Which edges of a board are joined, making it a cylinder or a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The last row touches the first.
    Rows,
    /// The last column touches the first.
    Cols,
    /// Both, which makes a torus.
    Both,
}

named!(Wrap, "wrap", {
    Rows => "rows",
    Cols => "cols",
    Both => "both",
});

impl Wrap {
    /// Whether the last row touches the first.
    pub const fn joins_rows(self) -> bool {
        !matches!(self, Self::Cols)
    }

    /// Whether the last column touches the first.
    pub const fn joins_cols(self) -> bool {
        !matches!(self, Self::Rows)
    }
}
