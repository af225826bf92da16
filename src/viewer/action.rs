//! Everything that a user can ask of the viewer.

use glam::{DVec2, I64Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Playback(PlaybackAction),
    Camera(CameraAction),
    Appearance(AppearanceAction),
    Edit(EditAction),
    File(FileAction),
    Analysis(AnalysisAction),
    /// Opens a dialog.
    Ask(DialogKind),
    /// Takes one of its choices, counted among those that show.
    Choose(usize),
    /// Takes its marked choice, or its text.
    Confirm,
    /// Gives the LED board new random cells.
    Deal,
    /// Replaces the pattern by random cells in a random rule.
    Shuffle,
    /// Goes this many points of interest on.
    StepThroughPois(isize),
    VisitPoi(usize),
    ToggleHelp,
    ToggleComments,
    /// Shows the next page of script commands.
    ListCommands,
    /// Closes or drops whatever is uppermost, and at last the viewer.
    Close,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackAction {
    TogglePlay,
    NextGeneration,
    NextStep,
    PreviousGeneration,
    PreviousStep,
    ToggleDirection,
    /// Counted from the pattern as loaded.
    GoTo(u128),
    Reset,
    ToggleHardReset,
    Slower(Amount),
    Faster(Amount),
    SmallerStep(Amount),
    LargerStep(Amount),
    HalveStep,
    DoubleStep,
    NormalSpeed,
    /// Through the steps a second, and then the step.
    HalveSpeed,
    DoubleSpeed,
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
pub enum AppearanceAction {
    AddLayers(i32),
    AddDepth(f64),
    NextTheme,
    Theme(usize),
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
    ToggleInfoBar,
}

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Pan,
    Draw,
    /// Takes the state of a cell, and goes back to drawing.
    Pick,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
    FlipX,
    FlipY,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditAction {
    Use(Tool),
    Pen(u8),
    Undo,
    Redo,
    SelectAll,
    /// Works on the selection, or on the cells that are being pasted.
    Selection(SelectionAction),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionAction {
    Copy,
    Cut,
    Delete,
    DeleteOutside,
    Invert,
    Fill,
    Turn(Turn),
    Nudge(I64Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileAction {
    /// The selection while editing, and otherwise the pattern.
    Copy,
    /// Into the pattern while editing, and otherwise in its place.
    Paste,
    CopyView,
    CopyWaypoint,
    OpenClipboard,
    New,
    Reload,
    TurnPage(isize),
    Screenshot,
    ToggleRecording,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnalysisAction {
    /// Starts a search, or ends one.
    Identify,
    ShowIdentity,
    ToggleFollowing,
    CopyTracking,
    ToggleGraph,
    TogglePoints,
    AddOpacity(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Generation,
    Rule,
    Theme,
    Open,
    Save,
    Export,
    /// The name of a picture or a film, with this extension at first.
    ExportAs(&'static str),
}
