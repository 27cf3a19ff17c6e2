//! `pocketjs-core`, the contract's reference, as an engine for op scripts.

use pocketjs_core::Ui;
use pocketjs_core::spec::{self, prop};
use std::fmt;
use wobble_contracts::Surface;
use wobble_contracts::wire::EVENT_WORDS;
use wobble_op_script::Engine;

/// The reference, with both of its surfaces.
pub struct Reference {
    ui: Ui,
    roots: [i32; 2],
}

impl Default for Reference {
    fn default() -> Self {
        let mut ui = Ui::new();
        let [width, height] = Surface::Auxiliary.screen_size().map(f32::from);
        Self { roots: [spec::ROOT_ID, ui.create_auxiliary_surface(width, height)], ui }
    }
}

impl fmt::Debug for Reference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reference").finish_non_exhaustive()
    }
}

impl Engine for Reference {
    fn set_rate(&mut self, rate: u32) -> Result<(), String> {
        self.ui.set_tick_rate(rate).then_some(()).ok_or_else(|| format!("{rate} is refused"))
    }

    fn tick(&mut self) {
        self.ui.tick();
    }

    fn create_node(&mut self) -> u32 {
        let node = self.ui.create_node(0);
        self.ui.set_prop(node, prop::POS_TYPE, (spec::PosType::Absolute as u32).into());
        node as u32
    }

    fn place_node(&mut self, node: u32, surface: Surface, [x, y, width, height]: [f32; 4]) {
        let node = node as i32;
        self.ui.set_prop(node, prop::INSET_L, x.into());
        self.ui.set_prop(node, prop::INSET_T, y.into());
        self.ui.set_prop(node, prop::WIDTH, width.into());
        self.ui.set_prop(node, prop::HEIGHT, height.into());
        self.ui.insert_before(self.roots[surface as usize], node, 0);
    }

    fn remove_node(&mut self, node: u32) {
        self.ui.destroy_node(node as i32);
    }

    fn pose(&self, node: u32) -> Option<[f32; 8]> {
        use prop::{OPACITY, ORIGIN_Y, ROTATE, SCALE_X, SCALE_Y, SKEW_X, TRANSLATE_X, TRANSLATE_Y};
        let style = self.ui.resolved_style(node as i32)?;
        let props = [TRANSLATE_X, TRANSLATE_Y, ROTATE, SKEW_X, SCALE_X, SCALE_Y, ORIGIN_Y, OPACITY];
        Some(props.map(|prop| f32::from_bits(style.get_bits(prop))))
    }

    fn create(&mut self, kind: u32, params: &[f64]) -> u32 {
        self.ui.physics_create(kind, params) as u32
    }

    fn apply(&mut self, records: &[f64]) {
        self.ui.physics_apply(records);
    }

    fn destroy(&mut self, handle: u32) {
        self.ui.physics_destroy(handle as i32);
    }

    fn events(&mut self) -> Vec<[f64; EVENT_WORDS]> {
        let mut words = Vec::new();
        self.ui.physics_take_events(&mut words);
        words.as_chunks().0.to_vec()
    }

    fn query(&self, query: u32, handle: u32, [a, b, c, d]: [f64; 4]) -> f64 {
        self.ui.physics_query(query, handle as i32, a, b, c, d)
    }
}
