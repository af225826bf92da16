//! A growing array on huge pages.
//!
//! The engines read all over many megabytes. On ordinary pages nearly every read also misses
//! the address cache, and every 4 KB of growth is a page fault.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const SMALLEST: usize = 1 << 16;
const HUGE_PAGE: usize = 2 << 20;

pub struct Slab<T> {
    pages: MmapMut,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Slab<T> {
    pub fn zeroed(length: usize) -> Slab<T> {
        Slab { length, ..Slab::with_capacity(length) }
    }

    fn with_capacity(capacity: usize) -> Slab<T> {
        let bytes = (capacity * size_of::<T>()).max(SMALLEST);
        // Linux aligns a mapping to huge pages only if its size is a multiple of theirs.
        let bytes = if bytes >= HUGE_PAGE / 4 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let Ok(pages) = MmapMut::map_anon(bytes) else {
            handle_alloc_error(Layout::array::<T>(capacity).unwrap_or(Layout::new::<T>()))
        };
        // This is only advice: without huge pages everything still works.
        #[cfg(target_os = "linux")]
        pages.advise(memmap2::Advice::HugePage).ok();
        Slab { pages, length: 0, item: PhantomData }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if (self.length + 1) * size_of::<T>() > self.pages.len() {
            // Pages take no memory until they are written, so growing by a lot costs nothing.
            *self = self.copied(4 * self.length);
        }
        let index = self.length;
        self.length += 1;
        self[index] = item;
    }

    #[cold]
    fn copied(&self, capacity: usize) -> Slab<T> {
        let mut copy = Slab { length: self.length, ..Slab::with_capacity(capacity) };
        copy.copy_from_slice(self);
        copy
    }

    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    pub fn bytes(&self) -> usize {
        self.length * size_of::<T>()
    }
}

impl<T: Pod> Default for Slab<T> {
    fn default() -> Slab<T> {
        Slab::zeroed(0)
    }
}

impl<T: Pod> Clone for Slab<T> {
    fn clone(&self) -> Slab<T> {
        self.copied(self.length)
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages[..self.length * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages[..self.length * size_of::<T>()])
    }
}
