//! Steps any rule of range 1, by computing its result for each neighbourhood once and then looking
//! it up.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::transition_cache::{RUN, TransitionCache, rows_at};
use super::{BitwiseFastPath, Circuit, Registers, Window};
use crate::base::geometry::Cell;
use crate::base::tile::{SIDE, States};
use crate::rule::Local;
use crate::rule::layers::Layer;

#[derive(Clone)]
pub struct LookupKernel {
    pub transition_cache: Arc<TransitionCache>,
    pub fast_path: Option<BitwiseFastPath>,
    keeps_space_empty: bool,
}

impl LookupKernel {
    pub fn new(local: &Local, states: u16) -> LookupKernel {
        LookupKernel {
            transition_cache: Arc::new(TransitionCache::new(local, states)),
            fast_path: match local {
                Local::Layered(layered) => Some(BitwiseFastPath {
                    circuit: Circuit::new(&[layered.base; 4]),
                    layer: layered.layer,
                }),
                _ => None,
            },
            keeps_space_empty: local.next([0; 9]) == 0,
        }
    }

    /// Steps the tile whose top-left cell is `corner`. If there is a fast path, only the cells near
    /// a state that it cannot step are looked up.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        corner: Cell,
        registers: &mut Registers,
        next: &mut States,
    ) {
        let start = window.index(corner - 1);
        let width = window.width();
        let highest_plain = match &self.fast_path {
            Some(fast_path) => {
                fast_path.step_window(simd, window, start, registers, next);
                if let Layer::Generations(_) = fast_path.layer {
                    return;
                }
                fast_path.layer.highest_plain_state()
            }
            None => {
                *next = States::EMPTY;
                0
            }
        };
        let forced = if self.keeps_space_empty { 0 } else { u64::MAX };
        let mut special = [0; SIDE + 2];
        for (y, cells) in special.iter_mut().enumerate() {
            for x in 0..3 {
                let row = u8x64::load_array_ref(simd, window.row(start + y * width + x));
                *cells |= row.simd_gt(u8x64::splat(simd, highest_plain)).to_bitmask();
            }
        }
        for (y, row) in next.0.iter_mut().enumerate() {
            let cells = special[y] | special[y + 1] | special[y + 2] | forced;
            for (x, run) in (0..).step_by(RUN).zip(row.as_chunks_mut::<RUN>().0) {
                if cells >> x & ((1 << RUN) - 1) != 0 {
                    self.transition_cache
                        .fill(rows_at(&window.states, start + y * width + x, width), run);
                }
            }
        }
    }
}
