//! What a state plays, and the scripts on it.

use std::collections::HashSet;
use std::path::Path;

use gatewright_catalog::file::{self, FileError};

use super::{Reader, left_out, name};
use crate::Topic;
use crate::asset::{self, Asset, Id, Object, Pointer, class};
use crate::controller::{Motion, Playback, Remark};
use crate::yaml::Yaml;

/// The settings that a parameter can drive, by the start of their keys. Speed is not left out.
const DRIVEN: [(&str, &str); 3] =
    [("m_Time", "motion time"), ("m_CycleOffset", "cycle offset"), ("m_Mirror", "mirroring")];

impl<'a> Reader<'a> {
    pub(super) fn playback(
        &self,
        state: &Object,
        motion_set: usize,
        remarks: &mut Vec<Remark>,
    ) -> Result<Playback, FileError> {
        let fields = state.fields()?;
        let pointer =
            fields.get("m_Motions").items().get(motion_set).unwrap_or(fields.get("m_Motion"));
        let object = self.follow(state, pointer, &[class::CLIP, class::BLEND_TREE])?;
        let mut reads = Vec::new();
        if let Some(tree) = object.filter(|it| it.class == class::BLEND_TREE) {
            reads = self.blend_parameters(tree)?;
            let over = if reads.is_empty() {
                String::new()
            } else {
                format!(" over {}", reads.join(", "))
            };
            remarks.push((Topic::BlendTree, format!("Left out: its blend tree{over}.")));
        }
        let driver = |stem: &str| {
            let is_active = fields.get(&format!("{stem}ParameterActive")).is_set();
            is_active.then(|| name(fields.get(&format!("{stem}Parameter"))))
        };
        let settings = DRIVEN.map(|(stem, setting)| match driver(stem) {
            Some(parameter) => Some(format!("{setting} by {}", reads.push_mut(parameter))),
            None => fields.get(stem).float().filter(|it| *it != 0.0).map(|_| setting.to_owned()),
        });
        let tag = Some(name(fields.get("m_Tag"))).filter(|it| !it.is_empty());
        let tag = tag.map(|tag| format!("tag \"{tag}\""));
        remarks.extend(left_out(Topic::Playback, settings.into_iter().chain([tag])));
        let (speed, multiplier) = (fields.get("m_Speed").float().unwrap_or(1.0), driver("m_Speed"));
        Ok(Playback { motion: self.motion(Pointer::of(pointer)), speed, multiplier, reads })
    }

    fn motion(&self, pointer: Pointer) -> Motion {
        let (guid, id) = match pointer {
            Pointer::Null => return Motion::None,
            Pointer::Local(id) => ("", id),
            Pointer::Foreign { guid, id } => (guid, id),
        };
        let read = || match guid {
            "" => motion_in(self.asset, id),
            _ => self.neighbours.find(guid).map_or_else(not_found, |path| motion_at(path, id)),
        };
        self.motions.borrow_mut().entry((guid.to_owned(), id)).or_insert_with(read).clone()
    }

    /// The parameters that a blend tree, and those inside it, blend over.
    fn blend_parameters(&self, top: &'a Object<'a>) -> Result<Vec<String>, FileError> {
        const ONE_AXIS: i64 = 0;
        const DIRECT: i64 = 4;
        let (mut pending, mut seen, mut names) = (vec![top], HashSet::from([top.id]), Vec::new());
        while let Some(tree) = pending.pop() {
            let fields = tree.fields()?;
            let (children, kind) =
                (fields.get("m_Childs").items(), fields.get("m_BlendType").int());
            let x = fields.any_of(&["m_BlendParameter", "m_BlendEvent"]);
            let y = fields.any_of(&["m_BlendParameterY", "m_BlendEventY"]);
            match kind.unwrap_or(ONE_AXIS) {
                ONE_AXIS => names.push(name(x)),
                DIRECT => {
                    names.extend(children.iter().map(|it| name(it.get("m_DirectBlendParameter"))))
                }
                _ => names.extend([x, y].map(name)),
            }
            for child in children {
                let inner = self.follow(tree, child.get("m_Motion"), &[class::BLEND_TREE])?;
                pending.extend(inner.filter(|it| seen.insert(it.id)));
            }
        }
        let mut named = HashSet::from([String::new()]);
        names.retain(|name| named.insert(name.clone()));
        Ok(names)
    }

    pub(super) fn scripts(&self, holder: &Object, list: &Yaml) -> Result<Vec<Remark>, FileError> {
        let remark = |pointer| {
            let script = self.follow(holder, pointer, &[class::SCRIPT])?;
            let text = match script.and_then(|it| self.script_name(it)) {
                Some(name) => format!("Left out: its script {name}."),
                None => "Left out: a script (StateMachineBehaviour).".to_owned(),
            };
            Ok((Topic::Script, text))
        };
        list.items().iter().map(remark).collect()
    }

    fn script_name(&self, script: &Object) -> Option<String> {
        let fields = script.fields().ok()?;
        let file = match Pointer::of(fields.get("m_Script")) {
            Pointer::Foreign { guid, .. } => self.neighbours.find(guid).and_then(Path::file_stem),
            _ => None,
        };
        let own_name = || Some(name(fields.get("m_Name"))).filter(|it| !it.is_empty());
        file.map(|it| it.to_string_lossy().into_owned()).or_else(own_name)
    }
}

fn not_found() -> Motion {
    Motion::Unknown("its clip was not found".to_owned())
}

fn motion_at(path: &Path, id: Id) -> Motion {
    let is_model = !path.extension().is_some_and(|extension| {
        ["anim", "asset", crate::EXTENSION].iter().any(|it| extension.eq_ignore_ascii_case(it))
    });
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if is_model {
        return Motion::Unknown(format!("its clip is inside the model {name}"));
    }
    let text = file::read_bytes(path).and_then(|bytes| asset::decode(&bytes));
    let motion = text.and_then(|text| Ok(motion_in(&Asset::split(&text)?, id)));
    motion.unwrap_or_else(|_| Motion::Unknown(format!("{name} cannot be read as text")))
}

fn motion_in(asset: &Asset, id: Id) -> Motion {
    match asset.get(id) {
        Some(object) if object.class == class::CLIP => clip(object),
        Some(object) if object.class == class::BLEND_TREE => {
            Motion::Unknown("a blend tree has no one length".to_owned())
        }
        _ => not_found(),
    }
}

fn clip(object: &Object) -> Motion {
    let settings = ["m_AnimationClipSettings", "m_MuscleClipInfo"].map(|key| object.field(key));
    let timed = |it: &Yaml| {
        let seconds = it.get("m_StopTime").float()? - it.get("m_StartTime").float().unwrap_or(0.0);
        let loops = it.any_of(&["m_LoopTime", "m_LoopBlend"]).is_set();
        Some(match seconds {
            0.001..=f32::MAX => Motion::Clip { seconds, loops },
            _ => Motion::Unknown("its clip has no length".to_owned()),
        })
    };
    settings
        .iter()
        .find_map(timed)
        .unwrap_or_else(|| Motion::Unknown("its clip states no length".to_owned()))
}
