//! What is shown over the picture and can be opened and closed.

pub mod dialog;
pub mod dialogs;
pub mod frame_stats;
pub mod text_field;
