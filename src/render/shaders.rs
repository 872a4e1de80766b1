//! The WGSL in `shaders/`, compiled into the binary.

#[derive(Clone, Copy, Debug)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
}

/// WGSL has no imports, so a shader of the world pass is `common.wgsl` followed by its own file.
macro_rules! world_shader {
    ($name:literal) => {
        Shader {
            name: $name,
            source: concat!(
                include_str!("../../shaders/common.wgsl"),
                include_str!(concat!("../../shaders/", $name))
            ),
        }
    };
}

pub const LANTERN: Shader = world_shader!("lantern.wgsl");
pub const SKY: Shader = world_shader!("sky.wgsl");
pub const SOLID: Shader = world_shader!("solid.wgsl");
pub const STROKE: Shader = world_shader!("stroke.wgsl");
pub const POST: Shader = Shader { name: "post.wgsl", source: include_str!("../../shaders/post.wgsl") };

pub const ALL: [Shader; 5] = [LANTERN, SKY, SOLID, STROKE, POST];

impl Shader {
    pub(super) fn compile(self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source.into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}
