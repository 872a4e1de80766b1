//! All of the program's `unsafe`: loading libraries, and passing Vulkan handles between OpenXR and wgpu.
//!
//! The runtime must create the Vulkan instance and device, to add the extensions that its compositor needs.
//! So we ask wgpu-hal what it would have enabled, have OpenXR create that, and hand the result back to
//! wgpu, which then owns it.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::marker::PhantomData;
use std::path::Path;

use ash::vk::{self, Handle};
use openxr as xr;
use wgpu::hal::{self, api::Vulkan};

use super::{Error, Runtime};
use crate::platform::window::swapchain::wait_for;
use crate::scene::View;

/// Every desktop adapter's first family of queues can draw, and wgpu assumes so too.
const QUEUE_FAMILY: u32 = 0;
/// The formats that we draw in, best first. With sRGB the hardware encodes once and the compositor decodes once.
const FORMATS: [(vk::Format, wgpu::TextureFormat); 2] = [
    (vk::Format::R8G8B8A8_SRGB, wgpu::TextureFormat::Rgba8UnormSrgb),
    (vk::Format::B8G8R8A8_SRGB, wgpu::TextureFormat::Bgra8UnormSrgb),
];
/// The formats that we can write depth in, best first. Reversed depth needs a float for far things.
const DEPTH_FORMATS: [(vk::Format, wgpu::TextureFormat); 2] = [
    (vk::Format::D32_SFLOAT, wgpu::TextureFormat::Depth32Float),
    (vk::Format::D16_UNORM, wgpu::TextureFormat::Depth16Unorm),
];

/// The device that draws for the headset. One thread must use it and the session, which share its queue.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// A session, with the two halves of its frame loop.
pub type Session = (xr::Session<xr::Vulkan>, xr::FrameWaiter, xr::FrameStream<xr::Vulkan>);

/// One of [`FORMATS`] or [`DEPTH_FORMATS`], as each side names it.
#[derive(Clone, Copy)]
pub struct Format {
    vulkan: u32,
    pub wgpu: wgpu::TextureFormat,
}

pub fn load(path: &Path) -> Option<xr::Entry> {
    // SAFETY: the file is an OpenXR loader, by its standard name or by the user's word.
    let loaded = unsafe { xr::Entry::load_from(path, &()) };
    loaded.inspect_err(|error| tracing::info!("{}: {error:?}", path.display())).ok()
}

/// Opens the headset's adapter with those of the `wanted` features that it has, and a session on it.
pub fn open(runtime: &Runtime, wanted: wgpu::Features) -> Result<(Gpu, Session), Error> {
    let instance = create_instance(runtime)?;
    let raw_instance = instance.shared_instance().raw_instance().handle().as_raw() as _;
    // SAFETY: the instance is alive, and this runtime made it.
    let physical_device = unsafe { runtime.instance.vulkan_graphics_device(runtime.system, raw_instance) }?;
    let adapter = instance
        .expose_adapter(vk::PhysicalDevice::from_raw(physical_device as _))
        .ok_or_else(|| no_device("wgpu cannot use it"))?;
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("headset"),
        required_features: adapter.features & wanted,
        // wgpu's default limits allow no multiview.
        required_limits: adapter.capabilities.limits.clone(),
        ..Default::default()
    };
    let opened = create_device(runtime, &adapter.adapter, &descriptor)?;
    let binding = xr::vulkan::SessionCreateInfo {
        instance: raw_instance,
        physical_device,
        device: opened.device.raw_device().handle().as_raw() as _,
        queue_family_index: QUEUE_FAMILY,
        queue_index: 0,
    };
    // SAFETY: each object was made from the one before it, and the device as `descriptor` says.
    let wrapped = unsafe {
        let instance = wgpu::Instance::from_hal::<Vulkan>(instance);
        instance.create_adapter_from_hal(adapter).create_device_from_hal(opened, &descriptor)
    };
    let (device, queue) = wrapped.map_err(no_device)?;
    let gpu = Gpu { device, queue };
    // SAFETY: the handles are `gpu`'s, and the guard keeps it alive until the session is destroyed.
    let session = unsafe {
        runtime.instance.create_session_with_guard(runtime.system, &binding, Box::new(gpu.clone()))
    }?;
    Ok((gpu, session))
}

fn create_instance(runtime: &Runtime) -> Result<hal::vulkan::Instance, Error> {
    // OpenXR demands this call before a session. Its maximum is only the newest version that was tested.
    let least =
        runtime.instance.graphics_requirements::<xr::Vulkan>(runtime.system)?.min_api_version_supported;
    // SAFETY: this loads the system's Vulkan loader, as wgpu would.
    let entry = unsafe { ash::Entry::load() }.map_err(no_device)?;
    // SAFETY: the call has no preconditions.
    let installed = unsafe { entry.try_enumerate_instance_version() }.map_err(no_device)?;
    let version = installed.unwrap_or(vk::API_VERSION_1_0).min(vk::API_VERSION_1_3);
    if version < vk::make_api_version(0, least.major().into(), least.minor().into(), 0) {
        return Err(no_device(format!("the runtime needs Vulkan {least}")));
    }
    let flags = wgpu::InstanceFlags::empty();
    let extensions = hal::vulkan::Instance::desired_extensions(&entry, version, flags).map_err(no_device)?;
    let names = pointers(&extensions);
    let application = vk::ApplicationInfo::default().application_name(c"kanto").api_version(version);
    let info =
        vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&names);
    // SAFETY: `info` and all that it points to outlive the call. wgpu is told the version and the
    // extensions that the instance was made with, and with no drop callback it becomes the only owner.
    unsafe {
        let made = runtime.instance.create_vulkan_instance(
            runtime.system,
            proc_addr_loader(&entry),
            (&raw const info).cast(),
        )?;
        let handle = vk::Instance::from_raw(made.map_err(refused)? as _);
        let raw = ash::Instance::load(entry.static_fn(), handle);
        hal::vulkan::Instance::from_raw(
            entry,
            raw,
            version,
            0,
            None,
            extensions,
            flags,
            Default::default(),
            false,
            None,
        )
        .map_err(no_device)
    }
}

fn create_device(
    runtime: &Runtime,
    adapter: &hal::vulkan::Adapter,
    descriptor: &wgpu::DeviceDescriptor,
) -> Result<hal::OpenDevice<Vulkan>, Error> {
    let wgpu::DeviceDescriptor { required_features: features, required_limits: limits, memory_hints, .. } =
        descriptor;
    let extensions = adapter.required_device_extensions(*features);
    let names = pointers(&extensions);
    let mut enabled = adapter.physical_device_features(&extensions, *features);
    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(QUEUE_FAMILY).queue_priorities(&[1.0])];
    let info = enabled.add_to_device_create(
        vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names),
    );
    let (instance, physical) = (adapter.shared_instance(), adapter.raw_physical_device().as_raw() as _);
    // SAFETY: as for the instance; the extensions, features and queue are those that wgpu asked for.
    unsafe {
        let info = (&raw const info).cast();
        let made = runtime.instance.create_vulkan_device(
            runtime.system,
            proc_addr_loader(instance.entry()),
            physical,
            info,
        )?;
        let handle = vk::Device::from_raw(made.map_err(refused)? as _);
        let raw = ash::Device::load(instance.raw_instance().fp_v1_0(), handle);
        adapter
            .device_from_raw(raw, None, &extensions, *features, limits, memory_hints, QUEUE_FAMILY, 0)
            .map_err(no_device)
    }
}

pub(crate) fn choose_format(session: &xr::Session<xr::Vulkan>) -> Result<Format, Error> {
    first_offered(session, &FORMATS)?.ok_or(Error::NoSrgb)
}

/// `None` if the runtime takes no depth, or none in a format of ours.
pub(crate) fn choose_depth_format(session: &xr::Session<xr::Vulkan>) -> Result<Option<Format>, Error> {
    let takes_depth = session.instance().exts().khr_composition_layer_depth.is_some();
    Ok(first_offered(session, &DEPTH_FORMATS)?.filter(|_| takes_depth))
}

fn first_offered(
    session: &xr::Session<xr::Vulkan>,
    wanted: &[(vk::Format, wgpu::TextureFormat)],
) -> Result<Option<Format>, Error> {
    let offered = session.enumerate_swapchain_formats()?;
    let mut formats = wanted.iter().map(|&(vulkan, wgpu)| Format { vulkan: vulkan.as_raw() as u32, wgpu });
    Ok(formats.find(|format| offered.contains(&format.vulkan)))
}

/// One eye's depth image, as `XR_KHR_composition_layer_depth` describes it. The `openxr` crate has no builder for it.
pub struct DepthLayer<'a> {
    info: xr::sys::CompositionLayerDepthInfoKHR,
    swapchain: PhantomData<&'a Swapchain>,
}

impl<'a> DepthLayer<'a> {
    pub fn new(image: xr::SwapchainSubImage<'a, xr::Vulkan>) -> Self {
        let info = xr::sys::CompositionLayerDepthInfoKHR {
            ty: xr::sys::CompositionLayerDepthInfoKHR::TYPE,
            next: std::ptr::null(),
            sub_image: image.into_raw(),
            min_depth: 0.0,
            max_depth: 1.0,
            // These are the distances at `min_depth` and at `max_depth`. Our depth is reversed, with no far plane.
            near_z: f32::INFINITY,
            far_z: View::NEAR,
        };
        Self { info, swapchain: PhantomData }
    }

    pub(crate) fn attach_to(
        &'a self,
        view: xr::CompositionLayerProjectionView<'a, xr::Vulkan>,
    ) -> xr::CompositionLayerProjectionView<'a, xr::Vulkan> {
        let raw = xr::sys::CompositionLayerProjectionView {
            next: (&raw const self.info).cast(),
            ..view.into_raw()
        };
        // SAFETY: the result borrows `self` and both swapchains, so all that it points to outlives it.
        unsafe { xr::CompositionLayerProjectionView::from_raw(raw) }
    }
}

/// An OpenXR swapchain, with its images as wgpu textures.
pub struct Swapchain {
    /// For each image, a view of each of its layers.
    images: Vec<Vec<wgpu::TextureView>>,
    handle: xr::Swapchain<xr::Vulkan>,
    size: [u32; 2],
    device: wgpu::Device,
}

impl Swapchain {
    pub fn new(
        session: &xr::Session<xr::Vulkan>,
        device: &wgpu::Device,
        format: Format,
        [width, height]: [u32; 2],
        layers: u32,
    ) -> Result<Self, Error> {
        let attachment = if format.wgpu.has_depth_aspect() {
            xr::SwapchainUsageFlags::DEPTH_STENCIL_ATTACHMENT
        } else {
            xr::SwapchainUsageFlags::COLOR_ATTACHMENT
        };
        let handle = session.create_swapchain(&xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags: attachment | xr::SwapchainUsageFlags::SAMPLED,
            format: format.vulkan,
            sample_count: 1,
            width,
            height,
            face_count: 1,
            array_size: layers,
            mip_count: 1,
        })?;
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: layers };
        // SAFETY: the images are this device's, as described, and `drop` lets go of them before `handle`.
        let wrap = |image| unsafe { borrow_image(device, vk::Image::from_raw(image), size, format.wgpu) };
        let textures: Result<Vec<_>, _> = handle.enumerate_images()?.into_iter().map(wrap).collect();
        let images = textures?.iter().map(crate::render::layer_views).collect();
        Ok(Self { images, handle, size: [width, height], device: device.clone() })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Acquires the next image for `draw`, which must submit its work and leave the layers as render targets: the
    /// runtime takes them back in that state.
    pub fn draw(&mut self, draw: impl FnOnce(&[wgpu::TextureView])) -> Result<(), Error> {
        let index = self.handle.acquire_image()?;
        self.handle.wait_image(xr::Duration::INFINITE)?;
        draw(self.images.get(index as usize).ok_or(xr::sys::Result::ERROR_INDEX_OUT_OF_RANGE)?);
        Ok(self.handle.release_image()?)
    }

    /// A whole layer of the image last drawn.
    pub(crate) fn layer(&self, index: u32) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        let extent = xr::Extent2Di { width: self.size[0] as i32, height: self.size[1] as i32 };
        let whole = xr::Rect2Di { offset: Default::default(), extent };
        xr::SwapchainSubImage::new().swapchain(&self.handle).image_array_index(index).image_rect(whole)
    }
}

impl Drop for Swapchain {
    /// wgpu destroys a view only once the GPU has done with it, and the runtime frees the images next.
    fn drop(&mut self) {
        self.images.clear();
        wait_for(&self.device);
    }
}

/// # Safety
/// `image` must be an attachment of `device` with this size and format, and must outlive the texture.
unsafe fn borrow_image(
    device: &wgpu::Device,
    image: vk::Image,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
) -> Result<wgpu::Texture, Error> {
    let (label, dimension) = (Some("headset"), wgpu::TextureDimension::D2);
    let for_hal = hal::TextureDescriptor {
        label,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: if format.has_depth_aspect() {
            wgpu::TextureUses::DEPTH_STENCIL_WRITE
        } else {
            wgpu::TextureUses::COLOR_TARGET
        },
        memory_flags: hal::MemoryFlags::empty(),
        view_formats: Vec::new(),
    };
    let for_wgpu = wgpu::TextureDescriptor {
        label,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    // Given a callback, wgpu leaves the image for its owner to destroy.
    let leave: hal::DropCallback = Box::new(|| ());
    // SAFETY: the caller's promise. Whatever the image holds may be discarded: every frame clears it.
    unsafe {
        let vulkan = device.as_hal::<Vulkan>().ok_or_else(|| no_device("it is not Vulkan's"))?;
        let texture =
            vulkan.texture_from_raw(image, &for_hal, Some(leave), hal::vulkan::TextureMemory::External);
        Ok(device.create_texture_from_hal::<Vulkan>(texture, &for_wgpu, wgpu::TextureUses::UNINITIALIZED))
    }
}

/// `vkGetInstanceProcAddr`, in OpenXR's spelling.
fn proc_addr_loader(entry: &ash::Entry) -> xr::sys::platform::VkGetInstanceProcAddr {
    let function: vk::PFN_vkGetInstanceProcAddr = entry.static_fn().get_instance_proc_addr;
    // SAFETY: both crates declare the same C function, each with its own name for the handle.
    unsafe { std::mem::transmute(function) }
}

fn pointers(names: &[&'static CStr]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

fn refused(code: i32) -> Error {
    no_device(vk::Result::from_raw(code))
}

fn no_device(reason: impl Display) -> Error {
    Error::NoDevice(reason.to_string())
}
