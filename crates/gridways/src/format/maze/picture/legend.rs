//! What the options say about a picture's colours.

use gridways_core::internal::ErrorExt;

use super::colour::ColourName;
use crate::Error;
use crate::format::maze::legend::Meaning;
use crate::format::maze::options::MazeOptions;

/// A colour that an option names.
pub(super) struct Named {
    pub(super) colour: ColourName,
    pub(super) meaning: Meaning,
    /// The name as it was typed.
    pub(super) text: String,
}

impl Named {
    pub(super) fn is_end(&self) -> bool {
        matches!(self.meaning, Meaning::Start | Meaning::Goal)
    }
}

#[derive(Default)]
pub(super) struct Legend {
    pub(super) named: Vec<Named>,
    /// Set by naming 0, which stands for the dark tone, or 1, which stands for the light one.
    pub(super) is_light_wall: Option<bool>,
    /// Set by naming `other`, which stands for every colour that is not named.
    pub(super) is_other_open: Option<bool>,
    pub(super) threshold: Option<u8>,
}

impl Legend {
    pub(super) fn new(options: &MazeOptions) -> Result<Self, Error> {
        let no_costs = || {
            Error::conflict(
                "a picture holds walls and floor, not costs; save its levels as .npy to use them as costs",
            )
        };
        if options.costs {
            return Err(no_costs());
        }
        let mut legend = Self { threshold: options.threshold, ..Self::default() };
        for (name, meaning) in &options.legend {
            match (*meaning, name.as_str()) {
                (Meaning::Cost(_), _) => return Err(no_costs()),
                (Meaning::Wall | Meaning::Open, "0" | "1") => {
                    let is_light_wall = (*meaning == Meaning::Wall) == (name == "1");
                    if legend.is_light_wall.replace(is_light_wall) == Some(!is_light_wall) {
                        return Err(Error::conflict(
                            "one tone of a picture is wall and the other is floor; give either <<wall=0>> or <<wall=1>>",
                        ));
                    }
                }
                (Meaning::Wall | Meaning::Open, "other") => {
                    legend.is_other_open = Some(*meaning == Meaning::Open);
                }
                (meaning, _) => legend.named.push(Named {
                    colour: ColourName::parse(name)?,
                    meaning,
                    text: name.clone(),
                }),
            }
        }
        if legend.is_other_open.is_some() && legend.threshold.is_some() {
            return Err(Error::conflict(
                "<<threshold>> and 'other' both say what the unnamed colours are; give only one",
            ));
        }
        Ok(legend)
    }
}
