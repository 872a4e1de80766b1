//! Giving a job another button.
//!
//! Buttons are only ever exchanged, so every job keeps one and no two jobs on a screen share one. The menus'
//! buttons, and those that open a menu, never change: nobody can lock himself out.

use super::{Action, Bindings, Button, Device, Direction, LabAction, Table, ViewerAction};
use crate::sim::technique::Technique;

/// Something that a button can be given to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bindable {
    Steer(Direction),
    Play(Action),
    Viewer(ViewerAction),
}

impl Bindable {
    /// With their names in the settings. Steering is first, since a change to it may move any other.
    pub const ALL: [(Self, &str); 31] = [
        (Self::Steer(Direction::Up), "forward"),
        (Self::Steer(Direction::Down), "back"),
        (Self::Steer(Direction::Left), "left"),
        (Self::Steer(Direction::Right), "right"),
        (Self::Play(Action::Technique(Technique::Hand)), "hand"),
        (Self::Play(Action::Technique(Technique::Forehead)), "forehead"),
        (Self::Play(Action::Technique(Technique::Shoulder)), "shoulder"),
        (Self::Play(Action::Technique(Technique::Hip)), "hip"),
        (Self::Play(Action::Technique(Technique::Nagashi)), "nagashi"),
        (Self::Play(Action::AddExtension), "extend"),
        (Self::Play(Action::Retry), "retry"),
        (Self::Play(Action::NextCamera), "camera"),
        (Self::Play(Action::LookUp), "look_up"),
        (Self::Play(Action::Watch), "watch"),
        (Self::Play(Action::ToggleLab), "lab"),
        (Self::Play(Action::Lab(LabAction::Freeze)), "lab_freeze"),
        (Self::Play(Action::Lab(LabAction::Step)), "lab_step"),
        (Self::Play(Action::Lab(LabAction::NextSpeed)), "lab_speed"),
        (Self::Play(Action::Lab(LabAction::NextExhibit)), "lab_view"),
        (Self::Viewer(ViewerAction::PlayOrPause), "replay_play"),
        (Self::Viewer(ViewerAction::StepBack), "replay_step_back"),
        (Self::Viewer(ViewerAction::StepForward), "replay_step_forward"),
        (Self::Viewer(ViewerAction::PreviousMark), "replay_previous_mark"),
        (Self::Viewer(ViewerAction::NextMark), "replay_next_mark"),
        (Self::Viewer(ViewerAction::Slower), "replay_slower"),
        (Self::Viewer(ViewerAction::Faster), "replay_faster"),
        (Self::Viewer(ViewerAction::ToggleLoop), "replay_loop"),
        (Self::Viewer(ViewerAction::NextCamera), "replay_camera"),
        (Self::Viewer(ViewerAction::ToggleLab), "replay_lab"),
        (Self::Viewer(ViewerAction::TakeOver), "replay_take_over"),
        (Self::Viewer(ViewerAction::Export), "replay_export"),
    ];

    /// A pad steers with its stick, and a headset's runtime has its own rebinding.
    pub fn suits(self, device: Device) -> bool {
        device == Device::Keyboard || device == Device::Pad && !matches!(self, Self::Steer(_))
    }
}

impl Bindings {
    pub fn button(&self, job: Bindable, device: Device) -> Option<Button> {
        match job {
            Bindable::Steer(direction) => self.steer.button(direction, device),
            Bindable::Play(action) => self.play.button(action, device),
            Bindable::Viewer(action) => self.viewer.button(action, device),
        }
    }

    /// Gives `job` the button, and whatever had that button the job's old one. Returns whether it could.
    #[must_use]
    pub fn rebind(&mut self, job: Bindable, new: Button) -> bool {
        let opens_menu = match job {
            Bindable::Viewer(_) => self.viewer.meaning(new) == Some(ViewerAction::Menu),
            _ => self.play.meaning(new) == Some(Action::Pause),
        };
        let may_be_bound = job.suits(new.device()) && new.name().is_some() && !opens_menu;
        let Some(old) = self.button(job, new.device()).filter(|_| may_be_bound) else { return false };
        // The steering keys serve on both screens.
        let steers = [old, new].into_iter().any(|button| self.steer.meaning(button).is_some());
        self.steer.exchange(old, new);
        if steers || matches!(job, Bindable::Play(_)) {
            self.play.exchange(old, new);
        }
        if steers || matches!(job, Bindable::Viewer(_)) {
            self.viewer.exchange(old, new);
        }
        true
    }
}

impl<T> Table<T> {
    fn exchange(&mut self, one: Button, other: Button) {
        for (button, _) in self.0.iter_mut().filter(|(button, _)| [one, other].contains(button)) {
            *button = if *button == one { other } else { one };
        }
    }
}
