//! Random formulas, from their text to their results.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use gatewright_catalog::Catalog;
use gatewright_compiler::{Code, compile};
use gatewright_model::{Project, Referent, Subject};
use gatewright_sim::{Preview, Question};

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(project(&[]).catalog()));

/// It has a list for each formula, which goes by its index.
fn project(formulas: &[String]) -> Project {
    let list = |(index, text)| {
        format!(
            r#""{index}": (parameters: {{"Limit": 4}}, rows: [(kind: "formula", with: {{"test": {text:?}}})]),"#
        )
    };
    let lists: String = formulas.iter().enumerate().map(list).collect();
    let text = format!(
        r#"Project(version: 1, lists: {{{lists}}},
        variables: {{"Gold": 7, "Top speed": 2.5, "x": -1.5, "Alarm": true, "Spot": (1.0, 2.0, 3.0),
            "Crowd": (type: List(Object), value: ["Hero", "Orc"]), "Foe": (type: Object, value: "")}},
        object_variables: {{"Ammo": 3}},
        scenes: {{"Yard": (objects: {{
            "Hero": (components: {{"Stats": (tables: {{"stats": {{"Health": {{"value": 40}}}}}})}}),
            "Orc": (position: (3, 0, 4), variables: {{"Ammo": -2}}),
        }})}})"#
    );
    Project::from_ron(&text).expect("a readable project")
}

/// The ways to write each type. `#B`, `#I`, `#F`, `#V` and `#O` stand for a bool, int, float, vector
/// and object. The first ways of each hold none.
const WAYS: [(char, usize, &[&str]); 5] = [
    (
        'B',
        2,
        &[
            "Alarm",
            "false",
            "#F < #F",
            "#I >= #I",
            "#I == #F",
            "#O != #O",
            "#B and #B",
            "#B or #B",
            "not #B",
            "exists(#F)",
            "any(it in Crowd: it.Ammo > #I)",
            "#O in Crowd",
        ],
    ),
    (
        'I',
        5,
        &[
            "Gold",
            "Ammo",
            "Limit",
            "0",
            "2147483647",
            "#O.Ammo",
            "#I + #I",
            "#I * #I",
            "#I % #I",
            "-#I",
            "floor(#F)",
            "ceil(#F)",
            "clamp(#I, #I, #I)",
            "random_int(#I, #I)",
            "sum(it in Crowd: it.Ammo * #I)",
        ],
    ),
    (
        'F',
        4,
        &[
            "`Top speed`",
            "x",
            "0.5",
            "random()",
            "#F - #I",
            "#F / #F",
            "#F % #F",
            "sqrt(#F)",
            "pow(#F, #F)",
            "lerp(#F, #F, #F)",
            "#V.x",
            "#O.z",
            "length(#V)",
            "Stats(#O).value['Health']",
            "if #B then #F else #F",
            "otherwise(#F, #F)",
        ],
    ),
    (
        'V',
        2,
        &[
            "Spot",
            "up",
            "#V + #V",
            "#V * #F",
            "normalized(#V)",
            "position(#O)",
            "lerp(#V, #V, #F)",
            "random_point(#V, #F)",
        ],
    ),
    (
        'O',
        5,
        &[
            "Hero",
            "Orc",
            "target",
            "self",
            "Foe",
            "lowest(it in Crowd: it.x * #F)",
            "if #B then #O else #O",
        ],
    ),
];

fn formula(sort: char, depth: usize, rng: &mut Rng) -> String {
    let (_, simple, ways) = WAYS.iter().find(|it| it.0 == sort).expect("a type");
    let way = if depth == 0 { ways[rng.usize(..*simple)] } else { ways[rng.usize(..ways.len())] };
    let mut pieces = way.split('#');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let sort = piece.chars().next().expect("a type");
        format!("{text}({}){}", formula(sort, depth - 1, rng), &piece[1..])
    })
}

fn formulas(count: usize, seed: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    (0..count).map(|_| formula('B', 3, rng)).collect()
}

/// Each list's result, on which the executor and the walker have to agree.
fn results(project: &Project, target: &str) -> Vec<bool> {
    let compiled = compile(project, &CATALOG);
    assert_eq!(compiled.problems(), []);
    let preview =
        Preview::new(&compiled.play_export(), project, &CATALOG, Some("Yard")).expect("it binds");
    let result = |list: &String| {
        let question = Question { list, target: Some(target), seed: 5, ..Question::default() };
        let walked = preview.trace(question).expect("the list").result;
        assert_eq!(
            preview.evaluate(question),
            Some(walked),
            "{:?}",
            project.lists[list].rows[0].with
        );
        walked
    };
    project.lists.keys().map(result).collect()
}

#[test]
fn the_executor_and_the_walker_agree_on_a_formula() {
    let passed = results(&project(&formulas(600, 1)), "Hero").into_iter().filter(|it| *it).count();
    assert!((100..500).contains(&passed), "{passed}");
}

#[test]
fn a_rename_leaves_the_meaning_of_a_formula_alone() {
    // A draw goes by the name of its target, which is why that is not renamed.
    let start = project(&formulas(80, 2));
    let before = results(&start, "Hero");
    let subjects =
        ["Gold", "Top speed", "x", "Ammo", "Crowd"].map(|it| Subject::new(Referent::Variable, it));
    let subjects = subjects.into_iter().chain([Subject::new(Referent::Object, "Orc")]);
    let names = ["it", "z", "target", "Stats", "not", "a `b` 'c' \"d\"", "true", "sqrt", "2 ä"];
    let subjects = Vec::from_iter(subjects);
    for offset in 0..names.len() {
        let mut renamed = start.clone();
        for (subject, name) in subjects.iter().zip(names.iter().cycle().skip(offset)) {
            renamed.rename(subject, name, &CATALOG).expect("a free name");
        }
        assert_eq!(results(&renamed, "Hero"), before, "from {}", names[offset]);
    }
}

#[test]
fn any_text_is_a_formula_or_a_fault_within_that_text() {
    let rng = &mut Rng::with_seed(3);
    let scraps = [
        "`",
        "``",
        "'",
        "\"",
        "(",
        ")",
        "[",
        "]",
        ".",
        ",",
        ":",
        "ä",
        "🐺",
        " in ",
        "-",
        "1e99",
        "99999999999",
        "\n",
        "in_state(",
        "for(",
        "Stats",
        "wait(1)",
        "passes(",
    ];
    let mut texts = formulas(800, 4);
    for text in &mut texts {
        let at = rng.usize(..text.len());
        text.replace_range(
            at..text.len().min(at + rng.usize(..4)),
            scraps[rng.usize(..scraps.len())],
        );
    }
    texts.extend([
        "(".repeat(4000),
        "-".repeat(4000),
        "Gold+".repeat(1500) + "1 > 0",
        "Orc".to_owned() + &".`Foe`".repeat(1000),
    ]);
    let mut project = project(&texts);
    let compiled = compile(&project, &CATALOG);
    assert!(compiled.problems().len() > 500);
    for problem in compiled.problems().iter().filter(|it| it.code != Code::BlankField) {
        let (text, range) = problem.expression.as_ref().unwrap_or_else(|| panic!("{problem}"));
        assert!(text.get(range.clone()).is_some(), "{problem}");
    }
    Preview::new(&compiled.play_export(), &project, &CATALOG, Some("Yard"))
        .expect("the rest plays");
    project
        .rename(&Subject::new(Referent::Variable, "Gold"), "Old gold", &CATALOG)
        .expect("a free name");
}
