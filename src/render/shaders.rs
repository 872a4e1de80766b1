//! The WGSL in `shaders/`, compiled into the binary.

#[derive(Clone, Copy, Debug)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
}

/// WGSL has no imports, so a shader of the world pass is `common.wgsl`, a way to find the eye, any files that
/// it shares, and its own. This gives the shader for one eye and the shader for two.
macro_rules! world_shader {
    ($name:literal $(, $shared:literal)*) => {
        [world_shader!($name after "one_eye.wgsl" $($shared)*), world_shader!($name after "two_eyes.wgsl" $($shared)*)]
    };
    ($name:literal after $($file:literal)*) => {
        Shader {
            name: $name,
            source: concat!(
                include_str!("../../shaders/common.wgsl"),
                $(include_str!(concat!("../../shaders/", $file)),)*
                include_str!(concat!("../../shaders/", $name))
            ),
        }
    };
}

pub(crate) const WORLD: [[Shader; 2]; 7] = [
    world_shader!("impostor.wgsl", "paper.wgsl"),
    world_shader!("lantern.wgsl", "paper.wgsl"),
    world_shader!("scenery.wgsl"),
    world_shader!("sky.wgsl"),
    world_shader!("solid.wgsl", "skin.wgsl"),
    world_shader!("stroke.wgsl"),
    world_shader!("comfort_mask.wgsl"),
];

pub(crate) const SHADOW: Shader = world_shader!("shadow.wgsl" after "skin.wgsl");

macro_rules! post_shader {
    ($prelude:literal) => {
        Shader {
            name: "post.wgsl",
            source: concat!(
                include_str!(concat!("../../shaders/", $prelude)),
                include_str!("../../shaders/post.wgsl")
            ),
        }
    };
}

/// Likewise for one eye and for two.
pub(crate) const POST: [Shader; 2] = [post_shader!("one_layer.wgsl"), post_shader!("two_layers.wgsl")];

pub(crate) const DEPTH: Shader =
    Shader { name: "depth.wgsl", source: include_str!("../../shaders/depth.wgsl") };

pub(crate) const COMPOSITOR: Shader =
    Shader { name: "compositor.wgsl", source: include_str!("../../shaders/compositor.wgsl") };

pub fn all() -> impl Iterator<Item = Shader> {
    WORLD.into_iter().flatten().chain(POST).chain([DEPTH, SHADOW, COMPOSITOR])
}

impl Shader {
    pub(super) fn compile(self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source.into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}
