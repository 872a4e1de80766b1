//! Changes to a camera's own framing: the player's field of view, and room for a menu or a timeline.

use crate::scene::{FieldOfView, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The picture takes in this many times as much, across and up.
    pub field_of_view: f32,
    /// The subject stands this far right of the middle, as a share of the half width.
    pub shift: f32,
    /// The share of the picture's height, from its foot, that the subject keeps clear of.
    pub raise: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self { field_of_view: 1.0, shift: 0.0, raise: 0.0 }
    }
}

impl Framing {
    /// It moves only the picture's edges, as a shift lens does, which leaves uprights upright.
    pub(super) fn apply(self, view: View) -> View {
        if self == Self::default() {
            return view;
        }
        let [left, right, up, down] = view.field.edges();
        let (middle, half_width) = (up.midpoint(down), (right - left) / 2.0 * self.field_of_view);
        let (top, height) = (middle + (up - middle) * self.field_of_view, (up - down) * self.field_of_view);
        let (half_width, height) = (half_width / (1.0 - self.raise), height / (1.0 - self.raise));
        let centre = left.midpoint(right) - self.shift * half_width;
        let field = FieldOfView::from_edges([centre - half_width, centre + half_width, top, top - height]);
        View { field, ..view }
    }
}
