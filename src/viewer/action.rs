//! Everything that a user can ask of the viewer.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Playback(PlaybackAction),
    Camera(CameraAction),
    Look(LookAction),
    /// Gives the LED board new random cells.
    Deal,
    /// Replaces the pattern by random cells in a random rule.
    Shuffle,
    /// Goes this many points of interest on.
    StepThroughPois(isize),
    VisitPoi(usize),
    ToggleHelp,
    /// Shows the next page of script commands.
    ListCommands,
    /// Closes an open panel, or else the viewer.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackAction {
    TogglePlay,
    NextGeneration,
    NextStep,
    Reset,
    ToggleHardReset,
    Slower(Amount),
    Faster(Amount),
    SmallerStep(Amount),
    LargerStep(Amount),
    HalveStep,
    DoubleStep,
    NormalSpeed,
    ToggleStop,
    ToggleLoop,
    /// And the loop with them.
    ToggleWaypoints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    One,
    AllTheWay,
}

/// Distances are in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraAction {
    Fit,
    ToggleAutofit,
    ToggleHistoryFit,
    /// Multiplies the zoom by 2 to this power.
    ZoomBy(f64),
    ZoomTo(f64),
    WholeZoom,
    /// Moves the camera, so the picture moves the other way.
    Pan(DVec2),
    /// Turns the wheel with the pointer this far from the view's top-left corner.
    Wheel {
        pointer: DVec2,
        notches: f64,
    },
    TurnBy(f64),
    ResetAngle,
    TiltBy(f64),
    ResetTilt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookAction {
    AddLayers(i32),
    AddDepth(f64),
    NextTheme,
    ToggleGollyColours,
    ToggleHex,
    ToggleIcons,
    ToggleStars,
    ToggleGrid,
    ToggleMajorLines,
    ToggleTiming,
    ToggleExtendedTiming,
    ToggleStatistics,
    NextShader,
    ToggleCellBorders,
    ToggleAnnotations,
    ToggleBars,
}
