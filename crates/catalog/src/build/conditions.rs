use gatewright_runtime::export::Expr;
use gatewright_runtime::limits;
use indexmap::IndexMap;

use super::{Fault, Origin, Section, qualified};
use crate::language::{self, Checker, Syntax};
use crate::pack::{Answer, Component, Kind, Scope, Variant};
use crate::{CHECK_FIELD, Catalog, Check, Condition, Field, LIST_FIELD, Pack, Source, Title, Type};

/// The property by which a game answers a kind: `studio/can_see.answer`.
const ANSWER_PROPERTY: &str = "answer";

impl Catalog {
    pub(super) fn add_conditions(&mut self, pack: &Pack, origin: Origin) {
        for (name, kind) in &pack.conditions {
            let id = qualified(pack, name, origin);
            let added = self.checks_of(&id, kind, origin).map(|checks| {
                let Kind { menu, help, description, answer, .. } = kind.clone();
                let (id, pack) = (id.clone(), pack.name.clone());
                let condition = Condition { id, pack, menu, help, description, answer, checks };
                self.conditions.insert(condition.id.clone(), condition);
            });
            if !self.report(pack, Section::Conditions, name, added) {
                self.faulty_conditions.push(id);
            }
        }
    }

    fn checks_of(&mut self, id: &str, kind: &Kind, origin: Origin) -> Result<Vec<Check>, Fault> {
        if self.conditions.contains_key(id) {
            return Err(Fault::new("", "another kind has this id"));
        }
        if kind.menu.split('/').any(|part| part.trim().is_empty()) {
            return Err(Fault::new(
                "menu",
                "it needs a place in the menu, such as \"Custom/Speed\"",
            ));
        }
        if !kind.variants.is_empty() && (kind.answer != Answer::Test || !kind.test.is_empty()) {
            return Err(Fault::new("variants", "a kind with variants has its tests in them"));
        }
        match kind.answer {
            Answer::Test if kind.variants.is_empty() => {
                let only = Variant {
                    fields: kind.fields.clone(),
                    test: kind.test.clone(),
                    ..Variant::default()
                };
                Ok(vec![self.tested_check(kind, None, &only)?])
            }
            Answer::Test => {
                kind.variants.iter().map(|(name, it)| self.variant_check(kind, name, it)).collect()
            }
            Answer::Game { mock } => Ok(vec![self.game_check(id, kind, mock)?]),
            _ if origin == Origin::Builtin => {
                Ok(vec![self.bare_check(kind, None, "", kind.fields.clone())?])
            }
            _ => Err(Fault::new("answer", "a kind is answered by its test or by the game")),
        }
    }

    fn variant_check(&self, kind: &Kind, name: &str, variant: &Variant) -> Result<Check, Fault> {
        self.tested_check(kind, Some(name), variant)
            .map_err(|fault| Fault { part: format!("variant \"{name}\", {}", fault.part), ..fault })
    }

    fn tested_check(
        &self,
        kind: &Kind,
        name: Option<&str>,
        variant: &Variant,
    ) -> Result<Check, Fault> {
        let in_test = |error| Fault::in_expression("test", &variant.test, error);
        let test = language::parse(&variant.test).map_err(in_test)?;
        let mut fields = kind.fields.clone();
        fields.retain(|name, _| test.mentions(name) || variant.fields.contains_key(name));
        fields.extend(variant.fields.clone());
        let mut check = self.bare_check(kind, name, &variant.title, fields)?;

        let expression = self.checker(&check.fields).check(&test, &Type::Bool).map_err(in_test)?;
        // A property is read from the row's target unless it names another object.
        check.has_target = expression.mentions(&|term| *term == Expr::Target)
            || check.fields.values().any(|field| field.source == Source::Property);
        check.draws = expression.mentions(&|term| matches!(term, Expr::Chance(_)));
        check.test = Some(test);
        check.help.clone_from(&variant.help);
        let gizmos = if variant.gizmos.is_empty() { &kind.gizmos } else { &variant.gizmos };
        let gizmos = gizmos
            .iter()
            .map(|it| it.try_map(|part, wanted| self.gizmo_part(part, &wanted, &check)));
        check.gizmos = gizmos.collect::<Result<_, _>>()?;
        Ok(check)
    }

    fn gizmo_part(&self, source: &str, wanted: &Type, check: &Check) -> Result<Syntax, Fault> {
        let in_gizmo = |error| Fault::in_expression("gizmo", source, error);
        let syntax = language::parse(source).map_err(in_gizmo)?;
        self.checker(&check.fields).check(&syntax, wanted).map_err(in_gizmo)?;
        Ok(syntax)
    }

    /// The game's answer is a property of the target, whose keys are the row's fields. To the mock
    /// scene it is a plain switch that every object has.
    fn game_check(&mut self, id: &str, kind: &Kind, mock: bool) -> Result<Check, Fault> {
        let mut check = self.bare_check(kind, None, "", kind.fields.clone())?;
        let is_single = |field: &Field| {
            field.value_type.is_value() && field.value_type.item() == &field.value_type
        };
        if let Some((name, field)) = kind.fields.iter().find(|(_, field)| !is_single(field)) {
            let message = format!("the game cannot be handed {}", field.value_type.with_article());
            return Err(Fault::new(format!("field \"{name}\""), message));
        }
        if kind.fields.len() > limits::KEYS {
            return Err(Fault::new(
                "fields",
                format!("the game can be handed at most {}", limits::KEYS),
            ));
        }
        let answer = Field {
            default: Some(mock.into()),
            label: "Mock answer".to_owned(),
            ..Field::of_type(Type::Bool)
        };
        let component = Component {
            label: kind.menu.rsplit('/').next().unwrap_or_default().to_owned(),
            help: "Stands in for the game's code in the preview.".to_owned(),
            scope: Scope::Everywhere,
            properties: IndexMap::from([(ANSWER_PROPERTY.to_owned(), answer)]),
            ..Component::default()
        };
        self.add_component(id, &component)?;
        if let Some(member) = self.members.get_mut(&format!("{id}.{ANSWER_PROPERTY}")) {
            member.keys = kind.fields.values().map(|field| field.value_type.clone()).collect();
        }
        let answer = Syntax::member_with_keys(id, ANSWER_PROPERTY, kind.fields.keys());
        check.test = Some(answer.phrased("the game answers true", "the game answers false"));
        Ok(check)
    }

    /// A check with its fields and title, and no test yet.
    fn bare_check(
        &self,
        kind: &Kind,
        name: Option<&str>,
        title: &str,
        fields: IndexMap<String, Field>,
    ) -> Result<Check, Fault> {
        self.check_fields("field", &fields)?;
        fields.iter().try_for_each(|(name, field)| check_reserved(name, field))?;
        let label =
            kind.menu.rsplit('/').next().unwrap_or_default().replace('{', "{{").replace('}', "}}");
        let fallback = if name.is_some() { format!("{label} [{{check}}]") } else { label };
        let template =
            [title, &kind.title].into_iter().find(|it| !it.is_empty()).unwrap_or(&fallback);
        let known: Vec<_> =
            fields.keys().map(String::as_str).chain([CHECK_FIELD, "target"]).collect();
        Ok(Check {
            name: name.map(str::to_owned),
            help: String::new(),
            title: Title::parse(template, &known)
                .map_err(|message| Fault::new("title", message))?,
            fields,
            has_target: true,
            draws: false,
            test: None,
            gizmos: Vec::new(),
        })
    }

    fn checker<'a>(&'a self, fields: &'a IndexMap<String, Field>) -> Checker<'a> {
        Checker::with_placeholders(
            self,
            fields.iter().map(|(name, it)| (name.as_str(), &it.value_type)),
        )
    }
}

fn check_reserved(name: &str, field: &Field) -> Result<(), Fault> {
    let message = if [CHECK_FIELD, "target", "self"].contains(&name) {
        "this name is reserved"
    } else if (name == LIST_FIELD) != (field.value_type == Type::ConditionList) {
        "a field is called \"list\" if, and only if, its type is ConditionList"
    } else {
        return Ok(());
    };
    Err(Fault::new(format!("field \"{name}\""), message))
}
