//! The rows that a zone's layers, tags, bone, angle and weight stand for.

use gatewright_catalog::Type;
use gatewright_model::Inner;
use gatewright_model::zone::Zone;
use gatewright_runtime::export::{self, Expr, Row};

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::problem::Fault;
use crate::settings::Setting;

/// A setting that lets everyone through, or that has a fault, gets no row.
pub(super) fn add(source: &Zone, zone: &mut export::Zone, at: &Inner, asset: &mut AssetCompiler) {
    zone.tags = tags(&source.tags, asset.setting(at, &["tags"])).unwrap_or_default();
    zone.layer = layer(&source.layers, asset.setting(at, &["layers"])).unwrap_or_default();
    zone.weight = weight(source, asset.setting(at, &["weight"])).unwrap_or_default();
    zone.angle = angle(source, asset.setting(at, &["angle"])).unwrap_or_default();
    if source.bone_only {
        zone.bone = bone(&source.bone, asset.setting(at, &["bone"])).unwrap_or_default();
    }
}

fn tags(tags: &[String], mut setting: Setting) -> Option<Vec<Row>> {
    let names = setting.names(tags, "Tag").filter(|_| !tags.is_empty())?;
    let test = "any(tag in tags: phrase(otherwise(own(Tags.has[tag]), false), 'tagged {1}', 'not tagged {1}', tag))";
    let given = [("tags", names, Type::list_of(Type::name("Tag")))];
    setting.rows(format!("Tags [{}]", tags.join(" or ")), test, &given)
}

fn layer(layers: &[String], mut setting: Setting) -> Option<Vec<Row>> {
    let names = setting.names(layers, "Layer").filter(|_| !layers.is_empty())?;
    let wanted = layers.join(" or ");
    let title = format!("Layer [{wanted}]");
    let test = "say(Object.layer in layers, 'on the layer {1}', Object.layer)";
    setting.rows(title, test, &[("layers", names, Type::list_of(Type::name("Layer")))])
}

/// A part of the name will do, as a rig's bones have names such as `Wolf Head`.
fn bone(bone: &str, mut setting: Setting) -> Option<Vec<Row>> {
    if bone.is_empty() {
        return setting.checked(Err(Fault::new(Code::BlankField, "name the bone")));
    }
    let test = "say(contains_ignoring_case(Object.name, bone), 'the collider is {1}', Object.name)";
    let given = [("bone", Expr::Text(bone.to_owned()), Type::Text)];
    setting.rows(format!("Bone [{bone}]"), test, &given)
}

fn weight(source: &Zone, mut setting: Setting) -> Option<Vec<Row>> {
    let weight = setting.float(&source.weight, 0.0..=1.0).filter(|it| !reaches(it, 1.0))?;
    let test =
        "phrase(chance(weight), 'won a roll at odds of {1}', 'lost a roll at odds of {1}', weight)";
    setting.rows(format!("Weight [{}]", source.weight), test, &[("weight", weight, Type::Float)])
}

fn angle(source: &Zone, mut setting: Setting) -> Option<Vec<Row>> {
    let arc = setting.float(&source.angle, 0.0..=360.0).filter(|it| !reaches(it, 360.0))?;
    let ahead = setting.expression(
        "bearing_from(self, position(target) - position(self))",
        &[],
        &Type::Float,
    )?;
    let (side, bearing) = match (source.double_side, source.flip) {
        (true, _) => ("both sides", "min(ahead, 180 - ahead)"),
        (false, true) => ("behind", "180 - ahead"),
        (false, false) => ("in front", "ahead"),
    };
    let bearing = setting.expression(bearing, &[("ahead", ahead, Type::Float)], &Type::Float)?;
    let test = "say(bearing <= arc * 0.5, 'bearing {1}°, needs ≤ {2}°', bearing, arc * 0.5)";
    let given = [("bearing", bearing, Type::Float), ("arc", arc, Type::Float)];
    setting.rows(format!("Angle [{}°] [{side}]", source.angle), test, &given)
}

fn reaches(number: &Expr, top: f32) -> bool {
    matches!(number, Expr::Float(constant) if *constant >= top)
}
