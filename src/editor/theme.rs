//! Every colour, size and font, named by its role.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

pub const ROW_HEIGHT: f32 = 24.0;
pub const GAP: f32 = 8.0;
/// Between rows, and between the parts of one field.
pub const SMALL_GAP: f32 = 4.0;
pub const PADDING: f32 = 12.0;
pub const RADIUS: f32 = 4.0;
pub const INDENT: f32 = 16.0;
/// The label column that all inspectors share.
pub const LABEL_WIDTH: f32 = 112.0;
/// A field gets no wider than this, however wide its panel is.
pub const FIELD_WIDTH: f32 = 340.0;

const STRONG_FAMILY: &str = "strong";

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn icon() -> FontId {
    FontId::proportional(15.0)
}

pub fn code() -> FontId {
    FontId::monospace(12.5)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG_FAMILY.into()))
}

pub struct Colors {
    pub panel: Color32,
    /// The menu bar and tab bars.
    pub bar: Color32,
    /// A row, and anything else that stands out from its panel.
    pub card: Color32,
    pub field: Color32,
    pub hover: Color32,
    /// A value inside a sentence. It also stands out from a selected row.
    pub chip: Color32,
    pub line: Color32,
    pub shadow: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub passed: Color32,
    pub failed: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub and: Color32,
    pub or: Color32,
    pub invert: Color32,
    pub local: Color32,
    pub logged_true: Color32,
    pub logged_false: Color32,
    pub canvas: Color32,
    pub grid: Color32,
    /// The colours that a state can be given, in the order of the model's `Color`.
    pub hues: [Color32; 8],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colors = Colors {
    panel: rgb(0x17191e),
    bar: rgb(0x0f1014),
    card: rgb(0x1f2229),
    field: rgb(0x2a2e37),
    hover: rgb(0x353a46),
    chip: rgb(0x0f1014),
    line: rgb(0x2b2f38),
    shadow: Color32::from_black_alpha(120),
    text: rgb(0xe3e6ec),
    weak: rgb(0xadb4c1),
    faint: rgb(0x8f97a6),
    accent: rgb(0x958dff),
    on_accent: rgb(0x100e26),
    selected: rgb(0x322f5c),
    passed: rgb(0x55d08c),
    failed: rgb(0xf5a254),
    error: rgb(0xff7373),
    warning: rgb(0xe9c85b),
    and: rgb(0x55d08c),
    or: rgb(0x62aeff),
    invert: rgb(0xff7373),
    local: rgb(0x62aeff),
    logged_true: rgb(0x4fd6e8),
    logged_false: rgb(0xf5a254),
    canvas: rgb(0x131419),
    grid: rgb(0x1e2128),
    hues: [
        rgb(0xf26d6d),
        rgb(0xf59a4a),
        rgb(0xe6c84f),
        rgb(0x7cc95a),
        rgb(0x3cc7c0),
        rgb(0x5aa5f7),
        rgb(0xad85f5),
        rgb(0xf07fc4),
    ],
};

const LIGHT: Colors = Colors {
    panel: rgb(0xffffff),
    bar: rgb(0xeceef2),
    card: rgb(0xf4f5f8),
    field: rgb(0xe7e9ef),
    hover: rgb(0xdadde5),
    chip: rgb(0xffffff),
    line: rgb(0xdadde5),
    shadow: Color32::from_black_alpha(45),
    text: rgb(0x1c1f26),
    weak: rgb(0x464d5b),
    faint: rgb(0x606877),
    accent: rgb(0x5648e0),
    on_accent: rgb(0xffffff),
    selected: rgb(0xe1defe),
    passed: rgb(0x11753d),
    failed: rgb(0xa04e00),
    error: rgb(0xc62828),
    warning: rgb(0x7d5f00),
    and: rgb(0x11753d),
    or: rgb(0x1565c0),
    invert: rgb(0xc62828),
    local: rgb(0x1565c0),
    logged_true: rgb(0x007080),
    logged_false: rgb(0xa04e00),
    canvas: rgb(0xfafbfc),
    grid: rgb(0xeaecf0),
    hues: [
        rgb(0xde3b3b),
        rgb(0xd96d0b),
        rgb(0xad8a00),
        rgb(0x479a26),
        rgb(0x0d9690),
        rgb(0x2b7de0),
        rgb(0x8a55e3),
        rgb(0xd6459c),
    ],
};

/// The logo's tile and its sign, which are the same in both themes.
pub const LOGO: [Color32; 2] = [LIGHT.accent, LIGHT.on_accent];

pub fn colors(ui: &Ui) -> &'static Colors {
    colors_for(ui.visuals())
}

pub fn colors_for(visuals: &egui::Visuals) -> &'static Colors {
    if visuals.dark_mode { &DARK } else { &LIGHT }
}

pub fn canvas_palette(ui: &Ui) -> gatewright_canvas::Palette {
    let Colors {
        canvas,
        grid,
        card,
        field,
        hover,
        line,
        text,
        weak,
        faint,
        accent,
        selected,
        passed,
        failed,
        error,
        warning,
        ..
    } = *colors(ui);
    let strong_font = strong(1.0).family;
    gatewright_canvas::Palette {
        canvas,
        grid,
        card,
        field,
        hover,
        line,
        text,
        weak,
        faint,
        accent,
        selected,
        passed,
        failed,
        error,
        warning,
        hues: &colors(ui).hues,
        strong_font,
    }
}

/// One of very many colours, of which each name has the same on every run and machine.
#[derive(Clone, Copy)]
pub struct NameColor(u32);

impl NameColor {
    pub fn of(name: &str) -> Self {
        // The golden ratio keeps names apart that differ in one letter, such as Phase 1 and Phase 2.
        let mix =
            |hash: u32, byte| (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9e37_79b9);
        Self(name.bytes().fold(0, mix))
    }

    /// A place on the wheel that the theme's hues make, at full or at half strength.
    pub fn shade(self, ui: &Ui) -> Color32 {
        let Colors { hues, card, .. } = colors(ui);
        let place = self.0 as f32 / u32::MAX as f32 * hues.len() as f32;
        let [before, after] = [0, 1].map(|step| hues[(place as usize + step) % hues.len()]);
        let paleness = if self.0.count_ones().is_multiple_of(2) { 0.0 } else { 0.45 };
        before.lerp_to_gamma(after, place.fract()).lerp_to_gamma(*card, paleness)
    }
}

/// What a bar of the Timeline is filled with, to stand behind text.
pub fn bar_fill(colors: &Colors, hue: Color32) -> Color32 {
    colors.card.lerp_to_gamma(hue, 0.4)
}

/// A wash of a status colour, to stand behind text of that colour.
pub fn tint(color: Color32) -> Color32 {
    color.gamma_multiply(0.15)
}

/// Sets the fonts and both themes. Call it before the first frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    for (theme, colors) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            set_metrics(style);
            set_colors(&mut style.visuals, colors);
        });
    }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut add = |name: &str, bytes| {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)))
    };
    add("Inter", include_bytes!("../../assets/fonts/Inter-Regular.otf"));
    add("Inter SemiBold", include_bytes!("../../assets/fonts/Inter-SemiBold.otf"));
    let mut icons = FontData::from_static(include_bytes!("../../assets/fonts/Phosphor.ttf"));
    // Centres the icons on Inter's lower-case letters.
    icons.tweak.y_offset_factor = 0.04;
    fonts.font_data.insert("Phosphor".to_owned(), Arc::new(icons));
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (family, first) in
        [(FontFamily::Proportional, "Inter"), (strong(1.0).family, "Inter SemiBold")]
    {
        let own = [first, "Phosphor"].map(str::to_owned);
        fonts.families.insert(family, own.into_iter().chain(fallbacks.iter().cloned()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".to_owned());
    fonts
}

fn set_metrics(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Monospace, code()),
        (TextStyle::Heading, strong(16.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, SMALL_GAP);
    spacing.button_padding = vec2(GAP, 3.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.indent = INDENT;
    spacing.tooltip_width = 340.0;
    spacing.scroll = egui::style::ScrollStyle::floating();
    spacing.scroll.dormant_handle_opacity = 0.35;
}

fn set_colors(visuals: &mut egui::Visuals, colors: &Colors) {
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: colors.shadow };
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(6), CornerRadius::same(6));
    (visuals.panel_fill, visuals.faint_bg_color) = (colors.panel, colors.card);
    visuals.window_fill = if visuals.dark_mode { colors.card } else { colors.panel };
    visuals.window_stroke = Stroke::new(1.0, colors.hover);
    (visuals.extreme_bg_color, visuals.code_bg_color) = (colors.field, colors.field);
    (visuals.error_fg_color, visuals.warn_fg_color) = (colors.error, colors.warning);
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(colors.faint), colors.accent);
    visuals.selection.bg_fill = colors.accent.gamma_multiply(0.22);
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke.color = colors.accent;
    // A blinking cursor would repaint while nothing happens.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    let fills = [
        (&mut widgets.noninteractive, colors.panel),
        (&mut widgets.inactive, colors.field),
        (&mut widgets.hovered, colors.hover),
        (&mut widgets.active, colors.hover),
        (&mut widgets.open, colors.hover),
    ];
    for (widget, fill) in fills {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.0, colors.text));
        (widget.corner_radius, widget.expansion) = (CornerRadius::from(RADIUS), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.line);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratio that the Web Content Accessibility Guidelines define.
    fn contrast(ink: Color32, ground: Color32) -> f32 {
        let [ink, ground] = [ink, ground]
            .map(egui::Rgba::from)
            .map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
        ink.max(ground) / ink.min(ground)
    }

    #[test]
    fn every_ink_has_a_contrast_of_4_5_on_every_ground() {
        for it in [&DARK, &LIGHT] {
            let statuses =
                [it.passed, it.failed, it.error, it.warning, it.logged_true, it.logged_false];
            let switches = [it.and, it.or, it.invert, it.local];
            for ink in
                [it.text, it.weak, it.faint, it.accent].iter().chain(&statuses).chain(&switches)
            {
                for ground in [it.panel, it.bar, it.card, it.field, it.chip, it.canvas] {
                    assert!(contrast(*ink, ground) >= 4.5, "{ink:?} on {ground:?}");
                }
            }
            for hue in it.hues {
                assert!(contrast(it.text, bar_fill(it, hue)) >= 4.5, "text on {hue:?}");
                assert!(contrast(hue, it.canvas) >= 3.0, "{hue:?} on the canvas");
            }
            assert!(contrast(it.on_accent, it.accent) >= 4.5);
        }
    }
}
