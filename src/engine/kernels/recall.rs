//! Any rule of range 1: its answer for each neighbourhood is worked out once, and then recalled.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::answers::{Answers, RUN, rows_at};
use super::{Circuit, Registers, Shortcut, Window};
use crate::geometry::Cell;
use crate::plane::{SIDE, States};
use crate::rule::Local;
use crate::rule::layers::Layer;

#[derive(Clone)]
pub struct Recall {
    pub answers: Arc<Answers>,
    pub shortcut: Option<Shortcut>,
    keeps_space_empty: bool,
}

impl Recall {
    pub fn new(local: &Local, states: u16) -> Recall {
        Recall {
            answers: Arc::new(Answers::new(local, states)),
            shortcut: match local {
                Local::Layered(layered) => Some(Shortcut {
                    circuit: Circuit::new(&[layered.base; 4]),
                    layer: layered.layer,
                }),
                _ => None,
            },
            keeps_space_empty: local.next([0; 9]) == 0,
        }
    }

    /// Steps the tile whose top-left cell is `corner`. With a shortcut, only the cells near an unusual
    /// state are recalled.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        corner: Cell,
        registers: &mut Registers,
        next: &mut States,
    ) {
        let (start, width) = (window.index(corner - 1), window.width());
        let highest_plain = match &self.shortcut {
            Some(shortcut) => {
                shortcut.step_window(simd, window, start, registers, next);
                if let Layer::Generations(_) = shortcut.layer {
                    return;
                }
                shortcut.layer.highest_plain_state()
            }
            None => {
                *next = States::EMPTY;
                0
            }
        };
        let forced = if self.keeps_space_empty { 0 } else { u64::MAX };
        let mut unusual = [0; SIDE + 2];
        for (y, cells) in unusual.iter_mut().enumerate() {
            for x in 0..3 {
                let row = u8x64::load_array_ref(simd, window.row(start + y * width + x));
                *cells |= row.simd_gt(u8x64::splat(simd, highest_plain)).to_bitmask();
            }
        }
        for (y, row) in next.0.iter_mut().enumerate() {
            let cells = unusual[y] | unusual[y + 1] | unusual[y + 2] | forced;
            for (x, run) in (0..).step_by(RUN).zip(row.as_chunks_mut::<RUN>().0) {
                if cells >> x & ((1 << RUN) - 1) != 0 {
                    self.answers.fill(rows_at(&window.states, start + y * width + x, width), run);
                }
            }
        }
    }
}
