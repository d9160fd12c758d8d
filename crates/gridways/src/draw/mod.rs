//! Answers in; text, SVG, PNG or GIF out.
