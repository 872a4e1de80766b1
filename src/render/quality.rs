//! The three levels of quality, and the settings of each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// For software renderers.
    Low,
    /// For integrated GPUs.
    Medium,
    High,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub(crate) fn for_adapter(adapter: &wgpu::AdapterInfo) -> Self {
        match adapter.device_type {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    /// The name in settings and on the command line.
    pub fn key(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }

    /// MSAA samples. Every adapter supports 1 and 4.
    pub(super) fn samples(self) -> u32 {
        [1, 4, 4][self as usize]
    }

    pub(super) fn shadow_map_side(self) -> u32 {
        [1024, 2048, 2048][self as usize]
    }

    /// The anisotropic filtering level. It is off on a software renderer: Mesa's visits every texel of a
    /// footprint, and takes minutes over a road seen edge-on.
    pub(super) fn anisotropy(self, adapter: &wgpu::AdapterInfo) -> u16 {
        if adapter.device_type == wgpu::DeviceType::Cpu { 1 } else { [1, 4, 16][self as usize] }
    }

    /// Whether the shaders filter anisotropically themselves, so that a film is as sharp on any adapter.
    pub(super) fn sharpens(self, adapter: &wgpu::AdapterInfo) -> bool {
        self == Self::High && self.anisotropy(adapter) == 1
    }

    /// The size at which a picture is drawn before it is stretched to `size`.
    pub(super) fn drawing_size(self, size: [u32; 2]) -> [u32; 2] {
        let most_pixels = [960.0 * 540.0, 2560.0 * 1440.0, f32::INFINITY][self as usize];
        let scale = (most_pixels / (size[0] as f32 * size[1] as f32)).sqrt().min(1.0);
        size.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }
}
