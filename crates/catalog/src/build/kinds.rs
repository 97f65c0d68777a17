use gatewright_runtime::export::{Expr, Step};
use indexmap::IndexMap;

use super::kind_parts::{
    check_action_fields, check_handed_fields, check_reserved, fields_of, logic_of,
};
use super::{Fault, Origin, Section, qualified};
use crate::language::{self, Checker, Syntax};
use crate::pack::{Answer, Component, Kind, Scope, Variant};
use crate::{
    CHECK_FIELD, Catalog, Check, Field, Pack, RowKind, RowSort, Source, Title, Type, builtin_packs,
};

/// The property by which a game answers a kind: `studio/can_see.answer`.
const ANSWER_PROPERTY: &str = "answer";

impl Catalog {
    pub(super) fn add_kinds(&mut self, pack: &Pack, sort: RowSort, origin: Origin) {
        let section = if sort == RowSort::Action { Section::Actions } else { Section::Conditions };
        let built_in =
            self.packs.iter().filter_map(|name| builtin_packs().iter().find(|it| it.name == *name));
        self.visible_functions = match origin {
            Origin::Builtin => built_in.map(|it| it.functions.len()).sum(),
            Origin::Studio => self.functions.len(),
        };
        for (name, kind) in pack.kinds(sort) {
            let id = qualified(pack, name, origin);
            let added = self.checks_of(&id, kind, sort, origin).map(|checks| {
                let Kind { menu, help, keywords, description, answer, .. } = kind.clone();
                let (id, pack) = (id.clone(), pack.name.clone());
                let kind =
                    RowKind { id, pack, sort, menu, help, keywords, description, answer, checks };
                let kinds =
                    if sort == RowSort::Action { &mut self.actions } else { &mut self.conditions };
                kinds.insert(kind.id.clone(), kind);
            });
            if !self.report(pack, section, name, added) {
                self.faulty_kinds.push(id);
            }
        }
    }

    fn checks_of(
        &mut self,
        id: &str,
        kind: &Kind,
        sort: RowSort,
        origin: Origin,
    ) -> Result<Vec<Check>, Fault> {
        if self.kind(sort, id).is_some()
            || (origin == Origin::Studio && self.conditions.contains_key(id))
        {
            return Err(Fault::new("", "another kind has this id"));
        }
        if kind.menu.split('/').any(|part| part.trim().is_empty()) {
            return Err(Fault::new(
                "menu",
                "it needs a place in the menu, such as \"Custom/Speed\"",
            ));
        }
        let has_logic = !kind.test.is_empty() || !kind.body.is_empty();
        if !kind.variants.is_empty() && (kind.answer != Answer::Test || has_logic) {
            return Err(Fault::new(
                "variants",
                "a kind with variants has its tests or bodies in them",
            ));
        }
        let Kind { fields, test, body, .. } = kind.clone();
        let only = Variant { fields, test, body, ..Variant::default() };
        match (kind.answer, sort) {
            (Answer::Test, _) if kind.variants.is_empty() => {
                Ok(vec![self.own_check(kind, sort, None, &only)?])
            }
            (Answer::Test, _) => kind
                .variants
                .iter()
                .map(|(name, it)| self.variant_check(kind, sort, name, it))
                .collect(),
            (Answer::Game { mock }, RowSort::Condition) => {
                Ok(vec![self.game_check(id, kind, mock)?])
            }
            (Answer::Effect { lasting }, RowSort::Action) => {
                Ok(vec![self.effect_check(kind, &only, lasting)?])
            }
            _ if origin == Origin::Builtin => Ok(vec![self.bare_check(kind, None, only.fields)?]),
            (_, RowSort::Condition) => {
                Err(Fault::new("answer", "a kind is answered by its test or by the game"))
            }
            (_, RowSort::Action) => {
                Err(Fault::new("answer", "an action is its body, or an Effect of the game's"))
            }
        }
    }

    fn variant_check(
        &self,
        kind: &Kind,
        sort: RowSort,
        name: &str,
        variant: &Variant,
    ) -> Result<Check, Fault> {
        self.own_check(kind, sort, Some(name), variant).map_err(|fault| Fault {
            part: format!("{} \"{name}\", {}", sort.check_noun(), fault.part),
            ..fault
        })
    }

    /// A check with a test or body of its own.
    fn own_check(
        &self,
        kind: &Kind,
        sort: RowSort,
        name: Option<&str>,
        variant: &Variant,
    ) -> Result<Check, Fault> {
        let (part, source) = logic_of(variant, sort)?;
        let in_logic = |error| Fault::in_expression(part, source, error);
        let logic = language::parse(source).map_err(in_logic)?;
        let gizmos = if variant.gizmos.is_empty() { &kind.gizmos } else { &variant.gizmos };
        let fields = fields_of(kind, variant, &logic, gizmos);
        let mut check = self.bare_check(kind, name.zip(Some(variant)), fields)?;
        check_action_fields(&check, sort)?;

        // Any type will do for a trial, as each row is checked again with its own.
        let trial = check.with_any_as(&Type::Float);
        let checker = self.checker(&trial.fields);
        let expressions = match sort {
            RowSort::Condition => checker.check(&logic, &Type::Bool).map(|test| vec![test]),
            RowSort::Action => checker.expressions_of_step(&logic, &trial.fields),
        };
        let expressions = expressions.map_err(in_logic)?;
        let mentions = |found: fn(&Expr) -> bool| expressions.iter().any(|it| it.mentions(&found));
        // A property is read from the row's target unless it names another object.
        check.has_target = mentions(|term| *term == Expr::Target)
            || check
                .fields
                .values()
                .any(|field| matches!(field.source, Source::Property | Source::Formula))
            || check.fields.keys().any(|name| logic.retargets(name));
        check.draws = expressions.iter().any(Expr::draws);
        check.logic = Some(logic);
        check.help.clone_from(&variant.help);

        let gizmos = gizmos
            .iter()
            .map(|it| it.try_map(|part, wanted| self.gizmo_part(part, &wanted, &check)));
        check.gizmos = gizmos.collect::<Result<_, _>>()?;
        Ok(check)
    }

    fn effect_check(&self, kind: &Kind, only: &Variant, lasting: bool) -> Result<Check, Fault> {
        check_handed_fields(kind)?;
        let check = self.own_check(kind, RowSort::Action, None, only)?;
        let body =
            check.logic.as_ref().and_then(|body| self.checker(&check.fields).step(body).ok());
        if !lasting && body.as_ref().is_some_and(Step::is_lasting) {
            return Err(Fault::new("body", "it takes time, so the action has to be a lasting one"));
        }
        Ok(Check { has_target: true, ..check })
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
        let mut check = self.bare_check(kind, None, kind.fields.clone())?;
        check_handed_fields(kind)?;
        check_action_fields(&check, RowSort::Condition)?;
        let label = kind.menu.rsplit('/').next().unwrap_or_default();
        let answer = Field {
            default: Some(mock.into()),
            label: format!("{label} (mock)"),
            help: "What this mock answers in place of the game's code.".to_owned(),
            ..Field::of_type(Type::Bool)
        };
        let component = Component {
            label: label.to_owned(),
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
        check.logic = Some(answer.phrased("the game answers true", "the game answers false"));
        Ok(check)
    }

    /// A check with its fields and title, and no test yet.
    fn bare_check(
        &self,
        kind: &Kind,
        variant: Option<(&str, &Variant)>,
        fields: IndexMap<String, Field>,
    ) -> Result<Check, Fault> {
        let name = variant.map(|(name, _)| name);
        let (title, brief) = variant.map_or(("", ""), |(_, it)| (&it.title, &it.brief));
        self.check_fields("field", &fields)?;
        fields.iter().try_for_each(|(name, field)| check_reserved(name, field))?;
        let label =
            kind.menu.rsplit('/').next().unwrap_or_default().replace('{', "{{").replace('}', "}}");
        let fallback = if name.is_some() { format!("{label} [{{check}}]") } else { label };
        let template =
            [title, &kind.title].into_iter().find(|it| !it.is_empty()).unwrap_or(&fallback);
        let known: Vec<_> =
            fields.keys().map(String::as_str).chain([CHECK_FIELD, "target"]).collect();
        let brief = [brief, &kind.brief].into_iter().find(|it| !it.is_empty());
        let brief = brief.map(|it| Title::parse(it, &known)).transpose();
        Ok(Check {
            name: name.map(str::to_owned),
            brief: brief.map_err(|message| Fault::new("brief", message))?,
            help: String::new(),
            title: Title::parse(template, &known)
                .map_err(|message| Fault::new("title", message))?,
            fields,
            has_target: true,
            draws: matches!(kind.answer, Answer::Actions(_)),
            logic: None,
            gizmos: Vec::new(),
            visible_functions: self.visible_functions,
        })
    }

    fn checker<'a>(&'a self, fields: &'a IndexMap<String, Field>) -> Checker<'a> {
        Checker::with_placeholders(
            self,
            fields.iter().map(|(name, it)| (name.as_str(), it.value_type.in_expressions())),
        )
        .seeing(self.visible_functions)
    }
}
