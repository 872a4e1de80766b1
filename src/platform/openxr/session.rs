//! A real headset: an OpenXR session, its spaces, and the calls of one frame.

use openxr::{self as xr, ViewStateFlags};

use super::controllers::Controllers;
use super::display::Display;
use super::headset::{Headset, SessionCommand, SessionEvent};
use super::{Error, Runtime, raw};
use crate::platform::headset::haptics::Pulse;
use crate::platform::headset::input::{HeadsetInput, TrackedPose};
use crate::platform::headset::{Picture, panel};
use crate::render::{Quality, Stereo};

const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;
/// How long to wait for the STAGE space to become locatable, ns.
const STAGE_TIMEOUT: i64 = 1_000_000_000;

/// Overrides from the command line.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    /// The initial quality. Each [`Picture`] then sets its own.
    pub quality: Option<Quality>,
    /// A pass for each eye, even if the device has multiview.
    pub two_passes: bool,
}

/// Its fields are dropped in order: the pictures, the session, then the device, and the runtime last.
pub struct Session {
    display: Display,
    controllers: Controllers,
    head: xr::Space,
    floor: xr::Space,
    /// While `floor` is STAGE, the LOCAL space to fall back to.
    fallback: Option<xr::Space>,
    /// Since when the head has been locatable in LOCAL but not in STAGE.
    stage_missing_since: Option<xr::Time>,
    blend_mode: xr::EnvironmentBlendMode,
    /// The current frame's predicted display time.
    display_time: xr::Time,
    /// When a recentring that has been announced takes effect.
    recentres_at: Option<xr::Time>,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    runtime: Runtime,
}

impl Session {
    pub fn open(runtime: Runtime, render: RenderOptions) -> Result<Self, Error> {
        let features = if render.two_passes { wgpu::Features::empty() } else { Stereo::MULTIVIEW };
        let (gpu, (session, waiter, stream)) = raw::open(&runtime, features)?;
        let Runtime { instance, system } = &runtime;
        let eye = instance.enumerate_view_configuration_views(*system, STEREO)?.first().copied();
        let blend_modes = instance.enumerate_environment_blend_modes(*system, STEREO)?;
        // A see-through headset cannot hide the room, and gets its own first choice.
        let blend_mode = blend_modes.into_iter().min_by_key(|&mode| mode != xr::EnvironmentBlendMode::OPAQUE);

        let space = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        let local = space(xr::ReferenceSpaceType::LOCAL)?;
        let has_stage = session.enumerate_reference_spaces()?.contains(&xr::ReferenceSpaceType::STAGE);
        let (floor, fallback) =
            if has_stage { (space(xr::ReferenceSpaceType::STAGE)?, Some(local)) } else { (local, None) };
        Ok(Self {
            display: Display::new(&session, gpu, eye.ok_or(Error::NoHeadset)?, render.quality)?,
            controllers: Controllers::attach(&session)?,
            head: space(xr::ReferenceSpaceType::VIEW)?,
            floor,
            fallback,
            stage_missing_since: None,
            blend_mode: blend_mode.ok_or(Error::NoHeadset)?,
            display_time: xr::Time::from_nanos(0),
            recentres_at: None,
            waiter,
            stream,
            session,
            runtime,
        })
    }

    /// A runtime may list STAGE and never locate anything in it, as when no boundary has been set up. LOCAL is then
    /// used for the rest of the session.
    fn locate_head(&mut self) -> Result<TrackedPose, Error> {
        let time = self.display_time;
        let head = TrackedPose::from(self.head.locate(&self.floor, time)?);
        let in_local = match &self.fallback {
            Some(local) if head.estimate.is_none() => self.head.locate(local, time)?.into(),
            _ => TrackedPose::default(),
        };
        self.stage_missing_since = in_local.estimate.map(|_| self.stage_missing_since.unwrap_or(time));
        let is_overdue =
            self.stage_missing_since.is_some_and(|since| (time - since).as_nanos() > STAGE_TIMEOUT);
        let Some(local) = self.fallback.take_if(|_| is_overdue) else { return Ok(head) };
        tracing::info!("the runtime cannot locate its floor, so the eyes are put at a standard height");
        (self.floor, self.recentres_at) = (local, Some(time));
        Ok(in_local)
    }

    /// The eyes' predicted poses for this frame, if they are valid.
    fn locate_eyes(&self) -> Result<Option<[xr::View; 2]>, Error> {
        let (flags, views) = self.session.locate_views(STEREO, self.display_time, &self.floor)?;
        let valid = flags.contains(ViewStateFlags::ORIENTATION_VALID | ViewStateFlags::POSITION_VALID);
        Ok(views.try_into().ok().filter(|_| valid))
    }

    fn show(&mut self, mut picture: Picture) -> Result<(), Error> {
        // Everything that does not depend on the head comes first, so that its pose is as fresh as can be.
        let panel_pose = self.display.prepare(&self.session, &mut picture)?;
        let Some(eyes) = self.locate_eyes()? else { return self.end_frame(None) };
        self.display.draw_eyes(&picture, &eyes)?;

        let depths = [0, 1].map(|index| self.display.depth(index));
        let views = [0, 1].map(|index| {
            let xr::View { pose, fov } = eyes[index];
            let view = xr::CompositionLayerProjectionView::new()
                .pose(pose)
                .fov(fov)
                .sub_image(self.display.eye(index));
            match &depths[index] {
                Some(depth) => depth.attach_to(view),
                None => view,
            }
        });
        let world = xr::CompositionLayerProjection::new().space(&self.floor).views(&views);
        let panel = panel_pose.map(|pose| {
            xr::CompositionLayerQuad::new()
                .layer_flags(xr::CompositionLayerFlags::BLEND_TEXTURE_SOURCE_ALPHA)
                .space(&self.floor)
                .eye_visibility(xr::EyeVisibility::BOTH)
                .sub_image(self.display.panel())
                .pose(pose.into())
                .size(xr::Extent2Df { width: panel::SIZE.x, height: panel::SIZE.y })
        });
        let layers: Vec<_> = std::iter::once(&*world).chain(panel.as_deref()).collect();
        Ok(self.stream.end(self.display_time, self.blend_mode, &layers)?)
    }
}

impl Headset for Session {
    fn poll_event(&mut self) -> Result<Option<SessionEvent>, Error> {
        if self.recentres_at.take_if(|time| time.as_nanos() <= self.display_time.as_nanos()).is_some() {
            return Ok(Some(SessionEvent::Recentred));
        }
        let mut buffer = xr::EventDataBuffer::new();
        while let Some(event) = self.runtime.instance.poll_event(&mut buffer)? {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    return Ok(Some(SessionEvent::State(change.state())));
                }
                xr::Event::InstanceLossPending(_) => return Ok(Some(SessionEvent::InstanceLost)),
                xr::Event::UserPresenceChangedEXT(change) => {
                    return Ok(Some(if change.is_user_present() {
                        SessionEvent::PutOn
                    } else {
                        SessionEvent::TakenOff
                    }));
                }
                xr::Event::ReferenceSpaceChangePending(change) => {
                    // It is reported now, to pause before any pose jumps, and again once poses are in the new space.
                    self.recentres_at = Some(change.change_time());
                    return Ok(Some(SessionEvent::Recentred));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn execute(&mut self, command: SessionCommand) -> Result<(), Error> {
        match command {
            SessionCommand::Begin => _ = self.session.begin(STEREO)?,
            SessionCommand::End => _ = self.session.end()?,
            SessionCommand::RequestExit => self.session.request_exit()?,
        }
        Ok(())
    }

    fn panel_pixels(&self) -> [u32; 2] {
        self.display.panel_pixels()
    }

    fn usual_quality(&self) -> Quality {
        self.display.usual_quality
    }

    fn begin_frame(&mut self) -> Result<HeadsetInput, Error> {
        let frame = self.waiter.wait()?;
        self.stream.begin()?;
        self.display_time = frame.predicted_display_time;
        let head = self.locate_head()?;
        Ok(HeadsetInput {
            time: self.display_time.as_nanos() as f64 * 1e-9,
            visible: frame.should_render,
            has_floor: self.fallback.is_some(),
            head,
            hands: self.controllers.read(&self.floor, self.display_time)?,
        })
    }

    fn end_frame(&mut self, picture: Option<Picture>) -> Result<(), Error> {
        let ended = match picture {
            Some(picture) => self.display.watch.clone().guard(|| self.show(picture))?,
            None => self.stream.end(self.display_time, self.blend_mode, &[]).map_err(Error::from),
        };
        // The runtime uses our device too. If it is the first to find it lost, it names no cause.
        if ended.as_ref().is_err_and(|error| !error.is_transient()) {
            self.display.check_device()?;
        }
        ended
    }

    fn vibrate(&mut self, hand: usize, pulse: Pulse) -> Result<(), Error> {
        self.controllers.vibrate(hand, pulse)
    }
}
